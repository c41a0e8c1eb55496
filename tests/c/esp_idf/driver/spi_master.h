// What the ESP32's bus uses of ESP-IDF's header of this name. esp_idf.c stands in for the driver.
#ifndef TESTS_DRIVER_SPI_MASTER_H
#define TESTS_DRIVER_SPI_MASTER_H

#include <stddef.h>

#include "gpio.h"

typedef enum spi_host_device_t { SPI2_HOST = 1, SPI3_HOST } spi_host_device_t;
typedef struct spi_device_t *spi_device_handle_t;

enum { SPI_DEVICE_NO_DUMMY = 1 << 6, SPI_TRANS_USE_TXDATA = 1 << 3 };

typedef struct spi_device_interface_config_t {
    uint8_t mode;
    int clock_speed_hz, spics_io_num;
    uint32_t flags;
    int queue_size;
} spi_device_interface_config_t;

typedef struct spi_transaction_t {
    uint32_t flags;
    size_t length; // in bits
    union {
        const void *tx_buffer;
        uint8_t tx_data[4];
    };
} spi_transaction_t;

esp_err_t spi_bus_add_device(spi_host_device_t host, const spi_device_interface_config_t *config,
                             spi_device_handle_t *device);
esp_err_t spi_bus_remove_device(spi_device_handle_t device);
esp_err_t spi_device_acquire_bus(spi_device_handle_t device, uint32_t ticks);
void spi_device_release_bus(spi_device_handle_t device);
esp_err_t spi_device_queue_trans(spi_device_handle_t device, spi_transaction_t *transfer,
                                 uint32_t ticks);
esp_err_t spi_device_get_trans_result(spi_device_handle_t device, spi_transaction_t **transfer,
                                      uint32_t ticks);
esp_err_t spi_device_polling_transmit(spi_device_handle_t device, spi_transaction_t *transfer);

#endif
