// What the property tests cannot see in a picture: motion, collision and refusals.
#include "reference.h"
#include "unit.h"

enum { SIDE = 24 };

static const pg_color blank[8 * 8];
static const pg_bitmap square = {.data = blank, .width = 8, .height = 8};

static void the_sine_is_rounded_for_every_degree(void **state) {
    (void)state;
    for (int32_t degrees = -800; degrees < 800; degrees++) {
        assert_int_equal(pg_sine(degrees), ref_sine(degrees));
    }
    assert_int_equal(pg_sine(INT32_MIN), ref_sine(INT32_MIN));
}

static void boxes_that_abut_touch_but_do_not_collide(void **state) {
    (void)state;
    pg_sprite sprite;
    PG_CHECK(pg_sprite_init(&sprite, &square));
    const pg_rect box = pg_sprite_box(&sprite);
    for (int32_t y = -4; y < 12; y++) {
        for (int32_t x = -4; x < 12; x++) {
            pg_rect pixel = pg_rect_at(x, y, 1, 1);
            assert_int_equal(pg_collide(&box, &pixel), within(&box, x, y));
            assert_int_equal(pg_collide(&pixel, &box), within(&box, x, y));
            assert_int_equal(pg_rects_touch(&box, &pixel), within(&(pg_rect){-1, -1, 9, 9}, x, y));
            assert_int_equal(pg_sprite_overlaps(&sprite, &pixel, 1),
                             within(&(pg_rect){1, 1, 7, 7}, x, y));
        }
    }
    assert_true(pg_sprite_overlaps(&sprite, &(pg_rect){999, 0, 999, 0}, INT32_MIN));
}

static void near_is_strict_and_never_wraps(void **state) {
    (void)state;
    pg_sprite sprite;
    PG_CHECK(pg_sprite_init(&sprite, &square));
    assert_false(pg_sprite_near(&sprite, (pg_point){7, 8}, 5));
    assert_true(pg_sprite_near(&sprite, (pg_point){7, 7}, 5));
    assert_false(pg_sprite_near(&sprite, (pg_point){65540, 4}, 5));
    assert_true(pg_sprite_near(&sprite, (pg_point){65540, 4}, 65537));
    assert_false(pg_sprite_near(&sprite, (pg_point){INT32_MIN, INT32_MAX}, 5));
}

static void a_particle_moves_before_it_gains_gravity(void **state) {
    (void)state;
    pg_particle pool[2];
    pg_particles sparks;
    PG_CHECK(pg_particles_init(&sparks, &(pg_particles_desc){pool, 2, .gravity = 80 * 256}));
    PG_CHECK(pg_particles_emit(&sparks, &(pg_burst){{5, 7}, .count = 3, .life = 4}));
    static const int32_t fallen[] = {0, 0, 80 * 256, 80 * 256 + 32767, 80 * 256 + 2 * 32767};
    for (size_t tick = 0; tick < sizeof fallen / sizeof *fallen; tick++) {
        assert_int_equal(sparks.count, 2);
        assert_int_equal(sparks.home.x * 256 + pool[0].fx, 5 * 256);
        assert_int_equal(sparks.home.y * 256 + pool[0].fy, 7 * 256 + fallen[tick]);
        pg_particles_tick(&sparks);
    }
    assert_int_equal(sparks.count, 0);
}

static void velocities_fill_their_range_and_repeat(void **state) {
    (void)state;
    static pg_particle pools[2][PG_PARTICLES_MAX];
    for (int i = 0; i < 2; i++) {
        pg_particles sparks;
        PG_CHECK(pg_particles_init(&sparks,
                                   &(pg_particles_desc){pools[i], .capacity = PG_PARTICLES_MAX}));
        PG_CHECK(pg_particles_emit(&sparks,
                                   &(pg_burst){.count = PG_PARTICLES_MAX, .speed = 2, .life = 1}));
    }
    int quarters[4] = {0};
    for (int i = 0; i < PG_PARTICLES_MAX; i++) {
        const pg_particle *one = &pools[0][i];
        assert_true(one->vx == pools[1][i].vx && one->vy == pools[1][i].vy);
        assert_true(within(&(pg_rect){-512, -512, 513, 513}, one->vx, one->vy));
        quarters[(one->vx < 0) + 2 * (one->vy < -256 || one->vy > 256)]++;
    }
    for (int i = 0; i < 4; i++) {
        assert_in_range(quarters[i], 900, 1150);
    }
}

static void overlapping_particles_look_the_same_in_any_area(void **state) {
    (void)state;
    pg_particle pool[60];
    pg_particles sparks;
    PG_CHECK(pg_particles_init(&sparks, &(pg_particles_desc){pool, 60, .size = 7}));
    for (int i = 0; i < 60; i++) {
        PG_CHECK(pg_particles_emit(&sparks, &(pg_burst){{9, 9}, 1, 9, 9, (pg_color)(i + 1)}));
    }
    pg_particles_tick(&sparks);
    pg_color pictures[2][SIDE * SIDE];
    for (int32_t i = 0, piece = SIDE; i < 2; i++, piece = 3) {
        pg_color strip[SIDE * SIDE];
        pg_entry entry;
        pg_framebuffer screen;
        PG_CHECK(pg_framebuffer_init(&screen,
                                     &(pg_framebuffer_desc){pictures[i], SIDE, .height = SIDE}));
        pg_scene_desc desc = {&screen.target, {strip}, SIDE * SIDE, &entry, .capacity = 1};
        for (int32_t at = 0; at < SIDE * SIDE / piece; at += piece) {
            pg_rect area = pg_rect_at(at % SIDE, at / SIDE * piece, piece, piece);
            assert_int_equal(pg_render(&desc, (pg_layer *[]){&sparks.layer}, 1, area), PG_OK);
        }
    }
    assert_memory_equal(pictures[0], pictures[1], sizeof pictures[0]);
}

static void a_zero_gets_the_default(void **state) {
    (void)state;
    pg_particle one;
    pg_particles sparks;
    PG_CHECK(pg_particles_init(&sparks, &(pg_particles_desc){&one, .capacity = 1}));
    assert_int_equal(pg_particles_emit(&sparks, &(pg_burst){.count = 1}), PG_OK);
    assert_int_equal(one.life, 30);

    pg_fbm_sum plain = pg_fbm_noise(70000, 9000, &(pg_fbm_desc){.seed = 5});
    pg_fbm_sum spelled = pg_fbm_noise(70000, 9000, &(pg_fbm_desc){4, 5, 2 * 65536, 65536 / 2});
    assert_memory_equal(&plain, &spelled, sizeof plain);
}

static void impossible_bitmaps_are_refused(void **state) {
    (void)state;
    static const struct {
        pg_bitmap bitmap;
        pg_result result;
    } cases[] = {
        {{.width = 8, .height = 8}, PG_ERR_BUFFER},
        {{blank, .width = 8, .height = 8, .format = PG_PAL8}, PG_ERR_BUFFER},
        {{blank, .width = 8, .height = 8, .format = PG_MONO}, PG_OK},
        {{blank, .width = 8, .height = 8, .format = 2}, PG_ERR_RANGE},
        {{blank, .width = 8, .height = 0}, PG_ERR_RANGE},
        {{blank, .width = 4, .height = 8, .frames = 2, .stride = 7}, PG_ERR_RANGE},
        {{blank, .width = 40000, .height = 1, .frames = 2}, PG_ERR_RANGE},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        pg_sprite sprite;
        assert_int_equal(pg_sprite_init(&sprite, &cases[i].bitmap), cases[i].result);
    }
}

static void impossible_layers_are_refused(void **state) {
    (void)state;
    pg_color pixel;
    pg_canvas canvas;
    assert_int_equal(pg_canvas_init(&canvas, &(pg_canvas_desc){&pixel, 1025, .height = 1}),
                     PG_ERR_RANGE);
    assert_int_equal(pg_canvas_init(&canvas, &(pg_canvas_desc){NULL, 1, .height = 1}),
                     PG_ERR_BUFFER);

    pg_tilemap map;
    pg_tilemap_desc fixed = {&square, .cols = 1, .rows = 1, .const_cells = (const uint8_t[]){0}};
    assert_int_equal(pg_tilemap_init(&map, &fixed), PG_OK);
    assert_int_equal(pg_tilemap_set(&map, (pg_point){0, 0}, 1, 0), PG_ERR_BUFFER);
    assert_int_equal(pg_tilemap_fill(&map, 1), PG_ERR_BUFFER);
    fixed.cols = 0;
    assert_int_equal(pg_tilemap_init(&map, &fixed), PG_ERR_RANGE);

    pg_particle one;
    pg_particles sparks;
    assert_int_equal(pg_particles_init(&sparks, &(pg_particles_desc){&one, 1, .size = 9}),
                     PG_ERR_RANGE);
    assert_int_equal(pg_particles_init(&sparks, &(pg_particles_desc){&one, .capacity = 1}), PG_OK);
    assert_int_equal(pg_particles_emit(&sparks, &(pg_burst){.speed = 128, .life = 1}),
                     PG_ERR_RANGE);

    pg_triangles triangles;
    assert_int_equal(pg_triangles_init(&triangles, &(pg_mesh){.count = 1}), PG_ERR_BUFFER);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sine_is_rounded_for_every_degree),
        cmocka_unit_test(boxes_that_abut_touch_but_do_not_collide),
        cmocka_unit_test(a_zero_gets_the_default),
        cmocka_unit_test(near_is_strict_and_never_wraps),
        cmocka_unit_test(a_particle_moves_before_it_gains_gravity),
        cmocka_unit_test(velocities_fill_their_range_and_repeat),
        cmocka_unit_test(overlapping_particles_look_the_same_in_any_area),
        cmocka_unit_test(impossible_bitmaps_are_refused),
        cmocka_unit_test(impossible_layers_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
