// Hands CircuitPython's FourWire to the chip's DMA bus for one frame.
#include "../../shared/frame.h"

#if HOST_DMA && defined(CIRCUITPY)
#include "shared-bindings/busio/SPI.h"
#include "shared-bindings/digitalio/DigitalInOut.h"
#include "shared-bindings/fourwire/FourWire.h"

// FourWire holds its pins in place in 10.0, and points at them from 10.1 on.
#define PIN_OBJECT(field) (sizeof(field) == sizeof(py_obj) ? *(py_obj *)(void *)&(field) : &(field))

static PG_NOINLINE int pin_number(py_obj pin) {
    return host_is(pin, &digitalio_digitalinout_type) && ((digitalio_digitalinout_obj_t *)pin)->pin
               ? ((digitalio_digitalinout_obj_t *)pin)->pin->number
               : HOST_NO_PIN;
}

pg_bus *host_fourwire_take(host_bus *storage, py_obj bus, int32_t spi_mode) {
    fourwire_fourwire_obj_t *wire = bus;
    if (!host_is(bus, &fourwire_fourwire_type)) {
        return NULL;
    }
    py_obj select = PIN_OBJECT(wire->chip_select);
    int cs = pin_number(select);
    int dc = pin_number(PIN_OBJECT(wire->command));
    // Such as a pin of an I/O expander.
    bool foreign = dc == HOST_NO_PIN || (cs == HOST_NO_PIN && select != mp_const_none);
    if (foreign || !common_hal_busio_spi_try_lock(wire->bus)) {
        return NULL;
    }
    common_hal_busio_spi_configure(wire->bus, wire->frequency, wire->polarity, wire->phase, 8);
    pg_bus *dma = host_dma_take(storage, wire->bus, dc, cs, spi_mode == 3);
    storage->locked = wire->bus;
    if (!dma) {
        common_hal_busio_spi_unlock(wire->bus);
    }
    return dma;
}

#if HOST_REPEATS_FRAMES
static void rely_on_pin(py_obj pin) {
    if (pin != mp_const_none) {
        py_frame_rely_on(&((digitalio_digitalinout_obj_t *)pin)->pin);
    }
}

void host_fourwire_rely(py_obj bus) {
    fourwire_fourwire_obj_t *wire = bus;
    rely_on_pin(PIN_OBJECT(wire->chip_select));
    rely_on_pin(PIN_OBJECT(wire->command));
}
#else
void host_bus_release(host_bus *storage) {
    if (storage->claim >= 0) {
        host_dma_release(storage);
        common_hal_busio_spi_unlock(storage->locked);
    }
}
#endif
#endif
