// A random drawing call, which both the engine and the reference can carry out.
#ifndef TESTS_STROKE_H
#define TESTS_STROKE_H

#include "art.h"

#include "picogame/draw.h"

typedef struct stroke stroke;

// A `movable` one keeps far from the coordinate limits, and may be drawn from any origin.
const stroke *any_stroke(trial *run, pg_point size, bool movable);

// Draws it on a surface whose corner is at `origin`.
void stroke_draw(trial *run, const stroke *call, pg_surface *surface, pg_point origin);

// Paints what the call does to pixel (x, y) over `*pixel`.
void stroke_reference(const stroke *call, int64_t x, int64_t y, pg_color *pixel);

// One that is not 6x12, so that the built-in font does not fill its gaps.
const test_font *any_plain_font(trial *run);

#endif
