// The bus for a MIPI panel on the ESP32 family: queued transactions of ESP-IDF's SPI master driver.
//
// The caller has called spi_bus_initialize with a DMA channel, and has made DC and CS outputs. The
// bus holds the host for each frame, so other devices may share it. The driver copies strips that
// DMA cannot reach, such as in PSRAM; when it has little memory for that, they go in smaller
// pieces.
#ifndef PICOGAME_ESP32_H
#define PICOGAME_ESP32_H

#include "driver/gpio.h"
#include "driver/spi_master.h"
#include "picogame/bus.h"

PG_BEGIN_DECLS

#define PG_ESP32_QUEUE 4

typedef struct pg_esp32_bus_desc {
    spi_host_device_t host;
    int hz;
    uint8_t mode; // SPI mode, 0 to 3
    gpio_num_t dc_pin;
    gpio_num_t cs_pin;   // or GPIO_NUM_NC
    size_t max_transfer; // the host's `max_transfer_sz`; 0 means the driver's 4092
} pg_esp32_bus_desc;

// It must not move while it is open.
typedef struct pg_esp32_bus {
    pg_bus bus;
    pg_esp32_bus_desc desc;
    spi_device_handle_t device;
    bool holding; // the host, with the panel selected
    bool failed;
    unsigned queued, finished; // running counts
    spi_transaction_t queue[PG_ESP32_QUEUE];
} pg_esp32_bus;

// Adds the panel to the host as a device. PG_ERR_BUS if the driver refuses it.
PG_MUST_USE pg_result pg_esp32_bus_open(pg_esp32_bus *bus, const pg_esp32_bus_desc *desc);

// Between frames. The host can then be freed.
void pg_esp32_bus_close(pg_esp32_bus *bus);

// Lets go of the host in the middle of a frame, which takes it again by itself. A strip callback
// must call this before it uses another device there. It ignores any other kind of bus.
void pg_esp32_bus_pause(pg_bus *bus);

PG_END_DECLS

#endif
