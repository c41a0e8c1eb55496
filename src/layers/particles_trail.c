// The rarer ways to draw particles: with a trail, fading to a colour, or far from each other.
#include "particle_bins.h"

// With `left` parts in 256 of `color`, and the rest of `end`.
PG_INLINE pg_color mixed(pg_color color, pg_color end, uint32_t left) {
    uint32_t from = pg_color_swap(color);
    uint32_t to = pg_color_swap(end);
    uint32_t result = 0;
    static const uint16_t channels[] = {0xF800, 0x07E0, 0x001F};
    for (size_t i = 0; i < 3; i++) {
        uint32_t mask = channels[i];
        result |= (((to & mask) << 8) + ((from & mask) - (to & mask)) * left) >> 8 & mask;
    }
    return pg_color_swap((uint16_t)result);
}

// The pixel that lies `way / parts` behind a fine position, which may be at the end of its range.
static PG_NOINLINE int32_t behind(int32_t fine, int32_t way, int32_t parts) {
    return (fine >> 8) + (way ? ((fine & 255) - way / parts) >> 8 : 0);
}

// Whether a particle with its corner there shows on the surface.
PG_INLINE bool reaches(const pg_particles *particles, const pg_surface *surface,
                       const pg_point *at) {
    uint32_t more = (uint32_t)particles->desc.size - 1;
    return (uint32_t)at->x + more < (uint32_t)surface->width + more &&
           (uint32_t)at->y + more < (uint32_t)surface->height + more;
}

PG_NOINLINE void pg_particle_draw_trail(const pg_particles *particles, const pg_particle *particle,
                                        const pg_surface *surface, const pg_point *home) {
    const pg_particles_desc *desc = &particles->desc;
    pg_particle square = *particle;
    square.fx = square.fy = 0;
    if (desc->fade_to) {
        square.color = mixed(square.color, desc->fade_to, 256U * square.life / square.lifespan);
        square.life = square.lifespan; // so that it fades no further
    }
    int32_t copies = desc->stretch;
    for (int32_t copy = 0; copy <= copies; copy++) {
        pg_point at = {home->x + behind(particle->fx, particle->vx * copy, copies),
                       home->y + behind(particle->fy, particle->vy * copy, copies)};
        if (reaches(particles, surface, &at)) {
            pg_particle_draw(particles, &square, surface, &at);
        }
    }
}

void pg_particles_draw_scattered(const pg_particles *particles, const pg_surface *surface,
                                 int32_t x, int32_t y) {
    const pg_particle *particle = particles->desc.pool;
    for (int32_t left = particles->count; left > 0; left--, particle++) {
        pg_point home = {x + particle->home_x * HOME_STEP, y + particle->home_y * HOME_STEP};
        pg_point at = {home.x + (particle->fx >> 8), home.y + (particle->fy >> 8)};
        if (PG_BLEND) {
            pg_particle_draw_trail(particles, particle, surface, &home);
        } else if (reaches(particles, surface, &at)) {
            pg_particle_draw(particles, particle, surface, &home);
        }
    }
}
