// The target for a colour panel with MIPI commands that is already running. panel.h starts one.
#ifndef PICOGAME_MIPI_H
#define PICOGAME_MIPI_H

#include "bus.h"
#include "target.h"

PG_BEGIN_DECLS

enum {
    PG_MIPI_INVOFF = 0x20,
    PG_MIPI_INVON = 0x21,
    PG_MIPI_CASET = 0x2A,
    PG_MIPI_RASET = 0x2B,
    PG_MIPI_RAMWR = 0x2C,
    PG_MIPI_VSCRDEF = 0x33,
    PG_MIPI_MADCTL = 0x36,
    PG_MIPI_VSCSAD = 0x37,
    PG_MIPI_COLMOD = 0x3A,
};

enum { PG_COLMOD_12_BITS = 0x53, PG_COLMOD_16_BITS = 0x55 };
enum { PG_MADCTL_BGR = 0x08, PG_MADCTL_MV = 0x20, PG_MADCTL_MX = 0x40, PG_MADCTL_MY = 0x80 };

typedef struct pg_mipi_desc {
    pg_bus *bus;
    int32_t width, height;
    pg_point offset; // of the glass in the controller's memory
    // Send 12 bits a pixel. Between refreshes the panel is back at 16, for whoever else draws on
    // it.
    bool rgb444;
    // Let the panel follow the bottom layer sideways; unproven on a real panel. It applies to a
    // 320-column landscape picture, and `madctl` must be the panel's own.
    bool scroll;
    uint8_t madctl;
} pg_mipi_desc;

typedef struct pg_mipi {
    pg_target target;
    pg_mipi_desc desc;
    uint32_t columns, rows; // the window, as the panel has it
    int32_t bottom;         // where the next one will end
    int32_t next_row;       // where further pixels would go
    int32_t scrolled;       // screen column x shows memory column (x + scrolled) mod 320
    uint16_t tail[6];       // a few 12-bit pixels that outgrow their own strip
} pg_mipi;

// Sends nothing.
PG_MUST_USE pg_result pg_mipi_init(pg_mipi *panel, const pg_mipi_desc *desc);

// Sends one command, outside a refresh.
PG_MUST_USE pg_result pg_mipi_send(pg_mipi *panel, uint8_t code, const uint8_t *arguments,
                                   size_t count);

// Leaves the panel as others expect it: at 16 bits and unscrolled. If it was scrolled, the picture
// is wrong until repainted, which its scenes do at their next refresh.
PG_MUST_USE pg_result pg_mipi_restore(pg_mipi *panel);

PG_END_DECLS

#endif
