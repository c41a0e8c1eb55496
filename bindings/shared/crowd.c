// Crowd, and the test of pixels.
#include "objects.h"
#include "surely.h"

#if PG_CROWDS

typedef struct py_crowd {
    HOST_OBJECT_HEAD
    pg_crowd core;
    py_obj sprites, members, tilemap, solid, platforms;
} py_crowd;

PG_INLINE pg_sprite *sprite_of(py_obj sprite) {
    return &((py_sprite *)sprite)->core;
}

static PG_NOINLINE void find_solids(py_crowd *self) {
    py_read_solids(self->solid, &self->core.desc.ground.solids);
    py_read_solids(self->platforms, &self->core.desc.ground.platforms);
}

static PG_NOINLINE void set_bounds(py_crowd *self, py_obj box) {
    pg_rect bounds = py_box_of(box, HOST_NAME(bounds));
    if (!host_failed() && pg_crowd_set_bounds(&self->core, &bounds) != PG_OK) {
        host_raise(PY_VALUE_ERROR, "bounds are empty");
    }
}

PY_FUNCTION(py_crowd_new, SELF(OBJECT), ARG(sprites, OBJECT), OPT(bounds, OBJECT, None),
            KEY(edge, EDGE, 0), KEY(tilemap, OBJECT, None), KEY(solid, OBJECT, None),
            KEY(platforms, OBJECT, None), KEY(wall, WALL, 0), KEY(gravity, FINE, 0),
            KEY(frame_ticks, WORD, 0), KEY(frames, BYTE, 0)) {
    py_crowd *self = a->self.object;
    self->sprites = host_tuple_of(a->sprites.object);
    RETURN_IF_FAILED(NULL);
    size_t count = (size_t)host_length(self->sprites);
    pg_crowd_desc *desc = &self->core.desc;
    desc->members = host_block(count * sizeof(pg_member), &self->members);
    for (size_t i = 0; i < count && !host_failed(); i++) {
        py_obj sprite = host_item(self->sprites, i);
        desc->members[i].sprite = sprite_of(PY_CONVERT(sprite, sprite, SPRITE).object);
    }
    RETURN_IF_FAILED(NULL);
    desc->count = (int32_t)count;
    desc->edge = (uint8_t)a->edge.i;
    desc->wall = (uint8_t)a->wall.i;
    desc->frames = (uint8_t)a->frames.i;
    desc->frame_ticks = (uint16_t)a->frame_ticks.i;
    desc->gravity = pg_clamp_coord(a->gravity.i);
    if (a->tilemap.object) {
        self->tilemap = host_keep(PY_CONVERT(a->tilemap.object, tilemap, TILEMAP).object);
        RETURN_IF_FAILED(NULL);
        desc->map = &((py_tilemap *)self->tilemap)->core;
    }
    self->solid = host_keep(a->solid.object);
    self->platforms = host_keep(a->platforms.object);
    find_solids(self);
    PY_SURELY(pg_crowd_init(&self->core, desc));
    if (a->bounds.object) {
        set_bounds(self, a->bounds.object);
    }
    return host_none();
}

PG_INLINE pg_crowd *core(py_arg crowd) {
    return &((py_crowd *)crowd.object)->core;
}

static void set_velocity(pg_member *member, const py_arg *vx, const py_arg *vy) {
    member->velocity[0] = pg_clamp_coord(vx->i);
    member->velocity[1] = pg_clamp_coord(vy->i);
}

PY_FUNCTION(py_crowd_spawn, SELF(CROWD), ARG(x, FINE), ARG(y, FINE), OPT(vx, FINE, 0),
            OPT(vy, FINE, 0), OPT(life, WORD, 0)) {
    pg_member *member = pg_crowd_spawn(core(a->self));
    if (!member) {
        return host_none();
    }
    // Coming to life has counted as a move.
    pg_sprite *sprite = member->sprite;
    sprite->fx = a->x.i;
    sprite->fy = a->y.i;
    member->life = (uint16_t)a->life.i;
    set_velocity(member, &a->vx, &a->vy);
    return host_keep(PY_OWNER(py_sprite, sprite));
}

static PG_NOINLINE pg_member *member_of(const py_arg *crowd, const py_arg *sprite) {
    pg_member *member = pg_crowd_find(core(*crowd), sprite_of(sprite->object));
    return member ? member : host_raise(PY_VALUE_ERROR, "the sprite is not in the crowd");
}

PY_FUNCTION(py_crowd_steer, SELF(CROWD), ARG(sprite, SPRITE), ARG(vx, FINE), ARG(vy, FINE)) {
    pg_member *member = member_of(&a->self, &a->sprite);
    RETURN_IF_FAILED(NULL);
    set_velocity(member, &a->vx, &a->vy);
    return host_none();
}

// MicroPython allocates each float, so a whole number comes as an int.
static PG_NOINLINE py_obj get_velocity(const py_arg *crowd, const py_arg *sprite, int axis) {
    const pg_member *member = member_of(crowd, sprite);
    RETURN_IF_FAILED(NULL);
    int32_t fine = member->velocity[axis];
    return fine & (PG_UNIT - 1) ? host_new_float((py_real)fine / PG_UNIT)
                                : host_new_small(fine >> 8);
}

PY_FUNCTION(py_crowd_vx, SELF(CROWD), ARG(sprite, SPRITE)) {
    return get_velocity(&a->self, &a->sprite, 0);
}

PY_FUNCTION(py_crowd_vy, SELF(CROWD), ARG(sprite, SPRITE)) {
    return get_velocity(&a->self, &a->sprite, 1);
}

typedef struct callback {
    pg_listener core;
    py_crowd *crowd;
    py_obj function;
    py_obj other; // the second argument, where the core names no sprite; NULL for the sides
} callback;

static bool call_back(pg_listener *listener, pg_sprite *sprite, pg_sprite *other, unsigned sides) {
    const callback *to = (callback *)listener;
    py_obj arguments[] = {PY_OWNER(py_sprite, sprite), other ? host_keep(PY_OWNER(py_sprite, other))
                                                       : to->other
                                                           ? host_keep(to->other)
                                                           : host_new_small((int32_t)sides)};
    host_drop(host_call_with(to->function, 2, arguments));
    host_drop(arguments[1]);
    find_solids(to->crowd);
    return !host_failed();
}

// NULL without a function.
static PG_NOINLINE pg_listener *listen(callback *to, py_crowd *crowd, py_obj function,
                                       py_obj other) {
    *to = (callback){{call_back}, crowd, function, other};
    if (function && !host_is_callable(function)) {
        py_raise_wrong_type(HOST_NAME(on_hit), "callable");
    }
    find_solids(crowd);
    return function ? &to->core : NULL;
}

PY_FUNCTION(py_crowd_tick, SELF(CROWD), OPT(on_hit, OBJECT, None)) {
    callback to;
    pg_listener *listener = listen(&to, a->self.object, a->on_hit.object, NULL);
    RETURN_IF_FAILED(NULL);
    return host_new_small(pg_crowd_tick(core(a->self), listener));
}

PY_FUNCTION(py_crowd_hits, SELF(CROWD), ARG(other, OBJECT), OPT(on_hit, OBJECT, None),
            OPT(inset, INT, 0)) {
    callback to;
    pg_listener *listener = listen(&to, a->self.object, a->on_hit.object, a->other.object);
    RETURN_IF_FAILED(NULL);
    // In Python, boxes that abut touch.
    int32_t inset = pg_clamp_coord(a->inset.i) - 1;
    int32_t hits;
    if (host_is(a->other.object, &py_crowd_type)) {
        hits = pg_crowd_hits(core(a->self), core(a->other), inset, listener);
    } else {
        pg_rect box = PY_BOX_OF(a, other);
        RETURN_IF_FAILED(NULL);
        hits = pg_crowd_hits_box(core(a->self), &box, inset, listener);
    }
    return hits < 0 ? host_raise(PY_RUNTIME_ERROR, "on_hit searched the same crowd")
                    : host_new_small(hits);
}

PY_FUNCTION(py_crowd_set_bounds, SELF(CROWD), ARG(bounds, OBJECT)) {
    set_bounds(a->self.object, a->bounds.object);
    return host_none();
}

#define MEMBERS(GET, SET, METHOD)                                                                  \
    GET(sprites, host_keep(self->sprites))                                                         \
    METHOD(tick, py_crowd_tick)                                                                    \
    METHOD(hits, py_crowd_hits)                                                                    \
    METHOD(steer, py_crowd_steer)                                                                  \
    METHOD(spawn, py_crowd_spawn)                                                                  \
    METHOD(vx, py_crowd_vx)                                                                        \
    METHOD(vy, py_crowd_vy)                                                                        \
    METHOD(set_bounds, py_crowd_set_bounds)

HOST_CLASS(crowd, Crowd, MEMBERS, .constructor = &py_crowd_new,
           .held = offsetof(py_crowd, sprites));

PY_FUNCTION(py_module_collide_pixels, ARG(a, SPRITE), ARG(b, SPRITE)) {
    host_need_stack();
    py_bitmap_pixels(((py_sprite *)a->a.object)->bitmap);
    py_bitmap_pixels(((py_sprite *)a->b.object)->bitmap);
    RETURN_IF_FAILED(NULL);
    return host_bool(pg_collide_pixels(sprite_of(a->a.object), sprite_of(a->b.object)));
}

#endif
