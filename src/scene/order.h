// Depth. Entries stay in the order of adding, and each refresh sorts only those that are on screen.
//
// A depth is z times 65536, plus a level among the layers of that z. The level of a y_sort layer is
// its bottom edge on the screen. Any other layer is behind or before all of those, as it was added
// before or after the first of them. Equal depths are drawn in the order of adding.
#ifndef PICOGAME_ORDER_H
#define PICOGAME_ORDER_H

#include "picogame/scene.h"

enum { PG_LEVEL_BEHIND = 0, PG_LEVEL_BEFORE = 0xFFFF, PG_DEPTHS_OF_A_Z = 0x10000 };

PG_INLINE bool pg_scene_has_order(const pg_scene *scene) {
    return PG_ORDER && scene->desc.orders;
}

PG_INLINE pg_order *pg_order_of(const pg_scene *scene, const pg_entry *entry) {
    return &scene->desc.orders[entry - scene->desc.entries];
}

PG_INLINE int32_t pg_depth_z(int32_t depth) {
    return depth >> 16;
}

PG_INLINE void pg_order_set_level(pg_order *order, int32_t level) {
    order->depth = pg_depth_z(order->depth) * PG_DEPTHS_OF_A_Z + level;
}

PG_INLINE bool pg_parallax_is_whole(pg_parallax parallax) {
    return parallax.x.numerator - parallax.x.denominator == 0 &&
           parallax.y.numerator - parallax.y.denominator == 0;
}

// These two are for a scene with `orders`.
bool pg_entry_is_below(const pg_entry *entry, const pg_entry *other, const pg_scene *scene);

// The lowest entry on screen, or else any.
const pg_entry *pg_scene_bottom(const pg_scene *scene);

#endif
