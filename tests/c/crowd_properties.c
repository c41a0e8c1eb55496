#include "crowd_properties.h"

#include <string.h>

int32_t roll(trial *run, int32_t low, int32_t high) {
    return low + (int32_t)(noise(run) % (uint32_t)(high - low + 1));
}

pg_tilemap *any_maze(trial *run, int32_t odds) {
    int32_t width = between(run, 1, 17);
    pg_tilemap_desc desc = {.tileset = any_bitmap(run, width, between(run, 1, 17))};
    desc.cols = between(run, 1, 12);
    desc.rows = between(run, 1, 12);
    desc.cells = allocate(run, (size_t)desc.cols * (size_t)desc.rows);
    for (int32_t i = 0; i < desc.cols * desc.rows; i++) {
        desc.cells[i] = roll(run, 1, odds) == 1 ? (uint8_t)roll(run, 1, 2) : 0;
    }
    pg_tilemap *map = allocate(run, sizeof *map);
    EXPECT(run, pg_tilemap_init(map, &desc) == PG_OK);
    int32_t x = between(run, -20, 20);
    pg_tilemap_move(map, x, between(run, -20, 20));
    return map;
}

pg_sprite *any_member(trial *run, pg_rect area) {
    pg_sprite *sprite = allocate(run, sizeof *sprite);
    improvise(run, 100);
    int32_t width = one_in(run, 10) ? between(run, 1, 200) : between(run, 1, 12);
    EXPECT(run, pg_sprite_init(sprite, any_bitmap(run, width, between(run, 1, 12))) == PG_OK);
    pg_sprite_move_fine(sprite, roll(run, area.x0 * PG_UNIT, area.x1 * PG_UNIT),
                        roll(run, area.y0 * PG_UNIT, area.y1 * PG_UNIT));
    pg_sprite_set_frame(sprite, roll(run, -3, 9));
    pg_sprite_set_turn(sprite, (unsigned)roll(run, 0, 7));
    pg_sprite_set_anchor(sprite, roll(run, 0, 2) * 128, roll(run, 0, PG_UNIT));
    pg_sprite_set_scale(sprite, roll(run, 0, 3) ? PG_UNIT : roll(run, 1, 900));
    pg_sprite_set_angle(sprite, roll(run, 0, 3) ? 0 : 15 * roll(run, -24, 24));
    pg_sprite_set_visible(sprite, roll(run, 0, 9));
    return sprite;
}

static pg_crowd *any_crowd(trial *run, pg_crowd_desc desc, pg_rect area) {
    desc.members = allocate(run, sizeof(pg_member) * (size_t)desc.count);
    for (int32_t i = 0; i < desc.count; i++) {
        desc.members[i].sprite = any_member(run, area);
    }
    pg_crowd *crowd = allocate(run, sizeof *crowd);
    EXPECT(run, pg_crowd_init(crowd, &desc) == PG_OK);
    return crowd;
}

// Ticks. The model moves a pixel at a time.

typedef struct mover {
    pg_sprite sprite;
    pg_member member;
    unsigned sides;
} mover;

static void nudge(pg_sprite *sprite, int axis, int32_t pixels) {
    *(axis ? &sprite->fy : &sprite->fx) += pixels * PG_UNIT;
}

// False if a wall is in the way.
static bool creep(const pg_crowd *crowd, pg_sprite *sprite, int axis, int32_t way) {
    pg_rect box = pg_sprite_box(sprite);
    pg_point step = {axis ? 0 : way, axis ? way : 0};
    if (crowd->desc.map && pg_tilemap_move_over(crowd->desc.map, &box, step, &crowd->desc.ground)) {
        return false;
    }
    nudge(sprite, axis, way);
    return true;
}

// How many pixels the sprite may go this way before the edge takes effect.
static int32_t room(const pg_crowd *crowd, const pg_sprite *sprite, int axis, int32_t way) {
    pg_sides box = {pg_sprite_box(sprite)};
    int ahead = way > 0 ? axis + 2 : axis;
    return way * (crowd->bounds.side[ahead] - box.side[ahead ^ (crowd->desc.edge >= PG_DIE) << 1]);
}

// Returns the reaction, or -1.
static int model_steps(const pg_crowd *crowd, pg_sprite *sprite, int axis, int32_t steps) {
    int32_t way = steps < 0 ? -1 : 1;
    for (steps *= way; steps > 0 && room(crowd, sprite, axis, way) > 0; steps--) {
        if (!creep(crowd, sprite, axis, way)) {
            return crowd->desc.wall;
        }
    }
    if (steps == 0) {
        return -1;
    }
    steps -= room(crowd, sprite, axis, way);
    while (room(crowd, sprite, axis, way) < 0 && creep(crowd, sprite, axis, -way)) {
    }
    if (crowd->desc.edge == PG_WRAP) {
        nudge(sprite, axis, -way * room(crowd, sprite, axis, -way));
        for (steps %= room(crowd, sprite, axis, way); steps > 0; steps--) {
            if (!creep(crowd, sprite, axis, way)) {
                return crowd->desc.wall;
            }
        }
    }
    return crowd->desc.edge;
}

static void model_tick(const pg_crowd *crowd, mover *it) {
    const pg_crowd_desc *desc = &crowd->desc;
    pg_sprite *sprite = &it->sprite;
    int32_t *velocity = it->member.velocity;
    if (desc->frame_ticks && ++it->member.frame_age == desc->frame_ticks) {
        int32_t frames = desc->frames ? desc->frames : pg_bitmap_frames(sprite->bitmap);
        sprite->frame = (int32_t)(floor_div(sprite->frame, frames) * frames +
                                  floor_mod(sprite->frame + 1, frames));
        it->member.frame_age = 0;
    }
    velocity[1] += desc->gravity;
    sprite->visible = !it->member.life || --it->member.life;
    for (int axis = 0; axis < 2 && sprite->visible; axis++) {
        int32_t *fine = axis ? &sprite->fy : &sprite->fx;
        int32_t steps = (int32_t)(floor_div(*fine + velocity[axis], 256) - floor_div(*fine, 256));
        *fine += velocity[axis] - steps * PG_UNIT;
        int reaction = model_steps(crowd, sprite, axis, steps);
        static const unsigned sides[2][2] = {{PG_HIT_LEFT, PG_HIT_RIGHT},
                                             {PG_HIT_TOP, PG_HIT_BOTTOM}};
        it->sides |= reaction < 0 ? 0 : sides[axis][steps > 0];
        velocity[axis] = reaction == PG_BOUNCE ? -velocity[axis] : velocity[axis];
        velocity[axis] = reaction == PG_STOP ? 0 : velocity[axis];
        sprite->visible = reaction != PG_DIE;
    }
}

enum { MOVERS = 4, UNHEARD = 99 };

typedef struct tick_log {
    pg_listener listener;
    pg_crowd *crowd;
    unsigned sides[MOVERS];
} tick_log;

static bool log_tick(pg_listener *listener, pg_sprite *sprite, pg_sprite *other, unsigned sides) {
    tick_log *log = (tick_log *)listener;
    log->sides[pg_crowd_find(log->crowd, sprite) - log->crowd->desc.members] = sides;
    return !other;
}

static void compare_tick(trial *run, pg_crowd *crowd) {
    mover wanted[MOVERS];
    tick_log log = {{log_tick}, crowd, {0}};
    int32_t living = 0;
    for (int i = 0; i < MOVERS; i++) {
        const pg_member *member = &crowd->desc.members[i];
        mover *it = &wanted[i];
        *it = (mover){*member->sprite, *member, 0};
        if (it->sprite.visible) {
            model_tick(crowd, it);
        }
        it->sides =
            it->sides || it->sprite.visible != member->sprite->visible ? it->sides : UNHEARD;
        log.sides[i] = UNHEARD;
        living += it->sprite.visible;
    }
    EXPECT(run, pg_crowd_tick(crowd, &log.listener) == living);
    for (int i = 0; i < MOVERS; i++) {
        const pg_member *got = &crowd->desc.members[i];
        const pg_sprite *sprite = &wanted[i].sprite;
        EXPECT(run, got->sprite->fx == sprite->fx && got->sprite->fy == sprite->fy);
        EXPECT(run, got->sprite->visible == sprite->visible && got->sprite->frame == sprite->frame);
        EXPECT(run, memcmp(got->velocity, wanted[i].member.velocity, sizeof got->velocity) == 0);
        EXPECT(run, log.sides[i] == wanted[i].sides);
    }
}

void check_ticks(trial *run) {
    static const uint8_t platforms[] = {0, 0, 1};
    pg_crowd_desc desc = {.count = MOVERS, .edge = (uint8_t)below(run, 4)};
    desc.wall = (uint8_t)below(run, 3);
    desc.frames = (uint8_t)below(run, 4);
    desc.frame_ticks = (uint16_t)below(run, 4);
    desc.gravity = one_in(run, 2) ? 0 : between(run, -100, 300);
    desc.map = one_in(run, 2) ? NULL : any_maze(run, 8);
    desc.ground.platforms = (pg_solids){one_in(run, 2) ? NULL : platforms, sizeof platforms};
    pg_crowd *crowd = any_crowd(run, desc, (pg_rect){-30, -30, 120, 120});
    int32_t right = between(run, 1, 150);
    pg_rect bounds = {-7, 0, right, between(run, 1, 150)};
    EXPECT(run, pg_crowd_set_bounds(crowd, one_in(run, 5) ? NULL : &bounds) == PG_OK);
    while (trial_goes_on(run)) {
        pg_member *member = one_in(run, 2) ? pg_crowd_spawn(crowd) : NULL;
        member = member ? member : &crowd->desc.members[below(run, MOVERS)];
        int32_t most = one_in(run, 4) ? 300 * PG_UNIT : 4 * PG_UNIT;
        member->velocity[below(run, 2)] = roll(run, -most, most);
        member->life = one_in(run, 4) ? (uint16_t)below(run, 4) : 0;
        compare_tick(run, crowd);
    }
}

// Hits. The model tries each pair.

enum { HITTERS = 40 };

typedef struct hit_log {
    pg_listener listener;
    trial *run;
    pg_crowd *crowds[2];
    int32_t inset, kill_odds, count;
    bool heard[HITTERS][HITTERS];
} hit_log;

static bool collide(const pg_sprite *a, const pg_sprite *b, int32_t inset) {
    pg_rect box = pg_sprite_box(b);
    return a != b && a->visible && b->visible && pg_sprite_overlaps(a, &box, inset);
}

static bool log_hit(pg_listener *listener, pg_sprite *sprite, pg_sprite *other, unsigned sides) {
    hit_log *log = (hit_log *)listener;
    bool *heard = &log->heard[pg_crowd_find(log->crowds[0], sprite) - log->crowds[0]->desc.members]
                             [pg_crowd_find(log->crowds[1], other) - log->crowds[1]->desc.members];
    EXPECT(log->run, !*heard && !sides && collide(sprite, other, log->inset));
    *heard = true;
    log->count++;
    if (log->kill_odds && roll(log->run, 1, log->kill_odds) == 1) {
        pg_sprite_set_visible(roll(log->run, 0, 1) ? sprite : other, false);
    }
    return true;
}

void check_hits(trial *run) {
    static const pg_rect layouts[] = {{0, 0, 80, 80}, {5, -300, 5, 300}, {-300, 5, 300, 5},
                                      {9, 9, 9, 9},   {0, 0, 900, 900},  {-4000000, 0, 4000000, 9}};
    hit_log log = {{log_hit}, run, {NULL, NULL}, 0, 0, 0, {{false}}};
    log.inset = one_in(run, 2) ? between(run, -1, 0) : between(run, -20, 8);
    log.kill_odds = below(run, 3);
    bool within_one = one_in(run, 3);
    int32_t counts[] = {below(run, HITTERS + 1), 0};
    counts[1] = below(run, HITTERS + 1);
    pg_rect area = layouts[below(run, COUNT(layouts))];
    pg_crowd *a = log.crowds[0] = any_crowd(run, (pg_crowd_desc){.count = counts[0]}, area);
    pg_crowd *b = log.crowds[1] =
        within_one ? a : any_crowd(run, (pg_crowd_desc){.count = counts[1]}, area);
    // Some have the very same box.
    for (int32_t i = 1; i < a->desc.count; i += roll(run, 1, 9)) {
        *a->desc.members[i].sprite = *a->desc.members[i - 1].sprite;
    }
    int32_t hits = pg_crowd_hits(a, b, log.inset, &log.listener);
    EXPECT(run, hits == log.count);
    pg_rect box = pg_rect_at(area.x0, area.y0, 40, 40);
    int32_t in_box = 0;
    for (int32_t i = 0; i < a->desc.count; i++) {
        const pg_sprite *sprite = a->desc.members[i].sprite;
        in_box += sprite->visible && pg_sprite_overlaps(sprite, &box, log.inset);
        for (int32_t j = 0; j < b->desc.count; j++) {
            int times = log.heard[i][j] + (within_one && log.heard[j][i]);
            EXPECT(run, times <= 1);
            EXPECT(run, times || !collide(sprite, b->desc.members[j].sprite, log.inset));
        }
    }
    EXPECT(run, pg_crowd_hits_box(a, &box, log.inset, NULL) == in_box);
}

// Pixels. The model asks the reference renderer.

static bool paints(const pg_sprite *sprite, pg_point at) {
    ref_sprite plain = {.bitmap = sprite->bitmap,
                        .fx = sprite->fx,
                        .fy = sprite->fy,
                        .anchor_x = sprite->anchor_x,
                        .anchor_y = sprite->anchor_y,
                        .scale = sprite->scale,
                        .frame = sprite->frame,
                        .angle = sprite->angle,
                        .turn = sprite->turn,
                        .visible = sprite->visible,
                        .alpha = PG_OPAQUE};
    pg_color under[] = {0, 1};
    ref_sprite_pixel(&plain, (pg_point){0, 0}, at, &under[0]);
    ref_sprite_pixel(&plain, (pg_point){0, 0}, at, &under[1]);
    return under[0] == under[1];
}

void check_pixels(trial *run) {
    pg_sprite *a = any_member(run, (pg_rect){-5, -5, 5, 5});
    pg_sprite *b = any_member(run, (pg_rect){-5, -5, 5, 5});
    pg_sprite_set_effect(a, (pg_effect)roll(run, 0, 4), (uint16_t)roll(run, 0, 16));
    pg_sprite_set_effect(b, (pg_effect)roll(run, 0, 4), (uint16_t)roll(run, 0, 16));
    // Much enlarged, they are tested in another way.
    if (below(run, 4) == 0) {
        a->scale = (uint16_t)roll(run, 15 * PG_UNIT, 24 * PG_UNIT);
        b->scale = (uint16_t)roll(run, 15 * PG_UNIT, 24 * PG_UNIT);
        pg_sprite_move(b, roll(run, -60, 60), roll(run, -60, 60));
    }
    pg_rect area = pg_sprite_box(a);
    pg_rect other = pg_sprite_box(b);
    pg_rect_clip(&area, &other);
    pg_rect_grow(&area, 4);
    bool meet = false;
    for (int32_t y = area.y0; y < area.y1 && !meet; y++) {
        for (int32_t x = area.x0; x < area.x1 && !meet; x++) {
            meet = paints(a, (pg_point){x, y}) && paints(b, (pg_point){x, y});
        }
    }
    EXPECT(run, pg_collide_pixels(a, b) == meet && pg_collide_pixels(b, a) == meet);
}

void check_crowds(trial *run) {
    static property *const checks[] = {check_ticks, check_hits, check_pixels, check_fields,
                                       check_sight};
    checks[below(run, COUNT(checks))](run);
}
