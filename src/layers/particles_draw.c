#include "../raster/blit.h"
#include "particle_bins.h"

static pg_color faded(const pg_particle *particle) {
    uint32_t color = pg_color_swap(particle->color);
    // The share of life left, rounded up at 22 bits, gives each channel's floor exactly. Only a
    // long life needs a second step of the division.
    uint32_t span = particle->lifespan;
    uint32_t life = particle->life;
    uint32_t share = 1;
    if (life >= 1024) {
        share += (life << 11) / span << 11;
        life = ((life << 11) % span) << 11;
    } else {
        life <<= 22;
    }
    share += life / span;
    uint32_t red = (color >> 11) * share >> 22;
    uint32_t green = (color >> 5 & 63) * share >> 22;
    uint32_t blue = (color & 31) * share >> 22;
    return pg_color_swap((uint16_t)(red << 11 | green << 5 | blue));
}

PG_NOINLINE void pg_particle_draw(const pg_particles *particles, const pg_particle *particle,
                                  const pg_surface *surface, const pg_point *home) {
    int32_t x = home->x + (particle->fx >> 8);
    int32_t y = home->y + (particle->fy >> 8);
    int32_t width = pg_min(x + particles->desc.size, surface->width) - pg_max(x, 0);
    int32_t rows = pg_min(y + particles->desc.size, surface->height) - pg_max(y, 0);
    pg_color *row = surface->pixels + pg_max(y, 0) * surface->stride + pg_max(x, 0);
    pg_color color = particles->desc.fade ? faded(particle) : particle->color;
    for (;; row += surface->stride) {
        int32_t i = width;
        do {
            row[--i] = color;
        } while (i);
        if (--rows == 0) {
            return;
        }
    }
}

// The first particle of the bin, from number `i` on, whose corner is in `area`.
static PG_NOINLINE const pg_particle *seek(const pg_particle *pool, uint32_t i,
                                           const pg_rect *area) {
    for (const pg_particle *particle; i != NOWHERE; i = particle->next) {
        particle = &pool[i];
        int32_t x = particle->fx >> 8;
        if (x < area->x1 && x >= area->x0 && particle->fy >> 8 < area->y1 &&
            particle->fy >> 8 >= area->y0) {
            return particle;
        }
    }
    return NULL;
}

// Cells are visited in reading order, so the same particle wins an overlap whatever the area.
pg_result pg_particles_draw(pg_layer *layer, pg_painter *painter, int32_t x, int32_t y) {
    pg_particles *particles = (pg_particles *)layer;
    const pg_particle *pool = particles->desc.pool;
    const pg_surface *surface = &painter->surface;
    if (particles->scattered) {
        pg_particles_draw_scattered(particles, surface, x, y);
        return PG_OK;
    }
    const pg_point at = {x + particles->home.x, y + particles->home.y};
    const pg_particles_desc *desc = &particles->desc;
    bool plain = !PG_BLEND || !(desc->stretch | desc->fade_to);
    // Where the corners are of those that may reach the surface.
    const pg_rect near = {1 - desc->size - at.x - pg_trail(particles, 0),
                          1 - desc->size - at.y - pg_trail(particles, 1),
                          surface->width - at.x + pg_trail(particles, 0),
                          surface->height - at.y + pg_trail(particles, 1)};
    pg_rect cell;
    for (cell.y0 = near.y0; cell.y0 < near.y1; cell.y0 = cell.y1) {
        cell.y1 = pg_min((cell.y0 | ((1 << CELL_Y_SHIFT) - 1)) + 1, near.y1);
        for (cell.x0 = near.x0; cell.x0 < near.x1; cell.x0 = cell.x1) {
            cell.x1 = pg_min((cell.x0 | ((1 << CELL_X_SHIFT) - 1)) + 1, near.x1);
            uint32_t next = *bin_of(particles, cell.x0 >> CELL_X_SHIFT, cell.y0 >> CELL_Y_SHIFT);
            for (const pg_particle *particle; (particle = seek(pool, next, &cell));
                 next = particle->next) {
                if (plain) {
                    pg_particle_draw(particles, particle, surface, &at);
                } else {
                    pg_particle_draw_trail(particles, particle, surface, &at);
                }
            }
        }
    }
    return PG_OK;
}
