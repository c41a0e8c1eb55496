// The MicroPython and CircuitPython side of shim.h.
#ifndef PICOGAME_HOST_H
#define PICOGAME_HOST_H

#include "py/objarray.h"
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
#include "picogame/rp2040.h"
#else
#define HOST_RP2 0
#endif

#if defined(__ARM_FP) && !defined(__aarch64__)
#define HOST_FPU 1
#else
#define HOST_FPU 0
#endif

#define HOST_DOUBLE (MICROPY_FLOAT_IMPL == MICROPY_FLOAT_IMPL_DOUBLE)
#define HOST_RAISES __attribute__((noreturn))

typedef mp_obj_t py_obj;
typedef mp_float_t py_real;
typedef qstr py_name;
typedef mp_obj_type_t host_type;

#define HOST_OBJECT_HEAD mp_obj_base_t base;
#define HOST_FUNCTION_HEAD mp_obj_base_t base;
#define HOST_NAME(name) MP_QSTR_##name
#define HOST_PARAM_HEAD uint16_t name;
#define HOST_PARAM_INIT(name, preset) MP_QSTR_##name

#if HOST_HAS_DISPLAYS
#define HOST_DISPLAY_MEMBERS(METHOD) METHOD(__del__, host_display_finalise)
#else
#define HOST_DISPLAY_MEMBERS(METHOD)
#endif

mp_obj_t host_call(mp_obj_t callable, size_t count, size_t keywords, const mp_obj_t *arguments);

#define HOST_FUNCTION_TYPE(type, caller)                                                           \
    MP_DEFINE_CONST_OBJ_TYPE(type, MP_QSTR_function,                                               \
                             MP_TYPE_FLAG_BINDS_SELF | MP_TYPE_FLAG_BUILTIN_FUN, call, caller)

extern const mp_obj_type_t host_function_type;
#define HOST_PLAIN_BEFORE(name) extern const py_function name
#define HOST_PLAIN(name)
#define HOST_PLAIN_INIT(name) {&host_function_type},

// A quick function has a type of its own, whose call slot knows its parameters. With the loop
// unrolled, a call with just the required arguments takes a few instructions for each.
#define HOST_QUICK_BEFORE(name) extern const mp_obj_type_t name##_type
#define HOST_QUICK_INIT(name) {&name##_type},
#define HOST_QUICK(name)                                                                           \
    static mp_obj_t name##_call(mp_obj_t callable, size_t count, size_t keywords,                  \
                                const mp_obj_t *given) {                                           \
        enum {                                                                                     \
            REQUIRED = name##_tally % PY_POSITIONAL,                                               \
            COUNT = sizeof(name##_args) / sizeof(py_arg)                                           \
        };                                                                                         \
        py_arg args[COUNT];                                                                        \
        bool quick = count == REQUIRED && keywords == 0;                                           \
        _Pragma("GCC unroll 8") for (size_t i = 0; i < COUNT; i++) {                               \
            if (i >= REQUIRED) {                                                                   \
                args[i] = py_preset(&(name).params[i]);                                            \
            } else {                                                                               \
                quick = quick && py_convert_quickly(given[i], (name).params[i].kind, &args[i]);    \
            }                                                                                      \
        }                                                                                          \
        if (!quick) {                                                                              \
            return host_call(callable, count, keywords, given);                                    \
        }                                                                                          \
        if ((name).params[0].kind == PY_SURFACE) {                                                 \
            args[0].object = py_canvas_surface(args[0].object);                                    \
        }                                                                                          \
        return name##_entry(args);                                                                 \
    }                                                                                              \
    HOST_FUNCTION_TYPE(name##_type, name##_call);

// The slots that every class shares. They find its py_traits behind its dict of methods.
mp_obj_t host_make_new(const mp_obj_type_t *type, size_t count, size_t keywords,
                       const mp_obj_t *arguments);
mp_obj_t host_subscr(mp_obj_t self, mp_obj_t index, mp_obj_t value);
void host_find_method(mp_obj_t self, qstr name, mp_obj_t *dest);

#define HOST_READ(name, result, ...)                                                               \
    case MP_QSTR_##name:                                                                           \
        dest[0] = (result);                                                                        \
        return;
#define HOST_WRITE(property, result, kind, statement)                                              \
    case MP_QSTR_##property: {                                                                     \
        py_arg value = PY_##kind == PY_OBJECT ? (py_arg){.object = dest[1]}                        \
                                              : py_convert(dest[1], name, PY_##kind);              \
        statement;                                                                                 \
        break;                                                                                     \
    }
#define HOST_ROW(name, target) {MP_ROM_QSTR(MP_QSTR_##name), MP_ROM_PTR(&(target))},

#define HOST_CLASS(id, Name, MEMBERS, ...)                                                         \
    MEMBERS(PY_SKIP, PY_SKIP, PY_DECLARE_FUNCTION)                                                 \
    static void id##_attr(mp_obj_t object, qstr name, mp_obj_t *dest) {                            \
        py_##id *self = object;                                                                    \
        if (dest[0] == MP_OBJ_NULL) {                                                              \
            switch (name) { MEMBERS(HOST_READ, HOST_READ, PY_SKIP) }                               \
            host_find_method(self, name, dest);                                                    \
        } else if (dest[1] != MP_OBJ_NULL) {                                                       \
            switch (name) {                                                                        \
                MEMBERS(PY_SKIP, HOST_WRITE, PY_SKIP)                                              \
            default:                                                                               \
                return;                                                                            \
            }                                                                                      \
            dest[0] = MP_OBJ_NULL;                                                                 \
        }                                                                                          \
    }                                                                                              \
    static const mp_rom_map_elem_t id##_methods[] = {MEMBERS(PY_SKIP, PY_SKIP, HOST_ROW)};         \
    static const struct {                                                                          \
        mp_obj_dict_t methods;                                                                     \
        py_traits traits;                                                                          \
    } id##_class = {{{&mp_type_dict},                                                              \
                     {.all_keys_are_qstrs = 1,                                                     \
                      .is_fixed = 1,                                                               \
                      .is_ordered = 1,                                                             \
                      .used = MP_ARRAY_SIZE(id##_methods),                                         \
                      .alloc = MP_ARRAY_SIZE(id##_methods),                                        \
                      .table = (mp_map_elem_t *)(mp_rom_map_elem_t *)id##_methods}},               \
                    {.size = sizeof(py_##id), __VA_ARGS__}};                                       \
    MP_DEFINE_CONST_OBJ_TYPE(py_##id##_type, MP_QSTR_##Name, MP_TYPE_FLAG_NONE, locals_dict,       \
                             &id##_class, make_new, host_make_new, attr, id##_attr, subscr,        \
                             host_subscr)

// Raising unwinds, and the collector finds references by itself.
#define host_failed() false
#define host_keep(obj) ((py_obj)(obj))
#define host_drop(obj) ((void)(obj))

#define host_none() mp_const_none
#define host_is_none(obj) ((obj) == mp_const_none)
#define host_bool(flag) ((flag) ? mp_const_true : mp_const_false)
#define host_truth mp_obj_is_true
#define host_small_value(obj) ((int32_t)MP_OBJ_SMALL_INT_VALUE(obj))
#define host_new_small(value) MP_OBJ_NEW_SMALL_INT((mp_int_t)(value))
#define host_new_int mp_obj_new_int
#define host_new_float mp_obj_new_float
#define host_float_value mp_obj_float_get
#define host_type_of(self) (((const mp_obj_base_t *)(self))->type)
#define host_name_text qstr_str
#define host_type_name(type) qstr_str((type)->name)
#define host_same_name(a, b) ((a) == (b))

PG_INLINE bool host_is_small(py_obj obj) {
    return ((uintptr_t)obj & 3 & (MICROPY_OBJ_REPR == MICROPY_OBJ_REPR_B ? 3 : 1)) == 1 &&
           host_small_value(obj) == MP_OBJ_SMALL_INT_VALUE(obj);
}

PG_INLINE bool host_is(py_obj obj, const host_type *type) {
    return ((uintptr_t)obj & (MICROPY_OBJ_REPR == MICROPY_OBJ_REPR_B ? 1 : 3)) == 0 &&
           host_type_of(obj) == type;
}

PG_INLINE bool host_is_float(py_obj obj) {
    return mp_obj_is_float(obj);
}

bool host_is_int(py_obj obj);
ptrdiff_t host_buffer(py_obj obj, bool writable, void **data);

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
#endif
    };
    int dma_channel; // negative for none
    void *locked;    // a busio.SPI
} host_bus;

#define host_bus_init(storage) ((storage)->dma_channel = -1)

#if HOST_RP2
void host_bus_release(host_bus *storage);
// Each returns NULL if these objects are not the chip's own, or if no channel is free.
pg_bus *host_fourwire_take(host_bus *storage, py_obj bus, int32_t spi_mode);
#else
#define host_bus_release(storage) ((void)(storage))
#define host_fourwire_take(storage, bus, spi_mode) ((void)(spi_mode), (pg_bus *)NULL)
#endif

#if HOST_RP2 && !defined(CIRCUITPY)
pg_bus *host_spi_take(host_bus *storage, py_obj spi, py_obj dc, py_obj cs);
#else
#define host_spi_take(storage, spi, dc, cs) ((void)(storage), (pg_bus *)NULL)
#endif

typedef struct host_font {
    pg_font core;
    const void *font;
} host_font;

// Only the desktop has a simulator.
#define host_grew(obj) ((void)0)
#define host_observer(device) ((void)(device), (pg_watcher *)NULL)
#define host_frame_begins() ((void)0)
#define host_frame_done(device, refreshed) ((void)0)

#endif
