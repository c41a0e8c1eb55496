// DMA on the RP2040 and RP2350. A channel is claimed for one frame only, so none can leak.
#include "../../shared/frame.h"

#if HOST_RP2
#include "hardware/dma.h"
#include "hardware/spi.h"

static pg_bus *take(host_bus *storage, spi_inst_t *spi, int dc, int cs, bool mode3) {
    storage->dma_channel = dc == PG_RP2040_NO_PIN ? -1 : dma_claim_unused_channel(false);
    if (storage->dma_channel < 0) {
        return NULL;
    }
    pg_rp2040_bus_init(&storage->dma,
                       &(pg_rp2040_bus_desc){spi != spi0, (uint8_t)storage->dma_channel,
                                             (uint8_t)dc, (uint8_t)cs, mode3});
    return &storage->dma.bus;
}

#ifdef CIRCUITPY
#include "shared-bindings/busio/SPI.h"
#include "shared-bindings/digitalio/DigitalInOut.h"
#include "shared-bindings/fourwire/FourWire.h"

// FourWire holds its pins in place in 10.0, and points at them from 10.1 on.
#define PIN_OBJECT(field) (sizeof(field) == sizeof(py_obj) ? *(py_obj *)(void *)&(field) : &(field))

static int pin_number(py_obj pin) {
    return host_is(pin, &digitalio_digitalinout_type) && ((digitalio_digitalinout_obj_t *)pin)->pin
               ? ((digitalio_digitalinout_obj_t *)pin)->pin->number
               : PG_RP2040_NO_PIN;
}

pg_bus *host_fourwire_take(host_bus *storage, py_obj bus, int32_t spi_mode) {
    fourwire_fourwire_obj_t *wire = bus;
    if (!host_is(bus, &fourwire_fourwire_type)) {
        return NULL;
    }
    py_obj select = PIN_OBJECT(wire->chip_select);
    int cs = pin_number(select);
    // Such as a pin of an I/O expander.
    bool foreign = cs == PG_RP2040_NO_PIN && select != mp_const_none;
    if (foreign || !common_hal_busio_spi_try_lock(wire->bus)) {
        return NULL;
    }
    common_hal_busio_spi_configure(wire->bus, wire->frequency, wire->polarity, wire->phase, 8);
    pg_bus *dma = take(storage, wire->bus->peripheral, pin_number(PIN_OBJECT(wire->command)), cs,
                       spi_mode == 3);
    storage->locked = wire->bus;
    if (!dma) {
        common_hal_busio_spi_unlock(wire->bus);
    }
    return dma;
}

// micropython.mk sends the firmware's own call here. A strip callback may release the display, and
// pixels that are still on the wire would be taken for commands once DC floats.
void __real_common_hal_displayio_release_displays(void);
void __wrap_common_hal_displayio_release_displays(void);
void __wrap_common_hal_displayio_release_displays(void) {
    pg_bus *bus = py_drawing ? py_drawing->bus : NULL;
    if (bus && bus->ops->wait) {
        bus->ops->wait(bus);
    }
    __real_common_hal_displayio_release_displays();
}

#else
#include "extmod/modmachine.h"
#include "machine_pin.h"
#include "py/mphal.h"

// How the port's machine.SPI starts. It has no header.
typedef struct machine_spi {
    mp_obj_base_t base;
    spi_inst_t *block;
} machine_spi;

static int pin_number(py_obj pin) {
    const machine_pin_obj_t *own = pin && host_is(pin, &machine_pin_type) ? pin : NULL;
#if MICROPY_HW_PIN_EXT_COUNT
    own = own && own->is_ext ? NULL : own;
#endif
    return own ? own->id : PG_RP2040_NO_PIN;
}

pg_bus *host_spi_take(host_bus *storage, py_obj spi, py_obj dc, py_obj cs) {
    if (!host_is(spi, &machine_spi_type) || (cs && pin_number(cs) == PG_RP2040_NO_PIN)) {
        return NULL;
    }
    return take(storage, ((machine_spi *)spi)->block, pin_number(dc), pin_number(cs), false);
}
#endif

void host_bus_release(host_bus *storage) {
    if (storage->dma_channel >= 0) {
        dma_channel_unclaim((uint)storage->dma_channel);
#ifdef CIRCUITPY
        common_hal_busio_spi_unlock(storage->locked);
#endif
    }
}
#endif
