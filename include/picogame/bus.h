// A bus carries commands and data to a panel. Porting to a new chip means writing one.
#ifndef PICOGAME_BUS_H
#define PICOGAME_BUS_H

#include "base.h"

PG_BEGIN_DECLS

typedef struct pg_bus pg_bus;

// Each call first waits for the data of the one before.
typedef struct pg_bus_ops {
    // Takes the bus and selects the panel. After an error no other call follows.
    pg_result (*begin)(pg_bus *bus);
    // `arguments` is free again on return.
    void (*command)(pg_bus *bus, uint8_t command, const uint8_t *arguments, size_t count);
    // May return at once and read `bytes`, which are aligned to two, until the next call.
    void (*data)(pg_bus *bus, const void *bytes, size_t count);
    // Lets go of the bus. Returns the first failure since `begin`.
    pg_result (*end)(pg_bus *bus);
    // Only waits. NULL on a bus whose `data` blocks.
    void (*wait)(pg_bus *bus);
} pg_bus_ops;

// The usual window prices. They count the processor's time as well as the wire's.
enum { PG_DMA_WINDOW_PRICE = 22, PG_BLOCKING_WINDOW_PRICE = 70 };

struct pg_bus {
    const pg_bus_ops *ops;
    int32_t window_price; // pixels that could be sent in the time that a new window takes
};

PG_END_DECLS

#endif
