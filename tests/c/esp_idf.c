#include "esp_idf.h"

#include <string.h>

#include "freertos/FreeRTOS.h"

// Each host has room for one device, and two pins.
static struct spi_device_t hosts[SPI3_HOST + 1];
enum { DC, CS, PINS };

enum { FASTEST_READ_HZ = 26666667 }; // through the first ESP32's GPIO matrix

static bool rule(spi_device_handle_t device, bool kept, const char *fault) {
    if (!kept && !device->desc.glass->fault) {
        device->desc.glass->fault = fault;
    }
    return kept;
}

static bool is_idle(spi_device_handle_t device) {
    return device->queued == device->finished;
}

pg_esp32_bus_desc esp_wire(spi_host_device_t host, const esp_host_desc *desc) {
    memset(&hosts[host], 0, offsetof(struct spi_device_t, flights));
    hosts[host].desc = *desc;
    hosts[host].desc.max_transfer = desc->max_transfer ? desc->max_transfer : 4092;
    gpio_num_t pins = PINS * (int)host;
    return (pg_esp32_bus_desc){host, 40000000, 0, pins + DC, pins + CS, desc->max_transfer};
}

esp_err_t gpio_set_level(gpio_num_t pin, uint32_t level) {
    spi_device_handle_t device = &hosts[pin / PINS];
    rule(device, is_idle(device), "DC or CS was set during a transfer");
    rule(device, device->acquired, "DC or CS was set while another device might use the host");
    if (pin % PINS == DC) {
        device->dc = level;
    } else {
        device->desc.glass->selected = !level;
    }
    return ESP_OK;
}

esp_err_t spi_bus_add_device(spi_host_device_t host, const spi_device_interface_config_t *config,
                             spi_device_handle_t *device) {
    if (hosts[host].added || config->queue_size < 1 || config->queue_size > ESP_QUEUE_MAX ||
        config->clock_speed_hz < 1 || config->mode > 3 ||
        (config->clock_speed_hz > FASTEST_READ_HZ && !(config->flags & SPI_DEVICE_NO_DUMMY))) {
        return ESP_ERR_INVALID_ARG;
    }
    *device = &hosts[host];
    hosts[host].added = true;
    hosts[host].queue_size = (size_t)config->queue_size;
    return ESP_OK;
}

esp_err_t spi_bus_remove_device(spi_device_handle_t device) {
    rule(device, device->added && is_idle(device) && !device->acquired, "removed while in use");
    device->added = false;
    return ESP_OK;
}

esp_err_t spi_device_acquire_bus(spi_device_handle_t device, uint32_t ticks) {
    rule(device, ticks == portMAX_DELAY, "the host can only be waited for without end");
    rule(device, device->added && !device->acquired, "the host was taken twice");
    device->acquired = device->desc.glass->begin_result == PG_OK;
    return device->acquired ? ESP_OK : ESP_FAIL;
}

void spi_device_release_bus(spi_device_handle_t device) {
    rule(device, device->acquired && is_idle(device), "the host was let go during a transfer");
    rule(device, !device->desc.glass->selected, "the panel would hear other devices");
    device->acquired = false;
}

static bool is_valid(spi_device_handle_t device, const spi_transaction_t *transfer) {
    size_t most = transfer->flags & SPI_TRANS_USE_TXDATA ? 4 : device->desc.max_transfer;
    return rule(device, transfer->length > 0 && transfer->length % 8 == 0, "not whole bytes") &&
           rule(device, transfer->length / 8 <= most, "a transfer is too long") &&
           rule(device, device->acquired && device->desc.glass->selected, "not selected");
}

static const void *bytes_of(const spi_transaction_t *transfer) {
    return transfer->flags & SPI_TRANS_USE_TXDATA ? transfer->tx_data : transfer->tx_buffer;
}

static esp_err_t transmit(spi_device_handle_t device, const void *bytes, size_t bits) {
    pg_virtual_feed(device->desc.glass, device->dc, bytes, bits / 8);
    return device->desc.glass->end_result == PG_OK ? ESP_OK : ESP_FAIL;
}

esp_err_t spi_device_queue_trans(spi_device_handle_t device, spi_transaction_t *transfer,
                                 uint32_t ticks) {
    (void)ticks;
    size_t in_flight = device->queued - device->finished;
    if (!is_valid(device, transfer) ||
        !rule(device, in_flight < device->queue_size, "the queue is full, so results are lost")) {
        return ESP_ERR_INVALID_ARG;
    }
    size_t size = transfer->length / 8;
    bool copies = device->desc.out_of_reach || (uintptr_t)bytes_of(transfer) % 4;
    if (copies && device->copied + size > device->desc.dma_memory) {
        return ESP_ERR_NO_MEM;
    }
    struct esp_flight *flight = &device->flights[device->queued++ % ESP_QUEUE_MAX];
    flight->transfer = transfer;
    flight->as_queued = *transfer;
    flight->copied = copies ? size : 0;
    memcpy(flight->bytes, bytes_of(transfer), size);
    device->copied += flight->copied;
    device->most_in_flight += in_flight == device->most_in_flight;
    return ESP_OK;
}

esp_err_t spi_device_get_trans_result(spi_device_handle_t device, spi_transaction_t **transfer,
                                      uint32_t ticks) {
    (void)ticks;
    if (!rule(device, !is_idle(device), "a result is awaited that never comes")) {
        return ESP_FAIL;
    }
    const struct esp_flight *flight = &device->flights[device->finished++ % ESP_QUEUE_MAX];
    const spi_transaction_t *then = &flight->as_queued;
    *transfer = flight->transfer;
    rule(device, (*transfer)->length == then->length && (*transfer)->tx_buffer == then->tx_buffer,
         "a descriptor was changed before its result");
    rule(device, flight->copied || !memcmp(flight->bytes, bytes_of(then), then->length / 8),
         "a buffer was written while it was being sent");
    device->copied -= flight->copied;
    return transmit(device, flight->bytes, then->length);
}

esp_err_t spi_device_polling_transmit(spi_device_handle_t device, spi_transaction_t *transfer) {
    if (!is_valid(device, transfer) ||
        !rule(device, is_idle(device), "a polled transfer among queued ones")) {
        return ESP_ERR_INVALID_STATE;
    }
    return transmit(device, bytes_of(transfer), transfer->length);
}
