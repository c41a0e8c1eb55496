// The seven scenes like real games. ../play_scenes.py describes each.
#include <stdlib.h>

#include "kit.h"

enum { PILLARS = 6, BEAMS = 6, BOARD_COLS = 10, BOARD_CELLS = 180 };

// The palette index of a pixel in frame `f`.
typedef int32_t painter(int32_t x, int32_t y, int32_t f);

static pg_sprite *columns[PILLARS], *car, *paddle, *digits;
static struct beam {
    int32_t start;
    pg_point tip;
} lines[BEAMS];
static pg_tilemap *board;
static uint8_t cells[BOARD_CELLS];

static pg_bitmap *picture(pg_point size, painter *index_at, int32_t frames, bool keyed) {
    uint8_t *pixel;
    pg_bitmap *bitmap = blank(PG_PAL8, size, frames, &pixel);
    for (int32_t y = 0; y < size.y; y++) {
        for (int32_t f = 0; f < frames; f++) {
            for (int32_t x = 0; x < size.x; x++) {
                *pixel++ = (uint8_t)index_at(x, y, f);
            }
        }
    }
    bitmap->keyed = keyed;
    return bitmap;
}

static pg_sprite *added(const pg_bitmap *bitmap, int32_t x, int32_t y) {
    pg_sprite *sprite = new_sprite(bitmap, x, y);
    add(&sprite->layer);
    return sprite;
}

static int32_t square(int32_t n) {
    return n * n;
}

static int32_t pillar_at(int32_t x, int32_t y, int32_t f) {
    (void)y, (void)f;
    return x >= 2 && x < 42 ? 3 : 4;
}

static void step_pillars(int32_t frame) {
    move(frame);
    for (int i = 0; i < PILLARS; i++) {
        int32_t x = (pg_sprite_x(columns[i]) + 41 + 360) % 360 - 44;
        pg_sprite_move(columns[i], x, pg_sprite_y(columns[i]));
    }
}

static step_function *pillars(void) {
    const pg_bitmap *pillar = picture((pg_point){44, 110}, pillar_at, 1, false);
    for (int32_t i = 0; i < PILLARS; i++) {
        columns[i] = added(pillar, i / 2 * 120, i % 2 * 170 - 40);
    }
    seed(31);
    movers(disc(16, 1), 1, W, H);
    return step_pillars;
}

static int32_t hoop_at(int32_t x, int32_t y, int32_t f) {
    (void)f;
    int32_t distance = square(2 * x - 47) + square(2 * y - 47);
    return distance >= 1700 && distance <= 2304 ? 5 : 0;
}

static step_function *hoops(void) {
    seed(32);
    movers(picture((pg_point){48, 48}, hoop_at, 1, true), 9, W, H);
    return move;
}

static pg_result paint_beams(void *user, pg_surface *view, pg_point at) {
    (void)user;
    for (const struct beam *line = lines; line < lines + BEAMS; line++) {
        pg_line(view, (pg_point){line->start - at.x, -at.y},
                (pg_point){line->tip.x - at.x, line->tip.y - at.y}, 0x1FF8);
    }
    return PG_OK;
}

static void step_beams(int32_t frame) {
    move(frame);
    for (int i = 0; i < BEAMS; i++) {
        lines[i].tip.y++;
    }
}

static step_function *beams(void) {
    seed(33);
    for (int i = 0; i < BEAMS; i++) {
        lines[i].start = below(W);
        lines[i].tip.x = below(W);
        lines[i].tip.y = 20 + below(120);
    }
    pg_stripdraw *sky = take(sizeof *sky);
    check(pg_stripdraw_init(sky, &(pg_stripdraw_desc){.callback = paint_beams, .size = {W, 216}}));
    add(&sky->layer);
    movers(disc(8, 1), 6, W, H);
    return step_beams;
}

static int32_t road_at(int32_t x, int32_t y, int32_t f) {
    if ((f == 1 && y < 4) || (f == 2 && y >= 28)) {
        return 6 + x / 8 % 2;
    }
    if (f == 0) {
        return 8;
    }
    return f == 4 && y >= 15 && y < 17 && x < 16 ? 10 : 9;
}

static void step_circuit(int32_t frame) {
    pg_sprite_set_turn(car, frame & 4 ? PG_FLIP_X : 0);
    pg_scene_set_view(&scene, -5 * frame, -20 - frame);
}

static step_function *circuit(void) {
    static const uint8_t lanes[] = {0, 0, 1, 3, 4, 3, 2, 0};
    const pg_bitmap *road = picture((pg_point){32, 32}, road_at, 5, false);
    pg_tilemap *tiles = new_tilemap((pg_tilemap_desc){.tileset = road, .cols = 24, .rows = 16});
    add(&tiles->layer);
    for (int32_t y = 0; y < 16; y++) {
        for (int32_t x = 0; x < 24; x++) {
            set_tile(tiles, x, y, lanes[y % 8]);
        }
    }
    car = new_sprite(disc(24, 1), 160, 120);
    add_fixed(&car->layer);
    return step_circuit;
}

static int32_t floor_at(int32_t x, int32_t y, int32_t f) {
    return f > 3 && (x * 7 + y * 5 + f) % 61 == 0 ? 12 : 11;
}

static int32_t glow_at(int32_t x, int32_t y, int32_t f) {
    (void)f;
    return square(2 * x - 83) + square(2 * y - 83) <= 7056 ? 13 : 0;
}

static void step_lantern(int32_t frame) {
    move(frame);
    pg_scene_set_view(&scene, -2 * frame, -frame);
}

static step_function *lantern(void) {
    seed(35);
    add(&scattered(picture((pg_point){16, 16}, floor_at, 6, false), 30, 22)->layer);
    pg_sprite *glow = new_sprite(picture((pg_point){84, 84}, glow_at, 1, true), 118, 78);
    add_fixed(&glow->layer);
    pg_sprite_set_effect(glow, PG_EFFECT_DITHER, 8);
    movers(disc(12, 2), 20, 400, 300);
    return step_lantern;
}

static int32_t band_at(int32_t x, int32_t y, int32_t f) {
    (void)f;
    return 1 + (x * 3 + y * 7 + (x ^ y)) % 15;
}

static int32_t bird_at(int32_t x, int32_t y, int32_t f) {
    int32_t wing = (f - 1) * abs(x - 28) >> 1; // rounds down, as Python's // does
    return abs(y - 20 - wing) < 5 ? 1 + (x + y) % 15 : 0;
}

static step_function *flock(void) {
    seed(36);
    const pg_bitmap *band = picture((pg_point){W, 60}, band_at, 1, false);
    for (int32_t y = 0; y < H; y += 60) {
        added(band, 0, y);
    }
    movers(picture((pg_point){56, 40}, bird_at, 3, true), 12, W, H);
    return move;
}

static int32_t cell_at(int32_t x, int32_t y, int32_t f) {
    return x < 11 && y < 11 ? 1 + f : 1;
}

static int32_t paddle_at(int32_t x, int32_t y, int32_t f) {
    (void)x, (void)y, (void)f;
    return 7;
}

static int32_t digit_at(int32_t x, int32_t y, int32_t f) {
    return (x / 2 + y + (x >= 60 ? f : 0)) % 3 == 0 ? 2 : 0;
}

static void step_quiet(int32_t frame) {
    move(frame);
    pg_sprite_move(paddle, 4 * frame, 228);
    pg_sprite_set_frame(digits, frame / 8 % 2);
    cells[frame * 7 % BOARD_CELLS] ^= 1;
    for (int32_t i = 0; i < BOARD_CELLS; i++) {
        set_tile(board, i % BOARD_COLS, i / BOARD_COLS, cells[i]);
    }
}

static step_function *quiet(void) {
    seed(37);
    const pg_bitmap *art = picture((pg_point){12, 12}, cell_at, 4, false);
    board = new_tilemap((pg_tilemap_desc){.tileset = art, .cols = BOARD_COLS, .rows = 18});
    add(&board->layer);
    pg_tilemap_move(board, 100, 12);
    for (int i = 0; i < BOARD_CELLS; i++) {
        cells[i] = (uint8_t)below(4);
    }
    paddle = added(picture((pg_point){48, 8}, paddle_at, 1, true), 0, 228);
    digits = added(picture((pg_point){72, 12}, digit_at, 2, true), 4, 4);
    movers(disc(6, 1), 1, W, H);
    return step_quiet;
}

const workload play_workloads[] = {
    {"pillars", pillars}, {"hoops", hoops}, {"beams", beams}, {"circuit", circuit},
    {"lantern", lantern}, {"flock", flock}, {"quiet", quiet}, {NULL, NULL},
};
