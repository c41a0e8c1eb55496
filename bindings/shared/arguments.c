// Turns the arguments of a call into what its function's table asks for.
#include "binding.h"

void py_raise_wrong_type(py_name name, const char *wanted) {
    host_raise(PY_TYPE_ERROR, "%s must be %s", host_name_text(name), wanted);
}

void py_raise_missing(py_name name) {
    py_raise_wrong_type(name, "given");
}

static int32_t convert_int(py_obj value, py_name name, unsigned kind) {
#define LIMITS(name, low, high) {low, high},
    static const struct limits { int32_t low, high; } limits[] = {PY_RANGE_KINDS(LIMITS)};

    if (!host_is_small(value) && !host_is_int(value)) {
        py_raise_wrong_type(name, "an int");
        return 0;
    }
    int32_t number = host_is_small(value) ? host_small_value(value) : host_int_value(value);
    if (kind <= PY_COLOR) {
        return kind == PY_COLOR ? (pg_color)number : number;
    }
    const struct limits *range = &limits[kind - PY_BYTE];
    bool below = number < range->low;
    if (below || number > range->high) {
        host_raise(PY_VALUE_ERROR, "%s must be at %s %d", host_name_text(name),
                   below ? "least" : "most", (int)(below ? range->low : range->high));
    }
    return number;
}

py_kind py_class_of(py_obj value) {
    unsigned kind = 0;
    while (kind < PY_OBJECT && !host_is(value, py_kind_types[kind])) {
        kind++;
    }
    return (py_kind)kind;
}

py_arg py_convert(py_obj value, py_name name, unsigned kind) {
    RETURN_IF_FAILED((py_arg){0});
    if (kind & PY_OR_NONE) {
        kind -= PY_OR_NONE;
        if (host_is_none(value)) {
            return kind == PY_OBJECT ? (py_arg){.object = NULL} : (py_arg){.i = None};
        }
    }
    if (kind <= PY_SURFACE) {
        const host_type *type = py_kind_types[kind];
        if (!host_is(value, type)) {
            py_raise_wrong_type(name, host_type_name(type));
        } else if (kind == PY_SURFACE) {
            value = py_canvas_surface(value);
        }
        return (py_arg){.object = value};
    }
    if (kind == PY_OBJECT) {
        return (py_arg){.object = value};
    }
    return (py_arg){.i = kind == PY_FLAG  ? host_truth(value)
                         : kind >= PY_INT ? convert_int(value, name, kind)
                                          : py_convert_number(value, name, kind)};
}

bool py_convert_items(py_obj sequence, py_name name, unsigned kind, int32_t *values,
                      ptrdiff_t count) {
    if (host_length(sequence) != count) {
        return false;
    }
    for (ptrdiff_t i = 0; i < count; i++) {
        values[i] = py_convert(host_item(sequence, (size_t)i), name, kind).i;
    }
    return true;
}

py_obj py_call(const py_function *function, const py_obj *given, size_t count) {
    const py_signature *signature = py_signature_of(function);
    py_arg args[PY_PARAMS_MAX];
    const py_param *param = signature->params + signature->count;
    py_arg *arg = args + signature->count;
    while (arg != args + count) {
        *--arg = py_preset(--param);
    }
    // Backwards, so that `self` comes last: a flag's __bool__ may move a canvas's buffer.
    given += count;
    do {
        py_obj value = *--given;
        unsigned kind = (--param)->kind;
        arg--;
        if (kind == PY_INT && host_is_small(value)) {
            arg->i = host_small_value(value);
        } else {
            *arg = value ? py_convert(value, param->name, kind) : py_preset(param);
        }
    } while (arg != args);
    RETURN_IF_FAILED(NULL);
    py_obj result = function->body(arg);
    if (host_failed()) {
        host_drop(result);
        return NULL;
    }
    return result;
}

void py_gather(const py_function *function, py_obj *given, const py_obj *arguments, size_t count) {
    const py_signature *signature = py_signature_of(function);
    if (count > signature->positional) {
        host_raise(PY_TYPE_ERROR, "too many arguments");
    }
    for (size_t i = 0; i < signature->count; i++) {
        given[i] = i < count ? arguments[i] : NULL;
    }
}

void py_gather_keyword(const py_function *function, py_obj *given, py_name name, py_obj value) {
    const py_signature *signature = py_signature_of(function);
    // Programs name the list of `render` in either way.
    py_name other = host_same_name(name, HOST_NAME(sprites)) ? HOST_NAME(layers) : name;
    for (size_t i = 0; i < signature->count; i++) {
        py_name own = signature->params[i].name;
        if ((host_same_name(own, name) || host_same_name(own, other)) && !given[i]) {
            given[i] = value;
            return;
        }
    }
    host_raise(PY_TYPE_ERROR, "unexpected argument %s", host_name_text(name));
}

py_obj py_call_gathered(const py_function *function, const py_obj *given) {
    const py_signature *signature = py_signature_of(function);
    for (size_t i = 0; i < signature->required; i++) {
        if (!given[i]) {
            py_raise_missing(signature->params[i].name);
        }
    }
    return host_failed() ? NULL : py_call(function, given, signature->count);
}

void py_raise(pg_result result) {
    py_error error = result == PG_ERR_UNSUPPORTED ? PY_NOT_IMPLEMENTED_ERROR
                     : result >= PG_ERR_BUSY      ? PY_RUNTIME_ERROR
                                                  : PY_VALUE_ERROR;
    host_raise(error, pg_result_text(result));
}

py_obj py_check(pg_result result) {
    if (result != PG_OK) {
        py_raise(result);
        return NULL;
    }
    return host_none();
}
