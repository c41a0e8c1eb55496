#include <string.h>

#include "art.h"
#include "unit.h"

typedef struct level {
    pg_tilemap map;
    pg_ground ground;
} level;

static bool is_solid(const level *world, int64_t col, int64_t row, bool falling) {
    const pg_tilemap_desc *desc = &world->map.desc;
    col = desc->repeat_x ? floor_mod(col, desc->cols) : col;
    row = desc->repeat_y ? floor_mod(row, desc->rows) : row;
    if (!within(&(pg_rect){0, 0, desc->cols, desc->rows}, col, row)) {
        return false;
    }
    uint8_t tile = desc->cells[row * desc->cols + col];
    pg_solids solids = world->ground.solids, platforms = world->ground.platforms;
    if (platforms.table && tile < platforms.count && platforms.table[tile]) {
        return falling;
    }
    return solids.table ? tile < solids.count && solids.table[tile] : tile;
}

static pg_rect cells_under(const level *world, pg_rect box) {
    const pg_bitmap *tiles = world->map.desc.tileset;
    pg_point origin = world->map.position;
    return (pg_rect){(int32_t)floor_div(box.x0 - origin.x, tiles->width),
                     (int32_t)floor_div(box.y0 - origin.y, tiles->height),
                     (int32_t)floor_div(box.x1 - 1 - origin.x, tiles->width) + 1,
                     (int32_t)floor_div(box.y1 - 1 - origin.y, tiles->height) + 1};
}

// Moves a pixel at a time. False if a solid cell that the box would newly overlap stopped it.
static bool creep(const level *world, pg_rect *box, pg_point way, int32_t distance) {
    for (; distance > 0; distance--) {
        pg_rect next = *box;
        pg_rect_shift(&next, way.x, way.y);
        pg_rect old = cells_under(world, *box);
        pg_rect cells = cells_under(world, next);
        for (int32_t row = cells.y0; row < cells.y1; row++) {
            for (int32_t col = cells.x0; col < cells.x1; col++) {
                if (!within(&old, col, row) && is_solid(world, col, row, way.y > 0)) {
                    return false;
                }
            }
        }
        *box = next;
    }
    return true;
}

static void check_moves(trial *run) {
    int32_t width = between(run, 1, 17);
    pg_tilemap_desc desc = {.tileset = any_bitmap(run, width, between(run, 1, 17))};
    desc.cols = between(run, 1, 9);
    desc.rows = between(run, 1, 9);
    desc.repeat_x = one_in(run, 3);
    desc.repeat_y = one_in(run, 3);
    desc.cells = allocate(run, (size_t)desc.cols * (size_t)desc.rows);
    for (int32_t i = 0; i < desc.cols * desc.rows; i++) {
        desc.cells[i] = noise(run) % 4 ? 0 : (uint8_t)(noise(run) % 5);
    }
    static const uint8_t table[] = {0, 0, 7, 1};
    static const uint8_t platforms[] = {0, 2, 255};
    level world = {.ground.solids = {one_in(run, 2) ? table : NULL, sizeof table}};
    world.ground.platforms = (pg_solids){one_in(run, 2) ? platforms : NULL, sizeof platforms};
    EXPECT(run, pg_tilemap_init(&world.map, &desc) == PG_OK);
    pg_tilemap_move(&world.map, between(run, -20, 20), -5);
    while (trial_goes_on(run)) {
        int32_t numbers[6];
        for (int i = 0; i < COUNT(numbers); i++) {
            numbers[i] = i < 2 ? between(run, 1, 30) : between(run, -70, 90);
        }
        pg_rect box = pg_rect_at(numbers[2], numbers[3], numbers[0], numbers[1]);
        pg_point step = {numbers[4], numbers[5]};
        narrate(run, RECT " by (%d, %d)", SIDES(box), step.x, step.y);
        pg_rect wanted = box;
        unsigned hits = creep(&world, &wanted, (pg_point){1, 0}, step.x) ? 0 : PG_HIT_RIGHT;
        hits |= creep(&world, &wanted, (pg_point){-1, 0}, -step.x) ? 0 : PG_HIT_LEFT;
        hits |= creep(&world, &wanted, (pg_point){0, 1}, step.y) ? 0 : PG_HIT_BOTTOM;
        hits |= creep(&world, &wanted, (pg_point){0, -1}, -step.y) ? 0 : PG_HIT_TOP;
        EXPECT(run, pg_tilemap_move_over(&world.map, &box, step, &world.ground) == hits);
        EXPECT(run, memcmp(&box, &wanted, sizeof box) == 0);
    }
}

static void a_move_equals_many_steps_of_one_pixel(void **state) {
    (void)state;
    assert_true(seeds_pass(check_moves, 1000, 100));
}

static const pg_bitmap dot = {.data = "\0", .width = 1, .height = 1};
static const pg_solids usual = {NULL, 0};

static void no_speed_tunnels(void **state) {
    (void)state;
    pg_tilemap map;
    PG_CHECK(pg_tilemap_init(&map, &(pg_tilemap_desc){&dot, .repeat_y = true, .cols = 3, .rows = 1,
                                                      .cells = (uint8_t[]){0, 1, 0}}));
    pg_rect box = pg_rect_at(-100000000, INT32_MIN, 5, INT32_MAX);
    assert_int_equal(pg_tilemap_move_box(&map, &box, (pg_point){INT32_MAX, 0}, usual),
                     PG_HIT_RIGHT);
    assert_rect(box, -4, -PG_COORD_MAX, 1, 0);
}

static void a_box_stops_at_the_end_of_the_coordinates(void **state) {
    (void)state;
    pg_tilemap map;
    PG_CHECK(
        pg_tilemap_init(&map, &(pg_tilemap_desc){&dot, .repeat_x = true, .repeat_y = true,
                                                 .cols = 1, .rows = 1, .cells = (uint8_t[]){0}}));
    pg_tilemap_move(&map, INT32_MIN, INT32_MAX);
    pg_rect box = {9, -9, INT32_MAX, -8};
    assert_int_equal(pg_tilemap_move_box(&map, &box, (pg_point){INT32_MAX, INT32_MIN}, usual), 0);
    assert_rect(box, PG_COORD_MAX, -PG_COORD_MAX, 2 * PG_COORD_MAX, 1 - PG_COORD_MAX);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_move_equals_many_steps_of_one_pixel),
        cmocka_unit_test(no_speed_tunnels),
        cmocka_unit_test(a_box_stops_at_the_end_of_the_coordinates),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
