// Solid fills: the bottom of every shape and of the background.
#ifndef PICOGAME_FILL_H
#define PICOGAME_FILL_H

#include "picogame/draw.h"

// Two pixels, for aligned access to memory of any declared type.
#ifdef __GNUC__
typedef uint32_t __attribute__((may_alias)) pg_word;
#else
typedef uint32_t pg_word;
#endif

// `count` is not negative.
void pg_fill_span(pg_color *pixels, int32_t count, pg_color color);

// `area` is inside the surface and not empty. The surface's owner is not told.
void pg_fill_area(const pg_surface *surface, const pg_rect *area, pg_color color);

// Cuts `area` to the surface. If any is left, tells the surface's owner and returns true.
bool pg_surface_claim(pg_surface *surface, pg_rect *area);

#endif
