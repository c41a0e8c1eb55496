// Turns the arguments of a call into what its function's table asks for.
#include "binding.h"

void py_raise_wrong_type(py_name name, const char *wanted) {
    host_raise(PY_TYPE_ERROR, "%s must be %s", host_name_text(name), wanted);
}

void py_raise_missing(py_name name) {
    py_raise_wrong_type(name, "given");
}

void py_raise_too_many(void) {
    host_raise(PY_TYPE_ERROR, "too many arguments");
}

static int32_t convert_int(py_obj value, py_name name, unsigned kind) {
    // Each limit fits in 16 bits, or else is no limit.
    enum { NO_LOW = INT16_MAX, NO_HIGH = 0 };
#define LIMITS(name, low, high)                                                                    \
    {(low) == INT32_MIN ? NO_LOW : (low), (high) == INT32_MAX ? NO_HIGH : (high)},
    static const struct limits {
        int16_t low;
        uint16_t high;
    } limits[] = {PY_RANGE_KINDS(LIMITS)};

    if (!host_is_small(value) && !host_is_int(value)) {
        py_raise_wrong_type(name, "an int");
        return 0;
    }
    int32_t number = host_is_small(value) ? host_small_value(value) : host_int_value(value);
    if (kind <= PY_COLOR) {
        return kind == PY_COLOR ? (pg_color)number : number;
    }
    const struct limits *range = &limits[kind - PY_BYTE];
    bool below = number < range->low && range->low != NO_LOW;
    if (below || (number > range->high && range->high != NO_HIGH)) {
        host_raise(PY_VALUE_ERROR, "%s must be at %s %d", host_name_text(name),
                   below ? "least" : "most", below ? range->low : range->high);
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
    if (kind >= PY_OR_NONE && host_is_none(value)) {
        return kind == (PY_OBJECT | PY_OR_NONE) ? (py_arg){.object = NULL} : (py_arg){.i = None};
    }
    kind %= PY_SELF;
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

PG_INLINE bool is_right_self(py_obj value, unsigned kind) {
    return kind - PY_SELF < PY_SURFACE && host_is(value, py_kind_types[kind - PY_SELF]);
}

// For the number of a parameter that has a default.
PG_INLINE const int8_t *presets_of(const py_signature *signature) {
    return (const int8_t *)signature->table + signature->count - signature->required;
}

PG_INLINE py_arg from_preset(int32_t preset) {
    py_arg arg = {.object = NULL};
    arg.i = preset;
    return arg;
}

static py_arg convert_param(py_obj value, size_t index, const py_function *function) {
    const py_signature *signature = py_signature_of(function);
    return value ? py_convert(value, host_param_name(function, index), signature->table[index])
                 : from_preset(presets_of(signature)[index]);
}

// The number of the parameter, if there is one of that name and it has no value yet.
PG_INLINE size_t place_of_keyword(const py_function *function, const py_obj *ordered,
                                  py_name name) {
    // Programs name the list of `render` in either way.
    for (size_t i = py_signature_of(function)->count; i-- > 0;) {
        py_name own = host_param_name(function, i);
        if (!ordered[i] &&
            (host_same_name(own, name) || (host_same_name(own, HOST_NAME(layers)) &&
                                           host_same_name(name, HOST_NAME(sprites))))) {
            return i;
        }
    }
    host_raise(PY_TYPE_ERROR, "unexpected argument %s", host_name_text(name));
    return 0;
}

PG_NOINLINE void py_gather(const py_function *function, size_t count, size_t keywords,
                           const py_obj *given, py_obj *ordered) {
    const py_signature *signature = py_signature_of(function);
    if (count > signature->positional) {
        py_raise_too_many();
        return;
    }
    for (size_t i = 0; i < signature->count; i++) {
        ordered[i] = i < count ? *given++ : NULL;
    }
    for (; keywords > 0; keywords--, given += 2) {
        py_name name = host_keyword(function, given[0]);
        RETURN_IF_FAILED();
        ordered[place_of_keyword(function, ordered, name)] = given[1];
    }
    for (size_t i = 0; i < signature->required; i++) {
        if (!ordered[i]) { // NOLINT(clang-analyzer-core.uninitialized.Branch): required <= count
            py_raise_missing(host_param_name(function, i));
        }
    }
}

py_obj py_call(py_obj callable, size_t count, size_t keywords, const py_obj *given) {
    const py_function *function = callable;
    const py_signature *signature = py_signature_of(function);
    py_arg args[PY_PARAMS_MAX];
    if (keywords || count < signature->required || count > signature->positional) {
        py_gather(function, count, keywords, given, &args->object);
        RETURN_IF_FAILED(NULL);
        given = &args->object;
        count = signature->count;
    }
    const int8_t *presets = presets_of(signature);
    for (size_t i = signature->count; i-- > count;) {
        args[i] = from_preset(presets[i]);
    }
    // Backwards, so that `self` comes last: a flag's __bool__ may move a canvas's buffer.
    do {
        py_arg arg = {.object = given[--count]};
        unsigned kind = signature->table[count];
        if (kind == PY_INT && host_is_small(arg.object)) {
            arg.i = host_small_value(arg.object);
        } else if (kind != PY_OBJECT && !is_right_self(arg.object, kind)) {
            arg = convert_param(arg.object, count, function);
        }
        args[count] = arg;
    } while (count > 0);
    RETURN_IF_FAILED(NULL);
    py_obj result = function->body(args);
    if (host_failed()) {
        host_drop(result);
        return NULL;
    }
    return result;
}

static const char *message_for(pg_result result) {
#define CASE(name, text)                                                                           \
    case name:                                                                                     \
        return HOST_MESSAGE(text);
    switch (result) {
    default:
        PG_RESULTS(CASE)
    }
}

void py_raise(pg_result result) {
    py_error error = result == PG_ERR_UNSUPPORTED ? PY_NOT_IMPLEMENTED_ERROR
                     : result >= PG_ERR_BUSY      ? PY_RUNTIME_ERROR
                                                  : PY_VALUE_ERROR;
    (host_raise)(error, message_for(result));
}

py_obj py_check(pg_result result) {
    if (result != PG_OK) {
        py_raise(result);
        return NULL;
    }
    return host_none();
}
