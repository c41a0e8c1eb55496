// The twelve reference scenes. ../scenes.py describes each.
#include "kit.h"

static pg_tilemap *tiles;
static pg_canvas *gauge;
static pg_sprite *spinners[12];
static pg_particles sparks;

static step_function *few(void) {
    seed(1);
    add(&ground(20, 15, 16)->layer);
    movers(disc(16, 4), 4, W, H);
    return move;
}

static step_function *swarm(void) {
    seed(2);
    add(&ground(20, 15, 16)->layer);
    movers(disc(16, 4), 50, W, H);
    return move;
}

static step_function *bullets(void) {
    seed(3);
    movers(disc(4, 1), 150, W, H);
    return move;
}

static void step_bricks(int32_t frame) {
    move(frame);
    for (int i = 0; i < 6; i++) {
        int32_t col = below(40);
        int32_t row = below(28);
        set_tile(tiles, col, row, below(8));
    }
    pg_fill_rect(&gauge->surface, pg_rect_at(4 + 2 * frame, 4, 2, 8), PG_RGB(255, 200, 0));
    pg_fill_rect(&gauge->surface, pg_rect_at(300, 4, 8, 8), PG_RGB(frame * 8 % 256, 0, 0));
}

static step_function *bricks(void) {
    seed(4);
    tiles = ground(40, 28, 8);
    add(&tiles->layer);
    pg_tilemap_move(tiles, 0, 16);
    movers(disc(8, 1), 1, W, H);
    gauge = new_canvas(W, 16);
    add_fixed(&gauge->layer);
    pg_clear(&gauge->surface, PG_RGB(0, 0, 80));
    return step_bricks;
}

static step_function *effects(void) {
    seed(5);
    add(&ground(20, 15, 16)->layer);
    const mover *all = movers(disc(32, 1), 16, W, H);
    for (int i = 0; i < 16; i += 4) {
        pg_sprite_set_effect(all[i].sprite, PG_EFFECT_SHADOW, 0);
        pg_sprite_set_effect(all[i + 1].sprite, PG_EFFECT_TINT, PG_RGB(255, 120, 60));
        pg_sprite_set_effect(all[i + 2].sprite, PG_EFFECT_DITHER, 8);
        pg_sprite_set_effect(all[i + 3].sprite, PG_EFFECT_FLASH, PG_RGB(255, 255, 255));
    }
    return move;
}

static void step_rotozoom(int32_t frame) {
    for (int32_t i = 0; i < 12; i++) {
        pg_sprite_set_angle(spinners[i], (frame * 7 + i * 30 + 1) % 360);
        pg_sprite_set_scale(spinners[i], PG_UNIT + (frame + i) % 8 * PG_UNIT / 16);
    }
}

static step_function *rotozoom(void) {
    const pg_bitmap *bitmap = disc(32, 1);
    for (int32_t i = 0; i < 12; i++) {
        spinners[i] = new_sprite(bitmap, 40 + i % 4 * 80, 40 + i / 4 * 80);
        pg_sprite_set_anchor(spinners[i], PG_UNIT / 2, PG_UNIT / 2);
        add(&spinners[i]->layer);
    }
    return step_rotozoom;
}

static void step_fountain(int32_t frame) {
    (void)frame;
    pg_burst burst = {{60, 80}, .count = 4, .speed = 3, .life = 30, .color = PG_RGB(255, 220, 80)};
    check(pg_particles_emit(&sparks, &burst));
    burst.at = (pg_point){260, 120};
    burst.color = PG_RGB(80, 220, 255);
    check(pg_particles_emit(&sparks, &burst));
    pg_particles_tick(&sparks);
}

static step_function *fountain(void) {
    seed(6);
    add(&ground(20, 15, 16)->layer);
    check(pg_particles_init(&sparks, &(pg_particles_desc){.pool = take(256 * sizeof(pg_particle)),
                                                          .capacity = 256,
                                                          .size = 2,
                                                          .gravity = PG_UNIT / 8,
                                                          .fade = true}));
    add(&sparks.layer);
    for (int32_t frame = 0; frame < 30; frame++) {
        step_fountain(frame);
    }
    return step_fountain;
}

static void step_platformer(int32_t frame) {
    move(frame);
    pg_scene_set_view(&scene, -3 * frame, 0);
}

static step_function *platformer(void) {
    seed(10);
    add(&platforms(40)->layer);
    movers(disc(16, 4), 8, 480, H);
    return step_platformer;
}

static void step_diagonally(int32_t frame) {
    move(frame);
    pg_scene_set_view(&scene, -2 * frame, -frame);
}

static step_function *meadow(void) {
    seed(11);
    uint8_t *pixel;
    const pg_bitmap *art = blank(PG_PAL8, (pg_point){16, 16}, 4, &pixel);
    for (int32_t y = 0; y < 16; y++) {
        for (int32_t x = 0; x < 64; x++) {
            *pixel++ = x < 16 ? 3 : 1 + (x + 3 * y + (x ^ y)) % 15;
        }
    }
    tiles = new_tilemap((pg_tilemap_desc){.tileset = art, .cols = 28, .rows = 20});
    add(&tiles->layer);
    for (int32_t y = 0; y < 20; y++) {
        for (int32_t x = 0; x < 28; x++) {
            if (below(8) == 0) {
                set_tile(tiles, x, y, 1 + below(3));
            }
        }
    }
    movers(disc(16, 4), 12, 448, 320);
    return step_diagonally;
}

static void step_sidescroll(int32_t frame) {
    move(frame);
    pg_scene_set_view(&scene, -2 * frame, 0);
}

static step_function *sidescroll(void) {
    seed(7);
    add(&ground(40, 15, 16)->layer);
    movers(disc(16, 4), 12, 480, H);
    pg_canvas *bar = new_canvas(96, 12);
    add_fixed(&bar->layer);
    pg_canvas_move(bar, 4, 4);
    pg_clear(&bar->surface, PG_RGB(0, 0, 80));
    pg_frame3d(&bar->surface, pg_rect_at(0, 0, 96, 12), PG_RGB(255, 255, 255), PG_RGB(60, 60, 60));
    return step_sidescroll;
}

static void step_parallax(int32_t frame) {
    step_platformer(frame);
    pg_tilemap_move(tiles, -frame, 0);
}

static step_function *parallax(void) {
    seed(8);
    tiles = ground(24, 15, 16);
    add_fixed(&tiles->layer);
    add(&platforms(40)->layer);
    movers(disc(16, 4), 8, 480, H);
    return step_parallax;
}

static step_function *topdown(void) {
    seed(9);
    add(&ground(56, 40, 8)->layer);
    movers(disc(16, 4), 24, 448, 320);
    return step_diagonally;
}

const workload reference_workloads[] = {
    {"few", few},           {"swarm", swarm},
    {"bullets", bullets},   {"bricks", bricks},
    {"effects", effects},   {"rotozoom", rotozoom},
    {"fountain", fountain}, {"platformer", platformer},
    {"meadow", meadow},     {"sidescroll", sidescroll},
    {"parallax", parallax}, {"topdown", topdown},
    {NULL, NULL},
};
