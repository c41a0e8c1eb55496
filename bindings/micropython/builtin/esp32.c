// DMA on the ESP32 family. The panel is a device of the SPI host for one frame only, so the program
// stays free to change or release its bus.
#include "../../shared/binding.h"

#if HOST_ESP32
#ifdef CIRCUITPY
#include "shared-bindings/busio/SPI.h"

typedef busio_spi_obj_t port_spi;
#else
#include "py/mphal.h"

// How the port's machine.SPI starts. It has no header.
typedef struct port_spi {
    mp_obj_base_t base;
    spi_host_device_t host_id;
    uint32_t baudrate;
    uint8_t polarity, phase;
} port_spi;

int host_pin_number(py_obj pin) {
    return machine_pin_get_id(pin);
}
#endif

pg_bus *host_dma_take(host_bus *storage, py_obj spi, int dc, int cs, bool mode3) {
    (void)mode3;
    const port_spi *own = spi;
    pg_esp32_bus_desc desc = {.host = own->host_id,
                              .hz = (int)own->baudrate,
                              .mode = (uint8_t)(own->polarity << 1 | own->phase),
                              .dc_pin = dc,
                              .cs_pin = cs == HOST_NO_PIN ? GPIO_NUM_NC : cs};
    if (pg_esp32_bus_open(&storage->dma, &desc) != PG_OK) {
        return NULL;
    }
    storage->claim = 0;
    return &storage->dma.bus;
}

void host_dma_release(host_bus *storage) {
    pg_esp32_bus_close(&storage->dma);
}
#endif
