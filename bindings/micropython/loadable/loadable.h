// What the files of the loadable module share.
#ifndef PICOGAME_LOADABLE_H
#define PICOGAME_LOADABLE_H

#include "chip.h"
#include "frame.h"

#define QSTR(name) HOST_QSTR(NAME_##name)

// The module's body. `code` owns the memory that it runs in.
py_obj host_start(py_obj code);

// Whether this firmware's values and objects are as interpreter.h has them. The first needs only
// the table; the second needs the builtins too.
bool host_values_are_known(void);
bool host_objects_are_known(void);

// The collector may not search our variables. This keeps a heap block until the program ends.
void *host_keep_alive(void *block);

// A Python function that does nothing. The interpreter checks its stack on the way in, and
// CircuitPython runs its background tasks on the way out.
extern py_obj host_idle;

py_obj host_call_1(py_obj callable, py_obj argument);
py_obj host_import(py_name module);

// A class of the firmware's own, or NULL if it has none such.
const host_type *host_find_class(py_name module, py_name name);

// Runs `work` and forgets its exception. Returns whether there was none.
bool host_attempt(void (*work)(void *context), void *context);

// The number of the SPI block at this address, or -1.
int host_spi_block_at(uintptr_t address);
pg_bus *host_open_dma_bus(host_bus *storage, const pg_rp2040_bus_desc *desc);

#if HOST_CIRCUITPYTHON
// These look at what the firmware has, once.
void host_start_displays(void);
void host_start_fourwire(void);

// NULL if the bus must be driven by public calls. Raises if it is in use.
pg_bus *host_fourwire_take(host_bus *storage, py_obj wire, bool fast, bool mode3);
// For host_display_rely.
bool host_fourwire_rely(const host_bus *storage);
#endif

#endif
