#include "objects.h"

#if PG_CROWDS

typedef struct py_field {
    HOST_OBJECT_HEAD
    pg_field core;
    py_obj tilemap, solid, memory;
} py_field;

// With its table of solid tiles looked up again.
static PG_NOINLINE pg_field *core(py_arg field) {
    py_field *self = field.object;
    py_read_solids(self->solid, &self->core.desc.solids);
    return &self->core;
}

static PG_NOINLINE py_obj number_or_none(int32_t number) {
    return number == PG_NO_WAY ? host_none() : host_new_small(number);
}

PY_FUNCTION(py_field_new, SELF(OBJECT), ARG(tilemap, TILEMAP), ARG(width, WORD_FROM_1),
            ARG(height, WORD_FROM_1), OPT(solid, OBJECT, None)) {
    py_field *self = a->self.object;
    self->tilemap = host_keep(a->tilemap.object);
    self->solid = host_keep(a->solid.object);
    pg_field_desc *desc = &self->core.desc;
    desc->map = &((py_tilemap *)self->tilemap)->core;
    py_read_solids(self->solid, &desc->solids);
    desc->body = (pg_point){a->width.i, a->height.i};
    if (pg_field_init(&self->core, desc) != PG_OK) {
        return host_raise(PY_VALUE_ERROR, "the map or the body is too large");
    }
    RETURN_IF_FAILED(NULL);
    size_t words = PG_FIELD_WORDS((size_t)desc->map->desc.cols, (size_t)desc->map->desc.rows);
    desc->memory = host_block(words * sizeof(uint16_t), &self->memory);
    return host_none();
}

PY_FUNCTION(py_field_aim, SELF(FIELD), ARG(target, OBJECT)) {
    pg_rect target = PY_BOX_OF(a, target);
    pg_field *field = core(a->self);
    RETURN_IF_FAILED(NULL);
    pg_field_aim(field, &target);
    return host_none();
}

PY_FUNCTION(py_field_distance, SELF(FIELD), ARG(sprite, OBJECT)) {
    pg_rect box = PY_BOX_OF(a, sprite);
    const pg_field *field = core(a->self);
    RETURN_IF_FAILED(NULL);
    return number_or_none(pg_field_distance(field, &box));
}

PY_FUNCTION(py_field_chase, SELF(FIELD), ARG(sprite, SPRITE), ARG(speed, FINE)) {
    const pg_field *field = core(a->self);
    if (a->speed.i < 0) {
        py_raise(PG_ERR_RANGE);
    }
    RETURN_IF_FAILED(NULL);
    py_sprite *sprite = a->sprite.object;
    return number_or_none(pg_field_chase(field, &sprite->core, a->speed.i));
}

PY_FUNCTION(py_field_sees, SELF(FIELD), ARG(sprite, OBJECT), ARG(target, OBJECT)) {
    pg_rect from = PY_BOX_OF(a, sprite);
    pg_rect to = PY_BOX_OF(a, target);
    const pg_field *field = core(a->self);
    RETURN_IF_FAILED(NULL);
    return host_bool(pg_field_sees(field, &from, &to));
}

#define MEMBERS(GET, SET, METHOD)                                                                  \
    METHOD(chase, py_field_chase)                                                                  \
    METHOD(sees, py_field_sees)                                                                    \
    METHOD(distance, py_field_distance)                                                            \
    METHOD(aim, py_field_aim)

HOST_CLASS(field, Field, MEMBERS, .constructor = &py_field_new,
           .held = offsetof(py_field, tilemap));

#endif
