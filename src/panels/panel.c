// Works out a panel's geometry from its description, and starts the controller.
#include "picogame/panel.h"

enum { MIPI_DISPON = 0x29 };

static int32_t chosen(pg_option option, int32_t otherwise) {
    return option.given ? option.value : otherwise;
}

pg_result pg_panel_lay_out(const pg_panel_desc *desc, pg_panel_layout *layout) {
    static const uint8_t turns[] = {0, PG_MADCTL_MV | PG_MADCTL_MX, PG_MADCTL_MX | PG_MADCTL_MY,
                                    PG_MADCTL_MV | PG_MADCTL_MY};
    const pg_panel_model *model = desc->model;
    if (!model) {
        return PG_ERR_BUFFER;
    }
    uint32_t quarters = (uint32_t)desc->rotation / 90;
    int32_t columns = desc->width ? desc->width : model->width;
    int32_t lines = desc->height ? desc->height : model->height;
    if (model->width < model->height ? columns > lines : columns < lines) {
        int32_t other = columns;
        columns = lines;
        lines = other;
        quarters |= 1;
    }
    if (quarters > 3 || desc->rotation % 90 || (uint32_t)columns - 1 >= model->width ||
        (uint32_t)lines - 1 >= model->height) {
        return PG_ERR_RANGE;
    }

    // A mirrored axis counts from the far end of the memory. An OLED scans only its own rows.
    uint8_t turn = turns[quarters];
    int32_t column = model->hidden_columns + (model->width - columns + !!(turn & PG_MADCTL_MX)) / 2;
    int32_t spare = model->mono ? 0 : model->height - lines;
    int32_t line = columns == lines ? 0 : spare / 2;
    if (turn & PG_MADCTL_MY) {
        line = spare - line;
    }

    bool turned = quarters & 1;
    layout->width = turned ? lines : columns;
    layout->height = turned ? columns : lines;
    layout->offset.x = chosen(desc->x_offset, turned ? line : column);
    layout->offset.y = chosen(desc->y_offset, turned ? column : line);
    layout->madctl = (model->madctl ^ turn) & ~PG_MADCTL_BGR;
    layout->madctl |= chosen(desc->bgr, model->madctl & PG_MADCTL_BGR) ? PG_MADCTL_BGR : 0;
    layout->inverted = chosen(desc->inverted, model->inverted);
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

static void send_mipi(const pg_panel_desc *desc, const uint8_t *at, size_t size) {
    for (const uint8_t *end = at + size; at < end;) {
        size_t count = at[1] & ~PG_PANEL_WAIT;
        bool waits = at[1] & PG_PANEL_WAIT;
        desc->bus->ops->command(desc->bus, at[0], at + 2, count);
        at += 2 + count + waits;
        if (waits && desc->sleep_ms) {
            desc->sleep_ms(at[-1]);
        }
    }
}

pg_result pg_panel_open_mipi(pg_panel *panel, const pg_panel_desc *desc,
                             const pg_panel_layout *layout) {
    pg_bus *bus = desc->bus;
    pg_result result = bus->ops->begin(bus);
    if (result != PG_OK) {
        return result;
    }
    int32_t right = layout->offset.x + layout->width - 1;
    int32_t bottom = layout->offset.y + layout->height - 1;
    // clang-format off
    const uint8_t setup[] = {
        PG_MIPI_MADCTL, 1, layout->madctl,
        PG_MIPI_COLMOD, 1, PG_COLMOD_16_BITS,
        (uint8_t)(PG_MIPI_INVOFF + layout->inverted), 0,
        PG_MIPI_CASET, 4, 0, (uint8_t)layout->offset.x, (uint8_t)(right >> 8), (uint8_t)right,
        PG_MIPI_RASET, 4, 0, (uint8_t)layout->offset.y, (uint8_t)(bottom >> 8), (uint8_t)bottom,
        PG_MIPI_RAMWR, 0,
    };
    // clang-format on
    send_mipi(desc, desc->model->start, desc->model->start_size);
    send_mipi(desc, setup, sizeof setup);
    // The memory holds noise at power-up, and a scene with margins never paints all of it.
    const pg_color black[128] = {0};
    for (int32_t left = layout->width * layout->height; left > 0; left -= 128) {
        bus->ops->data(bus, black, sizeof(pg_color) * (size_t)pg_min(left, 128));
    }
    bus->ops->command(bus, MIPI_DISPON, NULL, 0);
    result = bus->ops->end(bus);
    if (result != PG_OK) {
        return result;
    }
    return pg_mipi_init(&panel->mipi, &(pg_mipi_desc){.bus = bus,
                                                      .width = layout->width,
                                                      .height = layout->height,
                                                      .offset = layout->offset,
                                                      .rgb444 = desc->rgb444,
                                                      .scroll = desc->scroll,
                                                      .madctl = layout->madctl});
}

static pg_result send_oled(pg_bus *bus, const uint8_t *commands, size_t count) {
    pg_result result = bus->ops->begin(bus);
    if (result != PG_OK) {
        return result;
    }
    for (size_t i = 0; i < count; i++) {
        bus->ops->command(bus, commands[i], NULL, 0);
    }
    return bus->ops->end(bus);
}

pg_result pg_panel_open_oled(pg_panel *panel, const pg_panel_desc *desc,
                             const pg_panel_layout *layout) {
    bool turned = layout->madctl & PG_MADCTL_MV;
    int32_t columns = turned ? layout->height : layout->width;
    int32_t rows = turned ? layout->width : layout->height;
    // clang-format off
    const uint8_t setup[] = {
        layout->madctl & PG_MADCTL_MX ? 0xA1 : 0xA0, // column order
        layout->madctl & PG_MADCTL_MY ? 0xC8 : 0xC0, // row order
        0xA8, (uint8_t)(rows - 1),
        0xD3, (uint8_t)(turned ? layout->offset.x : layout->offset.y),
        0xDA, columns > 2 * rows ? 0x02 : 0x12, // flat modules wire their rows in sequence
        (uint8_t)(0xA6 + layout->inverted),
        0xAF, // on
    };
    // clang-format on
    pg_oled_desc oled = {.bus = desc->bus,
                         .memory = desc->oled_memory,
                         .width = layout->width,
                         .height = layout->height,
                         .first_column = (uint8_t)(turned ? layout->offset.y : layout->offset.x),
                         .transposed = turned};
    pg_result result = pg_oled_init(&panel->oled, &oled);
    if (result == PG_OK) {
        result = send_oled(desc->bus, desc->model->start, desc->model->start_size);
    }
    // The column order applies to later writes, so blank the memory between set-up and "on".
    if (result == PG_OK) {
        result = send_oled(desc->bus, setup, sizeof setup - 1);
    }
    if (result == PG_OK) {
        result = panel->target.ops->end(&panel->target);
    }
    return result == PG_OK ? send_oled(desc->bus, setup + sizeof setup - 1, 1) : result;
}
