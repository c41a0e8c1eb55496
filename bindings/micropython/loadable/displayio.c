// CircuitPython's BusDisplay. It has no getter for its offsets or its depth, so they are found by
// searching the object for the values that stand beside them.
#include "loadable.h"

#if HOST_CIRCUITPYTHON
enum { HALFWORDS_SEARCHED = 96, DISPLAYS = 4, WINDOW_PRICE = 200 };

typedef struct picture {
    uint16_t width, height, rotation;
    uint8_t depth, bytes_per_cell;
} picture;

typedef struct addressing {
    uint16_t memory_width, memory_height; // both 256 where addresses take two bytes
    int16_t x_offset, y_offset;
    uint16_t column_command, row_command;
} addressing;

// Where a display has these, in bytes; 0 until one has shown it.
static struct { uint8_t picture, addressing, bus; } place;

#define PART(display, type, offset) ((const type *)(const void *)((char *)(display) + (offset)))

static const host_type *display_class;
static bool restores_at_exit;

static struct scrolling {
    void *display;
    py_obj scroller;
} * scrollings;

static void run_idle(void *unused) {
    (void)unused;
    mp_call_function_n_kw(host_idle, 0, 0, NULL);
}

// The call pushes our code out of the cache, so it takes only every fourth turn: about one in two
// milliseconds.
void host_background(void) {
    static uint8_t turns;
    if (++turns % 4 == 0) {
        host_try(run_idle, NULL, &py_drawing->error);
    }
}

// release_displays() changes the type of the object, so a released display is none.
void *host_display(py_obj obj) {
    return display_class ? host_native(obj, display_class) : NULL;
}

static bool speaks_mipi(const addressing *found) {
    return found->memory_width == 256 && found->memory_height == 256 &&
           found->column_command == PG_MIPI_CASET && found->row_command == PG_MIPI_RASET;
}

static PG_NOINLINE void search(void *display, picture *shown) {
    shown->width = (uint16_t)host_small_value(host_get(display, NAME_width));
    shown->height = (uint16_t)host_small_value(host_get(display, NAME_height));
    shown->rotation = (uint16_t)host_small_value(host_get(display, NAME_rotation));
    py_obj bus = host_get(display, NAME_bus);
    for (unsigned at = 0; at < 2 * HALFWORDS_SEARCHED; at += 2) {
        const picture *found = PART(display, picture, at);
        if (!place.picture && found->width == shown->width && found->height == shown->height &&
            found->rotation == shown->rotation && found->bytes_per_cell == 1 && found->depth &&
            found->depth <= 32) {
            place.picture = (uint8_t)at;
        }
        if (!place.addressing && speaks_mipi(PART(display, addressing, at))) {
            place.addressing = (uint8_t)at;
        }
        if (!place.bus && at % sizeof bus == 0 && *PART(display, py_obj, at) == bus) {
            place.bus = (uint8_t)at;
        }
    }
}

static py_obj bus_of(void *display) {
    return place.bus ? *PART(display, py_obj, place.bus) : host_get(display, NAME_bus);
}

// A picture of 320x240 fills its controller, so it is safe even where the searches failed.
bool host_display_describe(void *display, pg_mipi_desc *desc) {
    if (!host_is(display, display_class)) {
        return false;
    }
    picture asked = {.depth = 16};
    if (!place.picture || !place.addressing) {
        search(display, &asked);
    }
    const picture *shown = place.picture ? PART(display, picture, place.picture) : &asked;
    const addressing *window = PART(display, addressing, place.addressing);
    desc->width = shown->width;
    desc->height = shown->height;
    desc->offset =
        place.addressing ? (pg_point){window->x_offset, window->y_offset} : (pg_point){0};
    if (!restores_at_exit) {
        desc->scroll = false;
    }
    bool full_size = shown->width + shown->height == 560 && shown->width * shown->height == 76800;
    qstr bus_kind = mp_obj_get_type(bus_of(display))->name;
    return shown->rotation == 0 && shown->depth == 16 &&
           (place.addressing ? speaks_mipi(window) : full_size) && (place.picture || full_size) &&
           (bus_kind == QSTR(FourWire) || bus_kind == QSTR(ParallelBus));
}

py_obj *host_display_scroller(void *display) {
    struct scrolling *at = scrollings;
    while (at->display && at->display != display && at < scrollings + DISPLAYS - 1) {
        at++;
    }
    at->display = display;
    return &at->scroller;
}

// The bus of public calls, for where the chip's registers cannot be used.

typedef struct sending {
    py_obj wire;
    uint8_t code;
    const uint8_t *bytes;
    size_t count;
} sending;

static void call_send(void *context) {
    const sending *what = context;
    host_call_with_bytes(what->wire, NAME_send, host_new_small(what->code), what->bytes,
                         what->count);
}

// A strip callback may have released the display.
static void send(pg_bus *bus, uint8_t code, const uint8_t *bytes, size_t count) {
    const struct host_public_bus *self = (struct host_public_bus *)bus;
    if (host_is(self->display, display_class)) {
        host_try(call_send, &(sending){self->wire, code, bytes, count}, &py_drawing->error);
    }
}

// bus.send() takes data only behind a command. So RAMWR goes with its pixels, and each strip has
// to open a window of its own.
static void command(pg_bus *bus, uint8_t code, const uint8_t *arguments, size_t count) {
    if (code != PG_MIPI_RAMWR) {
        send(bus, code, arguments, count);
    }
}

static void data(pg_bus *bus, const void *bytes, size_t count) {
    send(bus, PG_MIPI_RAMWR, bytes, count);
    py_drawing->display->core.columns = py_drawing->display->core.rows = UINT32_MAX;
}

static pg_result begin_or_end(pg_bus *bus) {
    (void)bus;
    return py_drawing->error ? PG_ERR_BUS : PG_OK;
}

typedef struct taking {
    host_bus *storage;
    void *display;
    bool fast, mode3;
    pg_bus *bus;
} taking;

static void take(void *context) {
    static const pg_bus_ops ops = {begin_or_end, command, data, begin_or_end, NULL};
    taking *job = context;
    py_obj wire = bus_of(job->display);
    job->bus = host_fourwire_take(job->storage, wire, job->fast, job->mode3);
    if (!job->bus) {
        job->storage->blocking = (struct host_public_bus){{&ops, WINDOW_PRICE}, job->display, wire};
        job->bus = &job->storage->blocking.bus;
    }
}

pg_bus *host_display_take(host_bus *storage, void *display, bool fast, int32_t spi_mode) {
    taking job = {storage, display, fast, spi_mode == 3, NULL};
    host_try(take, &job, &py_drawing->error);
    return job.bus;
}

static void rely_on_part(void *display, size_t offset, size_t size) {
    for (size_t at = offset & ~3U; at < offset + size; at += 4) {
        py_frame_rely_on(PART(display, char, at));
    }
}

bool host_display_rely(const host_bus *storage, void *display) {
    py_frame_rely_on(display);
    rely_on_part(display, place.picture, sizeof(picture));
    rely_on_part(display, place.addressing, sizeof(addressing));
    rely_on_part(display, place.bus, sizeof(py_obj));
    return place.picture && place.addressing && place.bus && host_fourwire_rely(storage);
}

// Undoes hardware scrolling. Another root group makes the firmware repaint all of its console.
PY_FUNCTION(host_restore_displays, ARG(display, OBJECT)) {
    (void)a;
    for (struct scrolling *at = scrollings; at < scrollings + DISPLAYS; at++) {
        py_display *scroller = at->scroller;
        at->scroller = NULL;
        if (scroller && py_display_find(scroller)) {
            py_display_restore(scroller);
            py_obj group = host_get(at->display, NAME_root_group);
            host_set(at->display, NAME_root_group, mp_const_none);
            host_set(at->display, NAME_root_group, group);
        }
    }
    return host_none();
}

static void register_at_exit(void *unused) {
    (void)unused;
    py_obj call[] = {(py_obj)&host_restore_displays, mp_const_none};
    mp_call_function_n_kw(host_get(host_import(NAME_atexit), NAME_register), 2, 0, call);
}

void host_start_displays(void) {
    display_class = host_find_class(NAME_busdisplay, NAME_BusDisplay);
    size_t size = DISPLAYS * sizeof *scrollings;
    scrollings = host_keep_alive(mp_memset(host_allocate(size, NULL), 0, size));
    restores_at_exit = host_attempt(register_at_exit, NULL);
}
#endif
