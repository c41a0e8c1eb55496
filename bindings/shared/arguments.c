// Turns the arguments of a call into what its function's table asks for.
#include "objects.h"

#define TYPE(name, id) &py_##id##_type,
const host_type *const py_kind_types[] = {PY_CLASS_KINDS(TYPE)};

py_obj py_raise_wrong_type(py_param param, const char *wanted) {
    return host_raise(PY_TYPE_ERROR, "%s must be of type %s", host_name_text(param.name), wanted);
}

static int32_t convert_int(py_obj value, py_param param) {
#define LIMITS(name, low, high) {low, high},
    static const struct {
        int32_t low, high;
    } limits[] = {PY_RANGE_KINDS(LIMITS)};

    int32_t number = 0;
    if (host_is_small(value)) {
        number = host_small_value(value);
    } else if (host_is_int(value)) {
        number = host_int_value(value);
    } else {
        py_raise_wrong_type(param, "int");
    }
    if (param.kind <= PY_COLOR) {
        return param.kind == PY_COLOR ? (pg_color)number : number;
    }
    int32_t limit =
        pg_clamp(number, limits[param.kind - PY_BYTE].low, limits[param.kind - PY_BYTE].high);
    if (number != limit) {
        host_raise(PY_VALUE_ERROR, "%s must be at %s %d", host_name_text(param.name),
                   number < limit ? "least" : "most", (int)limit);
    }
    return number;
}

PG_INLINE py_arg preset(const py_param *param) {
    py_arg arg = {.object = NULL};
    if (param->kind > PY_OBJECT) {
        arg.i = param->kind == PY_Q16 ? param->preset * (65536 / 2) : param->preset;
    }
    return arg;
}

py_arg py_convert(py_obj value, py_param param) {
    py_arg arg = {.object = value};
    unsigned kind = param.kind;
    if (host_failed() || (param.preset == None && host_is_none(value))) {
        arg = preset(&param);
    } else if (kind >= PY_INT) {
        arg.i = convert_int(value, param);
    } else if (kind > PY_FLAG) {
        arg.i = py_convert_number(value, param);
    } else if (kind == PY_FLAG) {
        arg.i = host_truth(value);
    } else if (kind != PY_OBJECT) {
        const host_type *type = py_kind_types[kind == PY_SURFACE ? PY_CANVAS : kind];
        if (!host_is(value, type)) {
            py_raise_wrong_type(param, host_type_name(type));
        } else if (kind == PY_SURFACE) {
            arg.object = py_canvas_surface(value);
        }
    }
    return arg;
}

bool py_convert_items(py_obj sequence, py_param param, int32_t *values, ptrdiff_t count) {
    if (host_length(sequence) != count) {
        return false;
    }
    for (ptrdiff_t i = 0; i < count; i++) {
        values[i] = py_convert(host_item(sequence, (size_t)i), param).i;
    }
    return true;
}

py_obj py_call(const py_function *function, const py_obj *given, size_t count) {
    py_arg args[PY_PARAMS_MAX];
    // Backwards, so that `self` comes last: a flag's __bool__ may move a canvas's buffer.
    for (size_t i = function->count; i-- > 0;) {
        const py_param *param = &function->params[i];
        py_obj value = i < count ? given[i] : NULL;
        if (host_is_small(value) && param->kind == PY_INT) {
            args[i].i = host_small_value(value);
        } else if (value) {
            args[i] = py_convert(value, *param);
        } else if (i >= function->required) {
            args[i] = preset(param);
        } else {
            return host_raise(PY_TYPE_ERROR, "%s is missing", host_name_text(param->name));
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

void py_gather(const py_function *function, py_obj given[PY_PARAMS_MAX], py_obj self,
               const py_obj *arguments, size_t count) {
    size_t first = self != NULL;
    if (first + count > function->positional) {
        host_raise(PY_TYPE_ERROR, "too many positional arguments");
        return;
    }
    given[0] = self;
    for (size_t i = first; i < function->count; i++) {
        given[i] = i - first < count ? arguments[i - first] : NULL;
    }
}

void py_gather_keyword(const py_function *function, py_obj given[PY_PARAMS_MAX], py_name name,
                       py_obj value) {
    // Programs name the list of `render` in either way.
    py_name wanted = host_same_name(name, HOST_NAME(sprites)) ? HOST_NAME(layers) : name;
    for (size_t i = 0; i < function->count; i++) {
        if (host_same_name(function->params[i].name, wanted) && !given[i]) {
            given[i] = value;
            return;
        }
    }
    host_raise(PY_TYPE_ERROR, "unexpected argument %s", host_name_text(name));
}

py_obj py_check(pg_result result) {
    if (result == PG_OK) {
        return host_none();
    }
    py_error error = result == PG_ERR_UNSUPPORTED ? PY_NOT_IMPLEMENTED_ERROR
                     : result >= PG_ERR_BUSY      ? PY_RUNTIME_ERROR
                                                  : PY_VALUE_ERROR;
    return host_raise(error, pg_result_text(result));
}
