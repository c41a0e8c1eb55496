// Panel: a named controller, on a bus and pins that are objects of the program's.
#include "frame.h"

#if PG_PANEL

enum { RESET_PULSE_MS = 10, RESET_WAIT_MS = 120 };

// A use of a pin, and one of the bus. Either may raise.
typedef struct pin_change {
    py_obj pin;
    bool high;
} pin_change;

typedef struct transfer {
    const py_panel *panel;
    const uint8_t *bytes;
    size_t count;
} transfer;

// machine.Pin has a method `value`, and digitalio.DigitalInOut a property.
static void set_pin(py_obj pin, bool high) {
    py_obj level = host_bool(high);
    if (host_has(pin, HOST_NAME(direction))) {
        host_set(pin, HOST_NAME(value), level);
    } else {
        host_drop(host_call_method(pin, HOST_NAME(value), level));
    }
    host_drop(level);
}

static void pin_step(void *context) {
    const pin_change *use = context;
    set_pin(use->pin, use->high);
}

static void write_step(void *context) {
    const transfer *use = context;
    const py_panel *panel = use->panel;
    py_obj address = panel->dc ? NULL : host_new_small(panel->address);
    host_call_with_bytes(panel->bus, panel->dc ? HOST_NAME(write) : HOST_NAME(writeto), address,
                         use->bytes, use->count);
    host_drop(address);
}

// CircuitPython's buses have a lock, and MicroPython's have none.
static void lock_step(void *context) {
    const py_panel *panel = context;
    if (host_has(panel->bus, HOST_NAME(try_lock))) {
        py_obj locked = host_call_method(panel->bus, HOST_NAME(try_lock), NULL);
        if (!host_failed() && !host_truth(locked)) {
            py_raise(PG_ERR_BUS);
        }
        host_drop(locked);
    }
}

static void unlock_step(void *context) {
    const py_panel *panel = context;
    if (host_has(panel->bus, HOST_NAME(try_lock))) {
        host_drop(host_call_method(panel->bus, HOST_NAME(unlock), NULL));
    }
}

static bool write_bytes(void *user, const uint8_t *bytes, size_t count) {
    py_frame *frame = py_drawing;
    if (frame->error || (frame->scene && !py_frame_has_strips(frame))) {
        return false;
    }
    host_try(write_step, &(transfer){user, bytes, count}, &frame->error);
    return !frame->error;
}

static PG_NOINLINE void drive(py_obj pin, bool high) {
    if (pin) {
        host_try(pin_step, &(pin_change){pin, high}, &py_drawing->error);
    }
}

static void set_dc(void *user, bool high) {
    drive(((py_panel *)user)->dc, high);
}

static void set_cs(void *user, bool high) {
    drive(((py_panel *)user)->cs, high);
}

pg_bus *py_panel_take(py_panel *panel, host_bus *storage) {
    host_try(lock_step, panel, &py_drawing->error);
    if (py_drawing->error) {
        return NULL;
    }
    // Only pixels for a colour panel are worth a DMA channel.
    bool pixels = py_drawing->scene && !panel->mono;
    pg_bus *fast = pixels ? host_spi_take(storage, panel->bus, panel->dc, panel->cs) : NULL;
    return fast ? fast : &panel->wire.bus;
}

void py_panel_release(py_panel *panel) {
    host_try(unlock_step, panel, &py_drawing->error);
}

static void sleep_step(void *ms) {
    host_sleep_ms(*(uint32_t *)ms);
}

// Ctrl-C comes out of MicroPython's sleep as an exception.
static void sleep_in_frame(uint32_t ms) {
    host_try(sleep_step, &ms, &py_drawing->error);
}

static pg_result start(pg_target *target, void *desc) {
    return pg_panel_open((pg_panel *)target, desc);
}

static pg_option option(py_arg arg) {
    return (pg_option){arg.i != None, (uint8_t)arg.i};
}

const pg_panel_model *py_panel_model(py_obj name) {
    size_t length;
    const char *text = host_text(name, &length);
    RETURN_IF_FAILED(NULL);
    const pg_panel_model *model = pg_panel_find(text);
    return model ? model : host_raise(PY_VALUE_ERROR, "unknown controller %s", text);
}

PY_FUNCTION(py_panel_new, SELF(OBJECT), ARG(controller, OBJECT), ARG(bus, OBJECT),
            KEY(width, WORD, 0), KEY(height, WORD, 0), KEY(dc, OBJECT, None), KEY(cs, OBJECT, None),
            KEY(reset, OBJECT, None), KEY(rotation, INT, 0), KEY(x_offset, BYTE, None),
            KEY(y_offset, BYTE, None), KEY(address, BYTE, 0x3C), KEY(inverted, FLAG, None),
            KEY(bgr, FLAG, None), KEY(rgb444, FLAG, False), KEY(scroll, FLAG, False)) {
    py_panel *self = a->self.object;
    pg_panel_desc desc = {.model = py_panel_model(a->controller.object),
                          .bus = &self->wire.bus,
                          .width = a->width.i,
                          .height = a->height.i,
                          .rotation = a->rotation.i,
                          .x_offset = option(a->x_offset),
                          .y_offset = option(a->y_offset),
                          .inverted = option(a->inverted),
                          .bgr = option(a->bgr),
                          .rgb444 = a->rgb444.i,
                          .scroll = a->scroll.i,
                          .sleep_ms = sleep_in_frame};
    if (!desc.model) {
        return NULL;
    }
    self->mono = desc.model->mono;
    self->has_rgb444 = desc.model->rgb444;
    self->inverted = a->inverted.i == None ? desc.model->inverted : a->inverted.i;
    self->address = (uint8_t)a->address.i;
    self->bus = host_keep(a->bus.object);
    self->dc = host_keep(a->dc.object);
    self->cs = host_keep(a->cs.object);
    if (self->dc) {
        pg_spi_bus_init(&self->wire.spi, &(pg_spi_bus_desc){write_bytes, set_dc, set_cs, self});
    } else if (self->mono && host_has(self->bus, HOST_NAME(writeto))) {
        pg_i2c_bus_init(&self->wire.i2c, &(pg_i2c_bus_desc){write_bytes, self});
    } else {
        py_raise_missing(HOST_NAME(dc));
        return NULL;
    }
    if (self->mono) {
        desc.oled_memory = host_block(sizeof(pg_oled_memory), &self->oled_memory);
    }
    for (int high = 0; high < 2 && a->reset.object && !host_failed(); high++) {
        set_pin(a->reset.object, high);
        host_sleep_ms(high ? RESET_WAIT_MS : RESET_PULSE_MS);
    }
    RETURN_IF_FAILED(NULL);
    py_frame frame = {0};
    py_frame_open_panel(&frame, self);
    py_frame_run(&frame, start, &desc);
    return host_none();
}

static pg_result change_modes(pg_target *target, void *context) {
    pg_mipi *mipi = (pg_mipi *)target;
    const pg_mipi_desc *modes = context;
    pg_result result = pg_mipi_restore(mipi);
    if (result == PG_OK) {
        pg_mipi_desc desc = mipi->desc;
        desc.rgb444 = modes->rgb444;
        desc.scroll = modes->scroll;
        uint32_t epoch = target->epoch;
        result = pg_mipi_init(mipi, &desc);
        target->epoch = epoch + 1; // so that its scenes repaint
    }
    return result;
}

PY_FUNCTION(py_panel_set_modes, SELF(OBJECT), KEY(rgb444, FLAG, False), KEY(scroll, FLAG, False)) {
    py_panel *self = py_panel_of(a->self.object);
    if (!self) {
        py_raise_wrong_type(HOST_NAME(self), "Panel");
    } else if (!self->mono && a->rgb444.i && !self->has_rgb444) {
        py_raise(PG_ERR_UNSUPPORTED);
    } else if (!self->mono) {
        py_frame frame = {0};
        py_frame_open_panel(&frame, self);
        py_frame_run(&frame, change_modes,
                     &(pg_mipi_desc){.rgb444 = a->rgb444.i, .scroll = a->scroll.i});
    }
    return host_none();
}

#define MEMBERS(GET, SET, METHOD)                                                                  \
    PY_TARGET_MEMBERS(GET)                                                                         \
    GET(inverted, host_bool(self->inverted))                                                       \
    METHOD(set_modes, py_panel_set_modes)

HOST_CLASS(panel, Panel, MEMBERS, .constructor = &py_panel_new, .held = offsetof(py_panel, bus),
           .subclassable = true);

#endif
