// Finds the plain parts of a bitmap. It compares bytes with a pattern, a word at a time, so one
// loop serves every format.
#ifndef PICOGAME_ALIKE_H
#define PICOGAME_ALIKE_H

#include "picogame/bitmap.h"

// An ink is what a pixel paints: a pg_color, or this.
#define PG_CLEAR_INK 0x10000U

#define PG_COLOR_DEPTH 4

// The bytes of one frame.
typedef struct pg_frame_bytes {
    const uint8_t *first;
    int32_t size, pitch; // of a row, and from one to the next
    int32_t rows;
    uint32_t depth; // the log of the bits in a pixel
} pg_frame_bytes;

// False if frames share bytes, or colours lie at odd addresses.
bool pg_find_frame_bytes(const pg_bitmap *bitmap, int32_t frame, pg_frame_bytes *bytes);

PG_INLINE const uint8_t *pg_row_of(const pg_frame_bytes *bytes, int32_t y) {
    return bytes->first + (ptrdiff_t)y * bytes->pitch;
}

// The stored value of the first pixel in this byte of the frame.
uint32_t pg_value_at(const pg_frame_bytes *bytes, const uint8_t *at);

uint32_t pg_ink_of(const pg_bitmap *bitmap, uint32_t value);

// A word of pixels that all have this value.
uint32_t pg_pattern_of(const pg_frame_bytes *bytes, uint32_t value);

// The box around the pixels that break the pattern; all zeros if none does.
void pg_find_box(const pg_frame_bytes *bytes, uint32_t pattern, pg_rect *box);

// A large box about the middle of the frame in which none does. It may be empty.
void pg_find_hole(const pg_frame_bytes *bytes, uint32_t pattern, pg_rect *hole);

// Takes a box in a frame to where it shows when the frame is turned.
void pg_turn_box(pg_rect *box, const pg_bitmap *bitmap, unsigned turn);

#endif
