// A memo is what a scene remembers of the picture on its target, so as to send less. It holds
// facts and no checksums: a pixel is left out only if it is known to be there already.
//
// You supply its memory, zeroed, for one scene; the fields are the engine's own.
#ifndef PICOGAME_MEMO_H
#define PICOGAME_MEMO_H

#include "base.h"

// A smaller sprite takes less time to send than the code for footprints takes to fetch from flash.
#define PG_LARGE_LAYER 900

#define PG_MEMO_STRIPS 30
#define PG_MEMO_FOOTPRINTS 12

// What a layer shows: nothing outside `box`, and only `ink` inside `hole`.
typedef struct pg_footprint {
    pg_rect box, hole;
    uint32_t ink;
} pg_footprint;

typedef struct pg_kept_footprint {
    size_t entry;   // its number, from 1
    uint32_t taken; // at this `now`
    pg_footprint print;
} pg_kept_footprint;

// An area of the target that shows only its ground, but for some columns. Unused if x1 is 0.
typedef struct pg_plain_strip {
    uint16_t x0, x1, y0, y1;
    pg_color ground;
    uint16_t from, to; // those columns, counted from x0
} pg_plain_strip;

typedef struct pg_memo {
    uint32_t now; // grows by one with each refresh, and by more to outdate the footprints
    bool knows_plain;
    pg_plain_strip strips[PG_MEMO_STRIPS]; // with `knows_plain`
    pg_kept_footprint footprints[PG_MEMO_FOOTPRINTS];
} pg_memo;

// Call it after others wrote on the scene's part of the target, if you count
// on a moving sprite or a strip callback to paint over that.
PG_INLINE void pg_memo_forget(pg_memo *memo) {
    memo->knows_plain = false;
    memo->now++;
}

#endif
