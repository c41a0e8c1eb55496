// Buses made from a few functions of your own, for any chip. They wait for each transfer.
#ifndef PICOGAME_BLOCKING_BUS_H
#define PICOGAME_BLOCKING_BUS_H

#include "bus.h"

PG_BEGIN_DECLS

// `write` returns false for a failure. Nothing more is then written until the next refresh.
typedef struct pg_spi_bus_desc {
    bool (*write)(void *user, const uint8_t *bytes, size_t count);
    void (*set_dc)(void *user, bool high);
    void (*set_cs)(void *user, bool high); // optional; low selects the panel
    void *user;
} pg_spi_bus_desc;

typedef struct pg_spi_bus {
    pg_bus bus;
    pg_spi_bus_desc desc;
    pg_result result; // so far in this refresh
} pg_spi_bus;

void pg_spi_bus_init(pg_spi_bus *spi, const pg_spi_bus_desc *desc);

#define PG_I2C_PAYLOAD_MAX 128

// For OLEDs. `write` is one whole transaction to the panel's address, usually 0x3C: a control byte
// and up to PG_I2C_PAYLOAD_MAX more.
typedef struct pg_i2c_bus_desc {
    bool (*write)(void *user, const uint8_t *bytes, size_t count);
    void *user;
} pg_i2c_bus_desc;

typedef struct pg_i2c_bus {
    pg_bus bus;
    pg_i2c_bus_desc desc;
    pg_result result; // so far in this refresh
    uint8_t waiting;  // bytes in `packet` after its control byte
    uint8_t packet[1 + PG_I2C_PAYLOAD_MAX];
} pg_i2c_bus;

void pg_i2c_bus_init(pg_i2c_bus *i2c, const pg_i2c_bus_desc *desc);

PG_END_DECLS

#endif
