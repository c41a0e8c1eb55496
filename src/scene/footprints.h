// Marks what a large layer changed, and not all of its rectangle.
//
// Its footprint says where it was clear or of one ink. A pixel is left alone if the old footprint
// and the new agree on it. Both come from the pixels as they were shown, so an edit in place is
// just another change. A footprint lasts only until the next refresh, since a layer at rest may
// be painted in part, with edited pixels.
#ifndef PICOGAME_FOOTPRINTS_H
#define PICOGAME_FOOTPRINTS_H

#include "../raster/silhouette.h"
#include "refresh.h"

// It lives in a strip, which is idle while the layers are tracked.
struct pg_tracer {
    int32_t slices_used; // by the new footprints, which go straight into the memo
    pg_footprints old;
    pg_silhouette silhouette;
};

// Takes the footprint of a layer that has changed, and is on screen at `now`, in a scene with a
// memo. Unless all is marked already, it marks the change. It returns false, having done nothing,
// for a layer without one.
bool pg_trace(pg_refresh *refresh, const pg_entry *entry, const pg_extent *now);

#endif
