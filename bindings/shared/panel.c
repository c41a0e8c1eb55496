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

// Runs a step within the frame, and returns whether the frame is still without an error.
static PG_NOINLINE bool attempt(void (*step)(void *context), void *context) {
    py_obj *error = &py_drawing->error;
    host_try(step, context, error);
    return !*error;
}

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
static void lock_step(void *bus) {
    if (host_has(bus, HOST_NAME(try_lock))) {
        py_obj locked = host_call_method(bus, HOST_NAME(try_lock), NULL);
        if (!host_failed() && !host_truth(locked)) {
            py_raise(PG_ERR_BUS);
        }
        host_drop(locked);
    }
}

static void unlock_step(void *bus) {
    if (host_has(bus, HOST_NAME(try_lock))) {
        host_drop(host_call_method(bus, HOST_NAME(unlock), NULL));
    }
}

static bool write_bytes(void *user, const uint8_t *bytes, size_t count) {
    const py_frame *frame = py_drawing;
    return !frame->error && (!frame->scene || py_frame_has_strips(frame)) &&
           attempt(write_step, &(transfer){user, bytes, count});
}

static PG_NOINLINE void drive(py_obj pin, bool high) {
    if (pin) {
        attempt(pin_step, &(pin_change){pin, high});
    }
}

static void set_dc(void *user, bool high) {
    drive(((py_panel *)user)->dc, high);
}

static void set_cs(void *user, bool high) {
    drive(((py_panel *)user)->cs, high);
}

pg_bus *py_panel_take(py_panel *panel, host_bus *storage) {
    if (!attempt(lock_step, panel->bus)) {
        return NULL;
    }
    // Only pixels for a colour panel are worth a DMA channel.
    bool pixels = py_drawing->scene && !panel->mono;
    pg_bus *fast = pixels ? host_spi_take(storage, panel->bus, panel->dc, panel->cs) : NULL;
    return fast ? fast : &panel->wire.bus;
}

void py_panel_release(py_panel *panel) {
    attempt(unlock_step, panel->bus);
}

static void sleep_step(void *ms) {
    host_sleep_ms(*(uint32_t *)ms);
}

// Ctrl-C comes out of MicroPython's sleep as an exception.
static void sleep_in_frame(uint32_t ms) {
    attempt(sleep_step, &ms);
}

static PG_NOINLINE void run(py_panel *self, py_job *job, void *context) {
    py_frame frame = {0};
    py_frame_open_panel(&frame, self);
    py_frame_run(&frame, job, context);
}

static void hold_pin(py_obj pin, bool high, uint32_t ms) {
    RETURN_IF_FAILED();
    set_pin(pin, high);
    host_sleep_ms(ms);
}

static pg_result start(pg_target *target, void *desc) {
    return pg_panel_open((pg_panel *)target, desc);
}

static PG_NOINLINE void read_option(pg_option *option, const py_arg *arg) {
    option->given = arg->i != None;
    option->value = (uint8_t)arg->i;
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
    pg_panel_desc desc;
    desc.model = py_panel_model(a->controller.object);
    desc.bus = &self->wire.bus;
    desc.width = a->width.i;
    desc.height = a->height.i;
    desc.rotation = a->rotation.i;
    read_option(&desc.x_offset, &a->x_offset);
    read_option(&desc.y_offset, &a->y_offset);
    read_option(&desc.inverted, &a->inverted);
    read_option(&desc.bgr, &a->bgr);
    desc.rgb444 = a->rgb444.i;
    desc.scroll = a->scroll.i;
    desc.oled_memory = NULL;
    desc.sleep_ms = sleep_in_frame;
    if (!desc.model) {
        return NULL;
    }
    self->mono = desc.model->mono;
    self->has_rgb444 = desc.model->rgb444;
    self->inverted = desc.inverted.given ? desc.inverted.value : desc.model->inverted;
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
    if (a->reset.object) {
        hold_pin(a->reset.object, false, RESET_PULSE_MS);
        hold_pin(a->reset.object, true, RESET_WAIT_MS);
    }
    RETURN_IF_FAILED(NULL);
    run(self, start, &desc);
    return host_none();
}

// `context` is whether to send 12 bits, and whether to scroll.
static pg_result change_modes(pg_target *target, void *context) {
    pg_mipi *mipi = (pg_mipi *)target;
    const bool *modes = context;
    pg_result result = pg_mipi_restore(mipi);
    if (result == PG_OK) {
        pg_mipi_desc desc = mipi->desc;
        desc.rgb444 = modes[0];
        desc.scroll = modes[1];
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
        bool modes[] = {a->rgb444.i, a->scroll.i};
        run(self, change_modes, modes);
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
