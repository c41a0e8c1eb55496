// A stand-in for ESP-IDF's SPI master driver, whose wires lead to a virtual panel.
//
// It enforces the rules in Espressif's documents, and a broken one becomes the panel's `fault`. A
// queued transfer is on the wire for as long as can be: until its result is asked for.
#ifndef TESTS_ESP_IDF_H
#define TESTS_ESP_IDF_H

#include "picogame/esp32.h"
#include "picogame/virtual.h"

typedef struct esp_host_desc {
    // Its `begin_result` fails the taking of the host, and its `end_result` each transfer.
    pg_virtual *glass;
    size_t max_transfer; // 0 means 4092
    bool out_of_reach;   // DMA reaches no buffer, so each is copied
    size_t dma_memory;   // the bytes that there are for copies
} esp_host_desc;

enum { ESP_QUEUE_MAX = 8, ESP_TRANSFER_MAX = 32768 };

// Read the counts freely.
struct spi_device_t {
    esp_host_desc desc;
    bool added, acquired, dc;
    size_t queue_size, queued, finished, copied, most_in_flight;
    struct esp_flight {
        spi_transaction_t *transfer, as_queued;
        size_t copied;
        uint8_t bytes[ESP_TRANSFER_MAX];
    } flights[ESP_QUEUE_MAX];
};

// Starts a host afresh, and returns the description of a bus for its panel.
pg_esp32_bus_desc esp_wire(spi_host_device_t host, const esp_host_desc *desc);

#endif
