#include "crowd_properties.h"
#include "unit.h"

static void a_tick_equals_many_steps_of_one_pixel(void **state) {
    (void)state;
    assert_true(seeds_pass(check_ticks, 600, 300));
}

static void hits_equal_a_test_of_each_pair(void **state) {
    (void)state;
    assert_true(seeds_pass(check_hits, 400, 20));
}

static void pixels_collide_where_the_reference_paints_both(void **state) {
    (void)state;
    assert_true(seeds_pass(check_pixels, 2000, 20));
}

static void chasers_take_a_shortest_way_and_arrive(void **state) {
    (void)state;
    assert_true(seeds_pass(check_fields, 1500, 100));
}

static void sight_is_blocked_by_the_cells_that_the_line_touches(void **state) {
    (void)state;
    assert_true(seeds_pass(check_sight, 1000, 100));
}

static const pg_bitmap dot = {.data = "\0", .width = 1, .height = 1};

static void the_largest_values_overflow_nothing(void **state) {
    (void)state;
    static const pg_bitmap huge = {.data = "", .width = UINT16_MAX, .height = UINT16_MAX};
    pg_tilemap map;
    PG_CHECK(pg_tilemap_init(
        &map, &(pg_tilemap_desc){&dot, .cols = 1, .rows = 1, .cells = (uint8_t[]){0}}));
    pg_tilemap_move(&map, INT32_MIN, INT32_MAX);
    for (int i = 0; i < 64; i++) {
        int32_t sign = i & 1 ? 1 : -1;
        pg_sprite sprite;
        PG_CHECK(pg_sprite_init(&sprite, i & 2 ? &huge : &dot));
        pg_sprite_set_scale(&sprite, i & 2 ? UINT16_MAX : PG_UNIT);
        pg_sprite_move(&sprite, i & 4 ? INT32_MAX : 0, i & 4 ? INT32_MIN : 0);
        pg_member member = {.sprite = &sprite, .velocity = {sign * PG_COORD_MAX}};
        pg_crowd crowd;
        PG_CHECK(pg_crowd_init(&crowd, &(pg_crowd_desc){&member, 1, .edge = i >> 3 & 3,
                                                        .gravity = sign * PG_COORD_MAX,
                                                        .map = i & 32 ? &map : NULL}));
        for (int tick = 0; tick < 20; tick++) {
            int32_t living = pg_crowd_tick(&crowd, NULL);
            assert_int_equal(living, sprite.visible);
        }
        assert_int_equal(pg_crowd_hits(&crowd, &crowd, sign * INT32_MAX, NULL), 0);

        pg_field field;
        uint16_t memory[PG_FIELD_WORDS(1, 1)] = {0};
        PG_CHECK(pg_field_init(&field, &(pg_field_desc){&map, memory, .body = {1, 1}}));
        pg_rect far = {PG_COORD_MAX, -PG_COORD_MAX, PG_COORD_MAX, PG_COORD_MAX};
        pg_field_aim(&field, &far);
        assert_int_equal(pg_field_chase(&field, &sprite, INT32_MAX), 0);
        assert_true(pg_field_sees(&field, &far, &far));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tick_equals_many_steps_of_one_pixel),
        cmocka_unit_test(hits_equal_a_test_of_each_pair),
        cmocka_unit_test(pixels_collide_where_the_reference_paints_both),
        cmocka_unit_test(chasers_take_a_shortest_way_and_arrive),
        cmocka_unit_test(sight_is_blocked_by_the_cells_that_the_line_touches),
        cmocka_unit_test(the_largest_values_overflow_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
