// Strip callbacks: a layer without pixels, which your function paints piece by piece.
#ifndef PICOGAME_STRIPDRAW_H
#define PICOGAME_STRIPDRAW_H

#include "journal.h"
#include "layer.h"

PG_BEGIN_DECLS

// `view` lies inside the layer, with its corner at screen point `at`, and already holds the lower
// layers. Anything but PG_OK ends the refresh and comes out of pg_scene_refresh.
typedef pg_result (*pg_strip_callback)(void *user, pg_surface *view, pg_point at);

typedef struct pg_stripdraw_desc {
    pg_strip_callback callback;
    void *user;
    pg_point position, size; // on the screen, whatever the view
    // Repaint only after an invalidate or under other changes, and not in every refresh.
    bool on_demand;
} pg_stripdraw_desc;

// Read `desc` freely. `desc.on_demand` may be changed directly.
typedef struct pg_stripdraw {
    pg_layer layer;
    pg_stripdraw_desc desc;
    pg_journal journal;
    pg_edit edits[4];
} pg_stripdraw;

PG_MUST_USE pg_result pg_stripdraw_init(pg_stripdraw *strip, const pg_stripdraw_desc *desc);

void pg_stripdraw_place(pg_stripdraw *strip, pg_point position, pg_point size);

// Has `area`, relative to the layer's corner, repainted. NULL means all of it.
void pg_stripdraw_invalidate(pg_stripdraw *strip, const pg_rect *area);

PG_END_DECLS

#endif
