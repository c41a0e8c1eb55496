// The part of shim.h for which the loader's table has no call, made from those that it has.
#include <string.h>

#include "loadable.h"

py_obj host_call_1(py_obj callable, py_obj argument) {
    return mp_call_function_n_kw(callable, 1, 0, &argument);
}

static bool builtin_agrees(unsigned builtin, py_obj first, const void *second) {
    py_obj pair[] = {first, (py_obj)second};
    return mp_call_function_n_kw(host_builtins[builtin], second ? 2 : 1, 0, pair) == mp_const_true;
}

PG_INLINE bool is_instance(py_obj obj) {
    return ((uintptr_t)obj & HOST_POINTER_TAG_BITS) == 0 &&
           host_type_of(obj)->flags & MP_TYPE_FLAG_INSTANCE_TYPE;
}

py_obj host_import(py_name module) {
    return mp_import_name(HOST_QSTR(module), mp_const_none, host_new_small(0));
}

bool host_attempt(void (*work)(void *context), void *context) {
    py_obj error = NULL;
    host_try(work, context, &error);
    return !error;
}

typedef struct class_search {
    py_name module, name;
    const host_type *found;
} class_search;

static void find_class(void *context) {
    class_search *search = context;
    const host_type *found = host_get(host_import(search->module), search->name);
    if (host_is((py_obj)found, HOST_TYPE(type)) && !(found->flags & MP_TYPE_FLAG_INSTANCE_TYPE)) {
        search->found = found;
    }
}

const host_type *host_find_class(py_name module, py_name name) {
    class_search search = {module, name, NULL};
    host_attempt(find_class, &search);
    return search.found;
}

const char *qstr_str(qstr number) {
    size_t length;
    return host_text(MP_OBJ_NEW_QSTR(number), &length);
}

// Named tuples have a type of their own, but iterate as tuples do.
bool mp_obj_is_tuple_compatible(mp_obj_t obj) {
    const host_type *type = mp_obj_get_type(obj);
    const host_type *tuple = HOST_TYPE(tuple);
    return type->iter && type->slots[type->iter - 1] == tuple->slots[tuple->iter - 1];
}

const mp_obj_type_t *host_error_type(unsigned error) {
    return host_builtins[error];
}

py_name host_keyword(const py_function *function, mp_obj_t key) {
    const py_signature *signature = py_signature_of(function);
    for (size_t i = signature->count; i-- > 0;) {
        py_name name = host_param_name(function, i);
        if (key == MP_OBJ_NEW_QSTR(HOST_QSTR(name))) {
            return name;
        }
    }
    // It may be a parameter's other name, or a string that the program put together.
    size_t length;
    const char *text = host_text(key, &length);
    key = mp_obj_new_str(text, length);
    for (py_name name = 0; name < NAMES; name++) {
        if (key == MP_OBJ_NEW_QSTR(HOST_QSTR(name))) {
            return name;
        }
    }
    host_raise(PY_TYPE_ERROR, "unexpected argument %s", text);
}

void host_check_stack(void) {
    mp_call_function_n_kw(host_idle, 0, 0, NULL);
}

// CircuitPython's collector searches only some blocks. A tuple's is sure to be one of them.
mp_obj_base_t *host_allocate(size_t size, const mp_obj_type_t *type) {
    (void)type;
    size_t words = (size + sizeof(py_obj) - 1) / sizeof(py_obj);
    size_t head = sizeof(mp_obj_tuple_t) / sizeof(py_obj);
    return mp_obj_new_tuple(words > head ? words - head : 1, NULL);
}

void host_rethrow(py_obj error) {
    nlr_raise(error);
    __builtin_unreachable();
}

bool host_is_int(py_obj obj) {
    return ((uintptr_t)obj & HOST_INT_TAG_BITS) || host_is(obj, HOST_TYPE(int)) ||
           obj == mp_const_false || obj == mp_const_true;
}

const char *host_text(py_obj obj, size_t *length) {
    const host_type *type = mp_obj_get_type(obj);
    mp_buffer_info_t info;
    if ((type != HOST_TYPE(str) && type != HOST_TYPE(bytes)) ||
        !mp_get_buffer(obj, &info, MP_BUFFER_READ)) {
        host_raise(PY_TYPE_ERROR, "a str is needed");
    }
    *length = info.len;
    return info.buf;
}

bool host_is_callable(py_obj obj) {
    return builtin_agrees(BUILTIN_callable, obj, NULL);
}

// Only the program's own __getattr__ raises for a missing name.
bool host_has(py_obj obj, py_name name) {
    if (is_instance(obj)) {
        return builtin_agrees(BUILTIN_hasattr, obj, MP_OBJ_NEW_QSTR(HOST_QSTR(name)));
    }
    py_obj found[2];
    mp_load_method_maybe(obj, HOST_QSTR(name), found);
    return found[0] != MP_OBJ_NULL;
}

void *host_native(py_obj obj, const host_type *type) {
    if (is_instance(obj) && builtin_agrees(BUILTIN_isinstance, obj, type)) {
        // Until a subclass has called its base's __init__, something else stands here.
        obj = ((mp_obj_instance_t *)obj)->native;
    }
    return obj && host_is(obj, type) ? obj : NULL;
}

// CircuitPython's collector does not search a bytearray, and nobody else can reach this one.
void *host_block(size_t size, py_obj *owner) {
    mp_obj_array_t *block =
        host_call_1(host_builtins[BUILTIN_bytearray], mp_obj_new_int((mp_int_t)size));
    return *owner = block->items;
}

void *host_resize(void *block, size_t old_size, size_t new_size) {
    (void)old_size;
    if (!block) {
        return new_size ? host_allocate(new_size, NULL) : NULL;
    }
    void *resized = m_realloc_maybe(block, new_size, true);
    if (!resized && new_size) {
        host_rethrow(host_builtins[BUILTIN_MemoryError]);
    }
    return resized;
}

void host_sleep_ms(uint32_t ms) {
    host_call_method(host_import(NAME_time), NAME_sleep,
                     host_new_float((py_real)(int32_t)ms / 1000));
}
