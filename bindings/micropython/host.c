// shim.h on MicroPython and CircuitPython.
#include <stdarg.h>
#include <string.h>

#include "../shared/binding.h"
#include "py/mphal.h"
#include "py/objlist.h"
#include "py/objstr.h"
#include "py/objtuple.h"

// Formatted here, as the two interpreters store their own messages in different ways.
py_obj host_raise(py_error error, const char *format, ...) {
    static const mp_obj_type_t *const types[] = {
        &mp_type_TypeError,    &mp_type_ValueError,          &mp_type_OverflowError,
        &mp_type_RuntimeError, &mp_type_NotImplementedError, &mp_type_IndexError};
    vstr_t text;
    mp_print_t print;
    vstr_init_print(&text, 32, &print);
    va_list values;
    va_start(values, format);
    mp_vprintf(&print, format, values);
    va_end(values);
    mp_raise_type_arg(types[error], mp_obj_new_str_from_vstr(&text));
}

void host_try(void (*work)(void *context), void *context, py_obj *error) {
    nlr_buf_t nlr;
    if (nlr_push(&nlr) == 0) {
        work(context);
        nlr_pop();
    } else if (!*error) {
        *error = nlr.ret_val;
    }
}

void host_rethrow(py_obj error) {
    nlr_jump(error);
}

bool host_is_int(py_obj obj) {
    return mp_obj_is_integer(obj);
}

int32_t host_int_value(py_obj obj) {
    // A 32-bit interpreter's checked conversion refuses the least int.
    if (!mp_obj_is_small_int(obj) && mp_obj_get_int_truncated(obj) == INT32_MIN &&
        mp_obj_equal(obj, mp_obj_new_int(INT32_MIN))) {
        return INT32_MIN;
    }
    mp_int_t value = mp_obj_get_int(obj);
    if (value != (int32_t)value) {
        host_raise(PY_OVERFLOW_ERROR, "an int must fit in 32 bits");
    }
    return (int32_t)value;
}

static PG_NOINLINE ptrdiff_t any_buffer(py_obj obj, bool writable, void **data) {
    mp_buffer_info_t info;
    if (!mp_get_buffer(obj, &info, writable ? MP_BUFFER_WRITE : MP_BUFFER_READ)) {
        return PY_NO_BUFFER;
    }
    *data = info.buf;
    return (ptrdiff_t)info.len;
}

ptrdiff_t host_buffer(py_obj obj, bool writable, void **data) {
    // Every frame asks about every bitmap on screen, and most are one of these.
    const mp_obj_array_t *array = obj;
    if (host_is(obj, &mp_type_bytearray)) {
        *data = array->items;
        return (ptrdiff_t)array->len;
    }
    if (host_is(obj, &mp_type_array) && array->typecode == 'H') {
        *data = array->items;
        return (ptrdiff_t)(array->len * sizeof(uint16_t));
    }
    return any_buffer(obj, writable, data);
}

const char *host_text(py_obj obj, size_t *length) {
    return mp_obj_str_get_data(obj, length);
}

bool host_is_list(py_obj obj) {
    return host_is(obj, &mp_type_list);
}

ptrdiff_t host_length(py_obj obj) {
    if (host_is_list(obj)) {
        return (ptrdiff_t)((mp_obj_list_t *)obj)->len;
    }
    return mp_obj_is_tuple_compatible(obj) ? (ptrdiff_t)((mp_obj_tuple_t *)obj)->len : -1;
}

py_obj host_item(py_obj sequence, size_t index) {
    return host_is_list(sequence) ? ((mp_obj_list_t *)sequence)->items[index]
                                  : ((mp_obj_tuple_t *)sequence)->items[index];
}

py_obj host_new_list(void) {
    return mp_obj_new_list(0, NULL);
}

void host_list_fill(py_obj list, const int32_t values[4]) {
    mp_obj_list_t *self = list;
    while (self->len < 4) {
        mp_obj_list_append(list, mp_const_none);
    }
    self->len = 4;
    py_obj *items = self->items;
    for (size_t i = 0; i < 4; i++) {
        items[i] = host_new_small(values[i]);
    }
}

py_obj host_new_pair(py_obj first, py_obj second) {
    return mp_obj_new_tuple(2, (py_obj[]){first, second});
}

py_obj host_iterator(py_obj iterable) {
    return mp_getiter(iterable, NULL);
}

py_obj host_next(py_obj iterator) {
    py_obj item = mp_iternext(iterator);
    return item == MP_OBJ_STOP_ITERATION ? NULL : item;
}

bool host_is_callable(py_obj obj) {
    return mp_obj_is_callable(obj);
}

py_obj host_call_5(py_obj callable, const py_obj arguments[5]) {
    return mp_call_function_n_kw(callable, 5, 0, arguments);
}

bool host_has(py_obj obj, py_name name) {
    py_obj found[2];
    mp_load_method_protected(obj, name, found, false);
    return found[0] != MP_OBJ_NULL;
}

py_obj host_get(py_obj obj, py_name name) {
    return mp_load_attr(obj, name);
}

void host_set(py_obj obj, py_name name, py_obj value) {
    mp_store_attr(obj, name, value);
}

py_obj host_subscript(py_obj obj, py_obj index) {
    return mp_obj_subscr(obj, index, MP_OBJ_SENTINEL);
}

py_obj host_call_method(py_obj obj, py_name name, py_obj argument) {
    py_obj call[3];
    mp_load_method(obj, name, call);
    call[2] = argument;
    return mp_call_method_n_kw(argument != NULL, 0, call);
}

// The interpreter's own buses only read their argument, so theirs can lie on the stack. A function
// of the program's might keep it, and gets a copy.
void host_call_with_bytes(py_obj obj, py_name name, py_obj first, const uint8_t *bytes,
                          size_t count) {
    mp_obj_str_t view = {{&mp_type_bytes}, 0, count, bytes};
    py_obj call[4];
    mp_load_method(obj, name, call);
    bool built_in = call[1] && (mp_obj_get_type(call[0])->flags & MP_TYPE_FLAG_BUILTIN_FUN);
    call[3] = built_in ? MP_OBJ_FROM_PTR(&view) : mp_obj_new_bytes(bytes, count);
    call[2] = first ? first : call[3];
    mp_call_method_n_kw(first ? 2 : 1, 0, call);
}

void *host_native(py_obj obj, const host_type *type) {
    if (host_is(obj, type)) {
        return obj;
    }
    py_obj native = mp_obj_cast_to_native_base(obj, type);
    // Until a subclass has called its base's __init__, something else stands in its place.
    return native && host_is(native, type) ? native : NULL;
}

void *host_block(size_t size, py_obj *owner) {
#ifdef CIRCUITPY
    *owner = m_malloc_without_collect(size);
#else
    *owner = m_malloc(size);
#endif
    return memset(*owner, 0, size);
}

void *host_resize(void *block, size_t old_size, size_t new_size) {
    (void)old_size;
    if (!block) {
        return m_malloc(new_size);
    }
    return m_renew(char, block, old_size, new_size);
}

void host_sleep_ms(uint32_t ms) {
    mp_hal_delay_ms(ms);
}
