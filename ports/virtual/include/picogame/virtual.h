// A panel in software: a bus that decodes the real command bytes into a picture, counts the
// traffic, and notices misuse. Link picogame::virtual.
//
//     static pg_virtual glass; // about 450 KB
//     pg_panel_desc desc = {.model = &pg_st7789, .width = 320, .height = 240, .bus = &glass.bus};
//     PG_CHECK(pg_virtual_init(&glass, &(pg_virtual_desc){.panel = desc}));
//     PG_CHECK(pg_panel_open(&panel, &desc));
#ifndef PICOGAME_VIRTUAL_H
#define PICOGAME_VIRTUAL_H

#include "picogame/panel.h"

PG_BEGIN_DECLS

#define PG_VIRTUAL_PIXELS (320 * 240)

typedef struct pg_virtual_desc {
    // The module and how it is mounted: a panel opened from the same description looks right. Only
    // the model, size, rotation, offsets, `inverted` and `bgr` count.
    pg_panel_desc panel;
    // Running and black, as a board's firmware leaves it. Otherwise off, with noise in its memory.
    bool started;
    // Like a bus with DMA: data that changes before the next call is a fault.
    bool asynchronous;
} pg_virtual_desc;

typedef struct pg_virtual {
    pg_bus bus;
    const pg_panel_model *model;
    pg_panel_layout layout; // the size, and the offset and MADCTL that pg_mipi_init needs

    // Running totals, which you may reset. Bytes include commands, but no I2C framing.
    uint64_t bytes_sent, windows, transactions;
    const char *fault; // the first misuse, or NULL. While there is one, `end` fails

    // For tests of error paths: what `begin` and `end` return.
    pg_result begin_result, end_result;

    // The controller's state. Read it freely.
    bool selected, awake, on, inverted;
    uint8_t madctl;  // for an OLED, its column and row order
    uint8_t depth;   // bits a pixel
    pg_rect window;  // for an OLED, columns and pages
    pg_point cursor; // where the next pixel, or an OLED's next byte, goes
    int32_t scroll_top, scroll_lines, scroll_start;
    uint8_t addressing; // an OLED's mode

    // Private.
    pg_point extent; // of the memory, as mounted
    uint8_t command, arguments[6];
    size_t argument_count, arguments_due;
    uint32_t bits, bit_count; // of an unfinished pixel
    const void *sending;
    size_t sending_count;
    uint16_t memory[PG_VIRTUAL_PIXELS], snapshot[PG_VIRTUAL_PIXELS], picture[PG_VIRTUAL_PIXELS];
} pg_virtual;

// Fails as pg_panel_open does, and with PG_ERR_RANGE for offsets that leave the memory.
PG_MUST_USE pg_result pg_virtual_init(pg_virtual *panel, const pg_virtual_desc *desc);

// Takes bytes as they are on the wire, without `begin`. An OLED's arguments count as commands.
void pg_virtual_feed(pg_virtual *panel, bool is_data, const void *bytes, size_t count);

// What the glass shows: packed rows of 2048 R + 32 G + B. Always the same buffer, filled afresh.
const uint16_t *pg_virtual_picture(pg_virtual *panel);

PG_END_DECLS

#endif
