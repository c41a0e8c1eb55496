// Works out a panel's geometry from its description, and starts the controller.
#include "picogame/panel.h"

enum { MIPI_DISPON = 0x29, WAIT_MS = 150 };

PG_NOINLINE static int32_t chosen(int32_t usual, const pg_option *option) {
    return option->given ? option->value : usual;
}

pg_result pg_panel_lay_out(const pg_panel_desc *desc, pg_panel_layout *layout) {
    static const uint8_t turns[] = {0, PG_MADCTL_MV | PG_MADCTL_MX, PG_MADCTL_MX | PG_MADCTL_MY,
                                    PG_MADCTL_MV | PG_MADCTL_MY};
    const pg_panel_model *model = desc->model;
    if (!model) {
        return PG_ERR_BUFFER;
    }
    uint32_t quarters = (uint32_t)desc->rotation / 90;
    if (quarters > 3 || (uint32_t)desc->rotation % 90) {
        return PG_ERR_RANGE;
    }
    uint32_t columns = desc->width ? (uint32_t)desc->width : model->width;
    uint32_t lines = desc->height ? (uint32_t)desc->height : model->height;
    if (model->width < model->height ? columns > lines : columns < lines) {
        uint32_t other = columns;
        columns = lines;
        lines = other;
        quarters |= 1;
    }
    if (columns > model->width || lines > model->height) {
        return PG_ERR_RANGE;
    }

    // A mirrored axis counts from the far end of the memory. An OLED scans only its own rows.
    uint32_t turn = turns[quarters];
    uint32_t column =
        model->hidden_columns + (model->width - columns + !!(turn & PG_MADCTL_MX)) / 2;
    uint32_t spare = model->mono ? 0 : model->height - lines;
    uint32_t line = columns == lines ? 0 : spare / 2;
    if (turn & PG_MADCTL_MY) {
        line = spare - line;
    }

    pg_point offset = {(int32_t)column, (int32_t)line};
    layout->width = (int32_t)columns;
    layout->height = (int32_t)lines;
    if (turn & PG_MADCTL_MV) {
        offset = (pg_point){offset.y, offset.x};
        layout->width = (int32_t)lines;
        layout->height = (int32_t)columns;
    }
    layout->offset.x = chosen(offset.x, &desc->x_offset);
    layout->offset.y = chosen(offset.y, &desc->y_offset);
    turn = (model->madctl ^ turn) & ~PG_MADCTL_BGR;
    layout->madctl =
        chosen(model->madctl & PG_MADCTL_BGR, &desc->bgr) ? turn | PG_MADCTL_BGR : turn;
    layout->inverted = chosen(model->inverted, &desc->inverted);
    return PG_OK;
}

pg_result pg_panel_open(pg_panel *panel, const pg_panel_desc *desc) {
    pg_panel_layout layout;
    pg_result result = pg_panel_lay_out(desc, &layout);
    if (result != PG_OK) {
        return result;
    }
    if (desc->rgb444 && !desc->model->rgb444) {
        return PG_ERR_UNSUPPORTED;
    }
    return desc->bus ? desc->model->open(panel, desc, &layout) : PG_ERR_BUFFER;
}

// Sends commands in the form of the model's `start`.
static pg_result send(const pg_panel_desc *desc, const uint8_t *at, size_t size) {
    pg_bus *bus = desc->bus;
    PG_ASSERT(bus->ops && "the bus is not initialised");
    pg_result result = bus->ops->begin(bus);
    if (result != PG_OK) {
        return result;
    }
    for (const uint8_t *end = at + size; at < end;) {
        uint8_t command = *at++;
        size_t code = desc->model->mono ? 0 : *at++;
        bus->ops->command(bus, command, at, code % PG_PANEL_WAIT);
        at += code % PG_PANEL_WAIT;
        if (code >= PG_PANEL_WAIT && desc->sleep_ms) {
            desc->sleep_ms(WAIT_MS);
        }
    }
    return bus->ops->end(bus);
}

// The memory holds noise at power-up, and a scene with margins never paints all of it.
PG_INLINE pg_result blank(pg_target *target) {
    PG_ASSERT(target->width <= PG_PANEL_SIDE_MAX);
    _Alignas(4) pg_color black[PG_PANEL_SIDE_MAX] = {0};
    pg_result result = target->ops->begin(target, true);
    if (result != PG_OK) {
        return result;
    }
    for (pg_rect row = {0, 0, target->width, 1}; row.y0 < target->height; row.y0 = row.y1++) {
        target->ops->write(target, &row, black);
    }
    return target->ops->end(target);
}

// The first two bytes of `setup` switch the glass on, and are sent last.
static pg_result start(pg_panel *panel, const pg_panel_desc *desc, const uint8_t *setup,
                       size_t size) {
    pg_result result = send(desc, desc->model->start, desc->model->start_size);
    if (result == PG_OK) {
        result = send(desc, setup + 2, size - 2);
    }
    if (result == PG_OK) {
        result = blank(&panel->target);
    }
    return result == PG_OK ? send(desc, setup, 2) : result;
}

pg_result pg_panel_open_mipi(pg_panel *panel, const pg_panel_desc *desc,
                             const pg_panel_layout *layout) {
    // clang-format off
    const uint8_t setup[] = {
        MIPI_DISPON, 0,
        PG_MIPI_MADCTL, 1, layout->madctl,
        PG_MIPI_COLMOD, 1, PG_COLMOD_16_BITS,
        PG_MIPI_INVOFF + layout->inverted, 0,
    };
    // clang-format on
    pg_mipi_desc mipi = {desc->bus,    layout->width, layout->height, layout->offset,
                         desc->rgb444, desc->scroll,  layout->madctl};
    pg_result result = pg_mipi_init(&panel->mipi, &mipi);
    return result == PG_OK ? start(panel, desc, setup, sizeof setup) : result;
}

pg_result pg_panel_open_oled(pg_panel *panel, const pg_panel_desc *desc,
                             const pg_panel_layout *layout) {
    uint32_t madctl = layout->madctl;
    pg_oled_desc oled = {desc->bus,      desc->oled_memory,         layout->width,
                         layout->height, (uint8_t)layout->offset.x, false};
    int32_t rows = layout->height;
    int32_t first_row = layout->offset.y;
    if (madctl & PG_MADCTL_MV) {
        oled.transposed = true;
        oled.first_column = (uint8_t)first_row;
        rows = layout->width;
        first_row = layout->offset.x;
    }
    int32_t columns = layout->width + layout->height - rows;
    // clang-format off
    const uint8_t setup[] = {
        0xA6 + layout->inverted, 0xAF,          // on
        0xA0 + !!(madctl & PG_MADCTL_MX),       // column order
        0xC0 + 8 * !!(madctl & PG_MADCTL_MY),   // row order
        0xA8, (uint8_t)(rows - 1),
        0xD3, (uint8_t)first_row,
        0xDA, columns > 2 * rows ? 0x02 : 0x12, // flat modules wire their rows in sequence
    };
    // clang-format on
    pg_result result = pg_oled_init(&panel->oled, &oled);
    return result == PG_OK ? start(panel, desc, setup, sizeof setup) : result;
}
