// Display: the interpreter's own display, with DMA and the opt-in modes.
//
// A panel has one scroll position, whoever draws on it. So while a Display that scrolls exists, all
// frames for its panel go through that one. And frames for the bare display go through the Display
// with 12 bits that was last in use, so that a colour looks the same in both.
#include "frame.h"

#if HOST_HAS_DISPLAYS

static void raise_unusable(void) {
    host_raise(PY_VALUE_ERROR, "display must be unrotated, 16-bit, and SPI or parallel");
}

// Sends nothing. `desc` holds the modes.
static void init(py_display *self, void *native, pg_mipi_desc *desc) {
    // Each frame puts the real one in its place.
    static pg_bus no_bus;
    desc->bus = &no_bus;
    self->display = native;
    if (host_display_describe(native, desc)) {
        host_drop(py_check(pg_mipi_init(&self->core, desc)));
    } else {
        raise_unusable();
    }
}

PG_CALLBACK bool py_display_find(const py_display *display) {
    const pg_mipi_desc *then = &display->core.desc;
    pg_mipi_desc now;
    return host_display_describe(display->display, &now) && now.width == then->width &&
           now.height == then->height && now.offset.x == then->offset.x &&
           now.offset.y == then->offset.y;
}

static void use(py_frame *frame, py_display *display) {
    frame->display = display;
    frame->target = &display->core.target;
    frame->device = display->display;
}

static void take_lead(py_display *display, py_obj *slot) {
    py_hold(slot, display->core.desc.scroll || display->core.desc.rgb444 ? display : NULL);
}

void py_display_open(py_frame *frame, py_display *wrapper, void *native) {
    py_obj *slot = frame->leader = host_display_scroller(native);
    py_display *leader = *slot;
    if (leader && (leader == wrapper || leader->core.desc.scroll || !wrapper->display) &&
        py_display_find(leader)) {
        wrapper = leader;
    } else if (!wrapper->display) {
        wrapper->fast = false;
        wrapper->spi_mode = 0;
        init(wrapper, native, &(pg_mipi_desc){0});
    } else if (!py_display_find(wrapper)) {
        raise_unusable();
    } else {
        take_lead(wrapper, slot);
    }
    use(frame, wrapper);
}

static pg_result restore(pg_target *target, void *context) {
    (void)context;
    return pg_mipi_restore((pg_mipi *)target);
}

void py_display_restore(py_display *display) {
    py_frame frame = {0};
    use(&frame, display);
    py_frame_run(&frame, restore, NULL);
}

static void take_over(py_display *self, pg_mipi_desc *modes) {
    init(self, self->display, modes);
    RETURN_IF_FAILED();
    py_obj *slot = host_display_scroller(self->display);
    py_display_restore(*slot && py_display_find(*slot) ? *slot : self);
    RETURN_IF_FAILED();
    take_lead(self, slot);
}

#endif

PY_FUNCTION(py_display_new, SELF(OBJECT), ARG(display, OBJECT), KEY(rgb444, FLAG, False),
            KEY(scroll, FLAG, False), KEY(madctl, BYTE, None), KEY(spi_mode, BYTE, 0)) {
    py_display *self = a->self.object;
    if (a->spi_mode.i != 0 && a->spi_mode.i != 3) {
        return host_raise(PY_VALUE_ERROR, "spi_mode must be 0 or 3");
    }
#if HOST_HAS_DISPLAYS
    self->display = host_keep(host_display(a->display.object));
    if (self->display) {
        self->fast = true;
        self->spi_mode = (uint8_t)a->spi_mode.i;
        take_over(self, &(pg_mipi_desc){.rgb444 = a->rgb444.i,
                                        .scroll = PG_SCROLL && a->scroll.i && a->madctl.i != None,
                                        .madctl = (uint8_t)a->madctl.i});
        return host_none();
    }
#endif
    // A Panel is fast already, and keeps the modes that it was made with.
    py_panel *panel = py_panel_of(a->display.object);
    if (!panel) {
        py_raise_wrong_type(HOST_NAME(display), "BusDisplay");
        return NULL;
    }
    self->display = host_keep(panel);
    self->core.target.width = panel->core.target.width;
    self->core.target.height = panel->core.target.height;
    return host_none();
}

PY_FUNCTION(py_display_render, SELF(OBJECT), ARG(layers, OBJECT), ARG(buffer_a, OBJECT),
            ARG(buffer_b, OBJECT), ARG(x0, INT), ARG(y0, INT), ARG(x1, INT), ARG(y1, INT),
            KEY(background, INT, 0)) {
    return py_render(a->self.object, a->layers.object,
                     (py_obj[]){a->buffer_a.object, a->buffer_b.object},
                     &(pg_rect){a->x0.i, a->y0.i, a->x1.i, a->y1.i}, (pg_color)a->background.i);
}

#define MEMBERS(GET, SET, METHOD)                                                                  \
    PY_TARGET_MEMBERS(GET)                                                                         \
    METHOD(render, py_display_render)                                                              \
    HOST_DISPLAY_MEMBERS(METHOD)

HOST_CLASS(display, Display, MEMBERS, .constructor = &py_display_new,
           .held = offsetof(py_display, display), .subclassable = true);
