// The MicroPython and CircuitPython side of shim.h.
//
// One shim serves the module that is built into firmware and the one that stock firmware loads. The
// folders builtin/ and loadable/ each hold an interpreter.h, which brings the interpreter's calls
// and these macros:
//
//   HOST_NAME(name)                      a constant py_name
//   HOST_QSTR(name)                      the interpreter's number for it
//   HOST_ROW(name, target)               a row of a constant dict, whose type is HOST_DICT_TYPE
//   HOST_FUNCTION_TYPE(type, caller)     defines the type of a function
//   HOST_CLASS_TYPE(type, Name, record, attr)   defines a class, with `record` in its first slot
//   HOST_FONT_TYPE(type, Name, record, attr)   likewise, but it is indexed and has no constructor
#ifndef PICOGAME_HOST_H
#define PICOGAME_HOST_H

#include "interpreter.h"

#define HOST_RAISES __attribute__((noreturn))

typedef mp_obj_t py_obj;
typedef mp_float_t py_real;
typedef mp_obj_type_t host_type;

#define HOST_OBJECT_HEAD mp_obj_base_t base;
#define HOST_FUNCTION_HEAD mp_obj_base_t base;
#define HOST_NAME_BYTES(name) HOST_NAME(name) % 256, HOST_NAME(name) / 256,

// What each of the two folders supplies, beside its part of shim.h.
const mp_obj_type_t *host_error_type(unsigned error);
// Raises if the stack is past its limit.
void host_check_stack(void);
// Memory for an object, which the collector searches. It need not be zeroed.
mp_obj_base_t *host_allocate(size_t size, const mp_obj_type_t *type);

// A function's type decides who converts its arguments: py_call, or a loop for a method's ints.
extern const mp_obj_type_t host_function_type, host_ints_function_type;
#define HOST_PLAIN_BEFORE(name, ...) extern const struct name##_function name
#define HOST_PLAIN_INIT(name, takes_ints)                                                          \
    {(takes_ints) ? &host_ints_function_type : &host_function_type}, name##_entry

// A quick function has a type of its own, whose call slot holds its parameters and its body.
#define HOST_QUICK_INIT(name, takes_ints) {&name##_type}, NULL
#define HOST_QUICK_ARG(name, kind, preset, passing)                                                \
    args.name = py_convert_quickly(*given++, HOST_NAME(name), kind);
#define HOST_QUICK_BEFORE(name, ...)                                                               \
    static mp_obj_t name##_call(mp_obj_t callable, size_t count, size_t keywords,                  \
                                const mp_obj_t *given) {                                           \
        (void)name##_entry;                                                                        \
        py_obj ordered[name##_count];                                                              \
        if (count != name##_count || keywords) {                                                   \
            py_gather(callable, count, keywords, given, ordered);                                  \
            given = ordered;                                                                       \
        }                                                                                          \
        name##_args args;                                                                          \
        PY_EACH(HOST_QUICK_ARG, __VA_ARGS__)                                                       \
        return name##_body(&args);                                                                 \
    }                                                                                              \
    HOST_FUNCTION_TYPE(name##_type, name##_call)

// The slots that every class shares. They find its py_traits behind its dict of methods.
mp_obj_t host_make_new(const mp_obj_type_t *type, size_t count, size_t keywords,
                       const mp_obj_t *arguments);
mp_obj_t host_subscr(mp_obj_t self, mp_obj_t index, mp_obj_t value);
void host_attr(mp_obj_t self, qstr attribute, mp_obj_t *dest);

// A class counts and lists its properties. One function reads the property in row n, from 1, when
// it is given n, and writes it when given -n.
typedef struct host_property {
    uint8_t name[2];
    uint8_t kind; // the py_kind that it is set to, or HOST_READ_ONLY
} host_property;
#define HOST_PROPERTIES(length)                                                                    \
    struct {                                                                                       \
        uint8_t count;                                                                             \
        host_property rows[length];                                                                \
    }
typedef HOST_PROPERTIES() host_properties;
enum { HOST_READ_ONLY = UINT8_MAX };

// NOLINTBEGIN(bugprone-macro-parentheses)
#define HOST_NUMBER(name, ...) row_##name,
#define HOST_GET_ROW(name, result) {{HOST_NAME_BYTES(name)}, HOST_READ_ONLY},
#define HOST_SET_ROW(name, result, kind, statement) {{HOST_NAME_BYTES(name)}, PY_##kind},
#define HOST_READ(name, result, ...)                                                               \
    case row_##name:                                                                               \
        return result;
#define HOST_WRITE(name, result, kind, statement)                                                  \
    case -row_##name:                                                                              \
        statement;                                                                                 \
        return MP_OBJ_NULL;
#define HOST_USE_QUICKLY(name, result, kind, statement)                                            \
    if (attribute == HOST_QSTR(HOST_NAME(name))) {                                                 \
        py_obj answer = MP_OBJ_NULL;                                                               \
        if (dest[0] == MP_OBJ_NULL) {                                                              \
            answer = result;                                                                       \
        } else if (dest[1] == MP_OBJ_NULL) {                                                       \
            return;                                                                                \
        } else {                                                                                   \
            py_arg value = py_convert_quickly(dest[1], HOST_NAME(name), PY_##kind);                \
            statement;                                                                             \
        }                                                                                          \
        dest[0] = answer;                                                                          \
        return;                                                                                    \
    }
#define HOST_BIND_QUICKLY(name, function)                                                          \
    if (attribute == HOST_QSTR(HOST_NAME(name)) && dest[0] == MP_OBJ_NULL) {                       \
        dest[0] = (mp_obj_t) & (function);                                                         \
        dest[1] = self;                                                                            \
        return;                                                                                    \
    }
#define HOST_ONE_MORE(...) +1
// NOLINTEND(bugprone-macro-parentheses)

#define HOST_CLASS(id, Name, MEMBERS, ...)                                                         \
    HOST_CLASS_RECORD(id, MEMBERS, __VA_ARGS__);                                                   \
    HOST_CLASS_TYPE(py_##id##_type, Name, &id##_class, host_attr)

#define HOST_FONT_CLASS(id, Name, MEMBERS, ...)                                                    \
    HOST_CLASS_RECORD(id, MEMBERS, __VA_ARGS__);                                                   \
    HOST_FONT_TYPE(py_##id##_type, Name, &id##_class, host_attr)

#define HOST_QUICK_CLASS(id, Name, QUICK, MEMBERS, ...)                                            \
    HOST_CLASS_RECORD(id, MEMBERS, __VA_ARGS__);                                                   \
    static void id##_attr(mp_obj_t object, qstr attribute, mp_obj_t *dest) {                       \
        py_##id *self = object;                                                                    \
        QUICK(, HOST_USE_QUICKLY, HOST_BIND_QUICKLY)                                               \
        host_attr(object, attribute, dest);                                                        \
    }                                                                                              \
    HOST_CLASS_TYPE(py_##id##_type, Name, &id##_class, id##_attr)

#define HOST_CLASS_RECORD(id, MEMBERS, ...)                                                        \
    MEMBERS(PY_SKIP, PY_SKIP, PY_DECLARE_FUNCTION)                                                 \
    static mp_obj_t id##_use(void *object, int row, py_arg value) {                                \
        enum { count_row, MEMBERS(HOST_NUMBER, HOST_NUMBER, PY_SKIP) };                            \
        py_##id *self = object;                                                                    \
        (void)self, (void)value;                                                                   \
        switch (row) {                                                                             \
            MEMBERS(HOST_READ, HOST_READ, PY_SKIP) MEMBERS(PY_SKIP, HOST_WRITE, PY_SKIP)           \
        }                                                                                          \
        __builtin_unreachable();                                                                   \
    }                                                                                              \
    enum { id##_rows = 0 MEMBERS(HOST_ONE_MORE, HOST_ONE_MORE, PY_SKIP) };                         \
    typedef HOST_PROPERTIES(id##_rows) id##_properties;                                            \
    static HOST_CONST mp_rom_map_elem_t id##_methods[] = {MEMBERS(PY_SKIP, PY_SKIP, HOST_ROW)};    \
    static HOST_CONST struct {                                                                     \
        HOST_RECORD head;                                                                          \
        PY_KEPT(id##_properties) properties;                                                       \
    } id##_class = {                                                                               \
        {{{HOST_DICT_TYPE},                                                                        \
          {.all_keys_are_qstrs = 1,                                                                \
           .is_fixed = 1,                                                                          \
           .is_ordered = 1,                                                                        \
           .used = MP_ARRAY_SIZE(id##_methods),                                                    \
           .alloc = MP_ARRAY_SIZE(id##_methods),                                                   \
           .table = (mp_map_elem_t *)(mp_rom_map_elem_t *)id##_methods}},                          \
         id##_use,                                                                                 \
         {.size = sizeof(py_##id), __VA_ARGS__}},                                                  \
        PY_KEEP(id##_properties){id##_rows, {MEMBERS(HOST_GET_ROW, HOST_SET_ROW, PY_SKIP)}}}

// What a class has in its type's first slot. Its properties follow, as a function's signature does.
// It is a macro as binding.h comes later.
#define HOST_RECORD                                                                                \
    struct {                                                                                       \
        mp_obj_dict_t methods;                                                                     \
        mp_obj_t (*use)(void *self, int row, py_arg value);                                        \
        py_traits traits;                                                                          \
    }

// Raising unwinds, and the collector finds references by itself.
#define host_failed() false
#define host_keep(obj) ((py_obj)(obj))
#define host_drop(obj) ((void)(obj))

#define host_none() mp_const_none
#define host_is_none(obj) ((obj) == mp_const_none)
#define host_bool(flag) ((flag) ? mp_const_true : mp_const_false)
#define host_truth mp_obj_is_true
#define host_small_value(obj) ((int32_t)MP_OBJ_SMALL_INT_VALUE(obj))
// As MP_OBJ_NEW_SMALL_INT, but adding the tag is shorter than setting it.
#define host_new_small(value) ((py_obj)((uintptr_t)(mp_int_t)(value) * (HOST_INT_TAG_BITS + 1) + 1))
#define host_new_int mp_obj_new_int
#define host_new_float mp_obj_new_float
#define host_float_value mp_obj_float_get
#define host_type_of(self) (((const mp_obj_base_t *)(self))->type)
#define host_name_text(name) qstr_str(HOST_QSTR(name))
#define host_type_name(type) qstr_str((type)->name)
#define host_same_name(a, b) ((a) == (b))

PG_INLINE bool host_is_small(py_obj obj) {
    return ((uintptr_t)obj & HOST_INT_TAG_BITS) == 1 &&
           host_small_value(obj) == MP_OBJ_SMALL_INT_VALUE(obj);
}

PG_INLINE bool host_is(py_obj obj, const host_type *type) {
    return ((uintptr_t)obj & HOST_POINTER_TAG_BITS) == 0 && host_type_of(obj) == type;
}

PG_INLINE bool host_is_float(py_obj obj) {
    return mp_obj_is_float(obj);
}

#define host_need_stack host_need_stack
void host_need_stack(void);
bool host_is_int(py_obj obj);
ptrdiff_t host_buffer(py_obj obj, bool writable, void **data);

// Only the desktop has a simulator.
#define host_grew(obj) ((void)0)
#define host_observer(device) ((void)(device), (pg_watcher *)NULL)
#define host_frame_begins() ((void)0)
#define host_frame_done(device, refreshed) ((void)0)

#endif
