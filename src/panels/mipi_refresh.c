#include "mipi_refresh.h"

#include "rgb444.h"

// Sends a command with the four bytes of `arguments`, the highest first.
PG_INLINE void command(pg_bus *bus, uint8_t code, uint32_t arguments) {
    const uint8_t bytes[] = {(uint8_t)(arguments >> 24), (uint8_t)(arguments >> 16),
                             (uint8_t)(arguments >> 8), (uint8_t)arguments};
    bus->ops->command(bus, code, bytes, sizeof bytes);
}

static PG_IN_RAM PG_FAR void set_depth(const pg_mipi *panel, uint8_t depth) {
    if (panel->desc.rgb444) {
        panel->desc.bus->ops->command(panel->desc.bus, PG_MIPI_COLMOD, &depth, 1);
    }
}

PG_IN_RAM pg_result pg_mipi_begin(pg_target *target, bool whole) {
    (void)whole;
    pg_mipi *panel = (pg_mipi *)target;
    PG_ASSERT(panel->desc.bus->ops && "the bus is not initialised");
    // Others may have used the panel since the last refresh.
    panel->columns = panel->rows = UINT32_MAX;
    pg_result result = panel->desc.bus->ops->begin(panel->desc.bus);
    if (result == PG_OK) {
        set_depth(panel, PG_COLMOD_12_BITS);
    }
    return result;
}

PG_ONCE pg_result pg_mipi_end(pg_target *target) {
    const pg_mipi *panel = (const pg_mipi *)target;
    set_depth(panel, PG_COLMOD_16_BITS);
    return panel->desc.bus->ops->end(panel->desc.bus);
}

void pg_mipi_wait(pg_target *target) {
    pg_bus *bus = ((pg_mipi *)target)->desc.bus;
    if (bus->ops->wait) {
        bus->ops->wait(bus);
    }
}

// The first and the last address of a stretch, as CASET and RASET take them.
PG_INLINE uint32_t stretch(int32_t from, int32_t to, int32_t offset) {
    return (uint32_t)(from + offset) << 16 | (uint16_t)(to - 1 + offset);
}

// Pixels go in fours, which fill whole halfwords. The last four are completed with the area's first
// pixels, in a window of just that area: a panel either drops those or wraps round and writes them
// where they already are.
static PG_FAR uint16_t *pack(pg_mipi *panel, pg_color *pixels, int32_t count, int32_t bottom) {
    int32_t fours = count >> 2;
    pg_color last[4];
    for (int32_t i = 0, from = fours * 4; i < 4; i++, from++) {
        from = from < count ? from : 0;
        last[i] = pixels[from];
    }
    uint16_t *packed = pixels;
    if (count < 6) {
        pg_mipi_wait(&panel->target);
        packed = panel->tail;
    }
    pg_pack_444(packed, pixels, fours * 4);
    panel->bottom = panel->target.height;
    if (count & 3) {
        pg_pack_444(packed + 3 * (ptrdiff_t)fours, last, 4);
        panel->next_row = -1;
        panel->bottom = bottom;
    }
    return packed;
}

// A bus that runs the program's code may have freed the strip.
static bool may_go_on(const pg_target *target) {
    pg_watcher *watcher = target->watcher;
    return !watcher || !watcher->begun || watcher->begun(watcher) == PG_OK;
}

// Writes an area of the screen to its place in the panel's memory. One that crosses the end of that
// goes in two parts, each a row at a time.
PG_INLINE void write_parts(pg_target *target, const pg_rect *area, pg_color *pixels,
                           int32_t scrolled) {
    int32_t width = area->x1 - area->x0;
    pg_rect part;
    for (int32_t done = 0; done < width; done += part.x1 - part.x0) {
        part.x0 = area->x0 + done + scrolled;
        part.x0 -= part.x0 < PG_SCROLL_LINES ? 0 : PG_SCROLL_LINES;
        part.x1 = pg_min(part.x0 + width - done, PG_SCROLL_LINES);
        for (part.y0 = area->y0; part.y0 < area->y1; part.y0 = part.y1) {
            part.y1 = part.x1 - part.x0 == width ? area->y1 : part.y0 + 1;
            if ((done || part.y0 != area->y0) && !may_go_on(target)) {
                return;
            }
            target->ops->write(target, &part, pixels + (part.y0 - area->y0) * width + done);
        }
    }
}

static PG_FAR void write_scrolled(pg_mipi *panel, const pg_rect *area, pg_color *pixels) {
    int32_t scrolled = panel->scrolled;
    panel->scrolled = 0;
    write_parts(&panel->target, area, pixels, scrolled);
    panel->scrolled = scrolled;
}

// Takes as few commands as will do. The window reaches down to the panel's `bottom`, so that a
// strip which continues the last one needs none.
PG_IN_RAM void pg_mipi_write(pg_target *target, const pg_rect *area, pg_color *pixels) {
    pg_mipi *panel = (pg_mipi *)target;
    if (PG_SCROLL && panel->scrolled) {
        write_scrolled(panel, area, pixels);
        return;
    }
    int32_t count = (area->x1 - area->x0) * (area->y1 - area->y0);
    int32_t size = count * 2;
    if (panel->desc.rgb444) {
        pixels = pack(panel, pixels, count, area->y1);
        size = ((count + 3) >> 2) * 6;
    }
    pg_bus *bus = panel->desc.bus;
    uint32_t columns = stretch(area->x0, area->x1, panel->desc.offset.x);
    if (columns != panel->columns) {
        panel->columns = columns;
        panel->next_row = -1;
        command(bus, PG_MIPI_CASET, columns);
    }
    if (area->y0 != panel->next_row) {
        uint32_t rows = stretch(area->y0, panel->bottom, panel->desc.offset.y);
        if (rows != panel->rows) {
            panel->rows = rows;
            command(bus, PG_MIPI_RASET, rows);
        }
        bus->ops->command(bus, PG_MIPI_RAMWR, NULL, 0);
    }
    bus->ops->data(bus, pixels, (size_t)size);
    panel->next_row = area->y1 == panel->bottom ? -1 : area->y1;
}

void pg_mipi_scroll(pg_target *target, int32_t dx) {
    static const uint8_t whole_height[] = {0, 0, PG_SCROLL_LINES >> 8, PG_SCROLL_LINES & 0xFF,
                                           0, 0};
    pg_mipi *panel = (pg_mipi *)target;
    pg_bus *bus = panel->desc.bus;
    bus->ops->command(bus, PG_MIPI_VSCRDEF, whole_height, sizeof whole_height);
    int32_t lines = pg_floor_mod(panel->scrolled - dx, PG_SCROLL_LINES);
    panel->scrolled = lines;
    target->seam = PG_SCROLL_LINES - lines;
    // With MY set, the panel's lines run against the columns.
    if (panel->desc.madctl & PG_MADCTL_MY && lines) {
        lines = PG_SCROLL_LINES - lines;
    }
    const uint8_t first_line[] = {(uint8_t)(lines >> 8), (uint8_t)lines};
    bus->ops->command(bus, PG_MIPI_VSCSAD, first_line, sizeof first_line);
}
