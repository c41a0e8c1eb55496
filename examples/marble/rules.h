// The marble game without its looks: take every gem, keep out of the holes, reach the goal.
#ifndef MARBLE_RULES_H
#define MARBLE_RULES_H

#include "picogame/board.h"
#include "picogame/picogame.h"

enum { COLS = 24, ROWS = 18, TILE = 16, MARBLE = 12, TICKS_A_SECOND = 40, FALL_TICKS = 20 };

// The frames of tiles.png.
typedef enum tile {
    FLOOR,
    DARK_FLOOR,
    SHADED_FLOOR,
    WALL,
    WALL_FACE,
    ICE,
    SAND,
    HOLE,
    GEM,
    GLINTING_GEM,
    SHUT_GOAL,
    OPEN_GOAL,
    TILE_KINDS,
} tile;

// What the player should hear of a tick.
typedef enum event { NOTHING, BUMPED, TOOK_GEM, FELL, WON } event;

typedef struct game {
    pg_tilemap map;
    uint8_t cells[ROWS * COLS];
    pg_point at, speed; // of the marble's centre, in 1/256 pixel
    pg_point haven;     // where it comes back after a fall: the start, or the last gem
    pg_point goal;      // a cell
    int32_t gems_left;
    int32_t ticks;   // since the marble first moved, until the game is won
    int32_t falling; // ticks left of a fall
    bool won;
} game;

// A row of text for each row of cells: # wall, ~ ice, : sand, O hole, * gem, S start, G goal.
typedef char level[ROWS][COLS + 1];
extern const level labyrinth;

void game_start(game *state, const level text, const pg_bitmap *tileset);
event game_tick(game *state, unsigned buttons);

#endif
