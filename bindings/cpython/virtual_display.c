// VirtualDisplay: the desktop's BusDisplay, a panel in software that decodes the real bytes.
#include "picogame/virtual.h"

#include "../shared/objects.h"

typedef struct virtual_display {
    PyObject base;
    pg_virtual *glass; // NULL until __init__
    py_obj scroller;
} virtual_display;

static PyTypeObject *display_type;

void *host_display(py_obj obj) {
    bool is_one = PyObject_TypeCheck((PyObject *)obj, display_type);
    return is_one && ((virtual_display *)obj)->glass ? obj : NULL;
}

bool host_display_describe(void *display, pg_mipi_desc *desc) {
    const pg_virtual *glass = ((virtual_display *)display)->glass;
    desc->width = glass->layout.width;
    desc->height = glass->layout.height;
    desc->offset = glass->layout.offset;
    return !glass->model->mono;
}

pg_bus *host_display_take(host_bus *storage, void *display, bool fast, int32_t spi_mode) {
    (void)storage, (void)spi_mode;
    pg_bus *bus = &((virtual_display *)display)->glass->bus;
    // As on the board, so that the same windows are planned.
    bus->window_price = fast ? PG_DMA_WINDOW_PRICE : PG_BLOCKING_WINDOW_PRICE;
    return bus;
}

py_obj *host_display_scroller(void *display) {
    return &((virtual_display *)display)->scroller;
}

const pg_virtual *host_glass(py_obj display) {
    return ((virtual_display *)display)->glass;
}

void host_frame_done(py_obj device, bool refreshed) {
    if (host_has(device, "frame_done")) {
        host_drop(host_call_method(device, "frame_done", refreshed ? Py_True : Py_False));
    }
}

static int construct(virtual_display *self, PyObject *arguments, PyObject *keywords) {
    static char *names[] = {"controller", "width", "height", NULL};
    PyObject *controller = NULL;
    pg_virtual_desc desc = {.panel = {.width = 320, .height = 240}, .started = true};
    if (!PyArg_ParseTupleAndKeywords(arguments, keywords, "|Uii", names, &controller,
                                     &desc.panel.width, &desc.panel.height)) {
        return -1;
    }
    if (self->glass) {
        host_raise(PY_RUNTIME_ERROR, "__init__ was called before");
    }
    desc.panel.model = controller ? py_panel_model(controller) : &pg_st7789;
    RETURN_IF_FAILED(-1);
    pg_virtual *glass = host_resize(NULL, 0, sizeof *glass);
    RETURN_IF_FAILED(-1);
    host_drop(py_check(pg_virtual_init(glass, &desc)));
    if (host_failed()) {
        PyMem_Free(glass);
        return -1;
    }
    self->glass = glass;
    return 0;
}

static pg_virtual *glass_of(PyObject *self) {
    pg_virtual *glass = ((virtual_display *)self)->glass;
    return glass ? glass : host_raise(PY_RUNTIME_ERROR, "__init__ has not run");
}

static PyObject *picture(PyObject *self, PyObject *unused) {
    (void)unused;
    pg_virtual *glass = glass_of(self);
    RETURN_IF_FAILED(NULL);
    Py_ssize_t pixels = (Py_ssize_t)glass->layout.width * glass->layout.height;
    return PyBytes_FromStringAndSize((const char *)pg_virtual_picture(glass), 2 * pixels);
}

// Feeds the command, unless it is NULL, and then the buffer, which it releases.
static PyObject *feed_wire(PyObject *self, const uint8_t *command, bool is_data, Py_buffer *data) {
    pg_virtual *glass = glass_of(self);
    if (glass && command) {
        pg_virtual_feed(glass, false, command, 1);
    }
    if (glass && data->len > 0) {
        pg_virtual_feed(glass, is_data && !(command && glass->model->mono), data->buf,
                        (size_t)data->len);
    }
    PyBuffer_Release(data);
    return glass ? host_none() : NULL;
}

static PyObject *send_command(PyObject *self, PyObject *arguments, PyObject *keywords) {
    static char *names[] = {"command", "data", NULL};
    uint8_t command;
    Py_buffer data = {0};
    if (!PyArg_ParseTupleAndKeywords(arguments, keywords, "b|y*", names, &command, &data)) {
        return NULL;
    }
    return feed_wire(self, &command, true, &data);
}

static PyObject *feed(PyObject *self, PyObject *arguments) {
    int is_data;
    Py_buffer data;
    if (!PyArg_ParseTuple(arguments, "py*", &is_data, &data)) {
        return NULL;
    }
    return feed_wire(self, NULL, is_data, &data);
}

static PyObject *frame_done(PyObject *self, PyObject *refreshed) {
    (void)self, (void)refreshed;
    return host_none();
}

#define PROPERTIES(X)                                                                              \
    X(width, host_new_int(glass->layout.width))                                                    \
    X(height, host_new_int(glass->layout.height))                                                  \
    X(bytes_sent, PyLong_FromUnsignedLongLong(glass->bytes_sent))                                  \
    X(windows, PyLong_FromUnsignedLongLong(glass->windows))                                        \
    X(fault, Py_BuildValue("z", glass->fault))

#define GETTER(name, result)                                                                       \
    static PyObject *get_##name(PyObject *self, void *unused) {                                    \
        (void)unused;                                                                              \
        const pg_virtual *glass = glass_of(self);                                                  \
        return glass ? (result) : NULL;                                                            \
    }
PROPERTIES(GETTER)

static int traverse(virtual_display *self, visitproc visit, void *arg) {
    Py_VISIT(self->scroller);
    Py_VISIT(Py_TYPE(&self->base));
    return 0;
}

static int clear(virtual_display *self) {
    py_hold(&self->scroller, NULL);
    return 0;
}

static void deallocate(virtual_display *self) {
    PyTypeObject *type = Py_TYPE(&self->base);
    PyObject_GC_UnTrack(self);
    clear(self);
    PyMem_Free(self->glass);
    PyObject_GC_Del(self);
    host_drop(type);
}

bool host_add_virtual_display(PyObject *module) {
    static PyMethodDef methods[] = {
        {"picture", picture, METH_NOARGS, "picture($self, /)\n--\n\n"},
        {"send", (PyCFunction)(void (*)(void))send_command, METH_VARARGS | METH_KEYWORDS,
         "send($self, /, command, data=b'')\n--\n\n"},
        {"feed", feed, METH_VARARGS, "feed($self, is_data, data, /)\n--\n\n"},
        {"frame_done", frame_done, METH_O, "frame_done($self, refreshed, /)\n--\n\n"},
        {0}};
#define PROPERTY_ROW(name, result) {#name, get_##name, NULL, NULL, NULL},
    static PyGetSetDef properties[] = {PROPERTIES(PROPERTY_ROW){0}};
    static PyType_Slot slots[] = {
        {Py_tp_doc, "VirtualDisplay(controller='st7789', width=320, height=240)\n--\n\n"},
        {Py_tp_init, construct},
        {Py_tp_dealloc, deallocate},
        {Py_tp_traverse, traverse},
        {Py_tp_clear, clear},
        {Py_tp_methods, methods},
        {Py_tp_getset, properties},
        {0}};
    static PyType_Spec spec = {"picogame._engine.VirtualDisplay", sizeof(virtual_display), 0,
                               Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE | Py_TPFLAGS_HAVE_GC,
                               slots};
    if (!display_type) {
        display_type = (PyTypeObject *)PyType_FromSpec(&spec);
    }
    return display_type && PyModule_AddType(module, display_type) == 0;
}
