// Tells the RP2040 and the RP2350 apart, so that one image serves both. On any other chip the
// engine touches no register.
#include <string.h>

#include "loadable.h"

// ports/rp2040/spi_dma.c once more, built for the other chip.
void pg_rp2350_bus_init(pg_rp2040_bus *bus, const pg_rp2040_bus_desc *desc);

#define CPUID (*(volatile uint32_t *)0xE000ED00)
enum { CORTEX_M0_PLUS = 0xC60, CORTEX_M33 = 0xD21 };

host_chip host_this_chip;

void host_find_chip(void) {
    size_t length;
    const char *platform = host_text(host_get(host_import(NAME_sys), NAME_platform), &length);
    if (memcmp(platform, HOST_CIRCUITPYTHON ? "RP2" : "rp2", 3) == 0) {
        uint32_t core = CPUID >> 4 & 0xFFF;
        host_this_chip = core == CORTEX_M0_PLUS ? HOST_RP2040
                         : core == CORTEX_M33   ? HOST_RP2350
                                                : HOST_OTHER_CHIP;
    }
}

int host_spi_block_at(uintptr_t address) {
    bool older = host_this_chip == HOST_RP2040;
    return address == (older ? 0x4003C000 : 0x40080000)   ? 0
           : address == (older ? 0x40040000 : 0x40088000) ? 1
                                                          : -1;
}

pg_bus *host_open_dma_bus(host_bus *storage, const pg_rp2040_bus_desc *desc) {
    (host_this_chip == HOST_RP2040 ? pg_rp2040_bus_init : pg_rp2350_bus_init)(&storage->dma, desc);
    return &storage->dma.bus;
}
