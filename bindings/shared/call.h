// How a shim calls a py_function.
#ifndef PICOGAME_CALL_H
#define PICOGAME_CALL_H

#include "objects.h"

// These three put a call's arguments in order, with NULL for any that was left out: first the
// positional ones, then each keyword. `given` has room for PY_PARAMS_MAX.
void py_gather(const py_function *function, py_obj *given, const py_obj *arguments, size_t count);
void py_gather_keyword(const py_function *function, py_obj *given, py_name name, py_obj value);
void py_gather_end(const py_function *function, const py_obj *given);

void py_fill_presets(py_arg *arg, const py_param *param, const py_param *end);

// Reads `count` arguments, from 1, without a branch for each. Returns whether all were small ints.
PG_INLINE bool py_read_small(const py_obj *given, py_arg *args, size_t count) {
#if HOST_TAGGED_INTS
    uintptr_t tags = 1;
    const py_obj *end = given + count;
    do {
        py_obj value = *given++;
        tags &= (uintptr_t)value;
        args++->i = host_small_value(value);
    } while (given != end);
    return tags;
#else
    (void)given, (void)args, (void)count;
    return false;
#endif
}

// `given` holds the first `count` arguments, the required ones among them. This is in line because
// a call on a slow chip takes as long as the work does.
PG_INLINE py_obj py_call(const py_function *function, const py_obj *given, size_t count) {
    py_arg args[PY_PARAMS_MAX];
    const py_param *param = function->params + count;
    if (count < function->count) {
        py_fill_presets(args + count, param, function->params + function->count);
    }
    size_t plain = function->plain;
    if (plain > 0 && count == function->required &&
        py_read_small(given + count - plain, &args[count - plain], plain)) {
        count -= plain;
        param -= plain;
    }
    // Backwards, so that `self` comes last: a flag's __bool__ may move a canvas's buffer.
    while (count-- > 0) {
        py_obj value = given[count];
        unsigned kind = (--param)->kind;
        if (!value) {
            py_fill_presets(&args[count], param, param + 1);
        } else if (kind <= PY_SURFACE && host_is(value, py_kind_types[kind])) {
            args[count].object = kind == PY_SURFACE ? py_canvas_surface(value) : value;
        } else if (kind == PY_INT && host_is_small(value)) {
            args[count].i = host_small_value(value);
        } else {
            args[count] = py_convert_quickly(value, param->name, kind);
        }
    }
    RETURN_IF_FAILED(NULL);
    py_obj result = function->body(args);
    if (host_failed()) {
        host_drop(result);
        return NULL;
    }
    return result;
}

#endif
