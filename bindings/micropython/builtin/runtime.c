// The part of shim.h that needs calls which only firmware can link.
#include <string.h>

#include "../../shared/objects.h"
#include "py/mphal.h"
#include "py/stackctrl.h"

const mp_obj_type_t *host_error_type(unsigned error) {
    static const mp_obj_type_t *const types[] = {
        &mp_type_TypeError,    &mp_type_ValueError,          &mp_type_OverflowError,
        &mp_type_RuntimeError, &mp_type_NotImplementedError, &mp_type_IndexError};
    return types[error];
}

py_name host_keyword(const py_function *function, mp_obj_t key) {
    (void)function;
    return mp_obj_str_get_qstr(key);
}

void host_check_stack(void) {
    MP_STACK_CHECK();
}

mp_obj_base_t *host_allocate(size_t size, const mp_obj_type_t *type) {
    return HOST_HAS_DISPLAYS && type == &py_display_type
               ? (void *)mp_obj_malloc_with_finaliser(py_display, type)
               : mp_obj_malloc_helper(size, type);
}

void host_rethrow(py_obj error) {
    nlr_jump(error);
}

bool host_is_int(py_obj obj) {
    return mp_obj_is_integer(obj);
}

const char *host_text(py_obj obj, size_t *length) {
    return mp_obj_str_get_data(obj, length);
}

bool host_is_callable(py_obj obj) {
    return mp_obj_is_callable(obj);
}

bool host_has(py_obj obj, py_name name) {
    py_obj found[2];
    mp_load_method_protected(obj, name, found, false);
    return found[0] != MP_OBJ_NULL;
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
