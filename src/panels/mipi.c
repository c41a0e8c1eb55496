#include "picogame/mipi.h"

#include "../raster/fill.h"

#define SCROLL_LINES 320

// Sends a command with the first `count` bytes of two 16-bit arguments.
static void command(const pg_mipi *panel, uint8_t code, uint32_t first, uint32_t second,
                    size_t count) {
    const uint16_t words[2] = {pg_color_swap((uint16_t)first), pg_color_swap((uint16_t)second)};
    pg_bus *bus = panel->desc.bus;
    bus->ops->command(bus, code, (const uint8_t *)words, count);
}

static void set_depth(const pg_mipi *panel, uint8_t depth) {
    command(panel, PG_MIPI_COLMOD, (uint32_t)depth << 8, 0, 1);
}

static pg_result begin(pg_target *target, bool whole) {
    (void)whole;
    pg_mipi *panel = (pg_mipi *)target;
    // Others may have used the panel since the last frame.
    panel->window.x1 = panel->window.y1 = 0;
    pg_result result = panel->desc.bus->ops->begin(panel->desc.bus);
    if (result == PG_OK && panel->desc.rgb444) {
        set_depth(panel, PG_COLMOD_12_BITS);
    }
    return result;
}

static pg_result end(pg_target *target) {
    const pg_mipi *panel = (const pg_mipi *)target;
    if (panel->desc.rgb444) {
        set_depth(panel, PG_COLMOD_16_BITS);
    }
    return panel->desc.bus->ops->end(panel->desc.bus);
}

static void wait(pg_target *target) {
    pg_bus *bus = ((pg_mipi *)target)->desc.bus;
    if (bus->ops->wait) {
        bus->ops->wait(bus);
    }
}

// Makes the next pixels go to `area`, with as few commands as will do. A window reaches down to
// `bottom`, so that a strip which continues the last one needs none.
PG_INLINE void aim(pg_mipi *panel, const pg_rect *area, int32_t bottom) {
    pg_rect *window = &panel->window;
    pg_point offset = panel->desc.offset;
    bool same_columns = area->x0 == window->x0 && area->x1 == window->x1;
    if (!same_columns || area->y0 != panel->next_row || bottom != window->y1) {
        if (!same_columns) {
            window->x0 = area->x0;
            window->x1 = area->x1;
            command(panel, PG_MIPI_CASET, (uint32_t)(area->x0 + offset.x),
                    (uint32_t)(area->x1 - 1 + offset.x), 4);
        }
        if (area->y0 != window->y0 || bottom != window->y1) {
            window->y0 = area->y0;
            window->y1 = bottom;
            command(panel, PG_MIPI_RASET, (uint32_t)(area->y0 + offset.y),
                    (uint32_t)(bottom - 1 + offset.y), 4);
        }
        panel->desc.bus->ops->command(panel->desc.bus, PG_MIPI_RAMWR, NULL, 0);
    }
    panel->next_row = area->y1;
}

// The top four bits of each channel of the two pixels in a word, each as 0x0RGB.
PG_INLINE uint32_t top_bits(uint32_t pair) {
    uint32_t native = (pair >> 8 & 0x00FF00FF) | (pair << 8 & 0xFF00FF00);
    return (native >> 4 & 0x0F000F00) | (native >> 3 & 0x00F000F0) | (native >> 1 & 0x000F000F);
}

// Packs groups of four pixels into three halfwords each. It may work in place.
static PG_NOINLINE void pack_444(uint16_t *to, const pg_color *from, int32_t groups) {
    for (; groups > 0; groups--, from += 4, to += 3) {
        uint32_t ab = top_bits(from[0] | (uint32_t)from[1] << 16);
        uint32_t cd = top_bits(from[2] | (uint32_t)from[3] << 16);
        to[0] = pg_color_swap((uint16_t)(ab << 4 | ab >> 24));
        to[1] = pg_color_swap((uint16_t)(ab >> 8 & 0xFF00) | (uint8_t)(cd >> 4));
        to[2] = pg_color_swap((uint16_t)(cd << 12 | cd >> 16));
    }
}

// The last group is completed with the area's first pixels, in a window that ends with the area:
// a panel either drops those or wraps round and writes them where they already are.
static PG_NOINLINE void send_444(pg_mipi *panel, const pg_rect *area, pg_color *pixels,
                                 int32_t count) {
    int32_t groups = count / 4;
    int32_t rest = count % 4;
    pg_color last[4];
    for (int32_t i = 0, from = count - rest; rest && i < 4; i++) {
        last[i] = pixels[from];
        from = from + 1 < count ? from + 1 : 0;
    }
    uint16_t *packed = pixels;
    if (rest && count < 3 * groups + 3) {
        wait(&panel->target);
        packed = panel->tail;
    }
    pack_444(packed, pixels, groups);
    if (rest) {
        pack_444(packed + 3 * (ptrdiff_t)groups++, last, 1);
        panel->next_row = -1; // the window must also start with the area
    }
    aim(panel, area, rest ? area->y1 : panel->target.height);
    panel->desc.bus->ops->data(panel->desc.bus, packed, (size_t)groups * 6);
}

// `area` is in the panel's memory.
static void send(pg_mipi *panel, const pg_rect *area, pg_color *pixels) {
    int32_t count = (area->x1 - area->x0) * (area->y1 - area->y0);
    if (panel->desc.rgb444) {
        send_444(panel, area, pixels, count);
        return;
    }
    aim(panel, area, panel->target.height);
    panel->desc.bus->ops->data(panel->desc.bus, pixels, (size_t)count * 2);
}

// Sends the columns from x0 up to x1 of `area`, which do not cross the end of the panel's memory.
static void send_scrolled(pg_mipi *panel, const pg_rect *area, pg_color *pixels, int32_t x0,
                          int32_t x1) {
    int32_t width = area->x1 - area->x0;
    int32_t rows = x1 - x0 == width ? area->y1 - area->y0 : 1;
    int32_t shift = panel->scrolled - (x0 + panel->scrolled < SCROLL_LINES ? 0 : SCROLL_LINES);
    for (int32_t y = area->y0; y < area->y1 && x0 < x1; y += rows) {
        send(panel, &(pg_rect){x0 + shift, y, x1 + shift, y + rows},
             pixels + (y - area->y0) * width + (x0 - area->x0));
    }
}

static void write(pg_target *target, const pg_rect *area, pg_color *pixels) {
    pg_mipi *panel = (pg_mipi *)target;
    if (!panel->scrolled) {
        send(panel, area, pixels);
        return;
    }
    int32_t seam = pg_clamp(SCROLL_LINES - panel->scrolled, area->x0, area->x1);
    send_scrolled(panel, area, pixels, area->x0, seam);
    send_scrolled(panel, area, pixels, seam, area->x1);
}

static void scroll(pg_target *target, int32_t dx) {
    static const uint8_t whole_height[] = {0, 0, SCROLL_LINES >> 8, SCROLL_LINES & 0xFF, 0, 0};
    pg_mipi *panel = (pg_mipi *)target;
    panel->desc.bus->ops->command(panel->desc.bus, PG_MIPI_VSCRDEF, whole_height,
                                  sizeof whole_height);
    panel->scrolled = (panel->scrolled - dx + SCROLL_LINES) % SCROLL_LINES;
    // With MY set, the panel's lines run against the columns.
    bool reversed = panel->desc.madctl & PG_MADCTL_MY && panel->scrolled;
    command(panel, PG_MIPI_VSCSAD,
            (uint32_t)(reversed ? SCROLL_LINES - panel->scrolled : panel->scrolled), 0, 2);
}

pg_result pg_mipi_send(pg_mipi *panel, uint8_t code, const uint8_t *arguments, size_t count) {
    pg_bus *bus = panel->desc.bus;
    pg_result result = panel->target.busy ? PG_ERR_BUSY : bus->ops->begin(bus);
    if (result != PG_OK) {
        return result;
    }
    bus->ops->command(bus, code, arguments, count);
    return bus->ops->end(bus);
}

static pg_result invert(pg_target *target, bool on) {
    return pg_mipi_send((pg_mipi *)target, on ? PG_MIPI_INVON : PG_MIPI_INVOFF, NULL, 0);
}

pg_result pg_mipi_restore(pg_mipi *panel) {
    static const uint8_t depth = PG_COLMOD_16_BITS;
    static const uint8_t first_line[2] = {0, 0};
    pg_result result = pg_mipi_send(panel, PG_MIPI_COLMOD, &depth, 1);
    if (result == PG_OK && panel->scrolled) {
        panel->scrolled = 0;
        panel->target.epoch++;
        result = pg_mipi_send(panel, PG_MIPI_VSCSAD, first_line, sizeof first_line);
    }
    return result;
}

pg_result pg_mipi_init(pg_mipi *panel, const pg_mipi_desc *desc) {
    static const pg_target_ops ops = {.begin = begin,
                                      .write = write,
                                      .end = end,
                                      .invert = invert,
                                      .wait = wait,
                                      .scroll = scroll};
    if (!desc->bus || desc->width < 1 || desc->width > PG_TARGET_MAX || desc->height < 1 ||
        desc->height > PG_TARGET_MAX) {
        return PG_ERR_RANGE;
    }
    *panel = (pg_mipi){
        .target = {.ops = &ops,
                   .width = desc->width,
                   .height = desc->height,
                   .window_price = desc->bus->window_price,
                   .scrolls = desc->scroll && desc->madctl & PG_MADCTL_MV &&
                              desc->width == SCROLL_LINES && desc->offset.x == 0},
        .desc = *desc,
    };
    return PG_OK;
}
