// Adding and removing layers.
//
// The scene has no memory but its entries, so the place of a removed layer remembers what must be
// repainted: it is *stale*. It stays so when it moves past `count`, or gets a new layer.
#include "entries.h"

#include "refresh.h"

// Moves the holes past `count`. The other entries keep their order.
static void close_holes(pg_scene *scene) {
    pg_entry *hole = scene->desc.entries;
    while (hole->layer) {
        hole++;
    }
    for (pg_entry *entry = hole, *end = scene->desc.entries + scene->count; ++entry != end;) {
        if (entry->layer) {
            if (pg_scene_has_order(scene)) {
                *pg_order_of(scene, hole) = *pg_order_of(scene, entry);
            }
            bool stale = hole->stale;
            pg_rect shown = hole->at.bounds;
            *hole++ = *entry;
            entry->user = entry->layer = NULL;
            entry->stale = stale;
            entry->at.bounds = shown;
        }
    }
    scene->count -= scene->holes;
    scene->removed += scene->holes;
    if (scene->desc.memo) {
        pg_memo_forget(scene->desc.memo); // its footprints go by the places of entries
    }
    scene->holes = 0;
    pg_scene_drop_table(scene);
}

// A program that swaps the array need not copy what lies past `count`.
static PG_NOINLINE void check_array(pg_scene *scene) {
    if (scene->removed && (scene->removed_from != scene->desc.entries ||
                           scene->count + scene->removed > scene->desc.capacity)) {
        scene->removed = 0;
        scene->whole = true;
    }
    scene->removed_from = scene->desc.entries;
}

PG_NOINLINE void pg_scene_tidy(pg_scene *scene) {
    check_array(scene);
    if (scene->holes) {
        close_holes(scene);
    }
}

pg_result pg_scene_add_parallax(pg_scene *scene, pg_layer *layer, pg_parallax parallax) {
    PG_ASSERT(scene->desc.target && "the scene is not initialised");
    PG_ASSERT(layer && layer->ops && "the layer is not initialised");
    PG_ASSERT(layer->ops->locate && layer->ops->draw);
    PG_ASSERT(PG_PARALLAX || pg_parallax_is_whole(parallax) ||
              !(parallax.x.numerator | parallax.y.numerator));
    if (scene->busy) {
        return PG_ERR_BUSY;
    }
    if (!parallax.x.denominator || !parallax.y.denominator) {
        return PG_ERR_RANGE;
    }
    if (scene->count - scene->holes >= scene->desc.capacity) {
        return PG_ERR_FULL;
    }
    check_array(scene);
    if (scene->count == scene->desc.capacity) {
        close_holes(scene);
    }
    pg_entry *entry = &scene->desc.entries[scene->count++];
    entry->stale = scene->removed && entry->stale;
    scene->removed -= scene->removed != 0;
    entry->layer = layer;
    entry->user = NULL;
    entry->state = PG_ENTRY_UNLOCATED;
    entry->parallax = parallax;
    if (layer->ops->ignores_view) {
        entry->parallax.x.numerator = entry->parallax.y.numerator = 0;
    }
    entry->follows_view = pg_parallax_is_whole(entry->parallax);
    if (PG_ORDER) {
        entry->y_sort = entry->hidden = false;
        scene->reordered = true;
    }
    if (pg_scene_has_order(scene)) {
        *pg_order_of(scene, entry) = (pg_order){0};
    }
    if (layer->ops->review && !scene->whole) {
        layer->ops->review(layer);
    }
    return PG_OK;
}

pg_result pg_scene_add(pg_scene *scene, pg_layer *layer) {
    return pg_scene_add_parallax(scene, layer, (pg_parallax){{1, 1}, {1, 1}});
}

pg_result pg_scene_add_fixed(pg_scene *scene, pg_layer *layer) {
    return pg_scene_add_parallax(scene, layer, (pg_parallax){{0, 1}, {0, 1}});
}

void pg_scene_vacate(pg_scene *scene, size_t at) {
    pg_entry *entry = &scene->desc.entries[at];
    pg_entry_forget(entry, scene);
    entry->user = entry->layer = NULL; // so that a collector lets go of them
    scene->holes++;
    if (PG_ORDER) {
        scene->reordered = true;
    }
}

pg_result pg_scene_remove_lazily(pg_scene *scene, const pg_layer *layer) {
    size_t at;
    pg_result result = pg_scene_find(scene, layer, &at);
    if (result == PG_OK) {
        pg_scene_vacate(scene, at);
    }
    return result;
}

pg_result pg_scene_remove(pg_scene *scene, const pg_layer *layer) {
    pg_result result = pg_scene_remove_lazily(scene, layer);
    if (result == PG_OK) {
        pg_scene_tidy(scene);
    }
    return result;
}
