// Strips are reduced to bits in a copy of the panel's memory. At the end of the refresh the bytes
// that changed are sent, a run of columns at a time.
#include "picogame/oled.h"

#include <string.h>

enum { COLUMN_LOW = 0x00, COLUMN_HIGH = 0x10, NORMAL = 0xA6, INVERSE = 0xA7, PAGE = 0xB0 };

// Starting a run costs this many bytes on I2C, so a shorter gap is sent along.
enum { RUN_PRICE = 7 };

// Only changed bytes reach the bus, so a window costs no more than its set-up in the scene.
enum { WINDOW_PRICE = 24 };

static pg_result oled_begin(pg_target *target, bool whole) {
    ((pg_oled *)target)->whole = whole;
    return PG_OK;
}

static void oled_write(pg_target *target, const pg_rect *area, pg_color *pixels) {
    const pg_oled *oled = (pg_oled *)target;
    pg_oled_memory *memory = oled->desc.memory;
    for (int32_t y = area->y0; y < area->y1; y++) {
        for (int32_t x = area->x0; x < area->x1; x++) {
            int32_t column = oled->desc.transposed ? y : x;
            int32_t row = x + y - column;
            uint8_t *byte = &memory->pages[row >> 3][column];
            unsigned flip = ((*byte >> (row & 7)) ^ pg_oled_lit(*pixels++)) & 1U;
            *byte ^= flip << (row & 7);
            memory->unsent[column] |= (flip | oled->whole) << (row >> 3);
        }
    }
}

static void send_command(pg_bus *bus, unsigned command) {
    bus->ops->command(bus, (uint8_t)command, NULL, 0);
}

static void send_run(const pg_oled_desc *desc, unsigned page, unsigned start, unsigned end) {
    pg_bus *bus = desc->bus;
    unsigned address = start + desc->first_column;
    send_command(bus, PAGE + page);
    send_command(bus, COLUMN_LOW + address % 16);
    send_command(bus, COLUMN_HIGH + address / 16);
    bus->ops->data(bus, &desc->memory->pages[page][start], end - start);
}

static void send_page(const pg_oled_desc *desc, unsigned page) {
    unsigned start = 0;
    unsigned end = 0; // of the run so far; 0 without one
    for (unsigned column = 0; column < PG_OLED_COLUMNS || end; column++) {
        if (column < PG_OLED_COLUMNS && desc->memory->unsent[column] >> page & 1) {
            start = end ? start : column & ~1U; // a bus wants data aligned to two
            end = column + 1;
        } else if (end && column == end + RUN_PRICE) {
            send_run(desc, page, start, end);
            end = 0;
        }
    }
}

static pg_result oled_end(pg_target *target) {
    const pg_oled_desc *desc = &((pg_oled *)target)->desc;
    pg_result result = desc->bus->ops->begin(desc->bus);
    if (result != PG_OK) {
        return result;
    }
    for (unsigned page = 0; page < PG_OLED_PAGES; page++) {
        send_page(desc, page);
    }
    result = desc->bus->ops->end(desc->bus);
    if (result == PG_OK) {
        memset(desc->memory->unsent, 0, PG_OLED_COLUMNS);
    }
    return result;
}

static pg_result oled_invert(pg_target *target, bool on) {
    pg_bus *bus = ((pg_oled *)target)->desc.bus;
    pg_result result = bus->ops->begin(bus);
    if (result != PG_OK) {
        return result;
    }
    send_command(bus, on ? INVERSE : NORMAL);
    return bus->ops->end(bus);
}

pg_result pg_oled_init(pg_oled *oled, const pg_oled_desc *desc) {
    static const pg_target_ops ops = {
        .begin = oled_begin, .write = oled_write, .end = oled_end, .invert = oled_invert};
    uint32_t columns = (uint32_t)(desc->transposed ? desc->height : desc->width);
    uint32_t rows = (uint32_t)(desc->transposed ? desc->width : desc->height);
    if (columns - 1 >= PG_OLED_COLUMNS || rows - 1 >= 8 * PG_OLED_PAGES) {
        return PG_ERR_RANGE;
    }
    if (!desc->bus || !desc->memory) {
        return PG_ERR_BUFFER;
    }
    oled->desc = *desc;
    oled->target = (pg_target){.ops = &ops,
                               .width = oled->desc.width,
                               .height = oled->desc.height,
                               .window_price = WINDOW_PRICE};
    memset(oled->desc.memory, 0, sizeof *desc->memory);
    return PG_OK;
}
