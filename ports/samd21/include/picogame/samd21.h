// The SAMD21's bus: a SERCOM in SPI mode, fed by DMA. Link picogame::samd21.
//
// You set up the clocks, the pins, the SERCOM and the DMA controller, so that all can be shared.
// Between frames the bus is idle and the panel deselected, and other devices may use the SPI.
#ifndef PICOGAME_SAMD21_H
#define PICOGAME_SAMD21_H

#include "picogame/bus.h"

PG_BEGIN_DECLS

// An entry of the DMA controller's table, which is aligned to 16.
typedef struct pg_samd21_descriptor {
    uint16_t control, count;
    uint32_t source, destination, next;
} pg_samd21_descriptor;

// Pins count from PA00 = 0 and PB00 = 32.
#define PG_SAMD21_PB(number) (32 + (number))

typedef struct pg_samd21_bus_desc {
    uint8_t sercom;
    uint8_t dma_channel;
    volatile pg_samd21_descriptor *descriptors; // the table that BASEADDR points to
    uint8_t dc_pin, cs_pin;
} pg_samd21_bus_desc;

typedef struct pg_samd21_bus {
    pg_bus bus;
    pg_samd21_bus_desc desc;
    bool sending, failed;
} pg_samd21_bus;

void pg_samd21_bus_init(pg_samd21_bus *bus, const pg_samd21_bus_desc *desc);

PG_END_DECLS

#endif
