#include "picogame/particles.h"

#include "../raster/blit.h"

#define NOWHERE UINT16_MAX // ends a bin
#define BIN_SHIFT 2        // a bin holds the particles whose top is in these four rows, mod 256
#define RANGE (1 << 30)    // how far from `home` a particle can start, in 1/256 pixel

PG_INLINE uint16_t *bin_of(pg_particles *particles, int32_t row) {
    return &particles->bins[(uint32_t)row % PG_PARTICLE_BINS];
}

// Sorts the live particles into their bins and finds their bounds.
static void survey(pg_particles *particles) {
    pg_fill_span(particles->bins, PG_PARTICLE_BINS, NOWHERE);
    pg_rect reach = {INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
    pg_particle *particle = particles->desc.pool;
    for (int32_t i = 0; i < particles->count; i++, particle++) {
        reach.x0 = pg_min(reach.x0, particle->fx);
        reach.x1 = pg_max(reach.x1, particle->fx);
        reach.y0 = pg_min(reach.y0, particle->fy);
        reach.y1 = pg_max(reach.y1, particle->fy);
        uint16_t *bin = bin_of(particles, particle->fy >> (8 + BIN_SHIFT));
        particle->next = *bin;
        *bin = (uint16_t)i;
    }
    int32_t size = particles->desc.size;
    particles->bounds =
        (pg_rect){reach.x0 >> 8, reach.y0 >> 8, (reach.x1 >> 8) + size, (reach.y1 >> 8) + size};
}

// Before the first change since a frame, notes where that frame showed each particle.
static void begin_change(pg_particles *particles) {
    if (particles->read) {
        particles->read = false;
        particles->was_revision = particles->layer.revision;
        particles->was_count = particles->count;
        pg_particle *particle = particles->desc.pool;
        for (int32_t left = particles->count; left > 0; left--, particle++) {
            particle->was_x = (uint16_t)(particle->fx >> 8);
            particle->was_y = (uint16_t)(particle->fy >> 8);
        }
    }
    particles->layer.revision++;
}

static void locate(const pg_layer *layer, pg_extent *extent) {
    const pg_particles *particles = (const pg_particles *)layer;
    extent->origin = particles->home;
    extent->bounds = particles->bounds;
    pg_rect_shift(&extent->bounds, particles->home.x, particles->home.y);
}

static pg_color faded(const pg_particle *particle) {
    uint32_t color = pg_color_swap(particle->color);
    uint32_t red = (color >> 11) * particle->life / particle->lifespan;
    uint32_t green = (color >> 5 & 63) * particle->life / particle->lifespan;
    uint32_t blue = (color & 31) * particle->life / particle->lifespan;
    return pg_color_swap((uint16_t)(red << 11 | green << 5 | blue));
}

static PG_NOINLINE void draw_one(const pg_particles *particles, const pg_particle *particle,
                                 const pg_surface *surface, pg_point at) {
    int32_t size = particles->desc.size;
    int32_t x0 = pg_max(at.x, 0);
    int32_t x1 = pg_min(at.x + size, surface->width);
    int32_t y1 = pg_min(at.y + size, surface->height);
    pg_color color = particles->desc.fade ? faded(particle) : particle->color;
    for (int32_t y = pg_max(at.y, 0); y < y1; y++) {
        pg_color *row = surface->pixels + y * surface->stride;
        for (int32_t x = x0; x < x1; x++) {
            row[x] = color;
        }
    }
}

// Bins are visited from the top down, so the same particle wins an overlap whatever the area.
static pg_result draw(pg_layer *layer, pg_painter *painter, int32_t x, int32_t y) {
    pg_particles *particles = (pg_particles *)layer;
    const pg_particle *pool = particles->desc.pool;
    int32_t reach = particles->desc.size - 1;
    x += particles->home.x;
    y += particles->home.y;
    uint32_t width = (uint32_t)(painter->surface.width + reach);
    uint32_t height = (uint32_t)(painter->surface.height + reach);
    int32_t last = (painter->surface.height - 1 - y) >> BIN_SHIFT;
    x += reach;
    y += reach;
    for (int32_t row = -y >> BIN_SHIFT; row <= last; row++) {
        for (uint32_t i = *bin_of(particles, row); i != NOWHERE; i = pool[i].next) {
            const pg_particle *particle = &pool[i];
            int32_t right = (particle->fx >> 8) + x;
            if ((uint32_t)right < width) {
                int32_t bottom = (particle->fy >> 8) + y;
                if ((uint32_t)bottom < height && particle->fy >> (8 + BIN_SHIFT) == row) {
                    draw_one(particles, particle, &painter->surface,
                             (pg_point){right - reach, bottom - reach});
                }
            }
        }
    }
    return PG_OK;
}

static void prepare(pg_layer *layer) {
    ((pg_particles *)layer)->read = true;
}

static bool report(pg_layer *layer, const pg_change *change, pg_damage *damage) {
    const pg_particles *particles = (const pg_particles *)layer;
    bool changed = change->revision != layer->revision;
    if (changed && change->revision != particles->was_revision) {
        return false;
    }
    int32_t size = particles->desc.size;
    int32_t was_count = changed ? particles->was_count : particles->count;
    pg_point origin = change->origin;
    const pg_particle *particle = particles->desc.pool;
    for (int32_t i = 0; i < particles->count || i < was_count; i++, particle++) {
        // Sixteen bits of a position are enough to find it on a screen.
        pg_point from = {changed ? particle->was_x : particle->fx >> 8,
                         changed ? particle->was_y : particle->fy >> 8};
        pg_rect was;
        was.x0 = (int16_t)(from.x + origin.x - change->moved.x);
        was.y0 = (int16_t)(from.y + origin.y - change->moved.y);
        was.x1 = was.x0 + size;
        was.y1 = was.y0 + size;
        if (i >= particles->count) {
            pg_damage_add(damage, &was);
            continue;
        }
        pg_rect now;
        now.x0 = (particle->fx >> 8) + origin.x;
        now.y0 = (particle->fy >> 8) + origin.y;
        now.x1 = now.x0 + size;
        now.y1 = now.y0 + size;
        pg_damage_add_pair(damage, i < was_count ? &was : &now, &now);
    }
    return true;
}

pg_result pg_particles_init(pg_particles *particles, const pg_particles_desc *desc) {
    static const pg_layer_ops ops = {
        .locate = locate, .draw = draw, .prepare = prepare, .report = report};
    if (desc->capacity < 1 || desc->capacity > PG_PARTICLES_MAX ||
        (uint32_t)desc->size > PG_PARTICLE_SIZE_MAX) {
        return PG_ERR_RANGE;
    }
    if (!desc->pool) {
        return PG_ERR_BUFFER;
    }
    *particles = (pg_particles){.layer.ops = &ops, .desc = *desc, .random = 0x9E3779B9};
    particles->desc.size = pg_max(desc->size, 1);
    survey(particles);
    return PG_OK;
}

// Uniform over -limit..limit.
static int16_t random_speed(pg_particles *particles, int32_t limit) {
    uint32_t state = particles->random;
    state ^= state << 13;
    state ^= state >> 17;
    state ^= state << 5;
    particles->random = state;
    return (int16_t)((int32_t)(state % (2 * (uint32_t)limit + 1)) - limit);
}

pg_result pg_particles_emit(pg_particles *particles, const pg_burst *burst) {
    if (burst->count < 0 || (uint32_t)burst->speed > PG_PARTICLE_SPEED_MAX || !burst->life) {
        return PG_ERR_RANGE;
    }
    int32_t count = pg_min(burst->count, particles->desc.capacity - particles->count);
    if (count == 0) {
        return PG_OK;
    }
    begin_change(particles);
    pg_point at = {pg_clamp_coord(burst->at.x), pg_clamp_coord(burst->at.y)};
    if (particles->count == 0) {
        particles->home = (pg_point){at.x & ~0xFFFF, at.y & ~0xFFFF};
    }
    int32_t x = pg_clamp(at.x - particles->home.x, -RANGE / PG_UNIT, RANGE / PG_UNIT);
    int32_t y = pg_clamp(at.y - particles->home.y, -RANGE / PG_UNIT, RANGE / PG_UNIT);
    int32_t size = particles->desc.size;
    pg_rect_include(&particles->bounds, &(pg_rect){x, y, x + size, y + size});
    uint16_t *bin = bin_of(particles, y >> BIN_SHIFT);
    for (; count > 0; count--) {
        pg_particle *particle = &particles->desc.pool[particles->count];
        particle->fx = x * PG_UNIT;
        particle->fy = y * PG_UNIT;
        particle->vx = random_speed(particles, burst->speed * PG_UNIT);
        particle->vy = random_speed(particles, burst->speed * PG_UNIT);
        particle->life = particle->lifespan = burst->life;
        particle->color = burst->color;
        particle->next = *bin;
        *bin = (uint16_t)particles->count++;
    }
    return PG_OK;
}

// Stops at the end of the range rather than coming back from the other side.
PG_INLINE int32_t advance(int32_t position, int32_t speed) {
    int32_t moved = (int32_t)((uint32_t)position + (uint32_t)speed);
    return ((moved ^ position) & (moved ^ speed)) < 0 ? position : moved;
}

void pg_particles_tick(pg_particles *particles) {
    if (particles->count == 0) {
        return;
    }
    begin_change(particles);
    pg_particle *pool = particles->desc.pool;
    for (pg_particle *particle = pool + particles->count; particle != pool;) {
        particle--;
        if (particle->life == 0) {
            pg_particle last = pool[--particles->count];
            last.was_x = particle->was_x;
            last.was_y = particle->was_y;
            *particle = last;
            continue;
        }
        particle->life--;
        particle->fx = advance(particle->fx, particle->vx);
        particle->fy = advance(particle->fy, particle->vy);
        particle->vy =
            (int16_t)pg_clamp(particle->vy + particles->desc.gravity, INT16_MIN, INT16_MAX);
    }
    survey(particles);
}

void pg_particles_clear(pg_particles *particles) {
    if (particles->count) {
        begin_change(particles);
        particles->count = 0;
        survey(particles);
    }
}
