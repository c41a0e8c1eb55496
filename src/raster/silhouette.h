// Where a frame of a bitmap is clear, and where it is of one ink, row by row.
#ifndef PICOGAME_SILHOUETTE_H
#define PICOGAME_SILHOUETTE_H

#include "alike.h"
#include "picogame/layer.h"
#include "picogame/memo.h"

#define PG_SILHOUETTE_ROWS 240

// It lasts for one refresh, as programs edit pixels in place, and serves layers that show the same.
struct pg_silhouette {
    const pg_bitmap *bitmap; // NULL at first
    uint32_t frame_and_turn;
    bool spares; // enough is clear or plain to be worth the windows; only then is the rest set
    uint32_t ink;
    pg_point corner; // from the layer's origin
    pg_slice rows[PG_SILHOUETTE_ROWS];
};

// Returns `spares`. `frame` is below the bitmap's frames, and `turn` holds only flips.
bool pg_silhouette_load(pg_silhouette *self, const pg_bitmap *bitmap, int32_t frame, unsigned turn);

#endif
