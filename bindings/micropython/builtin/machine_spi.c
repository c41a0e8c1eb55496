// Hands MicroPython's machine.SPI to the chip's DMA bus for one frame.
#include "../../shared/binding.h"

#if HOST_DMA && !defined(CIRCUITPY)
#include "extmod/modmachine.h"

static int pin_number(py_obj pin) {
    return pin && host_is(pin, &machine_pin_type) ? host_pin_number(pin) : HOST_NO_PIN;
}

pg_bus *host_spi_take(host_bus *storage, py_obj spi, py_obj dc, py_obj cs) {
    bool foreign = pin_number(dc) == HOST_NO_PIN || (cs && pin_number(cs) == HOST_NO_PIN);
    if (foreign || !host_is(spi, &machine_spi_type)) {
        return NULL;
    }
    return host_dma_take(storage, spi, pin_number(dc), pin_number(cs), false);
}

void host_bus_release(host_bus *storage) {
    if (storage->claim >= 0) {
        host_dma_release(storage);
    }
}
#endif
