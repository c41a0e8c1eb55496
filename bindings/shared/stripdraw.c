#include "frame.h"

typedef struct py_stripdraw {
    HOST_OBJECT_HEAD
    pg_stripdraw core;
    py_obj callback, view;
} py_stripdraw;

typedef struct piece {
    const py_stripdraw *layer;
    int32_t box[4];
} piece;

static PG_CALLBACK void call_back(void *context) {
    const piece *part = context;
    py_obj arguments[5];
    arguments[0] = part->layer->view;
    for (size_t i = 0; i < 4; i++) {
        arguments[1 + i] = host_new_small(part->box[i]);
    }
    host_drop(host_call_with(part->layer->callback, 5, arguments));
    for (size_t i = 0; i < 4; i++) {
        host_drop(arguments[1 + i]);
    }
}

static PG_CALLBACK pg_result draw_piece(void *user, pg_surface *surface, pg_point at) {
    py_stripdraw *self = user;
    py_frame *frame = py_drawing;
    frame->view = self->view;
    frame->view->core.surface = *surface;
    piece part = {self, {at.x, at.y, surface->width, surface->height}};
    pg_result result = py_frame_call_out(frame, call_back, &part);
    frame->view = NULL;
    return result;
}

PY_FUNCTION(py_stripdraw_new, SELF(OBJECT), ARG(callback, OBJECT), OPT(x, INT, 0), OPT(y, INT, 0),
            OPT(width, INT, 0), OPT(height, INT, 0), KEY(always_dirty, FLAG, True)) {
    py_stripdraw *self = a->self.object;
    if (!host_is_callable(a->callback.object)) {
        py_raise_wrong_type(HOST_NAME(callback), "callable");
        return NULL;
    }
    self->callback = host_keep(a->callback.object);
    self->view = host_new(&py_canvas_type);
    pg_stripdraw_desc desc = {
        draw_piece, self, {a->x.i, a->y.i}, {a->width.i, a->height.i}, !a->always_dirty.i};
    return py_check(pg_stripdraw_init(&self->core, &desc));
}

PY_FUNCTION(py_stripdraw_invalidate, SELF(STRIPDRAW), OPT(x, OBJECT, None), OPT(y, OBJECT, None),
            OPT(w, OBJECT, None), OPT(h, OBJECT, None)) {
    py_stripdraw *self = a->self.object;
    const py_arg *given = &a->x;
    int32_t box[4] = {0};
    size_t count = 0;
    for (size_t i = 0; i < 4; i++) {
        if (given[i].object) {
            box[i] = PY_CONVERT(given[i].object, area, INT).i;
            count++;
        }
    }
    if (count % 4 != 0) {
        return host_raise(PY_VALUE_ERROR, "give all of x, y, w, h or none");
    }
    RETURN_IF_FAILED(NULL);
    pg_rect area = pg_rect_at(box[0], box[1], box[2], box[3]);
    pg_stripdraw_invalidate(&self->core, count ? &area : NULL);
    return host_none();
}

enum { X, Y, WIDTH, HEIGHT };

static void place(py_stripdraw *self, size_t which, int32_t value) {
    const pg_stripdraw_desc *desc = &self->core.desc;
    int32_t box[] = {desc->position.x, desc->position.y, desc->size.x, desc->size.y};
    box[which] = value;
    pg_stripdraw_place(&self->core, (pg_point){box[X], box[Y]},
                       (pg_point){box[WIDTH], box[HEIGHT]});
}

#define MEMBERS(GET, SET, METHOD)                                                                  \
    SET(x, host_new_small(self->core.desc.position.x), INT, place(self, X, value.i))               \
    SET(y, host_new_small(self->core.desc.position.y), INT, place(self, Y, value.i))               \
    SET(width, host_new_small(self->core.desc.size.x), INT, place(self, WIDTH, value.i))           \
    SET(height, host_new_small(self->core.desc.size.y), INT, place(self, HEIGHT, value.i))         \
    SET(always_dirty, host_bool(!self->core.desc.on_demand), FLAG,                                 \
        self->core.desc.on_demand = !value.i)                                                      \
    METHOD(invalidate, py_stripdraw_invalidate)

HOST_CLASS(stripdraw, StripDraw, MEMBERS, .constructor = &py_stripdraw_new,
           .held = offsetof(py_stripdraw, callback));
