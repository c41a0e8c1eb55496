// What the scenes are built from. Each piece does what its namesake in ../scenes.py does.
#ifndef BENCH_KIT_H
#define BENCH_KIT_H

#include "picogame/picogame.h"

enum { W = 320, H = 240 };

// Changes the scene for one frame.
typedef void step_function(int32_t frame);

typedef struct workload {
    const char *name;
    step_function *(*build)(void); // fills `scene`
} workload;

// Each ends with an entry without a name.
extern const workload reference_workloads[], play_workloads[], wide_workloads[];

extern pg_scene scene;

// Forgets the last workload, and starts an empty scene.
void start_scene(pg_target *target);

// Stops the run with a message, unless the result is PG_OK.
void check(pg_result result);

// Zeroed memory, until the next scene starts.
void *take(size_t size);

void seed(uint32_t state);
int32_t below(int32_t limit);

extern const pg_color palette[16];

// A bitmap with `palette` and no key, and its zeroed pixels.
pg_bitmap *blank(pg_format format, pg_point size, int32_t frames, uint8_t **pixels);
pg_bitmap *disc(int32_t size, int32_t frames);
pg_bitmap *tileset(int32_t size, bool keyed);

// These make a layer, and leave adding it to the caller.
pg_sprite *new_sprite(const pg_bitmap *bitmap, int32_t x, int32_t y);
pg_canvas *new_canvas(int32_t width, int32_t height);
pg_tilemap *new_tilemap(pg_tilemap_desc desc);
pg_tilemap *scattered(const pg_bitmap *art, int32_t cols, int32_t rows);
pg_tilemap *ground(int32_t cols, int32_t rows, int32_t size);
pg_tilemap *platforms(int32_t cols);

void add(pg_layer *layer);
void add_fixed(pg_layer *layer);
void set_tile(pg_tilemap *map, int32_t col, int32_t row, int32_t tile);

typedef struct mover {
    pg_sprite *sprite;
    pg_point speed, limit;
} mover;

// Adds sprites that bounce inside width x height, and returns the first of them.
mover *movers(const pg_bitmap *bitmap, int32_t count, int32_t width, int32_t height);

// Steps every mover.
void move(int32_t frame);

#endif
