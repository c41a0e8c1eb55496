// The actors without a bitmap: canvases, particles, veils, strip callbacks and triangles.
#include <stdlib.h>

#include "actor.h"
#include "stroke.h"

typedef struct canvas {
    actor base;
    pg_canvas engine;
    pg_canvas_desc model;
    pg_point position;
} canvas;

static actor *create_canvas(cast *all) {
    trial *run = all->run;
    canvas *self = allocate(run, sizeof *self);
    self->base = (actor){.kind = &canvas_actor, .all = all, .layer = &self->engine.layer};
    pg_canvas_desc *model = &self->model;
    model->width = between(run, 1, one_in(run, 6) ? 400 : 50);
    model->height = between(run, 1, 40);
    model->keyed = one_in(run, 2);
    model->key = any_color(run);
    int32_t count = model->width * model->height;
    model->pixels = allocate(run, (size_t)count * sizeof(pg_color));
    for (int32_t i = 0; i < count; i++) {
        model->pixels[i] = model->keyed ? model->key : 0;
    }
    pg_canvas_desc desc = *model;
    desc.pixels = allocate(run, (size_t)count * sizeof(pg_color));
    desc.pixels[count - 1] = 1;
    EXPECT(run, pg_canvas_init(&self->engine, &desc) == PG_OK);
    narrate(run, "  %dx%d, key %d", desc.width, desc.height, desc.keyed ? desc.key : -1);
    return &self->base;
}

static void change_canvas(actor *base) {
    canvas *self = (canvas *)base;
    trial *run = base->all->run;
    const pg_canvas_desc *model = &self->model;
    if (one_in(run, 3)) {
        pg_point to = any_move(base->all, self->position);
        narrate(run, "  move to (%d, %d)", to.x, to.y);
        pg_canvas_move(&self->engine, to.x, to.y);
        to = (pg_point){coordinate(to.x), coordinate(to.y)};
        base->changes += to.x != self->position.x || to.y != self->position.y;
        self->position = to;
        return;
    }
    const stroke *call = any_stroke(run, (pg_point){model->width, model->height}, false);
    stroke_draw(run, call, &self->engine.surface, (pg_point){0, 0});
    for (int32_t i = 0; i < model->width * model->height; i++) {
        stroke_reference(call, i % model->width, i / model->width, &model->pixels[i]);
    }
    base->changes++;
}

static pg_rect canvas_area(const actor *base, pg_point view) {
    const canvas *self = (const canvas *)base;
    int32_t x = view.x + self->position.x;
    int32_t y = view.y + self->position.y;
    return (pg_rect){x, y, x + self->model.width, y + self->model.height};
}

static void paint_canvas(const actor *base, pg_point view, sample *pixel) {
    const pg_canvas_desc *model = &((const canvas *)base)->model;
    pg_rect area = canvas_area(base, view);
    if (within(&area, pixel->at.x, pixel->at.y)) {
        pg_color color =
            model->pixels[(pixel->at.y - area.y0) * model->width + pixel->at.x - area.x0];
        pixel->color = model->keyed && color == model->key ? pixel->color : color;
    }
}

const actor_kind canvas_actor = {"canvas", create_canvas, change_canvas, paint_canvas, canvas_area};

// Their velocities are the engine's to choose, so the reference reads its pool.
typedef struct particles {
    actor base;
    pg_particles engine;
    pg_particles_desc model;
} particles;

enum { POOL_MAX = 24 };

static actor *create_particles(cast *all) {
    trial *run = all->run;
    particles *self = allocate(run, sizeof *self);
    self->base = (actor){.kind = &particles_actor, .all = all, .layer = &self->engine.layer};
    pg_particles_desc *model = &self->model;
    model->capacity = between(run, 1, POOL_MAX);
    model->pool = allocate(run, (size_t)model->capacity * sizeof *model->pool);
    model->size = between(run, 1, PG_PARTICLE_SIZE_MAX);
    model->gravity = (int16_t)wild(run, -100, 100);
    model->fade = one_in(run, 2);
    model->fade_to = one_in(run, 3) ? any_color(run) : 0;
    model->stretch = one_in(run, 3) ? (uint8_t)between(run, 1, PG_PARTICLE_STRETCH_MAX) : 0;
    EXPECT(run, pg_particles_init(&self->engine, model) == PG_OK);
    narrate(run, "  %d of size %d, fade %d to %04x, stretch %d", model->capacity, model->size,
            model->fade, model->fade_to, model->stretch);
    return &self->base;
}

// New particles start at the burst, and the others stay where they are.
static void emit(particles *self, const pg_burst *burst) {
    trial *run = self->base.all->run;
    pg_point wanted[POOL_MAX];
    int32_t before = self->engine.count;
    int32_t after = pg_min(before + burst->count, self->model.capacity);
    for (int32_t i = 0; i < after; i++) {
        wanted[i] = i < before ? pg_particle_position(&self->engine, &self->model.pool[i])
                               : (pg_point){coordinate(burst->at.x), coordinate(burst->at.y)};
    }
    EXPECT(run, pg_particles_emit(&self->engine, burst) == PG_OK && self->engine.count == after);
    for (int32_t i = 0; i < after; i++) {
        pg_point at = pg_particle_position(&self->engine, &self->model.pool[i]);
        EXPECT(run, at.x == wanted[i].x && at.y == wanted[i].y);
    }
}

static void change_particles(actor *base) {
    particles *self = (particles *)base;
    trial *run = base->all->run;
    base->changes++;
    if (self->engine.count == 0 || one_in(run, 4)) {
        pg_burst burst = {.at = any_move(base->all, (pg_point){10, 10})};
        burst.count = below(run, 12);
        burst.speed = below(run, one_in(run, 8) ? PG_PARTICLE_SPEED_MAX + 1 : 4);
        burst.life = (uint16_t)between(run, 1, one_in(run, 8) ? 65535 : 6);
        burst.color = any_color(run);
        narrate(run, "  emit %d at (%d, %d), speed %d, life %d", burst.count, burst.at.x,
                burst.at.y, burst.speed, burst.life);
        emit(self, &burst);
    } else if (one_in(run, 12)) {
        narrate(run, "  clear");
        pg_particles_clear(&self->engine);
    } else {
        int32_t ticks = one_in(run, 16) ? 600 : 1;
        narrate(run, "  %d ticks", ticks);
        while (ticks--) {
            pg_particles_tick(&self->engine);
        }
    }
}

static pg_rect particle_square(const particles *self, int32_t index, int32_t copy, pg_point view) {
    const pg_particle *one = &self->model.pool[index];
    pg_point at = pg_particle_position(&self->engine, one);
    if (copy) {
        at.x +=
            (int32_t)floor_div(floor_mod(one->fx, 256) - one->vx * copy / self->model.stretch, 256);
        at.y +=
            (int32_t)floor_div(floor_mod(one->fy, 256) - one->vy * copy / self->model.stretch, 256);
    }
    int32_t x = view.x + at.x;
    int32_t y = view.y + at.y;
    return (pg_rect){x, y, x + self->model.size, y + self->model.size};
}

static void paint_particles(const actor *base, pg_point view, sample *pixel) {
    const particles *self = (const particles *)base;
    bool covered = false;
    const pg_particles_desc *model = &self->model;
    int32_t copies = model->stretch + 1;
    for (int32_t i = 0; i < self->engine.count * copies; i++) {
        pg_rect square = particle_square(self, i / copies, i % copies, view);
        if (within(&square, pixel->at.x, pixel->at.y)) {
            const pg_particle *one = &model->pool[i / copies];
            pg_color color =
                model->fade_to ? ref_faded_to(one->color, model->fade_to, one->life, one->lifespan)
                : model->fade  ? ref_faded(one->color, one->life, one->lifespan)
                               : one->color;
            pixel->free |= covered && color != pixel->color;
            pixel->color = color;
            covered = true;
        }
    }
}

static pg_rect particles_area(const actor *base, pg_point view) {
    const particles *self = (const particles *)base;
    pg_rect area = {0, 0, 0, 0};
    if (self->engine.scattered) {
        return (pg_rect){0, 0, PG_TARGET_MAX, PG_TARGET_MAX};
    }
    int32_t fastest = 0;
    for (int32_t i = 0; i < self->engine.count; i++) {
        pg_rect square = particle_square(self, i, 0, view);
        pg_rect_include(&area, &square);
        const pg_particle *one = &self->model.pool[i];
        fastest = pg_max(fastest, pg_max(abs(one->vx), abs(one->vy)));
    }
    pg_rect_grow(&area, self->model.stretch ? (fastest + 255) / 256 : 0);
    return area;
}

const actor_kind particles_actor = {"particles", create_particles, change_particles,
                                    paint_particles, particles_area};

typedef struct veil {
    actor base;
    pg_veil engine;
    pg_rect area;
    pg_color color;
    int32_t alpha;
} veil;

static actor *create_veil(cast *all) {
    veil *self = allocate(all->run, sizeof *self);
    self->base = (actor){.kind = &veil_actor, .all = all, .layer = &self->engine.layer};
    self->area = (pg_rect){0, 0, PG_TARGET_MAX, PG_TARGET_MAX};
    self->color = any_color(all->run);
    self->alpha = below(all->run, 256);
    pg_veil_init(&self->engine, self->color, self->alpha);
    return &self->base;
}

static void change_veil(actor *base) {
    veil *self = (veil *)base;
    trial *run = base->all->run;
    base->changes++;
    if (one_in(run, 2)) {
        pg_point at = any_move(base->all, (pg_point){self->area.x0, self->area.y0});
        int32_t width = wild(run, 0, base->all->screen.x);
        self->area = pg_rect_at(at.x, at.y, width, wild(run, 0, base->all->screen.y));
        pg_veil_place(&self->engine, self->area);
    } else {
        int32_t alpha = wild(run, -40, 300);
        self->alpha = (int32_t)limited(alpha, 0, PG_OPAQUE);
        self->color = one_in(run, 2) ? any_color(run) : self->color;
        pg_veil_set(&self->engine, self->color, alpha);
    }
    narrate(run, "  " RECT " in %04x at %d", SIDES(self->area), self->color, self->alpha);
}

static void paint_veil(const actor *base, pg_point view, sample *pixel) {
    const veil *self = (const veil *)base;
    if (within(&self->area, pixel->at.x - view.x, pixel->at.y - view.y)) {
        pixel->color = ref_blended(pixel->color, self->color, self->alpha);
    }
}

static pg_rect veil_area(const actor *base, pg_point view) {
    const veil *self = (const veil *)base;
    pg_rect area = self->alpha ? self->area : (pg_rect){0, 0, 0, 0};
    pg_rect_shift(&area, view.x, view.y);
    return area;
}

const actor_kind veil_actor = {"veil", create_veil, change_veil, paint_veil, veil_area};

// It inverts some bits of one patch, which shows whether the lower layers were there exactly once,
// and then draws one stroke.
typedef struct strip {
    actor base;
    pg_stripdraw engine;
    pg_rect rect;
    pg_rect patch; // on the screen
    const stroke *call;
} strip;

enum { PATCH_BITS = 0xA5C3 };

static pg_result draw_strip(void *user, pg_surface *view, pg_point at) {
    strip *self = user;
    cast *all = self->base.all;
    if (all->painting) {
        pg_rect visible = self->rect;
        if (!all->grouped) {
            pg_rect_clip(&visible, all->painting);
        }
        EXPECT(all->run, within(&visible, at.x, at.y) &&
                             within(&visible, at.x + view->width - 1, at.y + view->height - 1));
        EXPECT(all->run,
               !self->base.restless || all->grouped || view->width == visible.x1 - visible.x0);
    }
    for (int32_t y = 0; y < view->height; y++) {
        for (int32_t x = 0; x < view->width; x++) {
            view->pixels[y * view->stride + x] ^=
                within(&self->patch, at.x + x, at.y + y) ? PATCH_BITS : 0;
        }
    }
    stroke_draw(all->run, self->call, view, at);
    return all->meddle ? all->meddle(all) : PG_OK;
}

static void place_strip(strip *self) {
    cast *all = self->base.all;
    pg_point at = any_move(all, (pg_point){self->rect.x0, self->rect.y0});
    pg_point size = {self->rect.x1 - self->rect.x0, self->rect.y1 - self->rect.y0};
    if (size.x <= 0 || size.y <= 0 || one_in(all->run, 2)) {
        size.x = wild(all->run, -1, all->screen.x + 40);
        size.y = wild(all->run, -1, all->screen.y + 20);
    }
    pg_stripdraw_place(&self->engine, at, size);
    at = (pg_point){coordinate(at.x), coordinate(at.y)};
    pg_rect rect = {at.x, at.y, at.x + coordinate(size.x), at.y + coordinate(size.y)};
    self->base.changes += rect.x0 != self->rect.x0 || rect.y0 != self->rect.y0 ||
                          rect.x1 != self->rect.x1 || rect.y1 != self->rect.y1;
    self->rect = rect;
    narrate(all->run, "  place at " RECT, SIDES(rect));
}

static actor *create_strip(cast *all) {
    strip *self = allocate(all->run, sizeof *self);
    self->base = (actor){.kind = &strip_actor, .all = all, .layer = &self->engine.layer};
    self->base.restless = one_in(all->run, 3);
    self->call = any_stroke(all->run, all->screen, true);
    pg_stripdraw_desc desc = {
        .callback = draw_strip, .user = self, .on_demand = !self->base.restless};
    EXPECT(all->run, pg_stripdraw_init(&self->engine, &desc) == PG_OK);
    narrate(all->run, "  on demand %d", desc.on_demand);
    place_strip(self);
    return &self->base;
}

static void invalidate_patch(strip *self) {
    pg_rect area = self->patch;
    pg_rect_shift(&area, -self->rect.x0, -self->rect.y0);
    pg_stripdraw_invalidate(&self->engine, &area);
}

static void change_strip(actor *base) {
    strip *self = (strip *)base;
    trial *run = base->all->run;
    int32_t action = below(run, 4);
    base->changes += action > 0;
    if (action == 0) {
        place_strip(self);
    } else if (action == 1) {
        self->call = any_stroke(run, base->all->screen, true);
        pg_stripdraw_invalidate(&self->engine, NULL);
        base->restless = one_in(run, 3);
        self->engine.desc.on_demand = !base->restless;
        narrate(run, "  on demand %d", !base->restless);
    } else {
        invalidate_patch(self);
        self->patch.x0 = between(run, -5, base->all->screen.x);
        self->patch.y0 = between(run, -5, base->all->screen.y);
        self->patch.x1 = self->patch.x0 + below(run, 30);
        self->patch.y1 = self->patch.y0 + below(run, 30);
        invalidate_patch(self);
        narrate(run, "  patch " RECT, SIDES(self->patch));
    }
}

void spread_strip(actor *who) {
    strip *self = (strip *)who;
    cast *all = who->all;
    if (self->rect.x1 < all->screen.x - 9 || one_in(all->run, 8)) {
        pg_point at = {between(all->run, -3, 12), 0};
        at.y = between(all->run, -3, 9);
        pg_point size = {all->screen.x - below(all->run, 9), all->screen.y};
        pg_stripdraw_place(&self->engine, at, size);
        self->rect = pg_rect_at(at.x, at.y, size.x, size.y);
        narrate(all->run, "  place at " RECT, SIDES(self->rect));
    }
    self->call = any_stroke(all->run, all->screen, true);
    pg_stripdraw_invalidate(&self->engine, NULL);
    who->changes++;
}

static void paint_strip(const actor *base, pg_point view, sample *pixel) {
    const strip *self = (const strip *)base;
    pg_point at = {pixel->at.x - view.x, pixel->at.y - view.y};
    if (within(&self->rect, at.x, at.y)) {
        pixel->color ^= within(&self->patch, at.x, at.y) ? PATCH_BITS : 0;
        stroke_reference(self->call, at.x, at.y, &pixel->color);
    }
}

static pg_rect strip_area(const actor *base, pg_point view) {
    pg_rect area = ((const strip *)base)->rect;
    pg_rect_shift(&area, view.x, view.y);
    return area;
}

const actor_kind strip_actor = {"strip", create_strip, change_strip, paint_strip, strip_area};

typedef struct triangles {
    actor base;
    pg_triangles engine;
    pg_mesh all, shown;
} triangles;

static actor *create_triangles(cast *all) {
    triangles *self = allocate(all->run, sizeof *self);
    self->base = (actor){.kind = &triangles_actor, .all = all, .layer = &self->engine.layer};
    self->all = any_mesh(all->run, all->screen);
    self->shown = (pg_mesh){self->all.corners, self->all.colors, 0};
    EXPECT(all->run, pg_triangles_init(&self->engine, &self->all) == PG_OK);
    return &self->base;
}

static void change_triangles(actor *base) {
    triangles *self = (triangles *)base;
    trial *run = base->all->run;
    if (one_in(run, 2)) {
        reshape(run, &self->all, base->all->screen);
    }
    int32_t count = wild(run, -1, 6);
    pg_triangles_set_count(&self->engine, count);
    self->shown.count = (int32_t)limited(count, 0, self->all.count);
    base->changes++;
}

static void paint_triangles(const actor *base, pg_point view, sample *pixel) {
    ref_mesh(&((const triangles *)base)->shown, pixel->at.x - view.x, pixel->at.y - view.y,
             &pixel->color);
}

static pg_rect triangles_area(const actor *base, pg_point view) {
    (void)base;
    (void)view;
    return (pg_rect){0, 0, PG_TARGET_MAX, PG_TARGET_MAX};
}

const actor_kind triangles_actor = {"triangles", create_triangles, change_triangles,
                                    paint_triangles, triangles_area};
