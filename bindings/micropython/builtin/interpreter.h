// The interpreter for a module that is built into firmware: its own headers.
#ifndef PICOGAME_INTERPRETER_H
#define PICOGAME_INTERPRETER_H

#include "py/objarray.h"
#include "py/objlist.h"
#include "py/objstr.h"
#include "py/objtuple.h"
#include "py/runtime.h"

#if defined(CIRCUITPY_PICOGAME) && CIRCUITPY_PICOGAME
#error "This board has a built-in module named picogame: build with CIRCUITPY_PICOGAME=0"
#endif
#if !MICROPY_PY_BUILTINS_FLOAT || MICROPY_OBJ_REPR == MICROPY_OBJ_REPR_D
#error "picogame needs floats, and objects that are the size of a pointer"
#endif

#if defined(CIRCUITPY_BUSDISPLAY) && CIRCUITPY_BUSDISPLAY
#define HOST_HAS_DISPLAYS 1
#else
#define HOST_HAS_DISPLAYS 0
#endif

#if defined(CIRCUITPY_FONTIO) && CIRCUITPY_FONTIO
#define HOST_HAS_FONTS 1
#else
#define HOST_HAS_FONTS 0
#endif

#if defined(PICO_ON_DEVICE) && PICO_ON_DEVICE
#define HOST_RP2 1
#define HOST_PWM_SOUND PG_SOUND
#include "picogame/rp2040.h"
#else
#define HOST_RP2 0
#endif

#ifdef ESP_PLATFORM
#define HOST_ESP32 1
#include "picogame/esp32.h"
#else
#define HOST_ESP32 0
#endif

#ifdef CIRCUITPY
#define HOST_DMA ((HOST_RP2 && HOST_HAS_DISPLAYS) || HOST_ESP32)
#else
#define HOST_DMA (HOST_RP2 || HOST_ESP32)
#endif

#if HOST_RP2 && HOST_HAS_DISPLAYS
#define HOST_REPEATS_FRAMES 1
#define HOST_FRAME_FACTS 6
#endif

// CircuitPython's lock keeps a strip callback off the bus. MicroPython's would wait for ever.
#if HOST_ESP32 && !defined(CIRCUITPY)
#define host_bus_pause pg_esp32_bus_pause
#endif

#if defined(__ARM_FP) && !defined(__aarch64__)
#define HOST_FPU 1
#else
#define HOST_FPU 0
#endif

#define HOST_DOUBLE (MICROPY_FLOAT_IMPL == MICROPY_FLOAT_IMPL_DOUBLE)
// Python fonts cost flash, which a board that has fontio can save.
#define HOST_PYTHON_FONTS (!HOST_HAS_FONTS)
#define HOST_INT_TAG_BITS (MICROPY_OBJ_REPR == MICROPY_OBJ_REPR_B ? 3 : 1)
#define HOST_POINTER_TAG_BITS (MICROPY_OBJ_REPR == MICROPY_OBJ_REPR_B ? 1 : 3)

// CircuitPython compresses our messages with its own. One that its build has not collected is NULL.
#ifdef CIRCUITPY
__attribute__((error("the firmware's table of messages is stale: make clean"))) void
host_lost_message(void);
#define HOST_KEPT_MESSAGE(text)                                                                    \
    const char *kept = (const char *)MP_ERROR_TEXT(text);                                          \
    if (__builtin_constant_p(!kept) && !kept) {                                                    \
        host_lost_message();                                                                       \
    }                                                                                              \
    kept
#endif

typedef qstr py_name;
#define HOST_NAME(name) MP_QSTR_##name
#define HOST_QSTR(name) (name)

#define HOST_CONST const
#define HOST_DICT_TYPE &mp_type_dict
#define HOST_ROW(name, target) {MP_ROM_QSTR(MP_QSTR_##name), MP_ROM_PTR(&(target))},
#define HOST_FUNCTION_TYPE(type, caller)                                                           \
    MP_DEFINE_CONST_OBJ_TYPE(type, MP_QSTR_function,                                               \
                             MP_TYPE_FLAG_BINDS_SELF | MP_TYPE_FLAG_BUILTIN_FUN, call, caller)
#define HOST_CLASS_TYPE(type, Name, record, accessor)                                              \
    MP_DEFINE_CONST_OBJ_TYPE(type, MP_QSTR_##Name, MP_TYPE_FLAG_NONE, locals_dict, record,         \
                             make_new, host_make_new, attr, accessor)
#define HOST_FONT_TYPE(type, Name, record, accessor)                                               \
    MP_DEFINE_CONST_OBJ_TYPE(type, MP_QSTR_##Name, MP_TYPE_FLAG_NONE, locals_dict, record, attr,   \
                             accessor, subscr, host_subscr)

#if HOST_HAS_DISPLAYS
#define HOST_DISPLAY_MEMBERS(METHOD) METHOD(__del__, host_display_finalise)
#else
#define HOST_DISPLAY_MEMBERS(METHOD)
#endif

#ifdef RUN_BACKGROUND_TASKS
#define host_background() RUN_BACKGROUND_TASKS
#else
#define host_background() ((void)0)
#endif

// What one frame needs for its bus.
typedef struct host_bus {
    union {
        struct host_display_bus {
            pg_bus bus;
            void *display;
        } blocking;
#if HOST_RP2
        pg_rp2040_bus dma;
#elif HOST_ESP32
        pg_esp32_bus dma;
#endif
    };
    int claim;    // an RP2's DMA channel; negative while `dma` is not in use
    void *locked; // a busio.SPI
} host_bus;

#define host_bus_init(storage) ((storage)->claim = -1)

#if HOST_DMA
// The chip's own file supplies these three. `spi` is the port's busio.SPI or machine.SPI.
enum { HOST_NO_PIN = 0xFF };
pg_bus *host_dma_take(host_bus *storage, mp_obj_t spi, int dc, int cs, bool mode3);
void host_dma_release(host_bus *storage);
int host_pin_number(mp_obj_t machine_pin);

void host_bus_release(host_bus *storage);
// Each returns NULL if these objects are not the chip's own, or if no channel is free.
pg_bus *host_fourwire_take(host_bus *storage, mp_obj_t bus, int32_t spi_mode);
// For host_display_rely.
void host_fourwire_rely(mp_obj_t bus);
void host_dma_rely(const host_bus *storage);
// Gives up the channel that is held between frames.
void host_dma_let_go(void);
#else
#define host_bus_release(storage) ((void)(storage))
#define host_fourwire_take(storage, bus, spi_mode) ((void)(spi_mode), (pg_bus *)NULL)
#endif

#if HOST_DMA && !defined(CIRCUITPY)
pg_bus *host_spi_take(host_bus *storage, mp_obj_t spi, mp_obj_t dc, mp_obj_t cs);
#else
#define host_spi_take(storage, spi, dc, cs) ((void)(storage), (pg_bus *)NULL)
#endif

typedef struct host_font {
    pg_font core;
    const void *font;
} host_font;

#endif
