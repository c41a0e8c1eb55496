// What the parts of the particle layer share.
#ifndef PICOGAME_PARTICLE_BINS_H
#define PICOGAME_PARTICLE_BINS_H

#include "picogame/particles.h"

#define NOWHERE UINT16_MAX // ends a bin
#define HOME_STEP 65536    // homes lie this many pixels apart

// A bin holds the particles whose corner is in a cell of 32x16 pixels, or in a few cells far from
// it.
enum { CELL_X_SHIFT = 5, CELL_Y_SHIFT = 4, BINS_A_ROW = 11 };

PG_INLINE uint16_t *bin_of(pg_particles *particles, int32_t col, int32_t row) {
    return &particles->bins[(uint32_t)(row * BINS_A_ROW + col) % PG_PARTICLE_BINS];
}

pg_result pg_particles_draw(pg_layer *layer, pg_painter *painter, int32_t x, int32_t y);

// These paint one particle, with its home at this point of the surface. The first takes only one
// that reaches the surface, and knows nothing of `stretch` and `fade_to`.
void pg_particle_draw(const pg_particles *particles, const pg_particle *particle,
                      const pg_surface *surface, const pg_point *home);
void pg_particle_draw_trail(const pg_particles *particles, const pg_particle *particle,
                            const pg_surface *surface, const pg_point *home);

void pg_particles_draw_scattered(const pg_particles *particles, const pg_surface *surface,
                                 int32_t x, int32_t y);

// How far any trail reaches along x (0) or y (1).
PG_INLINE int32_t pg_trail(const pg_particles *particles, size_t axis) {
    return PG_BLEND ? particles->trail[axis] : 0;
}

#endif
