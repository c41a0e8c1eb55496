// The work of finding what has changed.
#include "../../src/raster/silhouette.h"
#include "../../src/scene/refresh.h"
#include "meter.h"

// How often a tilemap looks through its cells on screen.
static int32_t sweeps_of(const pg_scene *scene, const pg_entry *entry, bool panned) {
    const pg_tilemap *map = (const pg_tilemap *)entry->layer;
    bool fixed = !entry->parallax.x.numerator && !entry->parallax.y.numerator;
    pg_point offset = fixed ? (pg_point){0, 0} : scene->view;
    bool moved = fixed || entry->follows_view
                     ? entry->at.shown.origin.x != map->position.x + offset.x ||
                           entry->at.shown.origin.y != map->position.y + offset.y
                     : panned;
    return (moved && (map->gaps || map->plain_count)) +
           (map->desc.frames && entry->revision != map->layer.revision);
}

// Returns whether there is more to count after tracking.
static bool count_change(meter_work *work, const pg_scene *scene, const pg_entry *entry,
                         bool panned) {
    const host_type *type = meter_type(entry->layer);
    meter_add(work, WORK_changed_layer, 1);
    if (type == &py_sprite_type) {
        const pg_bitmap *bitmap = ((const pg_sprite *)entry->layer)->bitmap;
        bool is_as_shown =
            !scene->whole && entry->revision == entry->layer->revision && !entry->follows_view;
        return scene->desc.memo && bitmap && !is_as_shown &&
               (double)bitmap->width * bitmap->height >= PG_LARGE_LAYER;
    }
    if (scene->whole || !pg_entry_on_screen(entry)) {
        return false;
    }
    if (type == &py_particles_type) {
        meter_add(work, WORK_changed_particle, ((const pg_particles *)entry->layer)->count);
    } else if (type == &py_tilemap_type) {
        const pg_bitmap *tileset = ((const pg_tilemap *)entry->layer)->desc.tileset;
        pg_rect shown = pg_entry_rect(entry);
        int32_t sweeps = sweeps_of(scene, entry, panned);
        meter_add(work, WORK_swept_cell,
                  sweeps * meter_pixels(&shown) / tileset->width / tileset->height);
        return sweeps > 0;
    }
    return false;
}

void meter_before_tracking(meter_work *work, const pg_scene *scene, meter_changes *changes) {
    meter_add(work, WORK_frame, 1);
    changes->count = 0;
    bool panned = scene->whole || scene->view.x != scene->shown_view.x ||
                  scene->view.y != scene->shown_view.y;
    for (size_t i = 0; i < scene->count; i++) {
        const pg_entry *entry = &scene->desc.entries[i];
        if (!entry->layer) {
            continue;
        }
        bool on_screen = pg_entry_on_screen(entry);
        meter_add(work,
                  on_screen ? WORK_shown_layer
                  : panned  ? WORK_panned_layer
                            : WORK_hidden_layer,
                  1);
        if (scene->desc.orders) {
            meter_add(work, on_screen ? WORK_ordered_layer : WORK_hidden_layer, 1);
        }
        bool changed = entry->state == PG_ENTRY_UNLOCATED ||
                       entry->revision != entry->layer->revision || (on_screen && panned);
        if (changed && count_change(work, scene, entry, panned) &&
            changes->count < sizeof changes->entries / sizeof changes->entries[0]) {
            changes->entries[changes->count++] = entry;
        }
    }
}

// It asks the sprite again, as the engine did. Neighbours that show the same share one reading.
static void count_trace(meter_work *work, const pg_entry *entry, pg_silhouette *silhouette) {
    const pg_bitmap *read = ((const pg_sprite *)entry->layer)->bitmap;
    const pg_bitmap *last = silhouette->bitmap;
    int32_t last_frame = silhouette->frame;
    pg_rect shown = pg_entry_rect(entry);
    pg_footprint print;
    if (meter_pixels(&shown) < PG_LARGE_LAYER || !read ||
        !entry->layer->ops->trace(entry->layer, silhouette, &print)) {
        return;
    }
    if (read != last || silhouette->frame != last_frame) {
        const pg_footprint *found = &silhouette->print;
        meter_read_rows(work, read,
                        read->height - (found->box.y1 - found->box.y0) + found->hole.y1 -
                            found->hole.y0);
    }
    meter_add(work, WORK_traced_layer, 1);
}

void meter_after_tracking(meter_work *work, const meter_changes *changes) {
    pg_silhouette silhouette;
    silhouette.bitmap = NULL;
    silhouette.frame = 0;
    for (size_t i = 0; i < changes->count; i++) {
        const pg_entry *entry = changes->entries[i];
        if (!pg_entry_on_screen(entry)) {
            continue;
        }
        if (meter_type(entry->layer) == &py_sprite_type) {
            count_trace(work, entry, &silhouette);
        } else {
            meter_cells sums[METER_WAYS];
            meter_sort_cells(entry, pg_entry_rect(entry), sums);
            meter_add(work, WORK_swept_detail, sums[METER_DETAILED].tiles);
            meter_read_tiles(work, entry->layer, meter_tiles_read(entry->layer));
        }
    }
}
