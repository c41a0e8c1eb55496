// A memo is what a scene remembers of the picture on its target, so as to send less. It holds
// facts and no checksums: a pixel is left out only if it is known to be there already.
//
// You supply its memory; the fields are the engine's own.
#ifndef PICOGAME_MEMO_H
#define PICOGAME_MEMO_H

#include "base.h"

// A memo does nothing for a scene without a sprite or a strip callback of this many pixels.
#define PG_LARGE_LAYER 640

#define PG_MEMO_BANDS 30
#define PG_MEMO_FOOTPRINTS 16
#define PG_MEMO_SLICES 96

// Some rows of a layer, from its left edge: it is clear outside [x0, x1), and has one ink in
// [hole0, hole1).
typedef struct pg_slice {
    uint8_t x0, x1, hole0, hole1;
} pg_slice;

// What a layer showed, as a slice for each band of rows that it reached.
typedef struct pg_footprint {
    uint32_t ink; // of its holes
    uint16_t entry;
    int16_t left, top, bottom; // on the screen
} pg_footprint;

typedef struct pg_footprints {
    int32_t count;
    pg_footprint prints[PG_MEMO_FOOTPRINTS];
    pg_slice slices[PG_MEMO_SLICES]; // of one footprint after the other
} pg_footprints;

typedef struct pg_memo {
    bool knows_plain;
    pg_footprints footprints; // of the large layers that changed in the last refresh
    // With `knows_plain`: for each band of rows, which 32nds of its width show only its colour.
    uint32_t plain[PG_MEMO_BANDS];
    pg_color colors[PG_MEMO_BANDS];
} pg_memo;

// Starts a memo. Call it also after others wrote on the scene's part of the target, if you count
// on a moving sprite or a strip callback to paint over that.
PG_INLINE void pg_memo_forget(pg_memo *memo) {
    memo->knows_plain = false;
    memo->footprints.count = 0;
}

#endif
