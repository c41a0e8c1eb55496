// What the shared binding needs of an interpreter.
//
// Errors. `host_raise` unwinds on MicroPython. On CPython it returns, the first error stays
// pending, and `host_failed` is true from then on. Shared code is written for the second way, and
// the checks compile to nothing for the first.
//
// References. A function that returns a py_obj returns a new reference unless it says "borrowed".
// `host_keep` and `host_drop` count them where the host does.
//
// Each picogame_host.h supplies the types and macros, and these inline functions:
//
//   host_failed()                              host_keep(obj), host_drop(obj)
//   host_none(), host_is_none(obj)             host_bool(flag), host_truth(obj)
//   host_is_small(obj), host_small_value(obj)  an int that is free to read; may always say no
//   host_new_small(value)                      for up to 30 bits
//   host_new_int(value), host_is_int(obj)
//   host_new_float(value), host_is_float(obj), host_float_value(obj)
//   host_is(obj, type), host_type_of(self)     the second for an object of ours only
//   host_name_text(name), host_type_name(type), host_same_name(a, b)
//   host_buffer(obj, writable, &data)          its size, or PY_NO_BUFFER; never raises
//   host_background()                          the interpreter's housekeeping, in a long frame
//   host_bus_init(storage), host_bus_release(storage)   around each frame
//   host_spi_take(storage, spi, dc, cs)        a DMA bus for these objects, or NULL
//
// and for the desktop's simulator, where `device` is the display, bus or Framebuffer in use:
//
//   host_grew(obj)                             it was made, or took more memory
//   host_frame_begins()                        py_drawing's scene is about to be refreshed
//   host_observer(device)                      a pg_watcher that follows the frame, or NULL
//   host_frame_done(device, refreshed)         after a frame that went well
#ifndef PICOGAME_SHIM_H
#define PICOGAME_SHIM_H

#include "picogame/picogame.h"

#define PY_NO_BUFFER (-1)

#include "picogame_host.h"

// Whether any object with the protocol of CircuitPython's fontio serves as a font.
#ifndef HOST_PYTHON_FONTS
#define HOST_PYTHON_FONTS 1
#endif

// Whether a Mixer can be played on the PWM pin of an RP2040 or RP2350.
#ifndef HOST_PWM_SOUND
#define HOST_PWM_SOUND 0
#endif

#ifndef HOST_FUNCTIONS_IN_RAM
#define HOST_FUNCTIONS_IN_RAM 0
#endif

// Raises unless the stack has room for a refresh. A host with plenty leaves it out.
extern uint32_t py_extra_stack; // that it may take, once some sprite has been blended
#ifndef host_need_stack
#define host_need_stack() ((void)0)
#endif

// Before the program's code runs within a frame. `bus` may be NULL.
#ifndef host_bus_pause
#define host_bus_pause(bus) ((void)0)
#endif

typedef enum py_error {
    PY_TYPE_ERROR,
    PY_VALUE_ERROR,
    PY_OVERFLOW_ERROR,
    PY_RUNTIME_ERROR,
    PY_NOT_IMPLEMENTED_ERROR,
    PY_INDEX_ERROR,
} py_error;

// The format may hold %s and %d. Returns NULL, if it returns.
HOST_RAISES py_obj host_raise(py_error error, const char *format, ...);

// A host may keep messages in a table of its own. It finds them by reading the source, so a format
// is one plain literal, and a text that is put together would be lost.
#ifdef HOST_KEPT_MESSAGE
#define HOST_QUOTED(text) #text
#define HOST_MESSAGE(text)                                                                         \
    ({                                                                                             \
        _Static_assert(sizeof HOST_QUOTED(text) == sizeof(text) + 2, "not one plain literal");     \
        HOST_KEPT_MESSAGE(text);                                                                   \
    })
#define host_raise(error, format, ...) host_raise(error, HOST_MESSAGE(format), ##__VA_ARGS__)
#else
#define HOST_MESSAGE(text) text
#endif

// Runs `work` where no exception may pass. The first one is left in `*error` for `host_rethrow`.
void host_try(void (*work)(void *context), void *context, py_obj *error);
HOST_RAISES void host_rethrow(py_obj error);

// The name of a function's parameter, counted from 0, and the name that a keyword's key stands for.
struct py_function;
py_name host_param_name(const struct py_function *function, size_t index);
py_name host_keyword(const struct py_function *function, py_obj key);

// Of an int. Raises OverflowError past 32 bits.
int32_t host_int_value(py_obj obj);

// The UTF-8 of a str or bytes, which ends in a zero byte.
const char *host_text(py_obj obj, size_t *length);

// The length of a tuple or list, else -1. Items are borrowed.
ptrdiff_t host_length(py_obj obj);
py_obj host_item(py_obj sequence, size_t index);
bool host_is_list(py_obj obj);
py_obj host_new_list(void);
// Makes these four coordinates the list's contents.
void host_list_fill(py_obj list, const int32_t values[4]);
// Takes over both references.
py_obj host_new_pair(py_obj first, py_obj second);

// As tuple(iterable).
py_obj host_tuple_of(py_obj iterable);
py_obj host_iterator(py_obj iterable);
// NULL at the end.
py_obj host_next(py_obj iterator);

bool host_is_callable(py_obj obj);
// With up to five arguments.
py_obj host_call_with(py_obj callable, size_t count, const py_obj *arguments);
bool host_has(py_obj obj, py_name name);
py_obj host_get(py_obj obj, py_name name);
void host_set(py_obj obj, py_name name, py_obj value);
py_obj host_subscript(py_obj obj, py_obj index);
// `argument` may be NULL for none.
py_obj host_call_method(py_obj obj, py_name name, py_obj argument);
// Calls the method with `first`, unless that is NULL, and these bytes.
void host_call_with_bytes(py_obj obj, py_name name, py_obj first, const uint8_t *bytes,
                          size_t count);

// A zeroed object of one of our classes.
py_obj host_new(const host_type *type);
// Our part of an instance of `type` or of a subclass, else NULL. Borrowed.
void *host_native(py_obj obj, const host_type *type);

// Zeroed memory without references, which lives as long as `*owner` is held.
void *host_block(size_t size, py_obj *owner);
// Memory that may hold references. Size 0 frees it. After a failure the old block is as it was.
void *host_resize(void *block, size_t old_size, size_t new_size);

void host_sleep_ms(uint32_t ms);

// The interpreter's own displays: busdisplay.BusDisplay, or the desktop's VirtualDisplay.
#if HOST_HAS_DISPLAYS
// The native part of such a display, else NULL. Borrowed.
void *host_display(py_obj obj);
// Fills in the size and offset. False if it was released, or if we cannot drive it.
bool host_display_describe(void *display, pg_mipi_desc *desc);
// NULL if the bus is in use. With `fast`, it uses DMA where it can. Never raises.
pg_bus *host_display_take(host_bus *storage, void *display, bool fast, int32_t spi_mode);
// The slot that holds the Display which scrolls this display or gives it 12 bits, or NULL.
py_obj *host_display_scroller(void *display);
#endif

#if HOST_PWM_SOUND
// For a hard interrupt's handler: whether what it interrupted is the prompt.
bool host_program_has_ended(void);
// A closed object like this rp2.DMA: four words of heap, whose `__del__` the collector will call.
void *host_new_finalised(py_obj channel);
#endif

#if HOST_HAS_FONTS
// The interpreter's own kind of font, read natively.
bool host_font_open(host_font *font, py_obj obj);
#endif

#endif
