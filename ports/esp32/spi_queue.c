#include "picogame/esp32.h"

#include <string.h>

#include "freertos/FreeRTOS.h"

enum { DRIVER_MAX_TRANSFER = 4092, WORD = 4 };

// By Espressif's figures, a window's five polled transactions and one queued take about 75 us. In
// that time, the wire sends one pixel for each so many hertz of its clock.
enum { HZ_FOR_A_PIXEL = 210000, WINDOW_PRICE_MAX = 400 };

static bool succeeds(pg_esp32_bus *self, esp_err_t error) {
    self->failed |= error != ESP_OK;
    return error == ESP_OK;
}

static void finish_oldest(pg_esp32_bus *self) {
    spi_transaction_t *done;
    succeeds(self, spi_device_get_trans_result(self->device, &done, portMAX_DELAY));
    self->finished++;
}

static void wait(pg_bus *bus) {
    pg_esp32_bus *self = (pg_esp32_bus *)bus;
    while (self->finished != self->queued) {
        finish_oldest(self);
    }
}

static void select_panel(const pg_esp32_bus *self, bool selected) {
    if (self->desc.cs_pin != GPIO_NUM_NC) {
        gpio_set_level(self->desc.cs_pin, !selected);
    }
}

static bool hold(pg_esp32_bus *self) {
    if (!self->holding && succeeds(self, spi_device_acquire_bus(self->device, portMAX_DELAY))) {
        self->holding = true;
        select_panel(self, true);
    }
    return self->holding;
}

// Waits for the wire, as DC may change only between transfers. After a failure nothing more is
// sent, since the panel would take it for something else.
static bool turn_to(pg_esp32_bus *self, bool data) {
    wait(&self->bus);
    return !self->failed && hold(self) && succeeds(self, gpio_set_level(self->desc.dc_pin, data));
}

// For up to a word, polling is over twice as quick as an interrupt.
static void send_at_once(pg_esp32_bus *self, bool data, const void *bytes, size_t count) {
    spi_transaction_t transfer = {.flags = SPI_TRANS_USE_TXDATA, .length = 8 * count};
    memcpy(transfer.tx_data, bytes, count);
    if (turn_to(self, data)) {
        succeeds(self, spi_device_polling_transmit(self->device, &transfer));
    }
}

static void data(pg_bus *bus, const void *bytes, size_t count) {
    pg_esp32_bus *self = (pg_esp32_bus *)bus;
    const uint8_t *next = bytes;
    size_t most = self->desc.max_transfer;
    for (bool ready = turn_to(self, true); ready && count > 0; ready = !self->failed) {
        if (self->queued - self->finished == PG_ESP32_QUEUE) {
            finish_oldest(self);
        }
        size_t size = count < most ? count : most;
        spi_transaction_t *transfer = &self->queue[self->queued % PG_ESP32_QUEUE];
        *transfer = (spi_transaction_t){.length = 8 * size, .tx_buffer = next};
        esp_err_t error = spi_device_queue_trans(self->device, transfer, portMAX_DELAY);
        if (error == ESP_ERR_NO_MEM && self->finished != self->queued) {
            finish_oldest(self); // which frees its copy
        } else if (error == ESP_ERR_NO_MEM && size > WORD) {
            most = (size / 2 + WORD - 1) / WORD * WORD;
        } else if (succeeds(self, error)) {
            self->queued++;
            next += size;
            count -= size;
        }
    }
}

static void command(pg_bus *bus, uint8_t code, const uint8_t *arguments, size_t count) {
    pg_esp32_bus *self = (pg_esp32_bus *)bus;
    send_at_once(self, false, &code, 1);
    for (size_t at = 0; at < count; at += WORD) {
        send_at_once(self, true, arguments + at, count - at < WORD ? count - at : WORD);
    }
}

static pg_result begin(pg_bus *bus) {
    pg_esp32_bus *self = (pg_esp32_bus *)bus;
    self->failed = false;
    return hold(self) ? PG_OK : PG_ERR_BUS;
}

static pg_result end(pg_bus *bus) {
    pg_esp32_bus_pause(bus);
    return ((pg_esp32_bus *)bus)->failed ? PG_ERR_BUS : PG_OK;
}

static const pg_bus_ops ops = {
    .begin = begin, .command = command, .data = data, .end = end, .wait = wait};

// A MIPI panel that is deselected between two bytes goes on where it was.
void pg_esp32_bus_pause(pg_bus *bus) {
    pg_esp32_bus *self = (pg_esp32_bus *)bus;
    if (bus && bus->ops == &ops && self->holding) {
        wait(bus);
        select_panel(self, false);
        spi_device_release_bus(self->device);
        self->holding = false;
    }
}

pg_result pg_esp32_bus_open(pg_esp32_bus *bus, const pg_esp32_bus_desc *desc) {
    int32_t price = pg_clamp(desc->hz / HZ_FOR_A_PIXEL, PG_DMA_WINDOW_PRICE, WINDOW_PRICE_MAX);
    *bus = (pg_esp32_bus){.bus = {&ops, price}, .desc = *desc};
    // Whole words keep each piece of a strip aligned, which spares the driver a copy.
    size_t most = desc->max_transfer / WORD * WORD;
    bus->desc.max_transfer = most ? most : DRIVER_MAX_TRANSFER;
    // Nothing is read, so the driver need not limit the clock to what it could read at.
    spi_device_interface_config_t device = {.mode = desc->mode,
                                            .clock_speed_hz = desc->hz,
                                            .spics_io_num = GPIO_NUM_NC,
                                            .flags = SPI_DEVICE_NO_DUMMY,
                                            .queue_size = PG_ESP32_QUEUE};
    return spi_bus_add_device(desc->host, &device, &bus->device) == ESP_OK ? PG_OK : PG_ERR_BUS;
}

void pg_esp32_bus_close(pg_esp32_bus *bus) {
    spi_bus_remove_device(bus->device);
}
