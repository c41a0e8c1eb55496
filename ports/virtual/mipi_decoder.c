// ST7789, ST7735, ILI9341 and GC9107. The memory is kept in wire order and the way up that the
// glass is mounted, so that in the usual orientation a row of a window is one copy.
#include <string.h>

#include "decoder.h"

enum { SWRESET = 0x01, SLPIN = 0x10, SLPOUT = 0x11, NORON = 0x13 };
enum { DISPOFF = 0x28, DISPON = 0x29, RAMWRC = 0x3C };

static void reset(pg_virtual *panel) {
    panel->awake = panel->on = panel->inverted = false;
    panel->window = (pg_rect){0, 0, panel->model->width, panel->model->height};
    panel->scroll_top = panel->scroll_start = 0;
    panel->scroll_lines = panel->model->height;
}

static void power_up(pg_virtual *panel) {
    reset(panel);
    panel->depth = 18;
}

static void take_command(pg_virtual *panel, uint8_t command) {
    panel->command = command;
    panel->argument_count = 0;
    panel->bit_count = 0;
    switch (command) {
    case SWRESET:
        reset(panel);
        break;
    case SLPIN:
    case SLPOUT:
        panel->awake = command == SLPOUT;
        break;
    case NORON:
        panel->scroll_start = panel->scroll_top;
        break;
    case PG_MIPI_INVOFF:
    case PG_MIPI_INVON:
        panel->inverted = command == PG_MIPI_INVON;
        break;
    case DISPOFF:
    case DISPON:
        panel->on = command == DISPON;
        break;
    case PG_MIPI_RAMWR:
        panel->cursor = (pg_point){panel->window.x0, panel->window.y0};
        panel->windows++;
        break;
    default:
        break;
    }
}

static int32_t word(const pg_virtual *panel, size_t index) {
    return panel->arguments[2 * index] << 8 | panel->arguments[2 * index + 1];
}

static void take_range(pg_virtual *panel, int32_t *start, int32_t *end) {
    pg_virtual_expect(panel, word(panel, 0) <= word(panel, 1), "a window ends before it starts");
    *start = word(panel, 0);
    *end = pg_max(word(panel, 0), word(panel, 1)) + 1;
}

static void take_scroll_area(pg_virtual *panel) {
    bool adds_up = word(panel, 0) + word(panel, 1) + word(panel, 2) == panel->model->height;
    pg_virtual_expect(panel, adds_up, "the scrolling areas do not add up to the memory's lines");
    if (adds_up) {
        panel->scroll_top = word(panel, 0);
        panel->scroll_lines = word(panel, 1);
    }
}

static void take_argument(pg_virtual *panel, uint8_t byte) {
    panel->arguments[panel->argument_count++] = byte;
    size_t count = panel->argument_count;
    uint8_t command = panel->command;
    if (command == PG_MIPI_CASET && count == 4) {
        take_range(panel, &panel->window.x0, &panel->window.x1);
    } else if (command == PG_MIPI_RASET && count == 4) {
        take_range(panel, &panel->window.y0, &panel->window.y1);
    } else if (command == PG_MIPI_VSCRDEF && count == 6) {
        take_scroll_area(panel);
    } else if (command == PG_MIPI_VSCSAD && count == 2) {
        panel->scroll_start = word(panel, 0);
    } else if (command == PG_MIPI_MADCTL && count == 1) {
        panel->madctl = byte;
    } else if (command == PG_MIPI_COLMOD && count == 1) {
        static const uint8_t depths[8] = {[3] = 12, [5] = 16, [6] = 18};
        panel->depth = depths[byte & 7];
    }
}

// Where an address lies in `memory`, or -1 outside it.
static int32_t locate(const pg_virtual *panel, int32_t x, int32_t y) {
    int32_t columns = panel->model->width, lines = panel->model->height;
    int32_t column = panel->madctl & PG_MADCTL_MV ? y : x, line = x + y - column;
    if (column >= columns || line >= lines) {
        return -1;
    }
    unsigned mirrored = panel->madctl ^ panel->layout.madctl;
    column = mirrored & PG_MADCTL_MX ? columns - 1 - column : column;
    line = mirrored & PG_MADCTL_MY ? lines - 1 - line : line;
    return panel->layout.madctl & PG_MADCTL_MV ? column * lines + line : line * columns + column;
}

static void put_run(pg_virtual *panel, const uint8_t *pixels, int32_t count) {
    int32_t x = panel->cursor.x, y = panel->cursor.y;
    int32_t first = locate(panel, x, y);
    bool upright = !((panel->madctl ^ panel->layout.madctl) & 0xE0);
    if (upright && first >= 0) {
        memcpy(panel->memory + first, pixels, 2 * (size_t)pg_min(count, panel->extent.x - x));
        return;
    }
    for (int32_t i = 0; i < count; i++, pixels += 2) {
        int32_t at = locate(panel, x + i, y);
        if (at >= 0) {
            memcpy(panel->memory + at, pixels, 2);
        }
    }
}

static void put_pixels(pg_virtual *panel, const void *pixels, size_t count) {
    const pg_rect *window = &panel->window;
    pg_point *cursor = &panel->cursor;
    for (const uint8_t *next = pixels; count;) {
        size_t room = (size_t)pg_max(window->x1 - cursor->x, 1);
        size_t run = count < room ? count : room;
        put_run(panel, next, (int32_t)run);
        next += 2 * run;
        count -= run;
        cursor->x += (int32_t)run;
        if (cursor->x >= window->x1) {
            cursor->x = window->x0;
            cursor->y = cursor->y + 1 < window->y1 ? cursor->y + 1 : window->y0;
        }
    }
}

// The controller fills each channel's low bits with its high ones.
static pg_color widen(uint32_t rgb444) {
    uint32_t r = rgb444 >> 8 & 15, g = rgb444 >> 4 & 15, b = rgb444 & 15;
    return PG_RGB(17 * r, 17 * g, 17 * b);
}

static void take_pixel_byte(pg_virtual *panel, uint8_t byte) {
    panel->bits = panel->bits << 8 | byte;
    panel->bit_count += 8;
    if (panel->bit_count >= panel->depth) {
        panel->bit_count -= panel->depth;
        uint16_t value = (uint16_t)(panel->bits >> panel->bit_count);
        pg_color color = panel->depth == 12 ? widen(value) : pg_color_swap(value);
        put_pixels(panel, &color, 1);
    }
}

// Takes whole pixels, or at 12 bits whole pairs. Returns how many bytes that was.
static size_t take_whole_pixels(pg_virtual *panel, const uint8_t *bytes, size_t count) {
    if (panel->depth == 16) {
        put_pixels(panel, bytes, count / 2);
        return count / 2 * 2;
    }
    enum { BATCH = 160 };
    pg_color pixels[2 * BATCH];
    size_t pairs = count / 3 < BATCH ? count / 3 : BATCH;
    for (size_t i = 0; i < pairs; i++, bytes += 3) {
        pixels[2 * i] = widen((uint32_t)(bytes[0] << 4 | bytes[1] >> 4));
        pixels[2 * i + 1] = widen((uint32_t)(bytes[1] << 8 | bytes[2]));
    }
    put_pixels(panel, pixels, 2 * pairs);
    return 3 * pairs;
}

static void take_data(pg_virtual *panel, const uint8_t *bytes, size_t count) {
    if (panel->command != PG_MIPI_RAMWR && panel->command != RAMWRC) {
        for (size_t i = 0; i < count && panel->argument_count < sizeof panel->arguments; i++) {
            take_argument(panel, bytes[i]);
        }
        return;
    }
    bool known = panel->depth == 16 || (panel->depth == 12 && panel->model->rgb444);
    pg_virtual_expect(panel, known, "pixels came at a colour depth that the panel lacks");
    for (size_t done = 0; known && done < count;) {
        if (panel->bit_count || count - done < 3) {
            take_pixel_byte(panel, bytes[done++]);
        } else {
            done += take_whole_pixels(panel, bytes + done, count - done);
        }
    }
}

// The line of memory that shows at a line of the glass, both counted as mounted.
static int32_t scrolled(const pg_virtual *panel, int32_t line) {
    int32_t last = panel->model->height - 1, top = panel->scroll_top, lines = panel->scroll_lines;
    bool mirrored = panel->layout.madctl & PG_MADCTL_MY;
    line = mirrored ? last - line : line;
    if (line >= top && line < top + lines) {
        line = top + ((line + panel->scroll_start - 2 * top) % lines + lines) % lines;
    }
    return mirrored ? last - line : line;
}

static void show_run(uint16_t *restrict out, const pg_color *restrict in, int32_t count,
                     uint16_t negative) {
    for (int32_t i = 0; i < count; i++) {
        out[i] = pg_color_swap(in[i]) ^ negative;
    }
}

static void show(pg_virtual *panel) {
    const pg_panel_layout *layout = &panel->layout;
    uint16_t negative = panel->inverted == layout->inverted ? 0 : 0xFFFF;
    bool sideways = layout->madctl & PG_MADCTL_MV; // lines are the picture's columns
    // Each pass shows as many columns as are neighbours in the memory.
    for (int32_t x = 0, count; x < layout->width; x += count) {
        int32_t from = layout->offset.x + x;
        int32_t column = sideways ? scrolled(panel, from) : from;
        for (count = 1; x + count < layout->width; count++) {
            if (sideways && scrolled(panel, from + count) != column + count) {
                break;
            }
        }
        for (int32_t y = 0; y < layout->height; y++) {
            int32_t row = sideways ? layout->offset.y + y : scrolled(panel, layout->offset.y + y);
            show_run(&panel->picture[y * layout->width + x],
                     &panel->memory[row * panel->extent.x + column], count, negative);
        }
    }
    if ((panel->madctl ^ layout->madctl) & PG_MADCTL_BGR) {
        for (int32_t i = 0; i < layout->width * layout->height; i++) {
            uint16_t color = panel->picture[i];
            panel->picture[i] = (uint16_t)(color >> 11 | (color & 0x07E0) | color << 11);
        }
    }
}

const pg_decoder pg_mipi_decoder = {power_up, take_command, take_data, show};
