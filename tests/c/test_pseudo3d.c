// The calls that compute; those that draw are in the property tests.
#include <math.h>

#include "picogame/pseudo3d.h"
#include "pseudo3d_properties.h"
#include "unit.h"

static void road_edges_follow_their_formulas(void **state) {
    (void)state;
    assert_true(seeds_pass(check_road_edges, 3000, 64));
}

static void rays_follow_their_formulas(void **state) {
    (void)state;
    assert_true(seeds_pass(check_raycast, 2000, 64));
}

static void projection_follows_its_formulas(void **state) {
    (void)state;
    assert_true(seeds_pass(check_projection, 30000, 160));
}

static void meshes_are_arranged_from_far_to_near(void **state) {
    (void)state;
    assert_true(seeds_pass(check_arranging, 2000, 32));
}

static void float_projection_truncates_saturates_and_refuses_nan(void **state) {
    (void)state;
    const float camera[PG_CAMERA_SIZE] = {0, 1, 0, 1, 0, 0, 1, 0, 0, 0, 1, 300, 160, 120, 0};
    float points[] = {1, 2, 7, 0, 1, 0, -3e38F, -3e38F, 1};
    int16_t x[3];
    int16_t y[3];
    uint32_t depths[3];
    assert_int_equal(pg_project_float(camera, points, &(pg_projection){x, y, 3, depths}), PG_OK);
    assert_int_equal(depths[0], 7 << 16);
    assert_memory_equal(x, ((int16_t[]){202, PG_BEHIND, -32767}), sizeof x);
    assert_memory_equal(y, ((int16_t[]){77, PG_BEHIND, 32767}), sizeof y);
    points[0] = 0;
    points[8] = NAN;
    assert_int_equal(pg_project_float(camera, points, &(pg_projection){x, y, 3, NULL}),
                     PG_ERR_RANGE);
    assert_int_equal(x[0], 202);
}

static void a_floor_needs_sides_that_are_powers_of_two(void **state) {
    (void)state;
    pg_color pixels[24] = {0};
    pg_surface surface = {pixels, 1, 1, 1, NULL};
    pg_bitmap texture = {.data = pixels, .width = 6, .height = 4};
    assert_int_equal(pg_mode7(&surface, &(pg_mode7_desc){.texture = &texture}), PG_ERR_RANGE);
    texture = (pg_bitmap){.data = pixels, .width = 4, .height = 6};
    assert_int_equal(pg_mode7(&surface, &(pg_mode7_desc){.texture = &texture}), PG_ERR_RANGE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(road_edges_follow_their_formulas),
        cmocka_unit_test(rays_follow_their_formulas),
        cmocka_unit_test(projection_follows_its_formulas),
        cmocka_unit_test(meshes_are_arranged_from_far_to_near),
        cmocka_unit_test(float_projection_truncates_saturates_and_refuses_nan),
        cmocka_unit_test(a_floor_needs_sides_that_are_powers_of_two),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
