// The CPython side of shim.h.
#ifndef PICOGAME_HOST_H
#define PICOGAME_HOST_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <string.h>

#define HOST_RAISES
#define HOST_DOUBLE 1
#define HOST_HAS_DISPLAYS 1
#define HOST_HAS_FONTS 0
// As on the reference device, so that programs take the same path here.
#define HOST_FPU 0

typedef void *py_obj;
typedef double py_real;
typedef const char *py_name;

typedef PyObject *host_fast_function(PyObject *self, PyObject *const *arguments, Py_ssize_t count,
                                     PyObject *keywords);

typedef struct host_member {
    const char *name;
    const struct py_function *function; // NULL for a property
    host_fast_function *call;
    bool writable;
} host_member;

typedef struct host_type {
    const char *name;
    const host_member *members; // ends in one without a name
    py_obj (*get)(void *self, size_t member);
    void (*set)(void *self, size_t member, py_obj given);
    const struct py_traits *traits;
    PyTypeObject **python; // made on import
} host_type;

typedef struct host_head {
    PyObject base;
    const host_type *type; // NULL until the constructor has succeeded
    PyObject *weak_references;
    struct host_head *next_to_free;
    bool started; // the constructor has been called
} host_head;

#define HOST_OBJECT_HEAD host_head head;
#define HOST_NAME(name) #name

// A function points at the text of its parameters.
typedef struct host_param {
    const char *name, *preset;
} host_param;

#define HOST_FUNCTION_HEAD const host_param *params;
#define HOST_NAME_BYTES(name)
#define HOST_PARAM(name, kind, preset, passing) {#name, #preset},
#define HOST_PLAIN_BEFORE(name, ...)                                                               \
    static const host_param name##_params[] = {PY_EACH(HOST_PARAM, __VA_ARGS__)}
#define HOST_PLAIN_INIT(name, takes_ints) name##_params, name##_entry
#define HOST_QUICK_BEFORE HOST_PLAIN_BEFORE
#define HOST_QUICK_INIT HOST_PLAIN_INIT
#define HOST_DISPLAY_MEMBERS(METHOD)

PyObject *host_dispatch(const struct py_function *function, PyObject *self,
                        PyObject *const *arguments, Py_ssize_t count, PyObject *keywords);

#define HOST_CALLER(function, receiver)                                                            \
    static PyObject *function##_call(PyObject *self, PyObject *const *arguments, Py_ssize_t count, \
                                     PyObject *keywords) {                                         \
        (void)self;                                                                                \
        return host_dispatch((const void *)&(function), receiver, arguments, count, keywords);     \
    }
#define HOST_METHOD_CALLER(name, function) HOST_CALLER(function, self)

#define HOST_READ(name, result, ...)                                                               \
    if (member-- == 0) {                                                                           \
        return result;                                                                             \
    }
#define HOST_READ_ONLY(name, result) HOST_READ(name, result, 0)
#define HOST_WRITE(name, result, kind, statement)                                                  \
    if (member-- == 0) {                                                                           \
        py_arg value = PY_CONVERT(given, name, kind);                                              \
        RETURN_IF_FAILED();                                                                        \
        statement;                                                                                 \
        return;                                                                                    \
    }
#define HOST_PASS(...) member--;
#define HOST_GET_ROW(name, result) {#name, NULL, NULL, false},
#define HOST_SET_ROW(name, ...) {#name, NULL, NULL, true},
#define HOST_METHOD_ROW(name, function) {#name, (const void *)&(function), function##_call, false},

#define HOST_FONT_CLASS HOST_CLASS
#define HOST_CLASS(id, Name, ...) HOST_QUICK_CLASS(id, Name, PY_SKIP, __VA_ARGS__)
#define HOST_QUICK_CLASS(id, Name, QUICK, MEMBERS, ...)                                            \
    MEMBERS(PY_SKIP, PY_SKIP, PY_DECLARE_FUNCTION)                                                 \
    MEMBERS(PY_SKIP, PY_SKIP, HOST_METHOD_CALLER)                                                  \
    static py_obj id##_get(void *object, size_t member) {                                          \
        py_##id *self = object;                                                                    \
        QUICK(HOST_READ_ONLY, HOST_READ, PY_SKIP)                                                  \
        MEMBERS(HOST_READ_ONLY, HOST_READ, HOST_PASS)                                              \
        (void)self, (void)member;                                                                  \
        return NULL;                                                                               \
    }                                                                                              \
    static void id##_set(void *object, size_t member, py_obj given) {                              \
        py_##id *self = object;                                                                    \
        QUICK(HOST_PASS, HOST_WRITE, PY_SKIP)                                                      \
        MEMBERS(HOST_PASS, HOST_WRITE, HOST_PASS)                                                  \
        (void)self, (void)member, (void)given;                                                     \
    }                                                                                              \
    static const host_member id##_members[] = {QUICK(HOST_GET_ROW, HOST_SET_ROW, PY_SKIP) MEMBERS( \
        HOST_GET_ROW, HOST_SET_ROW, HOST_METHOD_ROW){0}};                                          \
    static const py_traits id##_traits = {.size = sizeof(py_##id), __VA_ARGS__};                   \
    static PyTypeObject *id##_python;                                                              \
    const host_type py_##id##_type = {#Name,    id##_members, id##_get,                            \
                                      id##_set, &id##_traits, &id##_python}

PG_INLINE bool host_failed(void) {
    return PyErr_Occurred() != NULL;
}

PG_INLINE py_obj host_keep(py_obj obj) {
    Py_XINCREF((PyObject *)obj);
    return obj;
}

PG_INLINE void host_drop(py_obj obj) {
    Py_XDECREF((PyObject *)obj);
}

PG_INLINE py_obj host_none(void) {
    return host_keep(Py_None);
}

PG_INLINE bool host_is_none(py_obj obj) {
    return obj == Py_None;
}

PG_INLINE py_obj host_bool(bool flag) {
    return PyBool_FromLong(flag);
}

PG_INLINE bool host_truth(py_obj obj) {
    return PyObject_IsTrue(obj) > 0;
}

PG_INLINE bool host_is_small(py_obj obj) {
    (void)obj;
    return false;
}

#define host_small_value(obj) 0
#define host_new_small host_new_int

PG_INLINE py_obj host_new_int(int32_t value) {
    return PyLong_FromLong(value);
}

PG_INLINE bool host_is_int(py_obj obj) {
    return PyLong_Check((PyObject *)obj);
}

PG_INLINE py_obj host_new_float(py_real value) {
    return PyFloat_FromDouble(value);
}

PG_INLINE bool host_is_float(py_obj obj) {
    return PyFloat_Check((PyObject *)obj);
}

PG_INLINE py_real host_float_value(py_obj obj) {
    return PyFloat_AsDouble(obj);
}

PG_INLINE const host_type *host_type_of(py_obj self) {
    return ((host_head *)self)->type;
}

PG_INLINE bool host_is(py_obj obj, const host_type *type) {
    return Py_TYPE((PyObject *)obj) == *type->python && host_type_of(obj) == type;
}

PG_INLINE const char *host_name_text(py_name name) {
    return name;
}

PG_INLINE const char *host_type_name(const host_type *type) {
    return type->name;
}

PG_INLINE bool host_same_name(py_name a, py_name b) {
    return strcmp(a, b) == 0;
}

ptrdiff_t host_buffer(py_obj obj, bool writable, void **data);

// The desktop has no housekeeping, and no bus that needs storage.
typedef char host_bus;
#define host_background() ((void)0)
#define host_bus_init(storage) ((void)(storage))
#define host_bus_release(storage) ((void)(storage))
#define host_spi_take(storage, spi, dc, cs) ((void)(storage), (pg_bus *)NULL)

// In virtual_display.c.
bool host_add_virtual_display(PyObject *module);
const struct pg_virtual *host_glass(py_obj display);
void host_frame_done(py_obj device, bool refreshed);

// In meter.c.
bool host_add_meter(PyObject *module);
void host_grew(py_obj obj);
void host_frame_begins(void);
pg_watcher *host_observer(py_obj device);

#endif
