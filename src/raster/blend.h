// Mixing and adding colours.
#ifndef PICOGAME_BLEND_H
#define PICOGAME_BLEND_H

#include "fill.h"

// A level is how many parts in 32 the upper colour has, which is all that five bits can show.
enum { PG_LEVEL_BITS = 5, PG_FULL_LEVEL = 1 << PG_LEVEL_BITS };

PG_INLINE uint32_t pg_level_of(uint32_t alpha) {
    return (alpha + 4) >> 3;
}

typedef struct pg_blend {
    uint16_t level;
    bool adds; // the upper colour is the sum of the two
} pg_blend;

// These two take at least one pixel, and round each channel to the nearest.
void pg_blend_span(pg_color *to, const pg_color *from, int32_t count, const pg_blend *how);
void pg_veil_span(pg_color *to, const pg_color *color, int32_t count, const pg_blend *how);

#endif
