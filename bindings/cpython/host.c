// shim.h on CPython. Whatever may run Python code does nothing while an error is pending.
#include "../shared/binding.h"

py_obj host_raise(py_error error, const char *format, ...) {
    PyObject *const types[] = {PyExc_TypeError,    PyExc_ValueError,          PyExc_OverflowError,
                               PyExc_RuntimeError, PyExc_NotImplementedError, PyExc_IndexError};
    RETURN_IF_FAILED(NULL);
    va_list values;
    va_start(values, format);
    PyErr_FormatV(types[error], format, values);
    va_end(values);
    return NULL;
}

void host_try(void (*work)(void *context), void *context, py_obj *error) {
    work(context);
    if (!host_failed()) {
        return;
    }
    PyObject *type;
    PyObject *value;
    PyObject *traceback;
    PyErr_Fetch(&type, &value, &traceback);
    PyErr_NormalizeException(&type, &value, &traceback);
    if (traceback) {
        PyException_SetTraceback(value, traceback);
    }
    if (!*error) {
        *error = host_keep(value);
    }
    host_drop(type);
    host_drop(value);
    host_drop(traceback);
}

void host_rethrow(py_obj error) {
    PyErr_Restore(PyObject_Type(error), error, PyException_GetTraceback(error));
}

int32_t host_int_value(py_obj obj) {
    int overflow;
    long value = PyLong_AsLongAndOverflow(obj, &overflow);
    if (overflow || value != (int32_t)value) {
        host_raise(PY_OVERFLOW_ERROR, "an int must fit in 32 bits");
    }
    return (int32_t)value;
}

// The buffer is not held, so it stays free to be resized, as it is on a device.
ptrdiff_t host_buffer(py_obj obj, bool writable, void **data) {
    if (PyByteArray_CheckExact((PyObject *)obj)) {
        *data = PyByteArray_AsString(obj);
        return PyByteArray_Size(obj);
    }
    RETURN_IF_FAILED(PY_NO_BUFFER);
    Py_buffer view;
    if (PyObject_GetBuffer(obj, &view, writable ? PyBUF_WRITABLE : PyBUF_SIMPLE) < 0) {
        PyErr_Clear();
        return PY_NO_BUFFER;
    }
    // Memory that belongs to some other object may be gone once the view is released.
    ptrdiff_t size = view.obj == obj ? view.len : PY_NO_BUFFER;
    *data = view.buf;
    PyBuffer_Release(&view);
    return size;
}

const char *host_text(py_obj obj, size_t *length) {
    Py_ssize_t size = 0;
    char *text = NULL;
    if (PyBytes_Check((PyObject *)obj)) {
        PyBytes_AsStringAndSize(obj, &text, &size);
    } else if (PyUnicode_Check((PyObject *)obj)) {
        text = (char *)PyUnicode_AsUTF8AndSize(obj, &size);
    } else {
        host_raise(PY_TYPE_ERROR, "a str is needed");
    }
    *length = (size_t)size;
    return text;
}

bool host_is_list(py_obj obj) {
    return PyList_Check((PyObject *)obj);
}

ptrdiff_t host_length(py_obj obj) {
    if (host_is_list(obj)) {
        return PyList_Size(obj);
    }
    return PyTuple_Check((PyObject *)obj) ? PyTuple_Size(obj) : -1;
}

py_obj host_item(py_obj sequence, size_t index) {
    return (host_is_list(sequence) ? PyList_GetItem : PyTuple_GetItem)(sequence, (Py_ssize_t)index);
}

py_obj host_new_list(void) {
    return PyList_New(0);
}

void host_list_fill(py_obj list, const int32_t values[4]) {
    PyObject *items = Py_BuildValue("iiii", values[0], values[1], values[2], values[3]);
    if (items) {
        PyList_SetSlice(list, 0, PY_SSIZE_T_MAX, items);
        host_drop(items);
    }
}

py_obj host_new_pair(py_obj first, py_obj second) {
    return Py_BuildValue("NN", first, second);
}

py_obj host_tuple_of(py_obj iterable) {
    return PySequence_Tuple(iterable);
}

py_obj host_iterator(py_obj iterable) {
    return PyObject_GetIter(iterable);
}

py_obj host_next(py_obj iterator) {
    return PyIter_Next(iterator);
}

bool host_is_callable(py_obj obj) {
    return PyCallable_Check(obj);
}

py_obj host_call_with(py_obj callable, size_t count, const py_obj *arguments) {
    RETURN_IF_FAILED(NULL);
    py_obj all[5] = {NULL};
    memcpy(all, arguments, count * sizeof *all);
    return PyObject_CallFunctionObjArgs(callable, all[0], all[1], all[2], all[3], all[4], NULL);
}

bool host_has(py_obj obj, py_name name) {
    return !host_failed() && PyObject_HasAttrString(obj, name);
}

py_obj host_get(py_obj obj, py_name name) {
    return host_failed() ? NULL : PyObject_GetAttrString(obj, name);
}

void host_set(py_obj obj, py_name name, py_obj value) {
    RETURN_IF_FAILED();
    PyObject_SetAttrString(obj, name, value);
}

py_obj host_subscript(py_obj obj, py_obj index) {
    return host_failed() ? NULL : PyObject_GetItem(obj, index);
}

static py_obj call_method(py_obj obj, py_name name, py_obj first, py_obj second) {
    py_obj method = host_get(obj, name);
    py_obj result = method ? PyObject_CallFunctionObjArgs(method, first, second, NULL) : NULL;
    host_drop(method);
    return result;
}

py_obj host_call_method(py_obj obj, py_name name, py_obj argument) {
    return call_method(obj, name, argument, NULL);
}

void host_call_with_bytes(py_obj obj, py_name name, py_obj first, const uint8_t *bytes,
                          size_t count) {
    py_obj copy = PyBytes_FromStringAndSize((const char *)bytes, (Py_ssize_t)count);
    host_drop(first ? call_method(obj, name, first, copy) : call_method(obj, name, copy, NULL));
    host_drop(copy);
}

py_obj host_new(const host_type *type) {
    host_head *self = (host_head *)PyType_GenericAlloc(*type->python, 0);
    if (self) {
        self->type = type;
        self->started = true;
    }
    return self;
}

void *host_native(py_obj obj, const host_type *type) {
    return PyObject_TypeCheck((PyObject *)obj, *type->python) && host_type_of(obj) ? obj : NULL;
}

// A bytes object, which no program can resize.
void *host_block(size_t size, py_obj *owner) {
    *owner = PyBytes_FromStringAndSize(NULL, (Py_ssize_t)size);
    return *owner ? memset(PyBytes_AsString(*owner), 0, size) : NULL;
}

void *host_resize(void *block, size_t old_size, size_t new_size) {
    (void)old_size;
    if (new_size == 0) {
        PyMem_Free(block);
        return NULL;
    }
    block = PyMem_Realloc(block, new_size);
    return block ? block : PyErr_NoMemory();
}

// Only virtual panels are attached to a desktop, and they need no time to settle.
void host_sleep_ms(uint32_t ms) {
    (void)ms;
}
