// Scene, and `render`, which is a scene that lives for one frame.
#include <string.h>

#include "../../src/scene/entries.h"
#include "frame.h"
#include "memo.h"
#include "surely.h"

// The layers that `render` takes without asking the heap.
enum { FEW_LAYERS = 8 };

static pg_layer *layer_of(py_obj item) {
    py_kind kind = py_class_of(item);
    // A canvas without pixels of its own is the view of a StripDraw.
    if (kind < PY_BITMAP && (kind != PY_CANVAS || ((py_canvas *)item)->pixels)) {
        return &((py_layer *)item)->core;
    }
    return host_raise(PY_VALUE_ERROR, "not a layer");
}

// The nearest fraction that a pg_ratio holds, so that 1/3 is exactly a third.
static pg_ratio ratio_of(py_obj number) {
    int32_t fine = PY_CONVERT(number, parallax, FINE).i;
    if (fine < -INT8_MAX * PG_UNIT || fine > INT8_MAX * PG_UNIT) {
        py_raise(PG_ERR_RANGE);
    }
    int32_t step = PY_CONVERT(number, parallax, Q16).i;
    pg_ratio best = {0, 1};
    int32_t least_error = 65536;
    for (int32_t denominator = 1; denominator <= UINT8_MAX; denominator++) {
        int32_t numerator = (step * denominator + 32768) >> 16;
        int32_t error = step * denominator - numerator * 65536;
        error = error < 0 ? -error : error;
        bool fits = numerator >= -INT8_MAX && numerator <= INT8_MAX;
        if (fits && error * best.denominator < least_error * denominator) {
            best = (pg_ratio){(int8_t)numerator, (uint8_t)denominator};
            least_error = error;
        }
    }
    return best;
}

// The orders, once a scene has any, lie behind its entries in one block.
static size_t block_size(size_t capacity, bool ordered) {
    return capacity * (sizeof(pg_entry) + (PG_ORDER && ordered ? sizeof(pg_order) : 0));
}

static void resize(pg_scene_desc *desc, size_t capacity, bool ordered) {
    size_t old = desc->capacity;
    pg_entry *entries =
        host_resize(desc->entries, block_size(old, desc->orders), block_size(capacity, ordered));
    RETURN_IF_FAILED();
    if (PG_ORDER && ordered) {
        pg_order *orders = (pg_order *)(entries + capacity);
        if (desc->orders) {
            memmove(orders, entries + old, old * sizeof *orders);
        } else {
            memset(orders, 0, old * sizeof *orders);
        }
        desc->orders = orders;
    }
    desc->entries = entries;
    desc->capacity = capacity;
}

// Grows by an eighth, so that little of a small heap lies unused. Holes serve instead, unless they
// are too few to be worth moving all the entries for.
static void make_room(pg_scene *scene, bool adding, bool needs_order) {
    pg_scene_desc *desc = &scene->desc;
    size_t capacity = desc->capacity;
    bool full = adding && scene->count == capacity && scene->holes <= scene->count / 128;
    bool ordered = pg_scene_has_order(scene);
    if (scene->busy) {
        py_raise(PG_ERR_BUSY);
    } else if ((full || (needs_order && !ordered)) && !host_failed()) {
        resize(desc, full ? capacity + capacity / 8 + 1 : capacity, needs_order || ordered);
    }
}

static void add(pg_scene *scene, py_obj item, bool fixed, py_obj parallax, bool needs_order) {
    pg_layer *layer = layer_of(item);
    pg_ratio follows[2];
    for (size_t axis = 0; axis < 2; axis++) {
        follows[axis] = (pg_ratio){1, 1};
        if (PG_PARALLAX && parallax) {
            follows[axis] =
                ratio_of(host_length(parallax) == 2 ? host_item(parallax, axis) : parallax);
        }
        if (fixed) {
            follows[axis].numerator = 0;
        }
    }
    make_room(scene, true, PG_ORDER && needs_order);
    RETURN_IF_FAILED();
    PY_SURELY(pg_scene_add_parallax(scene, layer, (pg_parallax){follows[0], follows[1]}));
    scene->desc.entries[scene->count - 1].user = host_keep(item);
}

// The number of the layer's first entry.
static size_t place_of(pg_scene *scene, py_obj item) {
    size_t at = 0;
    host_drop(py_check(pg_scene_find(scene, layer_of(item), &at)));
    return at;
}

// Lets go of a layer and of its group, which may run any code.
static void take_out(pg_scene *scene, size_t at) {
    py_obj item = scene->desc.entries[at].user;
    py_obj group = NULL;
    if (pg_scene_has_order(scene)) {
        group = scene->desc.orders[at].user;
        scene->desc.orders[at].user = NULL;
    }
    pg_scene_vacate(scene, at);
    host_drop(item);
    host_drop(group);
}

static void drop_layers(const pg_scene_desc *desc, size_t count) {
    for (size_t i = 0; i < count; i++) {
        host_drop(desc->entries[i].user);
        host_drop(desc->orders ? desc->orders[i].user : NULL);
    }
}

void py_scene_empty(py_scene *scene) {
    pg_scene old = scene->core;
    scene->core = (pg_scene){0};
    drop_layers(&old.desc, old.count);
    host_resize(old.desc.entries, block_size(old.desc.capacity, old.desc.orders), 0);
}

static void start(pg_scene *scene, const pg_scene_desc *desc) {
    // A play area without width needs no strip, so the size is judged here.
    (void)!pg_scene_init(scene, desc);
    size_t row = (size_t)(scene->area.x1 - scene->area.x0);
    if (desc->strip_pixels < row) {
        py_raise_short(desc->strip_pixels * sizeof(pg_color), row * sizeof(pg_color));
    }
}

PG_INLINE pg_scene *core(py_arg scene) {
    return &((py_scene *)scene.object)->core;
}

PY_FUNCTION(py_scene_new, SELF(OBJECT), ARG(display, OBJECT), OPT(buffer_a, OBJECT, None),
            OPT(buffer_b, OBJECT, None), KEY(background, INT, 0), KEY(top, INT, 0),
            KEY(bottom, INT, 0), KEY(left, INT, 0), KEY(right, INT, 0)) {
    py_scene *self = a->self.object;
    self->display = host_keep(a->display.object);
    self->strips[0] = host_keep(a->buffer_a.object);
    self->strips[1] = host_keep(a->buffer_b.object);
    self->written = host_new_list();
    RETURN_IF_FAILED(NULL);
    host_list_fill(self->written, (const int32_t[4]){0});

    py_frame frame;
    py_display spare;
    pg_scene_desc desc = {.background = (pg_color)a->background.i,
                          .margins = {a->top.i, a->bottom.i, a->left.i, a->right.i}};
    py_frame_open(&frame, self->display, &spare);
    py_frame_describe(&frame, self->strips, &desc);
    RETURN_IF_FAILED(NULL);
    start(&self->core, &desc);
    return host_none();
}

#if PG_PARALLAX
#define FOLLOWING KEY(fixed, FLAG, False), KEY(parallax, OBJECT, None)
#define PARALLAX(a) ((a)->parallax.object)
#else
#define FOLLOWING KEY(fixed, FLAG, False)
#define PARALLAX(a) NULL
#endif

#if PG_ORDER
PY_FUNCTION(py_scene_add, SELF(SCENE), ARG(item, OBJECT), KEY(z, DEPTH, 0),
            KEY(y_sort, FLAG, False), KEY(group, OBJECT, None), FOLLOWING) {
    pg_scene *scene = core(a->self);
    py_group *group = a->group.object ? PY_CONVERT(a->group.object, group, GROUP).object : NULL;
    bool placed = a->z.i || a->y_sort.i || group;
    py_memo_provide(a->self.object, a->item.object);
    add(scene, a->item.object, a->fixed.i, PARALLAX(a), placed);
    if (placed && !host_failed()) {
        pg_order *order =
            pg_scene_place_last(scene, a->z.i, a->y_sort.i, group ? &group->core : NULL);
        order->user = host_keep(group);
    }
    host_grew(a->self.object);
    return host_keep(a->item.object);
}

PY_FUNCTION(py_scene_set_z, SELF(SCENE), ARG(item, OBJECT), ARG(z, DEPTH)) {
    pg_scene *scene = core(a->self);
    size_t at = place_of(scene, a->item.object);
    make_room(scene, false, true);
    RETURN_IF_FAILED(NULL);
    pg_scene_set_z_at(scene, at, a->z.i);
    host_grew(a->self.object);
    return host_none();
}
#else
PY_FUNCTION(py_scene_add, SELF(SCENE), ARG(item, OBJECT), FOLLOWING) {
    py_memo_provide(a->self.object, a->item.object);
    add(core(a->self), a->item.object, a->fixed.i, PARALLAX(a), false);
    host_grew(a->self.object);
    return host_keep(a->item.object);
}
#endif

PY_FUNCTION(py_scene_add_all, SELF(SCENE), ARG(items, OBJECT)) {
    if (core(a->self)->busy) {
        py_raise(PG_ERR_BUSY);
        return NULL;
    }
    py_obj iterator = host_iterator(a->items.object);
    for (py_obj item; !host_failed() && (item = host_next(iterator)) != NULL; host_drop(item)) {
        py_memo_provide(a->self.object, item);
        add(core(a->self), item, false, NULL, false);
    }
    host_drop(iterator);
    host_grew(a->self.object);
    return host_none();
}

// Takes out the layers of a group, or for NULL all.
static py_obj take_out_all(pg_scene *scene, const pg_group *group) {
    if (scene->busy) {
        py_raise(PG_ERR_BUSY);
        return NULL;
    }
    for (size_t i = 0; i < scene->count; i++) {
        if (pg_scene_holds_at(scene, i, group)) {
            take_out(scene, i);
        }
    }
    return host_none();
}

PY_FUNCTION(py_scene_clear, SELF(SCENE)) {
    return take_out_all(core(a->self), NULL);
}

PY_FUNCTION(py_scene_remove, SELF(SCENE), ARG(item, OBJECT)) {
    pg_scene *scene = core(a->self);
#if PG_ORDER
    if (host_is(a->item.object, &py_group_type)) {
        return take_out_all(scene, &((py_group *)a->item.object)->core);
    }
#endif
    size_t at = place_of(scene, a->item.object);
    RETURN_IF_FAILED(NULL);
    take_out(scene, at);
    return host_none();
}

PY_FUNCTION(py_scene_set_view, SELF(SCENE), ARG(ox, INT), ARG(oy, INT)) {
    pg_scene_set_view(core(a->self), a->ox.i, a->oy.i);
    return host_none();
}

PY_FUNCTION(py_scene_invalidate, SELF(SCENE)) {
    pg_scene_invalidate(core(a->self));
    return host_none();
}

#define MEMBERS(GET, SET, METHOD)                                                                  \
    GET(view, host_new_pair(host_new_small(self->core.view.x), host_new_small(self->core.view.y))) \
    GET(display, host_keep(self->display))                                                         \
    METHOD(refresh, py_scene_refresh)                                                              \
    METHOD(set_view, py_scene_set_view)                                                            \
    METHOD(add, py_scene_add)                                                                      \
    METHOD(remove, py_scene_remove)                                                                \
    PY_IF(PG_ORDER, METHOD(set_z, py_scene_set_z))                                                 \
    METHOD(clear, py_scene_clear)                                                                  \
    METHOD(invalidate, py_scene_invalidate)                                                        \
    METHOD(add_all, py_scene_add_all)

HOST_CLASS(scene, Scene, MEMBERS, .constructor = &py_scene_new,
           .held = offsetof(py_scene, display));

py_obj py_render(py_obj display, py_obj layers, const py_obj strips[2], const pg_rect *area,
                 pg_color background) {
    if (py_drawing) {
        py_raise(PG_ERR_BUSY);
        return NULL;
    }
    ptrdiff_t count = host_length(layers);
    if (count < 0) {
        py_raise_wrong_type(HOST_NAME(layers), "a list");
        return NULL;
    }
    py_frame frame;
    py_display spare;
    pg_entry few[FEW_LAYERS];
    pg_scene_desc desc = {.entries = few, .capacity = (size_t)count, .background = background};
    py_frame_open(&frame, display, &spare);
    py_frame_describe(&frame, strips, &desc);
    RETURN_IF_FAILED(NULL);
    desc.margins = (pg_margins){area->y0, frame.target->height - pg_max(area->y1, 0), area->x0,
                                frame.target->width - pg_max(area->x1, 0)};
    size_t size = desc.capacity * sizeof(pg_entry);
    if (count > FEW_LAYERS) {
        desc.entries = host_resize(NULL, 0, size);
        RETURN_IF_FAILED(NULL);
    }

    pg_scene scene;
    start(&scene, &desc);
    for (size_t i = 0; i < desc.capacity && !host_failed(); i++) {
        add(&scene, host_item(layers, i), false, NULL, false);
    }
    if (!host_failed()) {
        py_memo_overdraw(&scene.area);
        py_frame_paint(&frame, &scene);
    }
    drop_layers(&desc, scene.count);
    if (count > FEW_LAYERS) {
        host_resize(desc.entries, size, 0);
    }
    host_frame_done(frame.device, false);
    return host_none();
}

PY_FUNCTION(py_module_render, ARG(display, OBJECT), ARG(layers, OBJECT), ARG(buffer, OBJECT),
            ARG(x0, INT), ARG(y0, INT), ARG(x1, INT), ARG(y1, INT), KEY(background, INT, 0)) {
    return py_render(a->display.object, a->layers.object, (py_obj[2]){a->buffer.object},
                     &(pg_rect){a->x0.i, a->y0.i, a->x1.i, a->y1.i}, (pg_color)a->background.i);
}
