#include "picogame/blocking_bus.h"

static void spi_write(pg_spi_bus *spi, const uint8_t *bytes, size_t count, bool is_data) {
    if (count && spi->result == PG_OK) {
        spi->desc.set_dc(spi->desc.user, is_data);
        if (!spi->desc.write(spi->desc.user, bytes, count)) {
            spi->result = PG_ERR_BUS;
        }
    }
}

static void spi_set_cs(pg_spi_bus *spi, bool high) {
    if (spi->desc.set_cs) {
        spi->desc.set_cs(spi->desc.user, high);
    }
}

static pg_result spi_begin(pg_bus *bus) {
    pg_spi_bus *spi = (pg_spi_bus *)bus;
    spi->result = PG_OK;
    spi_set_cs(spi, false);
    return PG_OK;
}

static void spi_command(pg_bus *bus, uint8_t command, const uint8_t *arguments, size_t count) {
    spi_write((pg_spi_bus *)bus, &command, 1, false);
    spi_write((pg_spi_bus *)bus, arguments, count, true);
}

static void spi_data(pg_bus *bus, const void *bytes, size_t count) {
    spi_write((pg_spi_bus *)bus, bytes, count, true);
}

static pg_result spi_end(pg_bus *bus) {
    pg_spi_bus *spi = (pg_spi_bus *)bus;
    spi_set_cs(spi, true);
    return spi->result;
}

void pg_spi_bus_init(pg_spi_bus *spi, const pg_spi_bus_desc *desc) {
    static const pg_bus_ops ops = {spi_begin, spi_command, spi_data, spi_end, NULL};
    PG_ASSERT(desc->write && desc->set_dc);
    spi->bus.ops = &ops;
    spi->bus.window_price = PG_BLOCKING_WINDOW_PRICE;
    spi->desc = *desc;
}

// The control byte that starts each I2C transaction.
enum { COMMANDS_FOLLOW = 0x00, DATA_FOLLOWS = 0x40 };

static void i2c_flush(pg_i2c_bus *i2c) {
    if (i2c->waiting && i2c->result == PG_OK &&
        !i2c->desc.write(i2c->desc.user, i2c->packet, 1U + i2c->waiting)) {
        i2c->result = PG_ERR_BUS;
    }
    i2c->waiting = 0;
}

// Bytes of one kind share a transaction, which saves an address and a control byte for each.
static void i2c_queue(pg_i2c_bus *i2c, const uint8_t *bytes, size_t count, uint8_t control) {
    for (size_t i = 0; i < count; i++) {
        if (i2c->packet[0] != control || i2c->waiting == PG_I2C_PAYLOAD_MAX) {
            i2c_flush(i2c);
            i2c->packet[0] = control;
        }
        i2c->packet[++i2c->waiting] = bytes[i];
    }
}

static pg_result i2c_begin(pg_bus *bus) {
    pg_i2c_bus *i2c = (pg_i2c_bus *)bus;
    i2c->result = PG_OK;
    i2c->waiting = 0;
    i2c->packet[0] = COMMANDS_FOLLOW;
    return PG_OK;
}

static void i2c_command(pg_bus *bus, uint8_t command, const uint8_t *arguments, size_t count) {
    i2c_queue((pg_i2c_bus *)bus, &command, 1, COMMANDS_FOLLOW);
    i2c_queue((pg_i2c_bus *)bus, arguments, count, COMMANDS_FOLLOW);
}

static void i2c_data(pg_bus *bus, const void *bytes, size_t count) {
    i2c_queue((pg_i2c_bus *)bus, bytes, count, DATA_FOLLOWS);
}

static pg_result i2c_end(pg_bus *bus) {
    pg_i2c_bus *i2c = (pg_i2c_bus *)bus;
    i2c_flush(i2c);
    return i2c->result;
}

void pg_i2c_bus_init(pg_i2c_bus *i2c, const pg_i2c_bus_desc *desc) {
    static const pg_bus_ops ops = {i2c_begin, i2c_command, i2c_data, i2c_end, NULL};
    PG_ASSERT(desc->write);
    i2c->bus.ops = &ops;
    i2c->bus.window_price = PG_BLOCKING_WINDOW_PRICE;
    i2c->desc = *desc;
}
