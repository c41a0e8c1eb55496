#include "rules.h"

#include <stdlib.h>

// All in 1/256 pixel. Drag is the part of 256 that a speed loses each tick.
enum { PUSH = 28, ICE_PUSH = 9, DRAG = 10, ICE_DRAG = 1, SAND_DRAG = 40, TOP_SPEED = 4 * PG_UNIT };
enum { HOLE_REACH = 6 * PG_UNIT, GLINT_TICKS = 10, HARD_KNOCK = PG_UNIT };

static const uint8_t solid[TILE_KINDS] = {[WALL] = true, [WALL_FACE] = true};

static pg_point center_of(pg_point cell) {
    return (pg_point){(cell.x * TILE + TILE / 2) * PG_UNIT, (cell.y * TILE + TILE / 2) * PG_UNIT};
}

static tile floor_at(const game *state, pg_point cell) {
    if (solid[pg_tilemap_get(&state->map, cell.x, cell.y - 1)]) {
        return SHADED_FLOOR;
    }
    return (cell.x + cell.y) % 2 ? DARK_FLOOR : FLOOR;
}

static tile tile_for(game *state, const level text, pg_point cell) {
    switch (text[cell.y][cell.x]) {
    case '#':
        return cell.y + 1 < ROWS && text[cell.y + 1][cell.x] == '#' ? WALL : WALL_FACE;
    case '~':
        return ICE;
    case ':':
        return SAND;
    case 'O':
        return HOLE;
    case '*':
        state->gems_left++;
        return GEM;
    case 'G':
        state->goal = cell;
        return SHUT_GOAL;
    case 'S':
        state->at = state->haven = center_of(cell);
        return floor_at(state, cell);
    default:
        return floor_at(state, cell);
    }
}

void game_start(game *state, const level text, const pg_bitmap *tileset) {
    *state = (game){0};
    PG_CHECK(pg_tilemap_init(
        &state->map,
        &(pg_tilemap_desc){.tileset = tileset, .cols = COLS, .rows = ROWS, .cells = state->cells}));
    for (pg_point cell = {0, 0}; cell.y < ROWS; cell.y++) {
        for (cell.x = 0; cell.x < COLS; cell.x++) {
            PG_CHECK(pg_tilemap_set(&state->map, cell, tile_for(state, text, cell), 0));
        }
    }
}

static pg_point cell_under(const game *state) {
    return (pg_point){state->at.x / PG_UNIT / TILE, state->at.y / PG_UNIT / TILE};
}

static tile tile_under(const game *state) {
    pg_point cell = cell_under(state);
    return pg_tilemap_get(&state->map, cell.x, cell.y);
}

static int32_t steer(int32_t speed, bool less, bool more, tile ground) {
    int32_t drag = ground == ICE ? ICE_DRAG : ground == SAND ? SAND_DRAG : DRAG;
    // Rounding towards zero lets the marble come to rest.
    speed = speed * (256 - drag) / 256 + (more - less) * (ground == ICE ? ICE_PUSH : PUSH);
    return pg_clamp(speed, -TOP_SPEED, TOP_SPEED);
}

// Returns whether it hit a wall hard.
static bool roll(game *state) {
    pg_point before = state->speed;
    pg_point from = {state->at.x / PG_UNIT, state->at.y / PG_UNIT};
    state->at.x += state->speed.x;
    state->at.y += state->speed.y;
    pg_point step = {state->at.x / PG_UNIT - from.x, state->at.y / PG_UNIT - from.y};
    pg_rect box = pg_rect_at(from.x - MARBLE / 2, from.y - MARBLE / 2, MARBLE, MARBLE);
    unsigned hit = pg_tilemap_move_box(&state->map, &box, step, (pg_solids){solid, TILE_KINDS});
    if (hit & (PG_HIT_LEFT | PG_HIT_RIGHT)) {
        state->at.x = (box.x0 + MARBLE / 2) * PG_UNIT + PG_UNIT / 2;
        state->speed.x /= -2;
    }
    if (hit & (PG_HIT_TOP | PG_HIT_BOTTOM)) {
        state->at.y = (box.y0 + MARBLE / 2) * PG_UNIT + PG_UNIT / 2;
        state->speed.y /= -2;
    }
    return abs(before.x - state->speed.x) + abs(before.y - state->speed.y) > HARD_KNOCK;
}

static event meet_ground(game *state) {
    pg_point cell = cell_under(state), center = center_of(cell);
    tile ground = tile_under(state);
    bool centered =
        abs(state->at.x - center.x) < HOLE_REACH && abs(state->at.y - center.y) < HOLE_REACH;
    if (ground == GEM || ground == GLINTING_GEM) {
        state->haven = center;
        PG_CHECK(pg_tilemap_set(&state->map, cell, floor_at(state, cell), 0));
        if (--state->gems_left == 0) {
            PG_CHECK(pg_tilemap_set(&state->map, state->goal, OPEN_GOAL, 0));
        }
        return TOOK_GEM;
    }
    if (centered && (ground == HOLE || ground == OPEN_GOAL)) {
        state->at = center;
        state->speed = (pg_point){0, 0};
        state->won = ground == OPEN_GOAL;
        state->falling = state->won ? 0 : FALL_TICKS;
        return state->won ? WON : FELL;
    }
    return NOTHING;
}

static void glint(game *state) {
    for (int32_t i = 0; i < ROWS * COLS; i++) {
        if (state->cells[i] == GEM || state->cells[i] == GLINTING_GEM) {
            tile other = state->cells[i] == GEM ? GLINTING_GEM : GEM;
            PG_CHECK(pg_tilemap_set(&state->map, (pg_point){i % COLS, i / COLS}, other, 0));
        }
    }
}

event game_tick(game *state, unsigned buttons) {
    const unsigned arrows = PG_BUTTON_UP | PG_BUTTON_DOWN | PG_BUTTON_LEFT | PG_BUTTON_RIGHT;
    if (state->won || !(state->ticks || buttons & arrows)) {
        return NOTHING;
    }
    if (++state->ticks % GLINT_TICKS == 0) {
        glint(state);
    }
    if (state->falling) {
        if (--state->falling == 0) {
            state->at = state->haven;
        }
        return NOTHING;
    }
    tile ground = tile_under(state);
    pg_point *speed = &state->speed;
    speed->x = steer(speed->x, buttons & PG_BUTTON_LEFT, buttons & PG_BUTTON_RIGHT, ground);
    speed->y = steer(speed->y, buttons & PG_BUTTON_UP, buttons & PG_BUTTON_DOWN, ground);
    bool bumped = roll(state);
    event met = meet_ground(state);
    return met == NOTHING && bumped ? BUMPED : met;
}
