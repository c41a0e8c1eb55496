// Finds the plain parts of a bitmap. It compares bytes with a pattern, a word at a time, so one
// loop serves every format.
#ifndef PICOGAME_ALIKE_H
#define PICOGAME_ALIKE_H

#include "picogame/bitmap.h"

// An ink is what a pixel paints: a pg_color, or this.
#define PG_CLEAR_INK 0x10000U

// The bytes of one frame.
typedef struct pg_frame_bytes {
    const pg_bitmap *bitmap;
    const uint8_t *first;
    int32_t size, pitch; // of a row, and from one to the next
    uint32_t depth;      // the log of the bits in a pixel
} pg_frame_bytes;

// Part of a row, in bytes or in pixels. Empty unless from < to.
typedef struct pg_stretch {
    int32_t from, to;
} pg_stretch;

// False if frames share bytes, or colours lie at odd addresses.
bool pg_find_frame_bytes(const pg_bitmap *bitmap, int32_t frame, pg_frame_bytes *bytes);

// The stored value of the first pixel in the byte `at` of row `y`.
uint32_t pg_value_at(const pg_frame_bytes *bytes, int32_t at, int32_t y);

uint32_t pg_ink_of(const pg_bitmap *bitmap, uint32_t value);

// A word of pixels that all have this value.
uint32_t pg_pattern_of(const pg_frame_bytes *bytes, uint32_t value);

// The first byte from `at` on that breaks the pattern, or `end`.
const uint8_t *pg_skip_alike(const uint8_t *at, const uint8_t *end, uint32_t pattern);

// The same backwards: where the bytes before `at` start to follow the pattern, at least `start`.
const uint8_t *pg_skip_alike_back(const uint8_t *start, const uint8_t *at, uint32_t pattern);

// The pixels of a row from the first to the last that break the pattern. If none does, it runs
// from the width to 0, and so adds nothing to a union.
void pg_find_detail(const pg_frame_bytes *bytes, int32_t y, uint32_t pattern, pg_stretch *detail);

PG_INLINE int32_t pg_pixels_rounded_down(const pg_frame_bytes *bytes, ptrdiff_t count) {
    return (int32_t)count * 8 >> bytes->depth;
}

PG_INLINE int32_t pg_pixels_rounded_up(const pg_frame_bytes *bytes, ptrdiff_t count) {
    return -((int32_t)count * -8 >> bytes->depth);
}

#endif
