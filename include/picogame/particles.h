// Particles: many small moving squares as one layer.
#ifndef PICOGAME_PARTICLES_H
#define PICOGAME_PARTICLES_H

#include "layer.h"

PG_BEGIN_DECLS

#define PG_PARTICLES_MAX 4096
#define PG_PARTICLE_SIZE_MAX 8
#define PG_PARTICLE_SPEED_MAX 127
#define PG_PARTICLE_STRETCH_MAX 8

typedef struct pg_particle {
    int32_t fx, fy; // from its home, in 1/256 pixel
    int16_t vx, vy;
    uint16_t life, lifespan;
    pg_color color;
    uint16_t next; // in its bin
    union {
        uint16_t was_x; // low bits of where the last refresh showed this slot
        int16_t home_x; // in a scattered layer, the particle's own home, in 65536 pixels
    };
    union {
        uint16_t was_y;
        int16_t home_y;
    };
} pg_particle;

typedef struct pg_particles_desc {
    pg_particle *pool;
    int32_t capacity; // 1..PG_PARTICLES_MAX
    int32_t size;     // pixels a side, up to PG_PARTICLE_SIZE_MAX; 0 means 1
    int16_t gravity;  // 1/256 pixel a tick, gained each tick
    bool fade;        // towards black over each one's life
    uint8_t stretch;  // copies behind each, over one tick's way; up to PG_PARTICLE_STRETCH_MAX
    pg_color fade_to; // unless it is 0, they fade to this colour instead
} pg_particles_desc;

#define PG_PARTICLE_BINS 64

typedef struct pg_particles {
    pg_layer layer;
    int16_t was_count;
    uint8_t trail[2], was_trail[2]; // the furthest that any trail reaches, along x and y
    bool read;
    bool scattered; // its particles are too far apart to share `home`
    pg_particles_desc desc;
    int32_t count; // the first of the pool are alive
    pg_point home;
    pg_rect bounds;
    uint32_t random;
    uint32_t was_revision;           // what `was_x` and `was_y` belong to
    uint16_t bins[PG_PARTICLE_BINS]; // by place, so that a strip visits only its own
} pg_particles;

typedef struct pg_burst {
    pg_point at;
    int32_t count; // those past the capacity are dropped
    int32_t speed; // pixels a tick on each axis, at most; 0..PG_PARTICLE_SPEED_MAX
    uint16_t life; // ticks; 0 means 30
    pg_color color;
} pg_burst;

PG_MUST_USE pg_result pg_particles_init(pg_particles *particles, const pg_particles_desc *desc);

// Velocities are random, and the same on every run.
PG_MUST_USE pg_result pg_particles_emit(pg_particles *particles, const pg_burst *burst);

// Removes those with no life left. The others move, gain gravity and lose one life. One that has
// flown four million pixels may stop.
void pg_particles_tick(pg_particles *particles);

void pg_particles_clear(pg_particles *particles);

// The top left pixel of one of the pool's living particles, in scene coordinates.
pg_point pg_particle_position(const pg_particles *particles, const pg_particle *particle);

PG_END_DECLS

#endif
