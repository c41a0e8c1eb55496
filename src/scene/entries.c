// Adding and removing layers.
//
// The scene has no memory but its entries, so the place of a removed layer remembers what must be
// repainted: it is *stale*. It stays so when it moves past `count`, or gets a new layer.
#include "refresh.h"

// Moves the holes past `count`. The other entries keep their order.
static void close_holes(pg_scene *scene) {
    pg_entry *hole = scene->desc.entries;
    while (hole->layer) {
        hole++;
    }
    for (pg_entry *entry = hole, *end = scene->desc.entries + scene->count; ++entry != end;) {
        if (entry->layer) {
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
    scene->holes = 0;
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

static bool is_one(pg_ratio ratio) {
    return ratio.numerator - ratio.denominator == 0;
}

pg_result pg_scene_add_parallax(pg_scene *scene, pg_layer *layer, pg_parallax parallax) {
    PG_ASSERT(scene->desc.target && "the scene is not initialised");
    PG_ASSERT(layer && layer->ops && "the layer is not initialised");
    PG_ASSERT(layer->ops->locate && layer->ops->draw);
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
    // A parallax of zeros is fixed.
    entry->parallax = layer->ops->ignores_view ? (pg_parallax){{0, 0}, {0, 0}} : parallax;
    entry->follows_view = !layer->ops->ignores_view && is_one(parallax.x) && is_one(parallax.y);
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

pg_result pg_scene_remove_lazily(pg_scene *scene, const pg_layer *layer) {
    if (scene->busy) {
        return PG_ERR_BUSY;
    }
    pg_entry *entry = scene->desc.entries;
    const pg_entry *end = scene->count ? entry + scene->count : entry;
    while (entry != end) {
        if (!entry->layer) {
            // The next search will pass these holes in one step.
            pg_entry *first = entry;
            while (entry != end && !entry->layer) {
                entry += entry->hole_run;
            }
            first->hole_run = (uint32_t)(entry - first);
        } else if (entry->layer != layer) {
            entry++;
        } else {
            pg_entry_forget(entry, scene);
            entry->user = entry->layer = NULL; // so that a collector lets go of them
            entry->hole_run = 1;
            scene->holes++;
            return PG_OK;
        }
    }
    return PG_ERR_MISSING;
}

pg_result pg_scene_remove(pg_scene *scene, const pg_layer *layer) {
    pg_result result = pg_scene_remove_lazily(scene, layer);
    if (result == PG_OK) {
        pg_scene_tidy(scene);
    }
    return result;
}
