// Work on single entries, for the scene and for a binding that keeps its objects in them.
#ifndef PICOGAME_ENTRIES_H
#define PICOGAME_ENTRIES_H

#include "order.h"

// Finds the index of the first entry of a layer, in a scene that may be changed now.
pg_result pg_scene_find(pg_scene *scene, const pg_layer *layer, size_t *found);

// Call it before entries move, or their `next_shown` is written.
PG_INLINE void pg_scene_drop_table(pg_scene *scene) {
    if (PG_ORDER) {
        scene->searched = scene->hashed = 0;
    }
}

// Turns an entry that has a layer into a hole.
void pg_scene_vacate(pg_scene *scene, size_t at);

// Whether the entry has a layer of this group, or for NULL any layer.
PG_INLINE bool pg_scene_holds_at(const pg_scene *scene, size_t at, const pg_group *group) {
    return scene->desc.entries[at].layer &&
           (!group || (scene->desc.orders && scene->desc.orders[at].group == group));
}

PG_INLINE void pg_scene_set_z_at(pg_scene *scene, size_t at, int32_t z) {
    scene->desc.orders[at].depth = z * PG_DEPTHS_OF_A_Z;
    scene->reordered = true;
}

// Gives the entry that was just added its place, in a scene with `orders`.
PG_INLINE pg_order *pg_scene_place_last(pg_scene *scene, int32_t z, bool y_sort,
                                        const pg_group *group) {
    pg_order *order = &scene->desc.orders[scene->count - 1];
    scene->desc.entries[scene->count - 1].y_sort = y_sort;
    pg_scene_set_z_at(scene, scene->count - 1, z);
    order->group = group;
    return order;
}

#endif
