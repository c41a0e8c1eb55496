#include "objects.h"

#if PG_BLEND

typedef struct py_veil {
    HOST_OBJECT_HEAD
    pg_veil core;
} py_veil;

PY_FUNCTION(py_veil_new, SELF(OBJECT), OPT(color, COLOR, 0), OPT(alpha, INT, 0), OPT(x, INT, 0),
            OPT(y, INT, 0), OPT(width, COUNT, None), OPT(height, COUNT, None)) {
    pg_veil *veil = &((py_veil *)a->self.object)->core;
    pg_veil_init(veil, (pg_color)a->color.i, a->alpha.i);
    // Without its sign, None is as long as a side can be.
    veil->area = pg_rect_at(a->x.i, a->y.i, a->width.i & INT32_MAX, a->height.i & INT32_MAX);
    return host_none();
}

#define MEMBERS(GET, SET, METHOD)                                                                  \
    SET(alpha, host_new_small(self->core.alpha), INT,                                              \
        pg_veil_set(&self->core, self->core.color, value.i))                                       \
    SET(color, host_new_small(self->core.color), COLOR,                                            \
        pg_veil_set(&self->core, (pg_color)value.i, self->core.alpha))

HOST_CLASS(veil, Veil, MEMBERS, .constructor = &py_veil_new, .held = sizeof(py_veil));

#endif
