// The rules of examples/marble.
#include <string.h>

#include "rules.h"
#include "unit.h"

static game play;
static const pg_color blank[TILE_KINDS * TILE * TILE];
static const pg_bitmap tileset = {
    .data = blank, .width = TILE, .height = TILE, .frames = TILE_KINDS};
static int heard[WON + 1];

// A level of one corridor, along row 1.
static void start_in(const char *corridor) {
    level text;
    memset(text, '#', sizeof text);
    for (size_t i = 0; corridor[i]; i++) {
        text[1][1 + i] = corridor[i];
    }
    game_start(&play, text, &tileset);
    memset(heard, 0, sizeof heard);
}

static void hold(unsigned buttons, int ticks) {
    while (ticks--) {
        heard[game_tick(&play, buttons)]++;
    }
}

static int32_t column(void) {
    return play.at.x / PG_UNIT / TILE;
}

static void the_clock_starts_with_the_first_push(void **state) {
    (void)state;
    start_in("S  ");
    hold(PG_BUTTON_A, 50);
    assert_int_equal(play.ticks, 0);
    hold(PG_BUTTON_RIGHT, 1);
    hold(0, 9);
    assert_int_equal(play.ticks, 10);
}

static void walls_hold_the_marble_and_throw_it_back(void **state) {
    (void)state;
    start_in("S~~~~~~~~~~");
    for (int tick = 0; tick < 500 && play.speed.x >= 0; tick++) {
        hold(PG_BUTTON_RIGHT | PG_BUTTON_UP, 1);
        assert_true(play.at.y / PG_UNIT >= TILE + MARBLE / 2);
    }
    assert_true(play.speed.x < -PG_UNIT);
    assert_int_equal(heard[BUMPED], 1); // and none for grazing the side
    assert_int_equal(play.at.x / PG_UNIT, 12 * TILE - MARBLE / 2);
}

static int32_t coast(const char *corridor) {
    start_in(corridor);
    play.ticks = 1;
    play.speed.x = 2 * PG_UNIT;
    hold(0, 600);
    assert_int_equal(play.speed.x, 0);
    return column();
}

static void sand_brakes_and_ice_carries(void **state) {
    (void)state;
    int32_t on_floor = coast("S                      ");
    assert_true(coast("S::::::::::::::::::::::") < on_floor);
    assert_true(coast("S~~~~~~~~~~~~~~~~~~~~~~") > 2 * on_floor);
}

static void a_hole_sends_it_back_to_the_last_gem(void **state) {
    (void)state;
    start_in("S * O *G");
    for (int tick = 0; tick < 100 && !play.falling; tick++) {
        hold(PG_BUTTON_RIGHT, 1);
    }
    assert_int_equal(column(), 5);
    hold(PG_BUTTON_RIGHT, FALL_TICKS);
    assert_int_equal(column(), 3);
    assert_int_equal(play.speed.x, 0);
    assert_int_equal(play.gems_left, 1);
    assert_true(heard[TOOK_GEM] == 1 && heard[FELL] == 1);
}

static void the_goal_opens_with_the_last_gem(void **state) {
    (void)state;
    start_in("S G *");
    hold(PG_BUTTON_RIGHT, 100);
    assert_false(play.won);
    assert_int_equal(pg_tilemap_get(&play.map, 3, 1), OPEN_GOAL);
    hold(PG_BUTTON_LEFT, 100);
    assert_true(play.won);
    assert_int_equal(column(), 3);
    assert_in_range(play.ticks, 101, 150);
    assert_int_equal(heard[WON], 1);
}

// Steps from every cell to the nearest gem or open goal, around walls and holes.
static void survey(int steps[ROWS * COLS]) {
    for (int i = 0; i < ROWS * COLS; i++) {
        tile kind = play.cells[i];
        steps[i] = kind == GEM || kind == GLINTING_GEM || kind == OPEN_GOAL ? 0 : ROWS * COLS;
    }
    for (int round = 0; round < 60; round++) {
        for (int i = COLS; i < (ROWS - 1) * COLS; i++) {
            tile kind = play.cells[i];
            int best = pg_min(pg_min(steps[i - 1], steps[i + 1]),
                              pg_min(steps[i - COLS], steps[i + COLS]));
            if (kind != WALL && kind != WALL_FACE && kind != HOLE) {
                steps[i] = pg_min(steps[i], best + 1);
            }
        }
    }
}

static void a_careful_player_wins_the_labyrinth(void **state) {
    (void)state;
    const int neighbours[] = {-1, 1, -COLS, COLS};
    int steps[ROWS * COLS];
    game_start(&play, labyrinth, &tileset);
    assert_int_equal(play.gems_left, 8);
    for (int tick = 0, surveyed = -1; tick < 120 * TICKS_A_SECOND && !play.won; tick++) {
        if (surveyed != play.gems_left) {
            surveyed = play.gems_left;
            survey(steps);
        }
        int here = play.at.y / PG_UNIT / TILE * COLS + column(), next = here;
        for (int i = 0; i < 4; i++) {
            next = steps[here + neighbours[i]] < steps[next] ? here + neighbours[i] : next;
        }
        // Push towards the next cell's centre from where the marble will soon be.
        int32_t dx = (next % COLS * TILE + TILE / 2) * PG_UNIT - play.at.x - 24 * play.speed.x;
        int32_t dy = (next / COLS * TILE + TILE / 2) * PG_UNIT - play.at.y - 24 * play.speed.y;
        hold((dx < 0 ? PG_BUTTON_LEFT : PG_BUTTON_RIGHT) | (dy < 0 ? PG_BUTTON_UP : PG_BUTTON_DOWN),
             1);
        assert_int_equal(play.falling, 0);
    }
    assert_true(play.won);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_clock_starts_with_the_first_push),
        cmocka_unit_test(walls_hold_the_marble_and_throw_it_back),
        cmocka_unit_test(sand_brakes_and_ice_carries),
        cmocka_unit_test(a_hole_sends_it_back_to_the_last_gem),
        cmocka_unit_test(the_goal_opens_with_the_last_gem),
        cmocka_unit_test(a_careful_player_wins_the_labyrinth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
