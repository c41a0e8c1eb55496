// Looks up the memory of borrowed buffers.
#include "binding.h"

PG_INLINE bool aligned(const void *data, unsigned access) {
    return ((uintptr_t)data & ((access & ~(unsigned)PY_WRITABLE) - 1)) == 0;
}

void *py_buffer_find(py_obj obj, unsigned access, size_t size) {
    void *data = NULL;
    ptrdiff_t found = host_buffer(obj, access & PY_WRITABLE, &data);
    return found >= (ptrdiff_t)size && aligned(data, access) ? data : NULL;
}

void py_raise_short(size_t size, size_t needed) {
    host_raise(PY_VALUE_ERROR, "a buffer of %d bytes needs %d", (int)size, (int)needed);
}

void *py_buffer(py_obj obj, unsigned access, size_t size, size_t *found) {
    void *data = NULL;
    ptrdiff_t held = obj ? host_buffer(obj, access & PY_WRITABLE, &data) : PY_NO_BUFFER;
    if (held == PY_NO_BUFFER) {
        host_raise(PY_TYPE_ERROR, "a %sbuffer is needed", access & PY_WRITABLE ? "writable " : "");
        held = 0;
    } else if ((size_t)held < size) {
        py_raise_short((size_t)held, size);
    } else if (held > 0 && !aligned(data, access)) {
        host_raise(PY_VALUE_ERROR, "a buffer is not aligned");
    }
    if (found) {
        *found = (size_t)held;
    }
    return data;
}

void *py_array(py_obj obj, unsigned access, size_t record_size, int32_t *count) {
    size_t size;
    void *data = py_buffer(obj, access, 0, &size);
    size_t held = size / record_size;
    if (*count > 0 && (size_t)*count > held) {
        *count = (int32_t)held;
    }
    return data;
}
