// Veils: one translucent colour over a rectangle of the screen, for fades and dimmed menus.
#ifndef PICOGAME_VEIL_H
#define PICOGAME_VEIL_H

#include "layer.h"

PG_BEGIN_DECLS

// Read the fields freely, and change them through the calls below. The view does not move it.
typedef struct pg_veil {
    pg_layer layer;
    pg_rect area;
    pg_color color;
    uint8_t alpha;
} pg_veil;

// Over the whole screen.
void pg_veil_init(pg_veil *veil, pg_color color, int32_t alpha);

// `alpha` is clamped to 0..PG_OPAQUE. At 0 the veil costs nothing.
void pg_veil_set(pg_veil *veil, pg_color color, int32_t alpha);

void pg_veil_place(pg_veil *veil, pg_rect area);

PG_END_DECLS

#endif
