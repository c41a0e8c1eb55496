// SSD1306 and SH1106. An element of the memory is one column of one page, counted as mounted.
#include "decoder.h"

enum { HORIZONTAL = 0, VERTICAL = 1, PAGED = 2 };
enum { ADDRESSING = 0x20, COLUMNS = 0x21, PAGES = 0x22, NOP = 0xE3 };

static int32_t memory_columns(const pg_virtual *panel) {
    return panel->model->width + 2 * panel->model->hidden_columns;
}

static void power_up(pg_virtual *panel) {
    panel->awake = true;
    panel->depth = 1;
    panel->addressing = PAGED;
    panel->window = (pg_rect){0, 0, memory_columns(panel), PG_OLED_PAGES};
}

static bool has_windows(const pg_virtual *panel) {
    return panel->model != &pg_sh1106;
}

static size_t arguments_of(const pg_virtual *panel, uint8_t command) {
    switch (command) {
    case ADDRESSING:
        return has_windows(panel) ? 1 : 0;
    case COLUMNS:
    case PAGES:
        return has_windows(panel) ? 2 : 0;
    case 0x81: // contrast, charge pump, rows, reference, offset, clock, precharge, wiring, VCOM
    case 0x8D:
    case 0xA8:
    case 0xAD:
    case 0xD3:
    case 0xD5:
    case 0xD9:
    case 0xDA:
    case 0xDB:
        return 1;
    default:
        return 0;
    }
}

static void set_order(pg_virtual *panel, uint8_t axis, bool mirrored) {
    panel->madctl = (uint8_t)((panel->madctl & ~axis) | (mirrored ? axis : 0));
}

static void obey(pg_virtual *panel, uint8_t command, const uint8_t *arguments) {
    pg_rect *window = &panel->window;
    if (command < 0x10) {
        panel->cursor.x = (panel->cursor.x & 0xF0) | command;
    } else if (command < 0x20) {
        panel->cursor.x = (panel->cursor.x & 0x0F) | (command & 15) << 4;
    } else if (command == ADDRESSING && has_windows(panel)) {
        panel->addressing = arguments[0] & 3;
    } else if (command == COLUMNS && has_windows(panel)) {
        panel->cursor.x = window->x0 = arguments[0] & 127;
        window->x1 = (arguments[1] & 127) + 1;
    } else if (command == PAGES && has_windows(panel)) {
        panel->cursor.y = window->y0 = arguments[0] & 7;
        window->y1 = (arguments[1] & 7) + 1;
    } else if ((command & 0xC0) == 0x40) {
        panel->scroll_start = command & 63;
    } else if ((command & 0xFE) == 0xA0) {
        set_order(panel, PG_MADCTL_MX, command & 1);
    } else if ((command & 0xFE) == 0xA6) {
        panel->inverted = command & 1;
    } else if ((command & 0xFE) == 0xAE) {
        panel->on = command & 1;
    } else if ((command & 0xF8) == 0xB0) {
        panel->cursor.y = command & 7;
    } else if ((command & 0xF0) == 0xC0) {
        set_order(panel, PG_MADCTL_MY, command & 8);
    }
}

static void take_command(pg_virtual *panel, uint8_t byte) {
    if (panel->argument_count < panel->arguments_due) {
        panel->arguments[panel->argument_count++] = byte;
    } else {
        panel->command = byte;
        panel->argument_count = 0;
        panel->arguments_due = arguments_of(panel, byte);
    }
    if (panel->argument_count == panel->arguments_due) {
        obey(panel, panel->command, panel->arguments);
    }
}

// Steps along one axis of the window. Returns whether it wrapped.
static bool advance(int32_t *at, int32_t start, int32_t end) {
    bool wraps = *at + 1 >= end;
    *at = wraps ? start : *at + 1;
    return wraps;
}

static void take_data(pg_virtual *panel, const uint8_t *bytes, size_t count) {
    const pg_rect *window = &panel->window;
    pg_point *at = &panel->cursor;
    int32_t columns = memory_columns(panel);
    bool mirrored = (panel->madctl ^ panel->layout.madctl) & PG_MADCTL_MX;
    // A window is the data between two commands.
    panel->windows += panel->command != NOP;
    panel->command = NOP;
    for (size_t i = 0; i < count; i++) {
        if (at->x < columns) {
            panel->memory[at->y * columns + (mirrored ? columns - 1 - at->x : at->x)] = bytes[i];
        }
        if (panel->addressing == VERTICAL) {
            if (advance(&at->y, window->y0, window->y1)) {
                advance(&at->x, window->x0, window->x1);
            }
        } else if (advance(&at->x, window->x0, window->x1) && panel->addressing == HORIZONTAL) {
            advance(&at->y, window->y0, window->y1);
        }
    }
}

static void show(pg_virtual *panel) {
    const pg_panel_layout *layout = &panel->layout;
    bool turned = layout->madctl & PG_MADCTL_MV;
    bool mirrored = (panel->madctl ^ layout->madctl) & PG_MADCTL_MY;
    bool negative = panel->inverted != layout->inverted;
    int32_t columns = turned ? layout->height : layout->width;
    int32_t rows = turned ? layout->width : layout->height;
    int32_t first_column = turned ? layout->offset.y : layout->offset.x;
    for (int32_t row = 0; row < rows; row++) {
        int32_t line = ((mirrored ? rows - 1 - row : row) + panel->scroll_start) & 63;
        const uint16_t *page = &panel->memory[line / 8 * memory_columns(panel) + first_column];
        for (int32_t column = 0; column < columns; column++) {
            bool lit = (page[column] >> line % 8 & 1) != negative;
            panel->picture[turned ? column * rows + row : row * columns + column] =
                lit ? 0xFFFF : 0;
        }
    }
}

const pg_decoder pg_oled_decoder = {power_up, take_command, take_data, show};
