// The target for a one-bit SSD1306 or SH1106 that is running in page mode. panel.h starts one.
#ifndef PICOGAME_OLED_H
#define PICOGAME_OLED_H

#include "bus.h"
#include "target.h"

PG_BEGIN_DECLS

#define PG_OLED_COLUMNS 128
#define PG_OLED_PAGES 8 // of eight rows each

// A pixel is lit when any of its channels is at least half bright.
PG_INLINE bool pg_oled_lit(pg_color color) {
    return (color & PG_RGB(128, 128, 128)) != 0;
}

// A copy of what is on show, as the controller can neither be read nor take single pixels.
typedef struct pg_oled_memory {
    uint8_t unsent[PG_OLED_COLUMNS]; // a bit for each page
    union {
        uint8_t pages[PG_OLED_PAGES][PG_OLED_COLUMNS];
        uint16_t alignment;
    };
} pg_oled_memory;

typedef struct pg_oled_desc {
    pg_bus *bus; // it only gets commands without arguments
    pg_oled_memory *memory;
    int32_t width, height;
    uint8_t first_column; // of the glass in the controller's memory
    bool transposed;      // the picture's rows are the controller's columns
} pg_oled_desc;

typedef struct pg_oled {
    pg_target target;
    pg_oled_desc desc;
    bool whole;
} pg_oled;

// Sends nothing, and takes the glass to be black.
PG_MUST_USE pg_result pg_oled_init(pg_oled *oled, const pg_oled_desc *desc);

PG_END_DECLS

#endif
