// The part of shim.h that is the same whether the module is built in or loaded.
#include <stdarg.h>
#include <string.h>

#include "../shared/binding.h"

#ifdef CIRCUITPY
py_obj(host_raise)(py_error error, const char *format, ...) {
    va_list values;
    va_start(values, format);
    mp_raise_msg_vlist(host_error_type(error), (mp_rom_error_text_t)format, values);
}
#else
// Python's % formats it, as interpreters store their own messages in different ways.
py_obj(host_raise)(py_error error, const char *format, ...) {
    py_obj items[3];
    size_t count = 0;
    va_list values;
    va_start(values, format);
    for (const char *at = format; *at; at++) {
        if (at[0] == '%' && at[1] == 'd') {
            items[count++] = mp_obj_new_int(va_arg(values, int));
        } else if (at[0] == '%') {
            const char *text = va_arg(values, const char *);
            items[count++] = mp_obj_new_str(text, strlen(text));
        }
    }
    va_end(values);
    py_obj message = mp_binary_op(MP_BINARY_OP_MODULO, mp_obj_new_str(format, strlen(format)),
                                  mp_obj_new_tuple(count, items));
    host_rethrow(mp_call_function_n_kw((py_obj)host_error_type(error), 1, 0, &message));
}
#endif

PG_CALLBACK void host_try(void (*work)(void *context), void *context, py_obj *error) {
    nlr_buf_t nlr;
    if (nlr_push(&nlr) == 0) {
        work(context);
        nlr_pop();
    } else if (!*error) {
        *error = nlr.ret_val;
    }
}

#if HOST_PWM_SOUND
// Each place that catches exceptions links to the one outside it. The first outside ours is the
// interrupt's, and the interpreter has one more round any program.
bool host_program_has_ended(void) {
    nlr_buf_t own;
    if (nlr_push(&own) == 0) {
        nlr_pop();
    }
    return !own.prev->prev;
}

void *host_new_finalised(py_obj channel) {
    py_obj spare = mp_call_function_n_kw((py_obj)host_type_of(channel), 0, 0, NULL);
    host_call_method(spare, HOST_NAME(close), NULL);
    return spare;
}
#endif

// The interpreter checks its stack at each Python call, and has little to spare past its limit. So
// this goes down in short steps, and has it check at each.
static PG_NOINLINE void walk_down(uintptr_t to) { // NOLINT(misc-no-recursion)
    volatile char step[96];
    step[0] = 0;
    host_check_stack();
    if ((uintptr_t)step > to) {
        walk_down(to);
    }
    (void)step[0];
}

// MicroPython's heap lies right below its stack of 8 KB.
void host_need_stack(void) {
    enum { FRAME_STACK = 3328, SAME_STACK = 2048 };
    static uintptr_t deepest; // where a frame is known to have room
    uintptr_t here = (uintptr_t)__builtin_frame_address(0) - (PG_BLEND ? py_extra_stack : 0);
    if (here - deepest > SAME_STACK) {
        walk_down(here - FRAME_STACK);
        deepest = here;
    }
}

int32_t host_int_value(py_obj obj) {
    int32_t value = (int32_t)mp_obj_get_int_truncated(obj);
    if (!host_is_small(obj) &&
        mp_binary_op(MP_BINARY_OP_EQUAL, obj, mp_obj_new_int(value)) != mp_const_true) {
        host_raise(PY_OVERFLOW_ERROR, "an int must fit in 32 bits");
    }
    return value;
}

static PG_NOINLINE ptrdiff_t any_buffer(py_obj obj, bool writable, void **data) {
    mp_buffer_info_t info;
    if (!mp_get_buffer(obj, &info, writable ? MP_BUFFER_WRITE : MP_BUFFER_READ)) {
        return PY_NO_BUFFER;
    }
    *data = info.buf;
    return (ptrdiff_t)info.len;
}

PG_USUAL ptrdiff_t host_buffer(py_obj obj, bool writable, void **data) {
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

PG_ONCE void host_list_fill(py_obj list, const int32_t values[4]) {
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

py_obj host_tuple_of(py_obj iterable) {
    return host_call_with((py_obj)&mp_type_tuple, 1, &iterable);
}

py_obj host_iterator(py_obj iterable) {
    return mp_getiter(iterable, NULL);
}

py_obj host_next(py_obj iterator) {
    py_obj item = mp_iternext(iterator);
    return item == MP_OBJ_STOP_ITERATION ? NULL : item;
}

py_obj host_call_with(py_obj callable, size_t count, const py_obj *arguments) {
    return mp_call_function_n_kw(callable, count, 0, arguments);
}

py_obj host_get(py_obj obj, py_name name) {
    return mp_load_attr(obj, HOST_QSTR(name));
}

void host_set(py_obj obj, py_name name, py_obj value) {
    mp_store_attr(obj, HOST_QSTR(name), value);
}

py_obj host_subscript(py_obj obj, py_obj index) {
    return mp_obj_subscr(obj, index, MP_OBJ_SENTINEL);
}

py_obj host_call_method(py_obj obj, py_name name, py_obj argument) {
    py_obj call[3];
    mp_load_method(obj, HOST_QSTR(name), call);
    call[2] = argument;
    return mp_call_method_n_kw(argument != NULL, 0, call);
}

// The interpreter's own buses only read their argument, so theirs can lie on the stack. A function
// of the program's might keep it, and gets a copy.
void host_call_with_bytes(py_obj obj, py_name name, py_obj first, const uint8_t *bytes,
                          size_t count) {
    mp_obj_str_t view = {{&mp_type_bytes}, 0, count, bytes};
    py_obj call[4];
    mp_load_method(obj, HOST_QSTR(name), call);
    bool built_in = call[1] && (mp_obj_get_type(call[0])->flags & MP_TYPE_FLAG_BUILTIN_FUN);
    call[3] = built_in ? MP_OBJ_FROM_PTR(&view) : mp_obj_new_bytes(bytes, count);
    call[2] = first ? first : call[3];
    mp_call_method_n_kw(first ? 2 : 1, 0, call);
}
