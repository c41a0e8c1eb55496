// DMA on the RP2040 and RP2350. MicroPython claims a channel for each frame. CircuitPython holds
// one until a Display is collected or the displays are released, so none can leak there either.
#include "../../shared/frame.h"

#if HOST_RP2 && HOST_DMA
#include "hardware/dma.h"
#include "hardware/spi.h"

#ifdef CIRCUITPY
#include "shared-bindings/busio/SPI.h"

typedef busio_spi_obj_t port_spi;

static int channel = -1;

static int claim(void) {
    return channel = channel < 0 ? dma_claim_unused_channel(false) : channel;
}

void host_dma_let_go(void) {
    py_frame_forget();
    if (channel >= 0 && !py_drawing) {
        dma_channel_unclaim((uint)channel);
        channel = -1;
    }
}

// These show that another user has closed the bus, or has set it up in another way.
void host_dma_rely(const host_bus *storage) {
    const port_spi *spi = storage->locked;
    py_frame_rely_on(&spi->clock);
    py_frame_rely_on(&spi->target_frequency);
    py_frame_rely_on(&spi->polarity); // with the phase and the bits
}

bool host_bus_retake(host_bus *storage) {
    port_spi *spi = storage->locked;
    bool was_free = !spi->has_lock;
    spi->has_lock = true;
    return was_free;
}

void host_bus_release(host_bus *storage) {
    if (storage->claim >= 0) {
        ((port_spi *)storage->locked)->has_lock = false;
    }
}

// micropython.mk sends the firmware's own call here. A strip callback may release the display, and
// pixels that are still on the wire would be taken for commands once DC floats.
void __real_common_hal_displayio_release_displays(void);
void __wrap_common_hal_displayio_release_displays(void);
__attribute__((used)) void __wrap_common_hal_displayio_release_displays(void) {
    pg_bus *bus = py_drawing ? py_drawing->bus : NULL;
    if (bus && bus->ops->wait) {
        bus->ops->wait(bus);
    }
    host_dma_let_go();
    __real_common_hal_displayio_release_displays();
}

#else
#include "machine_pin.h"
#include "py/mphal.h"

// How the port's machine.SPI starts. It has no header.
typedef struct port_spi {
    mp_obj_base_t base;
    spi_inst_t *peripheral;
} port_spi;

int host_pin_number(py_obj pin) {
    const machine_pin_obj_t *own = pin;
#if MICROPY_HW_PIN_EXT_COUNT
    if (own->is_ext) {
        return HOST_NO_PIN;
    }
#endif
    return own->id;
}

static int claim(void) {
    return dma_claim_unused_channel(false);
}

void host_dma_release(host_bus *storage) {
    dma_channel_unclaim((uint)storage->claim);
}
#endif

pg_bus *host_dma_take(host_bus *storage, py_obj spi, int dc, int cs, bool mode3) {
    storage->claim = claim();
    if (storage->claim < 0) {
        return NULL;
    }
    pg_rp2040_bus_desc desc = {((port_spi *)spi)->peripheral != spi0, (uint8_t)storage->claim,
                               (uint8_t)dc, (uint8_t)cs, mode3};
    pg_rp2040_bus_init(&storage->dma, &desc);
    return &storage->dma.bus;
}
#endif
