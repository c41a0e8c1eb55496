// Where a frame of a bitmap is clear, and where it is of one ink.
#ifndef PICOGAME_SILHOUETTE_H
#define PICOGAME_SILHOUETTE_H

#include "alike.h"
#include "picogame/layer.h"
#include "picogame/memo.h"

// It lasts for one refresh, as programs edit pixels in place, and serves layers that show the same.
struct pg_silhouette {
    const pg_bitmap *bitmap; // NULL at first
    int32_t frame;
    bool spares; // it has a clear margin or a hole
    pg_footprint print;
};

// Returns `spares`, or false for a huge frame and for one that pg_find_frame_bytes refuses.
bool pg_silhouette_load(pg_silhouette *self, const pg_bitmap *bitmap, int32_t frame);

#endif
