// The reference renderer. It asks of each pixel in turn what colour the rules give it, in 64-bit
// arithmetic, and shares no code with the engine.
#ifndef TESTS_REFERENCE_H
#define TESTS_REFERENCE_H

#include "picogame/picogame.h"

int64_t floor_div(int64_t value, int64_t divisor);
int64_t floor_mod(int64_t value, int64_t divisor);
int64_t limited(int64_t value, int64_t low, int64_t high);
int32_t coordinate(int64_t value);
bool within(const pg_rect *rect, int64_t x, int64_t y);
int64_t ref_sine(int64_t degrees);

// Whether a shape holds pixel (x, y).
bool ref_line(pg_point from, pg_point to, int64_t x, int64_t y);
bool ref_triangle(const pg_point corners[3], int64_t x, int64_t y);
bool ref_disc(int64_t radius, int64_t dx, int64_t dy);
bool ref_ellipse(pg_point radii, int64_t dx, int64_t dy);
bool ref_ellipse_edge(pg_point radii, int64_t dx, int64_t dy);
bool ref_round_rect(const pg_rect *rect, int64_t radius, int64_t x, int64_t y);

// The rest paint over `*pixel`, or leave it alone.

// Offset (i, j) in a frame that is turned but not scaled.
void ref_frame(const pg_bitmap *bitmap, int64_t frame, unsigned turn, int64_t i, int64_t j,
               pg_color *pixel);

// All in 1/256, as in pg_sprite.
typedef struct ref_sprite {
    const pg_bitmap *bitmap;
    int32_t fx, fy, anchor_x, anchor_y, scale;
    int32_t frame, angle, turn, visible, effect, effect_value, alpha;
} ref_sprite;

pg_rect ref_sprite_box(const ref_sprite *sprite);
void ref_sprite_pixel(const ref_sprite *sprite, pg_point view, pg_point at, pg_color *pixel);

// (x, y) counts from cell (0, 0).
void ref_tilemap(const pg_tilemap_desc *map, int64_t x, int64_t y, pg_color *pixel);

pg_color ref_faded(pg_color color, int32_t life, int32_t lifespan);
pg_color ref_faded_to(pg_color color, pg_color end, int32_t life, int32_t lifespan);
pg_color ref_blended(pg_color under, pg_color over, int32_t alpha);

void ref_mesh(const pg_mesh *mesh, int64_t x, int64_t y, pg_color *pixel);
void ref_spans(const pg_spans *spans, int64_t x, int64_t y, pg_color *pixel);
void ref_mode7(const pg_mode7_desc *floor, int64_t x, int64_t y, pg_color *pixel);
void ref_columns(const pg_columns_desc *walls, int64_t x, int64_t y, pg_color *pixel);
void ref_road(const pg_road_desc *road, int64_t x, int64_t y, pg_color *pixel);

#endif
