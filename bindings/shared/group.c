#include "objects.h"

#if PG_ORDER
PY_FUNCTION(py_group_new, SELF(OBJECT)) {
    (void)a;
    return host_none();
}

PY_FUNCTION(py_group_move, SELF(GROUP), ARG(x, INT), ARG(y, INT)) {
    ((py_group *)a->self.object)->core.position = (pg_point){a->x.i, a->y.i};
    return host_none();
}

#define MEMBERS(GET, SET, METHOD)                                                                  \
    SET(x, host_new_int(self->core.position.x), INT, self->core.position.x = value.i)              \
    SET(y, host_new_int(self->core.position.y), INT, self->core.position.y = value.i)              \
    SET(visible, host_bool(!self->core.hidden), FLAG, self->core.hidden = !value.i)                \
    METHOD(move, py_group_move)

HOST_CLASS(group, Group, MEMBERS, .constructor = &py_group_new, .held = sizeof(py_group));
#endif
