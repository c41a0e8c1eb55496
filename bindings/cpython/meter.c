// The simulator's meter: counts the work of each frame by kind, for Python to put a price on.
//
// The device composes one strip while the last is on the wire, and only the slower of the two
// takes time. So the meter needs the prices too, and counts just the work that is waited for.
#include "meter.h"
#include "../../src/scene/refresh.h"

#include "picogame/virtual.h"

enum { EVENTS_MAX = 16384 };

// A layer that was drawn over an area, or with no layer an area that was sent.
typedef struct event {
    uint64_t layer; // its id() in Python
    double cycles;
    pg_rect area;
} event;

static struct {
    PyObject *display, *on_growth; // NULL while the meter is off
    double prices[WORK_KINDS];
    bool has_dma;

    meter_work counted;
    meter_work composing; // since the last piece was sent
    meter_changes changes;
    uint64_t bytes_seen, windows_seen, bytes_in_flight;
    bool overlaps, covered;
    // A tilemap learns what its tiles look like as it draws them, so each layer is priced after.
    const pg_layer *drawing;
    pg_rect drawing_area;
    int32_t tiles_read; // before that

    size_t event_count;
    event events[EVENTS_MAX];
} meter;

static void note(const pg_layer *layer, double cycles, const pg_rect *area) {
    if (meter.event_count < EVENTS_MAX) {
        uintptr_t id = layer ? (uintptr_t)PY_OWNER(py_layer, layer) : 0;
        meter.events[meter.event_count++] = (event){id, cycles, *area};
    }
}

static void drew(pg_watcher *watcher, const pg_layer *layer, const pg_rect *area) {
    (void)watcher;
    if (layer && meter.changes.count) {
        meter_after_tracking(&meter.counted, &meter.changes);
        meter.changes.count = 0;
    }
    const pg_layer *last = meter.drawing;
    if (last) {
        double before = meter.composing.cycles;
        meter_drawn(&meter.composing, py_drawing->scene, last, &meter.drawing_area);
        meter_read_tiles(&meter.composing, last, meter_tiles_read(last) - meter.tiles_read);
        note(last, meter.composing.cycles - before, &meter.drawing_area);
        meter.covered |= last->ops->calls_out || (meter_type(last) == &py_tilemap_type &&
                                                  !((const pg_tilemap *)last)->desc.tileset->keyed);
    }
    meter.drawing = layer;
    meter.drawing_area = *area;
    meter.tiles_read = layer ? meter_tiles_read(layer) : 0;
}

static void start_strip(void) {
    meter.composing = (meter_work){.prices = meter.prices};
    meter.covered = false;
    meter.drawing = NULL;
}

// The strip in hand and the bytes on the wire: only the slower counts, if they overlap.
static void wait_for_both(void) {
    double wire_cycles = (double)meter.bytes_in_flight * meter.prices[WORK_byte];
    bool wire_is_slower = wire_cycles > meter.composing.cycles;
    if (wire_is_slower || !meter.overlaps) {
        meter_add(&meter.counted, WORK_byte, (double)meter.bytes_in_flight);
    }
    for (int kind = 0; kind < WORK_KINDS && !(wire_is_slower && meter.overlaps); kind++) {
        meter.counted.amounts[kind] += meter.composing.amounts[kind];
    }
    meter.bytes_in_flight = 0;
    start_strip();
}

// Counts what the panel has received since the last call, and returns the bytes.
static uint64_t take_traffic(void) {
    const pg_virtual *glass = host_glass(meter.display);
    uint64_t bytes = glass->bytes_sent - meter.bytes_seen;
    meter_add(&meter.counted, WORK_window, (double)(glass->windows - meter.windows_seen));
    meter.bytes_seen = glass->bytes_sent;
    meter.windows_seen = glass->windows;
    return bytes;
}

static pg_result sent(pg_watcher *watcher, const pg_rect *area) {
    drew(watcher, NULL, area);
    note(NULL, 0, area);
    double pixels = meter_pixels(area);
    uint64_t bytes = take_traffic();
    const py_frame *frame = py_drawing;
    const py_panel *panel = frame->panel;
    const pg_mipi *mipi = frame->display          ? &frame->display->core
                          : panel && !panel->mono ? &panel->core.mipi
                                                  : NULL;
    meter_add(&meter.composing, WORK_strip, 1);
    meter_add(&meter.composing, WORK_filled_pixel, meter.covered ? 0 : pixels);
    meter_add(&meter.composing, WORK_twelve_bit_pixel, mipi && mipi->desc.rgb444 ? pixels : 0);

    wait_for_both();
    meter_add(&meter.counted, WORK_transfer, 1);
    meter_add(&meter.counted, WORK_blocking_byte,
              frame->display && !frame->display->fast ? (double)bytes : 0);
    meter.bytes_in_flight = bytes;
    return PG_OK;
}

pg_watcher *host_observer(py_obj device) {
    static pg_watcher watcher = {.drew = drew, .sent = sent};
    (void)device;
    return meter.display ? &watcher : NULL;
}

void host_frame_begins(void) {
    if (!meter.display) {
        return;
    }
    const py_frame *frame = py_drawing;
    const pg_scene *scene = frame->scene;
    meter.overlaps = meter.has_dma && pg_has_two_strips(&scene->desc) &&
                     (frame->panel || (frame->display && frame->display->fast));
    start_strip();
    pg_scene_tidy(py_drawing->scene); // now, as it moves the entries that the meter will remember
    meter_before_tracking(&meter.counted, scene, &meter.changes);
}

void host_grew(py_obj obj) {
    if (meter.on_growth && !host_failed()) {
        pg_scene_desc desc =
            host_is(obj, &py_scene_type) ? ((py_scene *)obj)->core.desc : (pg_scene_desc){0};
        host_drop(PyObject_CallFunction(meter.on_growth, "OnOO", obj, (Py_ssize_t)desc.capacity,
                                        desc.orders ? Py_True : Py_False,
                                        desc.memo ? Py_True : Py_False));
    }
}

static void start_reading(void) {
    meter.counted = (meter_work){.prices = meter.prices};
    meter.bytes_in_flight = meter.event_count = 0;
    start_strip();
}

static PyObject *stop_meter(PyObject *module, PyObject *unused) {
    (void)module, (void)unused;
    Py_CLEAR(meter.display);
    Py_CLEAR(meter.on_growth);
    return host_none();
}

static PyObject *start_meter(PyObject *module, PyObject *arguments) {
    PyObject *display;
    PyObject *on_growth;
    PyObject *prices;
    int has_dma;
    if (!PyArg_ParseTuple(arguments, "OO!pO", &display, &PyTuple_Type, &prices, &has_dma,
                          &on_growth)) {
        return NULL;
    }
    if (!host_display(display) || py_drawing) {
        return host_raise(PY_VALUE_ERROR, "the meter needs an idle VirtualDisplay");
    }
    host_drop(stop_meter(module, NULL));
    for (int kind = 0; kind < WORK_KINDS; kind++) {
        PyObject *price = PyTuple_GetItem(prices, kind);
        meter.prices[kind] = price ? PyFloat_AsDouble(price) : 0;
        RETURN_IF_FAILED(NULL);
    }
    meter.display = host_keep(display);
    meter.on_growth = host_keep(on_growth);
    meter.has_dma = has_dma;
    meter.counted.prices = meter.prices;
    take_traffic();
    start_reading();
    return host_none();
}

static PyObject *read_meter(PyObject *module, PyObject *unused) {
    (void)module, (void)unused;
    if (!meter.display) {
        return host_raise(PY_RUNTIME_ERROR, "the meter is off");
    }
    wait_for_both();
    meter_add(&meter.counted, WORK_byte, (double)take_traffic());
    PyObject *reading = Py_BuildValue(
        "y#y#O", meter.counted.amounts, (Py_ssize_t)sizeof meter.counted.amounts, meter.events,
        (Py_ssize_t)(meter.event_count * sizeof(event)), meter.overlaps ? Py_True : Py_False);
    start_reading();
    return reading;
}

bool host_add_meter(PyObject *module) {
    static PyMethodDef functions[] = {
        {"start_meter", start_meter, METH_VARARGS,
         "start_meter(display, prices, has_dma, on_growth, /)\n--\n\n"},
        {"read_meter", read_meter, METH_NOARGS, "read_meter()\n--\n\n"},
        {"stop_meter", stop_meter, METH_NOARGS, "stop_meter()\n--\n\n"},
        {0}};
#define WORK_NAME(name) #name " "
    return PyModule_AddFunctions(module, functions) == 0 &&
           PyModule_AddStringConstant(module, "WORK_KINDS", WORK(WORK_NAME)) == 0;
}
