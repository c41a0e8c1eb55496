// The simulator's meter: counts the work of each frame by kind, for Python to put a price on.
//
// The device composes one strip while the last is on the wire, and only the slower of the two
// takes time. So the meter needs the prices too, and counts just the work that is waited for.
#include "../../src/layers/tiles.h"
#include "../../src/raster/blend.h"
#include "../shared/frame.h"
#include "picogame/virtual.h"

#define WORK(X)                                                                                    \
    X(frame)                                                                                       \
    X(hidden_layer)  /* off screen */                                                              \
    X(panned_layer)  /* off screen, and the view moved */                                          \
    X(shown_layer)   /* on screen */                                                               \
    X(changed_layer) /* on top of these three */                                                   \
    X(ordered_layer) /* likewise: on screen, in a scene with orders */                             \
    X(changed_particle)                                                                            \
    X(swept_cell) /* of a map with plain tiles that has moved */                                   \
    X(strip)                                                                                       \
    X(layer_in_strip)                                                                              \
    X(stamp) /* a piece of a sprite, a tile or a canvas */                                         \
    X(stamp_row)                                                                                   \
    X(rotated_row)                                                                                 \
    X(plain_tile)                                                                                  \
    X(filled_pixel)                                                                                \
    X(direct_pixel)                                                                                \
    X(indexed_pixel)                                                                               \
    X(packed_pixel)                                                                                \
    X(keyed_pixel) /* this and the next five come on top of the pixel's format */                  \
    X(effect_pixel)                                                                                \
    X(scaled_pixel)                                                                                \
    X(rotated_pixel)                                                                               \
    X(blended_pixel)                                                                               \
    X(veiled_pixel)                                                                                \
    X(twelve_bit_pixel)                                                                            \
    X(visited_particle)                                                                            \
    X(visited_triangle)                                                                            \
    X(transfer)                                                                                    \
    X(window)                                                                                      \
    X(blocking_byte) /* on top of the byte */                                                      \
    X(byte)

#define WORK_ID(name) WORK_##name,
enum { WORK(WORK_ID) WORK_KINDS, EVENTS_MAX = 16384 };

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

    double counted[WORK_KINDS];
    double composing[WORK_KINDS]; // of the strip in hand
    double composing_cycles;
    uint64_t bytes_seen, windows_seen, bytes_in_flight;
    bool overlaps, covered;
    // A tilemap learns what its tiles look like as it draws them, so each layer is priced after.
    const pg_layer *drawing;
    pg_rect drawing_area;

    size_t event_count;
    event events[EVENTS_MAX];
} meter;

static double area_of(const pg_rect *area) {
    return (double)(area->x1 - area->x0) * (area->y1 - area->y0);
}

static void note(const pg_layer *layer, double cycles, const pg_rect *area) {
    if (meter.event_count < EVENTS_MAX) {
        uintptr_t id = layer ? (uintptr_t)PY_OWNER(py_layer, layer) : 0;
        meter.events[meter.event_count++] = (event){id, cycles, *area};
    }
}

static void compose(int kind, double amount) {
    meter.composing[kind] += amount;
    meter.composing_cycles += amount * meter.prices[kind];
}

static void compose_stamps(const pg_bitmap *bitmap, double stamps, double rows, double pixels) {
    compose(WORK_stamp, stamps);
    compose(WORK_stamp_row, rows);
    compose(bitmap->format == PG_RGB565 ? WORK_direct_pixel
            : bitmap->format == PG_PAL8 ? WORK_indexed_pixel
                                        : WORK_packed_pixel,
            pixels);
    compose(WORK_keyed_pixel, bitmap->keyed ? pixels : 0);
}

static void compose_sprite(const pg_sprite *sprite, const pg_rect *area) {
    double pixels = area_of(area);
    compose_stamps(sprite->bitmap, 1, area->y1 - area->y0, pixels);
    bool adds = sprite->effect == PG_EFFECT_ADD;
    compose(WORK_effect_pixel, sprite->effect && !adds ? pixels : 0);
    compose(WORK_blended_pixel, adds || pg_level_of(sprite->alpha) < PG_FULL_LEVEL ? pixels : 0);
    compose(WORK_rotated_row, sprite->angle ? area->y1 - area->y0 : 0);
    if (sprite->angle || sprite->scale != PG_UNIT) {
        compose(sprite->angle ? WORK_rotated_pixel : WORK_scaled_pixel, pixels);
    }
}

enum { PAINTED, FILLED, SKIPPED };

static int32_t way_at(const pg_tilemap *map, int32_t col, int32_t row) {
    uint8_t tile = pg_tilemap_get(map, map->desc.repeat_x ? pg_floor_mod(col, map->desc.cols) : col,
                                  map->desc.repeat_y ? pg_floor_mod(row, map->desc.rows) : row);
    uint32_t kind = map->kinds[pg_tilemap_frame(map, tile)];
    return !pg_kinds_hold(map->checked & ~map->detailed, kind) ? PAINTED
           : pg_kinds_hold(map->clear, kind)                   ? SKIPPED
                                                               : FILLED;
}

static void compose_tiles(const pg_tilemap *map, pg_rect area) {
    const pg_entry *entry = py_drawing->scene->shown;
    while (entry->layer != &map->layer) {
        entry = entry->next_shown;
    }
    pg_rect_shift(&area, -entry->at.shown.origin.x, -entry->at.shown.origin.y);
    int32_t width = map->desc.tileset->width;
    int32_t height = map->desc.tileset->height;
    struct {
        int32_t tiles, rows, pixels;
    } sums[SKIPPED + 1] = {{0}};
    int32_t first_col = pg_floor_div(area.x0, width);
    for (int32_t row = pg_floor_div(area.y0, height); row * height < area.y1; row++) {
        int32_t rows = pg_min((row + 1) * height, area.y1) - pg_max(row * height, area.y0);
        for (int32_t col = first_col; col * width < area.x1; col++) {
            int32_t way = way_at(map, col, row);
            sums[way].tiles++;
            sums[way].rows += rows;
            sums[way].pixels +=
                rows * (pg_min((col + 1) * width, area.x1) - pg_max(col * width, area.x0));
        }
    }
    compose_stamps(map->desc.tileset, sums[PAINTED].tiles, sums[PAINTED].rows,
                   sums[PAINTED].pixels);
    compose(WORK_plain_tile, sums[FILLED].tiles + sums[SKIPPED].tiles);
    compose(WORK_filled_pixel, sums[FILLED].pixels);
}

// Its letters are taken to be half as wide as they are high, and spread evenly over the box.
static void compose_text(const pg_text_layer *text, const pg_rect *area) {
    static const double paintings[] = {
        [PG_EDGE_NONE] = 1, [PG_EDGE_SHADOW] = 2, [PG_EDGE_OUTLINE] = 8};
    double height = text->desc.font->height;
    double share = area_of(area) / text->size.x / text->size.y;
    double pixels = share * text->shown * height * height / 2 * paintings[text->desc.edge];
    compose(WORK_packed_pixel, pixels);
    compose(WORK_indexed_pixel, pixels);
    compose(WORK_filled_pixel, text->desc.opaque ? area_of(area) : 0);
}

static void compose_layer(const pg_layer *layer, const pg_rect *area) {
    const host_type *type = host_type_of(PY_OWNER(py_layer, layer));
    int32_t rows = area->y1 - area->y0;
    compose(WORK_layer_in_strip, 1);
    if (type == &py_sprite_type) {
        compose_sprite((const pg_sprite *)layer, area);
    } else if (type == &py_tilemap_type) {
        compose_tiles((const pg_tilemap *)layer, *area);
        meter.covered |= !((const pg_tilemap *)layer)->desc.tileset->keyed;
    } else if (type == &py_canvas_type) {
        compose_stamps(&(pg_bitmap){.keyed = ((const pg_canvas *)layer)->keyed}, 1, rows,
                       area_of(area));
    } else if (type == &py_particles_type) {
        const pg_particles *particles = (const pg_particles *)layer;
        int32_t spread = pg_max(particles->bounds.y1 - particles->bounds.y0, rows);
        compose(WORK_visited_particle,
                (double)particles->count * (1 + 4 * particles->desc.stretch) * rows / spread);
#if PG_BLEND
    } else if (type == &py_veil_type) {
        bool opaque = pg_level_of(((const pg_veil *)layer)->alpha) == PG_FULL_LEVEL;
        compose(opaque ? WORK_filled_pixel : WORK_veiled_pixel, area_of(area));
#endif
    } else if (type == &py_text_type) {
        compose_text((const pg_text_layer *)layer, area);
    } else {
        // A callback or a mesh is taken to paint its area once.
        compose(WORK_filled_pixel, area_of(area));
#if PG_PSEUDO_3D
        if (type == &py_triangles_type) {
            compose(WORK_visited_triangle, (double)((const pg_triangles *)layer)->mesh.count);
        }
#endif
    }
}

static void drew(pg_watcher *watcher, const pg_layer *layer, const pg_rect *area) {
    (void)watcher;
    if (meter.drawing) {
        double before = meter.composing_cycles;
        compose_layer(meter.drawing, &meter.drawing_area);
        note(meter.drawing, meter.composing_cycles - before, &meter.drawing_area);
    }
    meter.drawing = layer;
    meter.drawing_area = *area;
}

static void start_strip(void) {
    memset(meter.composing, 0, sizeof meter.composing);
    meter.composing_cycles = 0;
    meter.covered = false;
    meter.drawing = NULL;
}

// Counts what the panel has received since the last call, and returns the bytes.
static uint64_t take_traffic(void) {
    const pg_virtual *glass = host_glass(meter.display);
    uint64_t bytes = glass->bytes_sent - meter.bytes_seen;
    meter.counted[WORK_window] += (double)(glass->windows - meter.windows_seen);
    meter.bytes_seen = glass->bytes_sent;
    meter.windows_seen = glass->windows;
    return bytes;
}

static pg_result sent(pg_watcher *watcher, const pg_rect *area) {
    drew(watcher, NULL, area);
    note(NULL, 0, area);
    double pixels = area_of(area);
    uint64_t bytes = take_traffic();
    const py_frame *frame = py_drawing;
    const py_panel *panel = frame->panel;
    const pg_mipi *mipi = frame->display          ? &frame->display->core
                          : panel && !panel->mono ? &panel->core.mipi
                                                  : NULL;
    compose(WORK_strip, 1);
    compose(WORK_filled_pixel, meter.covered ? 0 : pixels);
    compose(WORK_twelve_bit_pixel, mipi && mipi->desc.rgb444 ? pixels : 0);

    double wire_cycles = (double)meter.bytes_in_flight * meter.prices[WORK_byte];
    bool wire_is_slower = wire_cycles > meter.composing_cycles;
    if (wire_is_slower || !meter.overlaps) {
        meter.counted[WORK_byte] += (double)meter.bytes_in_flight;
    }
    for (int kind = 0; kind < WORK_KINDS && !(wire_is_slower && meter.overlaps); kind++) {
        meter.counted[kind] += meter.composing[kind];
    }
    meter.counted[WORK_transfer]++;
    meter.counted[WORK_blocking_byte] +=
        frame->display && !frame->display->fast ? (double)bytes : 0;
    meter.bytes_in_flight = bytes;
    start_strip();
    return PG_OK;
}

pg_watcher *host_observer(py_obj device) {
    static pg_watcher watcher = {.drew = drew, .sent = sent};
    (void)device;
    return meter.display ? &watcher : NULL;
}

// The cells that a tilemap looks through to find what its move has changed.
static double cells_to_sweep(const pg_scene *scene, const pg_entry *entry, bool panned) {
    const pg_tilemap *map = (const pg_tilemap *)entry->layer;
    bool fixed = !entry->parallax.x.numerator && !entry->parallax.y.numerator;
    pg_point offset = fixed ? (pg_point){0, 0} : scene->view;
    bool moved = fixed || entry->follows_view
                     ? entry->at.shown.origin.x != map->position.x + offset.x ||
                           entry->at.shown.origin.y != map->position.y + offset.y
                     : panned;
    bool plain = map->gaps || map->plain_count;
    pg_rect shown = {entry->at.shown.x0, entry->at.shown.y0, entry->at.shown.x1,
                     entry->at.shown.y1};
    const pg_bitmap *tileset = map->desc.tileset;
    int32_t sweeps =
        (moved && plain) + (map->desc.frames && entry->revision != map->layer.revision);
    return sweeps * area_of(&shown) / tileset->width / tileset->height;
}

static void count_change(const pg_scene *scene, const pg_entry *entry, bool panned) {
    const host_type *type = host_type_of(PY_OWNER(py_layer, entry->layer));
    meter.counted[WORK_changed_layer]++;
    if (scene->whole || entry->state != PG_ENTRY_ON_SCREEN) {
        return;
    }
    if (type == &py_particles_type) {
        meter.counted[WORK_changed_particle] += ((const pg_particles *)entry->layer)->count;
    } else if (type == &py_tilemap_type) {
        meter.counted[WORK_swept_cell] += cells_to_sweep(scene, entry, panned);
    }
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
    meter.counted[WORK_frame]++;
    bool panned = scene->whole || scene->view.x != scene->shown_view.x ||
                  scene->view.y != scene->shown_view.y;
    for (size_t i = 0; i < scene->count; i++) {
        const pg_entry *entry = &scene->desc.entries[i];
        if (!entry->layer) {
            continue;
        }
        bool on_screen = entry->state == PG_ENTRY_ON_SCREEN;
        meter.counted[on_screen ? WORK_shown_layer
                      : panned  ? WORK_panned_layer
                                : WORK_hidden_layer]++;
        meter.counted[WORK_ordered_layer] += on_screen && scene->desc.orders;
        meter.counted[WORK_hidden_layer] += !on_screen && scene->desc.orders;
        if (entry->state == PG_ENTRY_UNLOCATED || entry->revision != entry->layer->revision ||
            (on_screen && panned)) {
            count_change(scene, entry, panned);
        }
    }
}

void host_grew(py_obj obj) {
    if (meter.on_growth && !host_failed()) {
        pg_scene_desc desc =
            host_is(obj, &py_scene_type) ? ((py_scene *)obj)->core.desc : (pg_scene_desc){0};
        host_drop(PyObject_CallFunction(meter.on_growth, "OnO", obj, (Py_ssize_t)desc.capacity,
                                        desc.orders ? Py_True : Py_False));
    }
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
    take_traffic();
    memset(meter.counted, 0, sizeof meter.counted);
    meter.bytes_in_flight = meter.event_count = 0;
    return host_none();
}

static PyObject *read_meter(PyObject *module, PyObject *unused) {
    (void)module, (void)unused;
    if (!meter.display) {
        return host_raise(PY_RUNTIME_ERROR, "the meter is off");
    }
    meter.counted[WORK_byte] += (double)(meter.bytes_in_flight + take_traffic());
    PyObject *reading = Py_BuildValue("y#y#O", meter.counted, (Py_ssize_t)sizeof meter.counted,
                                      meter.events, (Py_ssize_t)(meter.event_count * sizeof(event)),
                                      meter.overlaps ? Py_True : Py_False);
    memset(meter.counted, 0, sizeof meter.counted);
    meter.bytes_in_flight = meter.event_count = 0;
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
