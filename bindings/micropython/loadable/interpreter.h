// The interpreter for a module that stock firmware loads. Such a module links to nothing: the
// loader hands it a table of functions, and the numbers that its names have in this firmware.
//
// This header gives the shim the calls and structs that it knows from the interpreter's own
// headers. probe.c checks at import that the firmware agrees with it.
#ifndef PICOGAME_INTERPRETER_H
#define PICOGAME_INTERPRETER_H

#include "names.h" // made by pack.py: a NAME_ constant for each one that the sources use
#include "picogame/rp2040.h"

// The build defines HOST_CIRCUITPYTHON as 0 or 1. Thumb is for boards, and x64 for the tests.
#ifdef __thumb__
#define HOST_THUMB 1
typedef float mp_float_t;
#else
#define HOST_THUMB 0
typedef double mp_float_t;
#endif

#define HOST_DOUBLE (!HOST_THUMB)
#define HOST_FPU 0
#ifndef HOST_FUNCTIONS_IN_RAM
#define HOST_FUNCTIONS_IN_RAM 1
#endif
#define HOST_PWM_SOUND (PG_SOUND && HOST_THUMB)
#define HOST_HAS_DISPLAYS HOST_CIRCUITPYTHON
#define HOST_HAS_FONTS HOST_CIRCUITPYTHON
#define HOST_REPEATS_FRAMES HOST_CIRCUITPYTHON
#define HOST_FRAME_FACTS 23

// Values. An odd word is an int, and a multiple of four points at an object.

typedef void *mp_obj_t;
typedef size_t qstr;
typedef intptr_t mp_int_t;

#define HOST_INT_TAG_BITS 1
#define HOST_POINTER_TAG_BITS 3
#define HOST_NAME_TAG_WIDTH (HOST_CIRCUITPYTHON ? 4 : 3)
#define HOST_TAGGED(number, tag) ((mp_obj_t)((uintptr_t)(number) << HOST_NAME_TAG_WIDTH | (tag)))

#define MP_OBJ_NULL NULL
#define MP_OBJ_STOP_ITERATION NULL
#define MP_OBJ_SENTINEL ((mp_obj_t)4)
#define MP_OBJ_FROM_PTR(pointer) ((mp_obj_t)(pointer))
#define MP_OBJ_SMALL_INT_VALUE(obj) ((mp_int_t)(obj) >> 1)
#define MP_OBJ_NEW_SMALL_INT(value) ((mp_obj_t)((uintptr_t)(value) << 1 | 1))
#define MP_OBJ_NEW_QSTR(number) HOST_TAGGED(number, HOST_CIRCUITPYTHON ? 6 : 2)
#define mp_const_none HOST_TAGGED(0, HOST_CIRCUITPYTHON ? 14 : 6)
#define mp_const_false HOST_TAGGED(1, HOST_CIRCUITPYTHON ? 14 : 6)
#define mp_const_true HOST_TAGGED(3, HOST_CIRCUITPYTHON ? 14 : 6)
#define MP_ARRAY_SIZE(array) (sizeof(array) / sizeof((array)[0]))

// Objects.

typedef struct mp_obj_type_t mp_obj_type_t;

typedef struct {
    const mp_obj_type_t *type;
} mp_obj_base_t;

struct mp_obj_type_t {
    mp_obj_base_t base;
    uint16_t flags, name;
    // Where each is in `slots`, counted from 1; 0 if the type has none.
    uint8_t make_new, print, call, unary_op, binary_op, attr, subscr, iter, buffer, protocol,
        parent, members;
    const void *slots[];
};

enum { MP_TYPE_FLAG_BINDS_SELF = 0x20, MP_TYPE_FLAG_BUILTIN_FUN = 0x40 };
enum { MP_TYPE_FLAG_INSTANCE_TYPE = 0x200 };

typedef struct {
    mp_obj_t key, value;
} mp_map_elem_t, mp_rom_map_elem_t;

typedef struct {
    size_t all_keys_are_qstrs : 1, is_fixed : 1, is_ordered : 1, used : 8 * sizeof(size_t) - 3;
    size_t alloc;
    mp_map_elem_t *table;
} mp_map_t;

typedef struct {
    mp_obj_base_t base;
    mp_map_t map;
} mp_obj_dict_t;

// Of a class that Python code made.
typedef struct {
    mp_obj_base_t base;
    mp_map_t members;
    mp_obj_t native;
} mp_obj_instance_t;

typedef struct {
    mp_obj_base_t base;
    size_t typecode : 8;
    size_t len;
    void *items;
} mp_obj_array_t;

typedef struct {
    mp_obj_base_t base;
    size_t hash, len;
    const uint8_t *data;
} mp_obj_str_t;

typedef struct {
    mp_obj_base_t base;
    size_t alloc, len;
    mp_obj_t *items;
} mp_obj_list_t;

typedef struct {
    mp_obj_base_t base;
    size_t len;
    mp_obj_t items[];
} mp_obj_tuple_t;

typedef struct {
    void *buf;
    size_t len;
    int typecode;
} mp_buffer_info_t;

typedef struct nlr_buf_t {
    struct nlr_buf_t *prev;
    void *ret_val;
    void *registers[46]; // room for any port's, and for a jmp_buf
} nlr_buf_t;

// The loader's table. Both interpreters have these entries in the same places.

extern void *const *host_table;
#define HOST_ENTRY(index, result, ...) ((result(*)(__VA_ARGS__))host_table[index])

enum { MP_NATIVE_TYPE_INT = 2, MP_BUFFER_READ = 1, MP_BUFFER_WRITE = 2 };
enum { MP_BINARY_OP_EQUAL = 2, MP_BINARY_OP_MODULO = 33 };

#define mp_obj_get_int_truncated(obj)                                                              \
    HOST_ENTRY(3, mp_int_t, mp_obj_t, size_t)(obj, MP_NATIVE_TYPE_INT)
#define mp_obj_new_int(value) HOST_ENTRY(4, mp_obj_t, mp_int_t, size_t)(value, MP_NATIVE_TYPE_INT)
#define mp_load_global HOST_ENTRY(7, mp_obj_t, qstr)
#define mp_load_attr HOST_ENTRY(9, mp_obj_t, mp_obj_t, qstr)
#define mp_load_method HOST_ENTRY(10, void, mp_obj_t, qstr, mp_obj_t *)
#define mp_store_global HOST_ENTRY(13, void, qstr, mp_obj_t)
#define mp_store_attr HOST_ENTRY(14, void, mp_obj_t, qstr, mp_obj_t)
#define mp_obj_subscr HOST_ENTRY(15, mp_obj_t, mp_obj_t, mp_obj_t, mp_obj_t)
#define mp_obj_is_true HOST_ENTRY(16, bool, mp_obj_t)
#define mp_binary_op HOST_ENTRY(18, mp_obj_t, int, mp_obj_t, mp_obj_t)
#define mp_obj_new_tuple HOST_ENTRY(19, mp_obj_t, size_t, const mp_obj_t *)
#define mp_obj_new_list HOST_ENTRY(20, mp_obj_t, size_t, const mp_obj_t *)
#define mp_obj_new_dict HOST_ENTRY(21, mp_obj_t, size_t)
#define mp_obj_list_append HOST_ENTRY(24, mp_obj_t, mp_obj_t, mp_obj_t)
#define mp_call_function_n_kw(function, count, keywords, arguments)                                \
    HOST_ENTRY(27, mp_obj_t, mp_obj_t, size_t, const mp_obj_t *)                                   \
    (function, (count) | (keywords) << 8, arguments)
#define mp_call_method_n_kw HOST_ENTRY(28, mp_obj_t, size_t, size_t, const mp_obj_t *)
#define mp_getiter HOST_ENTRY(30, mp_obj_t, mp_obj_t, void *)
#define mp_iternext(iterator) HOST_ENTRY(31, mp_obj_t, mp_obj_t *)((mp_obj_t[]){NULL, iterator})
// A port that has no unwinder of its own gives its setjmp too.
#define nlr_push(buffer)                                                                           \
    (host_table[49] ? (HOST_ENTRY(32, unsigned, nlr_buf_t *)(buffer),                              \
                       HOST_ENTRY(49, unsigned, void *)((buffer)->registers))                      \
                    : HOST_ENTRY(32, unsigned, nlr_buf_t *)(buffer))
#define nlr_pop HOST_ENTRY(33, void, void)
#define nlr_raise HOST_ENTRY(34, void, mp_obj_t)
#define mp_import_name HOST_ENTRY(35, mp_obj_t, qstr, mp_obj_t, mp_obj_t)
#define mp_memset HOST_ENTRY(50, void *, void *, int, size_t)
#define mp_memmove HOST_ENTRY(51, void *, void *, const void *, size_t)
#define m_realloc_maybe HOST_ENTRY(52, void *, void *, size_t, bool)
#define mp_obj_get_type HOST_ENTRY(56, const mp_obj_type_t *, mp_obj_t)
#define mp_obj_new_str HOST_ENTRY(57, mp_obj_t, const char *, size_t)
#define mp_obj_new_bytes HOST_ENTRY(58, mp_obj_t, const void *, size_t)
#define mp_obj_new_bytearray_by_ref HOST_ENTRY(59, mp_obj_t, size_t, void *)
#define mp_obj_new_float HOST_ENTRY(60 + HOST_DOUBLE, mp_obj_t, mp_float_t)
#define mp_obj_float_get HOST_ENTRY(62 + HOST_DOUBLE, mp_float_t, mp_obj_t)
#define mp_load_method_maybe HOST_ENTRY(64, void, mp_obj_t, qstr, mp_obj_t *)
#define mp_get_buffer HOST_ENTRY(65, bool, mp_obj_t, mp_buffer_info_t *, size_t)

// What the table lacks comes from the builtins. The errors are in the order of py_error.
// clang-format off
#define HOST_BUILTINS(X)                                                                           \
    X(TypeError) X(ValueError) X(OverflowError) X(RuntimeError) X(NotImplementedError)             \
    X(IndexError) X(MemoryError) X(type) X(int) X(float) X(str) X(bytes) X(bytearray) X(tuple)     \
    X(list) X(dict) X(callable) X(hasattr) X(isinstance) X(repr)
// clang-format on
#define HOST_BUILTIN_INDEX(name) BUILTIN_##name,
enum { HOST_BUILTINS(HOST_BUILTIN_INDEX) BUILTIN_array, BUILTIN_COUNT };
extern mp_obj_t host_builtins[BUILTIN_COUNT];

#define HOST_TYPE(name) ((const mp_obj_type_t *)host_builtins[BUILTIN_##name])
#define mp_type_array (*HOST_TYPE(array))
#define mp_type_bytearray (*HOST_TYPE(bytearray))
#define mp_type_bytes (*HOST_TYPE(bytes))
#define mp_type_list (*HOST_TYPE(list))
#define mp_type_tuple (*HOST_TYPE(tuple))

// CircuitPython keeps a float in the word itself.
#define mp_obj_is_float(obj)                                                                       \
    (HOST_CIRCUITPYTHON ? ((uintptr_t)(obj)&3) == 2 && ((uintptr_t)(obj)&0xFF800007) != 6          \
                        : host_is(obj, HOST_TYPE(float)))
bool mp_obj_is_tuple_compatible(mp_obj_t obj);
const char *qstr_str(qstr number);

// Names. A py_name is a constant of ours, so that tables of them need no fixing up.

typedef unsigned py_name;
extern const uint16_t *host_qstrs;

// For `make size`, which does not count this section.
#if defined(HOST_MESSAGES_APART) && HOST_MESSAGES_APART
#define HOST_KEPT_MESSAGE(text)                                                                    \
    static const char message[] __attribute__((section(".messages"))) = text;                      \
    message
#endif

#define HOST_NAME(name) NAME_##name
#define HOST_QSTR(name) host_qstrs[name]

// Types are listed, so that the import can fill in their metatype and their names' numbers.

#define HOST_CONST
#define HOST_DICT_TYPE NULL
#define HOST_ROW(name, target) {(mp_obj_t)NAME_##name, (mp_obj_t) & (target)},
#define HOST_LISTED_TYPE(type, ...)                                                                \
    extern const mp_obj_type_t type;                                                               \
    static const mp_obj_type_t *const type##_listed __attribute__((used, section(".types"))) =     \
        &(type);                                                                                   \
    __attribute__((section(".data." #type))) const mp_obj_type_t type = {__VA_ARGS__}

#if HOST_THUMB
// The interpreter comes in through the gates of entry.c, which find our own function in this slot.
enum { HOST_CALLER_SLOT = 1, HOST_ACCESSOR_SLOT = 4 };
void host_call_gate(void), host_make_new_gate(void), host_attr_gate(void), host_subscr_gate(void);
#define HOST_FUNCTION_SLOTS(caller) host_call_gate, caller
#define HOST_CLASS_SLOTS(accessor) host_make_new_gate, host_attr_gate, host_subscr_gate, accessor
#else
#define HOST_FUNCTION_SLOTS(caller) caller
#define HOST_CLASS_SLOTS(accessor) host_make_new, accessor, host_subscr
#endif

#define HOST_FUNCTION_TYPE(type, caller)                                                           \
    HOST_LISTED_TYPE(type, .flags = MP_TYPE_FLAG_BINDS_SELF | MP_TYPE_FLAG_BUILTIN_FUN,            \
                     .name = NAME_function, .call = 1, .slots = {HOST_FUNCTION_SLOTS(caller)})
#define HOST_CLASS_TYPE(type, Name, record, accessor)                                              \
    HOST_LISTED_TYPE(type, .name = NAME_##Name, .members = 1, .make_new = 2, .attr = 3,            \
                     .subscr = 4, .slots = {record, HOST_CLASS_SLOTS(accessor)})
#define HOST_FONT_TYPE(type, Name, record, accessor)                                               \
    HOST_LISTED_TYPE(type, .name = NAME_##Name, .members = 1, .attr = 3, .subscr = 4,              \
                     .slots = {record, HOST_CLASS_SLOTS(accessor)})
#define HOST_DISPLAY_MEMBERS(METHOD)

// What one frame needs for its bus.
typedef struct host_bus {
    union {
        struct host_public_bus {
            pg_bus bus;
            mp_obj_t display, wire;
        } blocking;
        pg_rp2040_bus dma;
    };
    // Of a FourWire that is driven through the chip's registers; else `wire` is NULL.
    mp_obj_t *wire, spi, pins[2];
} host_bus;

#define host_bus_init(storage) ((storage)->wire = NULL)

#if HOST_CIRCUITPYTHON
void host_background(void);
void host_bus_release(host_bus *storage);
#else
#define host_background() ((void)0)
#define host_bus_release(storage) ((void)(storage))
#endif

#if HOST_THUMB && !HOST_CIRCUITPYTHON
pg_bus *host_spi_take(host_bus *storage, mp_obj_t spi, mp_obj_t dc, mp_obj_t cs);
#else
#define host_spi_take(storage, spi, dc, cs) ((void)(storage), (pg_bus *)NULL)
#endif

typedef struct host_font {
    pg_font core;
} host_font;

#endif
