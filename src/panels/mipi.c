#include "mipi_refresh.h"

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
    if (PG_SCROLL && result == PG_OK && panel->scrolled) {
        panel->scrolled = panel->target.seam = 0;
        panel->target.epoch++;
        result = pg_mipi_send(panel, PG_MIPI_VSCSAD, first_line, sizeof first_line);
    }
    return result;
}

pg_result pg_mipi_init(pg_mipi *panel, const pg_mipi_desc *desc) {
    static const pg_target_ops ops = {.begin = pg_mipi_begin,
                                      .write = pg_mipi_write,
                                      .end = pg_mipi_end,
                                      .invert = invert,
                                      .wait = pg_mipi_wait,
                                      .scroll = PG_SCROLL ? pg_mipi_scroll : NULL};
    if (!desc->bus || desc->width < 1 || desc->width > PG_TARGET_MAX || desc->height < 1 ||
        desc->height > PG_TARGET_MAX) {
        return PG_ERR_RANGE;
    }
    *panel = (pg_mipi){.target.ops = &ops};
    panel->desc = *desc;
    panel->target.width = desc->width;
    panel->target.height = panel->bottom = desc->height;
    panel->target.window_price = desc->bus->window_price;
    if (PG_SCROLL && desc->madctl & PG_MADCTL_MV && desc->width == PG_SCROLL_LINES &&
        desc->offset.x == 0) {
        panel->target.scrolls = desc->scroll;
    }
    return PG_OK;
}
