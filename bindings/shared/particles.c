#include "objects.h"
#include "surely.h"

// Gravity is cut to -128..127.99 pixels a tick.
enum { GRAVITY_MAX = 32765 };

typedef struct py_particles {
    HOST_OBJECT_HEAD
    pg_particles core;
    py_obj pool;
} py_particles;

PG_INLINE pg_particles *core(py_arg particles) {
    return &((py_particles *)particles.object)->core;
}

#define OPTIONS PY_IF(PG_BLEND, , KEY(fade_to, WORD, 0), KEY(stretch, STRETCH, 0))

PY_FUNCTION(py_particles_new, SELF(OBJECT), ARG(capacity, CAPACITY), KEY(size, PARTICLE_SIZE, 1),
            KEY(gravity, GRAVITY, 0.0), KEY(fade, FLAG, False) OPTIONS) {
    py_particles *self = a->self.object;
    pg_particles_desc desc = {
        .pool = host_block(sizeof(pg_particle) * (size_t)a->capacity.i, &self->pool),
        .capacity = a->capacity.i,
        .size = a->size.i,
        .gravity = (int16_t)pg_clamp(a->gravity.i, INT16_MIN, GRAVITY_MAX),
        .fade = a->fade.i,
        PY_IF(PG_BLEND, .stretch = (uint8_t)a->stretch.i, .fade_to = (pg_color)a->fade_to.i)};
    RETURN_IF_FAILED(NULL);
    PY_SURELY(pg_particles_init(&self->core, &desc));
    return host_none();
}

PY_FUNCTION(py_particles_emit, SELF(PARTICLES), ARG(x, INT), ARG(y, INT), ARG(count, COUNT),
            OPT(speed, SPEED, 1), OPT(life, WORD_FROM_1, 30), OPT(color, OBJECT, 0xFFFF)) {
    int32_t color = a->color.object ? PY_CONVERT(a->color.object, color, WORD).i : 0xFFFF;
    RETURN_IF_FAILED(NULL);
    pg_burst burst = {
        {a->x.i, a->y.i}, a->count.i, a->speed.i, (uint16_t)a->life.i, (pg_color)color};
    PY_SURELY(pg_particles_emit(core(a->self), &burst));
    return host_none();
}

PY_FUNCTION(py_particles_tick, SELF(PARTICLES)) {
    pg_particles_tick(core(a->self));
    return host_none();
}

PY_FUNCTION(py_particles_clear, SELF(PARTICLES)) {
    pg_particles_clear(core(a->self));
    return host_none();
}

#define MEMBERS(GET, SET, METHOD)                                                                  \
    METHOD(tick, py_particles_tick)                                                                \
    METHOD(emit, py_particles_emit)                                                                \
    METHOD(clear, py_particles_clear)

HOST_CLASS(particles, Particles, MEMBERS, .constructor = &py_particles_new,
           .held = offsetof(py_particles, pool));
