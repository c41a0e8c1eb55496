// Runs one frame: finds its target and strips, and keeps its borrowed memory valid throughout.
#include "frame.h"

// The host gets a turn after this many pixels: about half a millisecond on a fast bus.
enum { PIXELS_A_TURN = 2048 };

enum { STRIP_ACCESS = PY_WRITABLE | sizeof(pg_color) };

py_frame *py_drawing;

void py_frame_open_panel(py_frame *frame, py_panel *panel) {
    frame->panel = panel;
    frame->target = &panel->core.target;
    frame->device = panel->bus;
}

void py_frame_open(py_frame *frame, py_obj display, py_display *spare) {
    *frame = (py_frame){0};
    py_display *wrapper = host_native(display, &py_display_type);
    if (wrapper) {
        display = wrapper->display;
    }
#if HOST_HAS_DISPLAYS
    void *native = host_display(display);
    if (native) {
        spare->display = NULL;
        py_display_open(frame, wrapper ? wrapper : spare, native);
        return;
    }
#else
    (void)spare;
#endif
    py_panel *panel = py_panel_of(display);
    frame->framebuffer = host_native(display, &py_framebuffer_type);
    if (panel) {
        py_frame_open_panel(frame, panel);
    } else if (frame->framebuffer) {
        frame->target = &frame->framebuffer->core.target;
        frame->device = display;
    } else {
        host_raise(wrapper ? PY_RUNTIME_ERROR : PY_TYPE_ERROR, "not a display, or a released one");
    }
}

void py_frame_describe(py_frame *frame, const py_obj strips[2], pg_scene_desc *desc) {
    RETURN_IF_FAILED();
    desc->target = frame->target;
    desc->strips[1] = NULL;
    if (frame->framebuffer) {
        desc->strips[0] = frame->framebuffer->strip;
        desc->strip_pixels = frame->framebuffer->strip_pixels;
        return;
    }
    frame->strips = strips;
    size_t size;
    desc->strips[0] = py_buffer(strips[0], STRIP_ACCESS, 0, &size);
    if (strips[1] && !host_is_none(strips[1])) {
        size_t second_size;
        desc->strips[1] = py_buffer(strips[1], STRIP_ACCESS, 0, &second_size);
        size = second_size < size ? second_size : size;
    }
    desc->strip_pixels = size / sizeof(pg_color);
}

PG_CALLBACK bool py_frame_has_strips(const py_frame *frame) {
    const pg_scene_desc *desc = &frame->scene->desc;
    for (size_t i = 0; frame->strips && i < 2 && desc->strips[i]; i++) {
        void *data = NULL;
        ptrdiff_t size = host_buffer(frame->strips[i], true, &data);
        if (data != desc->strips[i] || size < (ptrdiff_t)(desc->strip_pixels * sizeof(pg_color))) {
            return false;
        }
    }
    return true;
}

static PG_USUAL PG_NOINLINE pg_result find_buffers(py_frame *frame, void *owner) {
    const host_type *type = host_type_of(owner);
    bool found = true;
    if (type == &py_sprite_type || type == &py_tilemap_type) {
        frame->checked =
            type == &py_sprite_type ? ((py_sprite *)owner)->bitmap : ((py_tilemap *)owner)->tileset;
        found = py_bitmap_find(frame->checked);
    } else if (type == &py_canvas_type) {
        found = py_canvas_find(owner);
#if PG_TYPE
    } else if (type == &py_text_type) {
        found = py_text_find(owner);
#endif
#if PG_PSEUDO_3D
    } else if (type == &py_triangles_type) {
        found = py_triangles_find(owner);
#endif
    }
    return found ? PG_OK : PG_ERR_BUFFER;
}

// Most layers are sprites, and neighbours often share a bitmap.
static PG_USUAL pg_result find_layer(pg_watcher *watcher, pg_layer *layer) {
    py_frame *frame = (py_frame *)watcher;
    py_sprite *owner = PY_OWNER(py_sprite, layer);
    bool known = host_type_of(owner) == &py_sprite_type && owner->bitmap == frame->checked;
    return known ? PG_OK : find_buffers(frame, owner);
}

static PG_CALLBACK pg_result find_all(py_frame *frame) {
    if (frame->error) {
        return PG_ERR_ABORTED;
    }
#if HOST_HAS_DISPLAYS
    if (frame->display && !py_display_find(frame->display)) {
        return PG_ERR_BUS;
    }
#endif
    if (!py_frame_has_strips(frame) ||
        (frame->framebuffer && !py_framebuffer_find(frame->framebuffer))) {
        return PG_ERR_BUFFER;
    }
    frame->checked = NULL;
    pg_result result = PG_OK;
    for (pg_entry *at = frame->scene->shown; at && result == PG_OK; at = at->next_shown) {
        result = find_layer(&frame->watcher, at->layer);
    }
    return result;
}

PG_CALLBACK pg_result py_frame_call_out(py_frame *frame, void (*work)(void *context),
                                        void *context) {
    host_bus_pause(frame->bus);
    host_try(work, context, &frame->error);
    return find_all(frame);
}

// A panel's bus may be an object of the program's own.
static bool sends_by_calls(const py_frame *frame) {
    return PG_PANEL && frame->panel && frame->bus == &frame->panel->wire.bus;
}

// What the simulator's profiler sees. On a board there is no observer, and these come to nothing.
static void show_drawn(pg_watcher *watcher, const pg_layer *layer, const pg_rect *area) {
    pg_watcher *observer = host_observer(((py_frame *)watcher)->device);
    if (observer && observer->drew) {
        observer->drew(observer, layer, area);
    }
}

static void show_sent(const py_frame *frame, const pg_rect *area) {
    pg_watcher *observer = host_observer(frame->device);
    if (observer && observer->sent) {
        observer->sent(observer, area);
    }
}

static pg_result give_host_a_turn(pg_watcher *watcher, const pg_rect *area) {
    show_sent((py_frame *)watcher, area);
    host_background();
    return PG_OK;
}

static pg_result find_after_commands(pg_watcher *watcher) {
    return find_all((py_frame *)watcher);
}

static pg_result find_after_strip(pg_watcher *watcher, const pg_rect *area) {
    give_host_a_turn(watcher, area);
    return find_all((py_frame *)watcher);
}

// Fills in the zeroed watcher of a frame that has its bus.
static void watch(py_frame *frame) {
    pg_watcher *watcher = &frame->watcher;
    bool observed = host_observer(frame->device);
    watcher->preparing = find_layer;
    watcher->drew = observed ? show_drawn : NULL;
    if (sends_by_calls(frame)) {
        // The program's code may move any buffer, each time that the bus runs.
        watcher->begun = find_after_commands;
        watcher->sent = find_after_strip;
    } else {
        watcher->passive = true;
        watcher->sent = give_host_a_turn;
        watcher->sent_interval = observed ? 0 : PIXELS_A_TURN;
    }
}

// Points the target at its bus for this frame. Returns false if that is not to be had.
static bool take_bus(py_frame *frame) {
    pg_mipi *mipi = NULL;
    host_bus *storage = &frame->storage;
    host_bus_init(storage);
    if (PG_PANEL && frame->panel) {
        frame->bus = py_panel_take(frame->panel, storage);
        mipi = frame->panel->mono ? NULL : &frame->panel->core.mipi;
#if HOST_HAS_DISPLAYS
    } else if (frame->display) {
        py_display *display = frame->display;
        frame->bus = host_display_take(storage, display->display, display->fast, display->spi_mode);
        mipi = &display->core;
#endif
    }
    if (mipi && frame->bus) {
        py_connect(mipi, frame->bus);
    }
    return frame->bus || frame->framebuffer;
}

static PG_NOINLINE HOST_RAISES void fail(const py_frame *frame, pg_result result) {
    if (frame->error) {
        host_rethrow(frame->error);
    } else {
        py_raise(result);
    }
}

static void start(py_frame *frame) {
    pg_result result = PG_ERR_BUSY;
    if (!py_drawing) {
        py_drawing = frame;
        if (take_bus(frame)) {
            return;
        }
        py_drawing = NULL;
        result = PG_ERR_BUS;
    }
    fail(frame, result);
}

static PG_ONCE void finish(py_frame *frame, pg_result result) {
    host_bus_release(&frame->storage);
    if (PG_PANEL && frame->panel) {
        py_panel_release(frame->panel);
    }
    py_drawing = NULL;
    if (frame->error || result != PG_OK) {
        fail(frame, result);
    }
}

void py_frame_run(py_frame *frame, py_job *job, void *context) {
    start(frame);
    RETURN_IF_FAILED();
    finish(frame, job(frame->target, context));
}

void py_frame_begin(py_frame *frame, pg_scene *scene) {
    host_need_stack();
    frame->scene = scene;
    start(frame);
    RETURN_IF_FAILED();
    watch(frame);
}

PG_ONCE void py_frame_draw(py_frame *frame) {
    pg_scene *scene = frame->scene;
    scene->shown = NULL;
    pg_result result = frame->display ? PG_OK : find_all(frame);
    if (result == PG_OK) {
        frame->target->watcher = &frame->watcher;
        host_frame_begins();
        result = pg_scene_refresh(scene);
        frame->target->watcher = NULL;
    }
    finish(frame, result);
}

static pg_result invert(pg_target *target, void *on) {
    return pg_invert(target, *(bool *)on);
}

PY_FUNCTION(py_module_invert, ARG(display, OBJECT), ARG(on, FLAG)) {
    py_frame frame;
    py_display spare;
    bool on = a->on.i;
    py_frame_open(&frame, a->display.object, &spare);
    RETURN_IF_FAILED(NULL);
    if (frame.framebuffer) {
        // It sends nothing, so even a strip callback may do this.
        return py_check(frame.target->ops->invert(frame.target, on));
    }
    py_frame_run(&frame, invert, &on);
    host_frame_done(frame.device, false);
    return host_none();
}
