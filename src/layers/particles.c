// Positions count from the layer's `home`, which leaves their low bits for fractions. Bursts that
// are millions of pixels apart cannot share one. The layer is then *scattered*: each particle keeps
// a home of its own, and the layer covers everything, and is drawn without the usual short cuts.
#include "../raster/fill.h"
#include "particle_bins.h"

#define RANGE (1 << 22) // how far from its home a particle can start

enum { DEFAULT_LIFE = 30 };

static PG_NOINLINE void file(pg_particles *particles, pg_particle *particle, int32_t number) {
    uint16_t *bin =
        bin_of(particles, particle->fx >> (8 + CELL_X_SHIFT), particle->fy >> (8 + CELL_Y_SHIFT));
    particle->next = *bin;
    *bin = (uint16_t)number;
}

pg_point pg_particle_position(const pg_particles *particles, const pg_particle *particle) {
    pg_point home = particles->home;
    if (particles->scattered) {
        home = (pg_point){particle->home_x * HOME_STEP, particle->home_y * HOME_STEP};
    }
    return (pg_point){home.x + (particle->fx >> 8), home.y + (particle->fy >> 8)};
}

// Notes where each particle is, as the place that scenes show it in.
static void remember(pg_particles *particles) {
    particles->was_revision = particles->layer.revision;
    particles->was_count = (int16_t)particles->count;
    if (PG_BLEND) {
        particles->was_trail[0] = particles->trail[0];
        particles->was_trail[1] = particles->trail[1];
    }
    pg_particle *particle = particles->desc.pool;
    for (int32_t left = particles->count; left > 0; left--, particle++) {
        particle->was_x = (uint16_t)(particle->fx >> 8);
        particle->was_y = (uint16_t)(particle->fy >> 8);
    }
}

static PG_NOINLINE void measure_trails(pg_particles *particles) {
    if (!PG_BLEND || !particles->desc.stretch) {
        return;
    }
    pg_point fastest = {0, 0};
    const pg_particle *particle = particles->desc.pool;
    for (int32_t left = particles->count; left > 0; left--, particle++) {
        fastest.x = pg_max(fastest.x, pg_max(particle->vx, -particle->vx));
        fastest.y = pg_max(fastest.y, pg_max(particle->vy, -particle->vy));
    }
    particles->trail[0] = (uint8_t)((fastest.x + PG_UNIT - 1) >> 8);
    particles->trail[1] = (uint8_t)((fastest.y + PG_UNIT - 1) >> 8);
}

// Ends the scattering once all particles have one home again.
static void gather(pg_particles *particles) {
    const pg_particle *first = particles->desc.pool;
    for (const pg_particle *other = first; other != first + particles->count; other++) {
        if (other->home_x != first->home_x || other->home_y != first->home_y) {
            return;
        }
    }
    particles->home = (pg_point){first->home_x * HOME_STEP, first->home_y * HOME_STEP};
    particles->scattered = false;
    remember(particles);
}

// Sorts the live particles into their bins and finds their bounds.
static void survey(pg_particles *particles) {
    measure_trails(particles);
    if (particles->scattered) {
        gather(particles);
    }
    pg_fill_span(particles->bins, PG_PARTICLE_BINS, NOWHERE);
    pg_rect reach = {INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
    pg_particle *particle = particles->desc.pool;
    for (int32_t i = 0; i < particles->count; i++, particle++) {
        reach.x0 = pg_min(reach.x0, particle->fx);
        reach.x1 = pg_max(reach.x1, particle->fx);
        reach.y0 = pg_min(reach.y0, particle->fy);
        reach.y1 = pg_max(reach.y1, particle->fy);
        file(particles, particle, i);
    }
    int32_t size = particles->desc.size;
    particles->bounds =
        (pg_rect){reach.x0 >> 8, reach.y0 >> 8, (reach.x1 >> 8) + size, (reach.y1 >> 8) + size};
}

static void begin_change(pg_particles *particles) {
    if (particles->read && !particles->scattered) {
        particles->read = false;
        remember(particles);
    }
    particles->layer.revision++;
}

static void locate(const pg_layer *layer, pg_extent *extent) {
    const pg_particles *particles = (const pg_particles *)layer;
    pg_rect *bounds = &extent->bounds;
    int32_t x = extent->origin.x = particles->home.x;
    int32_t y = extent->origin.y = particles->home.y;
    if (particles->scattered) {
        bounds->x0 = bounds->y0 = -2 * PG_COORD_MAX;
        bounds->x1 = bounds->y1 = 2 * PG_COORD_MAX;
        return;
    }
    *bounds = particles->bounds;
    pg_rect_shift(bounds, x, y);
    if (PG_BLEND) {
        pg_rect_grow(bounds, pg_max(particles->trail[0], particles->trail[1]));
    }
}

static void prepare(pg_layer *layer) {
    ((pg_particles *)layer)->read = true;
}

// Marks a shape that lies about a particle's corner, and what it passed over if it came by a short
// step.
static PG_NOINLINE void mark(pg_damage *damage, const pg_rect *shape, const pg_point *from,
                             const pg_point *to) {
    pg_damage_add(
        damage, &(pg_rect){pg_min(from->x, to->x) + shape->x0, pg_min(from->y, to->y) + shape->y0,
                           pg_max(from->x, to->x) + shape->x1, pg_max(from->y, to->y) + shape->y1});
}

static bool report(pg_layer *layer, const pg_change *change, pg_damage *damage) {
    pg_particles *particles = (pg_particles *)layer;
    if (particles->scattered) {
        return false;
    }
    if (change->revision == layer->revision) {
        remember(particles);
    } else if (change->revision != particles->was_revision) {
        return false;
    }
    int32_t size = particles->desc.size;
    pg_point trail = {0, 0};
    if (PG_BLEND) {
        trail = (pg_point){pg_max(particles->trail[0], particles->was_trail[0]),
                           pg_max(particles->trail[1], particles->was_trail[1])};
    }
    const pg_rect shape = {-trail.x, -trail.y, size + trail.x, size + trail.y};
    const pg_particle *particle = particles->desc.pool;
    for (int32_t i = 0; i < particles->count || i < particles->was_count; i++, particle++) {
        // Sixteen bits of a position are enough to find it on a screen.
        const pg_point was = {
            (int16_t)(particle->was_x + (uint16_t)change->origin.x - (uint16_t)change->moved.x),
            (int16_t)(particle->was_y + (uint16_t)change->origin.y - (uint16_t)change->moved.y)};
        const pg_point now = {(particle->fx >> 8) + change->origin.x,
                              (particle->fy >> 8) + change->origin.y};
        const pg_point *from = i < particles->was_count ? &was : &now;
        const pg_point *to = i < particles->count ? &now : &was;
        if (!pg_short_step(to->x - from->x, to->y - from->y)) {
            mark(damage, &shape, from, from);
            from = to;
        }
        mark(damage, &shape, from, to);
    }
    return true;
}

static void review(pg_layer *layer) {
    survey((pg_particles *)layer);
}

pg_result pg_particles_init(pg_particles *particles, const pg_particles_desc *desc) {
    static const pg_layer_ops ops = {.locate = locate,
                                     .draw = pg_particles_draw,
                                     .prepare = prepare,
                                     .report = report,
                                     .review = review};
    if (desc->capacity < 1 || desc->capacity > PG_PARTICLES_MAX ||
        (uint32_t)desc->size > PG_PARTICLE_SIZE_MAX ||
        (PG_BLEND && desc->stretch > PG_PARTICLE_STRETCH_MAX)) {
        return PG_ERR_RANGE;
    }
    if (!desc->pool) {
        return PG_ERR_BUFFER;
    }
    *particles = (pg_particles){.layer.ops = &ops, .random = 0x9E3779B9};
    particles->desc = *desc;
    particles->desc.size = pg_max(desc->size, 1);
    survey(particles);
    return PG_OK;
}

// Uniform over -limit..limit.
static PG_NOINLINE int16_t random_speed(pg_particles *particles, int32_t limit) {
    uint32_t state = particles->random;
    state ^= state << 13;
    state ^= state >> 17;
    state ^= state << 5;
    particles->random = state;
    return (int16_t)((int32_t)(state % (2 * (uint32_t)limit + 1)) - limit);
}

// Gives the particles from `first` on the layer's home as their own.
static PG_NOINLINE void hand_out_home(pg_particles *particles, int32_t first) {
    for (int32_t i = first; i < particles->count; i++) {
        particles->desc.pool[i].home_x = (int16_t)(particles->home.x >> 16);
        particles->desc.pool[i].home_y = (int16_t)(particles->home.y >> 16);
    }
}

pg_result pg_particles_emit(pg_particles *particles, const pg_burst *burst) {
    PG_ASSERT(particles->desc.pool && "the layer is not initialised");
    if (burst->count < 0 || (uint32_t)burst->speed > PG_PARTICLE_SPEED_MAX) {
        return PG_ERR_RANGE;
    }
    int32_t first = particles->count;
    int32_t count = pg_min(burst->count, particles->desc.capacity - first);
    if (count == 0) {
        return PG_OK;
    }
    begin_change(particles);
    pg_point at = {pg_clamp_coord(burst->at.x), pg_clamp_coord(burst->at.y)};
    pg_point *home = &particles->home;
    if (!first || (uint32_t)((at.x - home->x + RANGE) | (at.y - home->y + RANGE)) >= 2 * RANGE) {
        if (first && !particles->scattered) {
            particles->scattered = true;
            hand_out_home(particles, 0);
        }
        *home = (pg_point){at.x & -HOME_STEP, at.y & -HOME_STEP};
    }
    int32_t x = at.x - home->x;
    int32_t y = at.y - home->y;
    int32_t size = particles->desc.size;
    pg_rect_include(&particles->bounds, &(pg_rect){x, y, x + size, y + size});

    for (; count > 0; count--) {
        pg_particle *particle = &particles->desc.pool[particles->count];
        particle->fx = x * PG_UNIT;
        particle->fy = y * PG_UNIT;
        particle->vx = random_speed(particles, burst->speed * PG_UNIT);
        particle->vy = random_speed(particles, burst->speed * PG_UNIT);
        particle->life = particle->lifespan = burst->life ? burst->life : DEFAULT_LIFE;
        particle->color = burst->color;
        file(particles, particle, particles->count++);
    }
    if (particles->scattered) {
        hand_out_home(particles, first);
    }
    measure_trails(particles);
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
            // What the last refresh showed stays with the slot, but a home goes with its particle.
            const pg_particle *last = &pool[--particles->count];
            uint16_t was_x = (particles->scattered ? last : particle)->was_x;
            uint16_t was_y = (particles->scattered ? last : particle)->was_y;
            *particle = *last;
            particle->was_x = was_x;
            particle->was_y = was_y;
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
