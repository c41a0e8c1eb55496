// The bus for a MIPI panel on an RP2040 or RP2350: SPI in 16-bit frames, fed by DMA.
//
// The caller sets up the clocks, the pins and the SPI divider, and owns the DMA channel. The bus
// changes the SPI format for a frame and puts it back, so other devices may share the block.
// Strips outside SRAM, such as in PSRAM, are sent by the processor.
#ifndef PICOGAME_RP2040_H
#define PICOGAME_RP2040_H

#include "picogame/bus.h"

PG_BEGIN_DECLS

#define PG_RP2040_NO_PIN 0xFF

typedef struct pg_rp2040_bus_desc {
    uint8_t spi; // 0 or 1
    uint8_t dma_channel;
    uint8_t dc_pin;
    uint8_t cs_pin; // or PG_RP2040_NO_PIN
    bool mode3;     // SPI mode 3 idles less between frames; unproven on a real panel
} pg_rp2040_bus_desc;

typedef struct pg_rp2040_bus {
    pg_bus bus;
    bool mode3;
    bool commanding; // DC is still low
    struct pg_rp2040_spi *spi;
    struct pg_rp2040_dma *dma;
    struct pg_rp2040_pin {
        volatile uint32_t *high, *low;
        uint32_t mask;
    } dc, cs;
    uint32_t dma_control;
    uint32_t saved_format, saved_requests;
} pg_rp2040_bus;

// Touches no register.
void pg_rp2040_bus_init(pg_rp2040_bus *bus, const pg_rp2040_bus_desc *desc);

PG_END_DECLS

#endif
