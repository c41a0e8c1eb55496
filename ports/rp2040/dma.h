// What DMA has in common on the RP2040 and the RP2350.
#ifndef PICOGAME_RP2040_DMA_H
#define PICOGAME_RP2040_DMA_H

#include <stdint.h>

#define REGISTERS(address) ((void *)(uintptr_t)(address)) // NOLINT(performance-no-int-to-ptr)
#define DMA_ADDRESS(n) (0x50000000U + (n)*0x40U)

struct pg_rp2040_dma {
    volatile uint32_t from, to, count, control_trigger, control, unused[2], count_trigger;
};

enum { DMA_ENABLE = 1, DMA_HALFWORDS = 1 << 2, DMA_READ_ON = 1 << 4 };

#endif
