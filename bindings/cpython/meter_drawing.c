// The work of drawing each kind of layer.
#include "../../src/raster/blend.h"
#include "meter.h"

static void add_stamps(meter_work *work, const pg_bitmap *bitmap, double stamps, double rows,
                       double pixels) {
    meter_add(work, WORK_stamp, stamps);
    meter_add(work, WORK_stamp_row, rows);
    meter_add(work,
              bitmap->format == PG_RGB565 ? WORK_direct_pixel
              : bitmap->format == PG_PAL8 ? WORK_indexed_pixel
                                          : WORK_packed_pixel,
              pixels);
    meter_add(work, WORK_keyed_pixel, bitmap->keyed ? pixels : 0);
}

static void add_sprite(meter_work *work, const pg_sprite *sprite, const pg_rect *area) {
    double pixels = meter_pixels(area);
    add_stamps(work, sprite->bitmap, 1, area->y1 - area->y0, pixels);
    bool adds = sprite->effect == PG_EFFECT_ADD;
    meter_add(work, WORK_effect_pixel, sprite->effect && !adds ? pixels : 0);
    meter_add(work, WORK_blended_pixel,
              adds || pg_level_of(sprite->alpha) < PG_FULL_LEVEL ? pixels : 0);
    meter_add(work, WORK_rotated_row, sprite->angle ? area->y1 - area->y0 : 0);
    if (sprite->angle || sprite->scale != PG_UNIT) {
        meter_add(work, sprite->angle ? WORK_rotated_pixel : WORK_scaled_pixel, pixels);
    }
}

static void add_tiles(meter_work *work, const pg_scene *scene, const pg_tilemap *map,
                      const pg_rect *area) {
    const pg_entry *entry = scene->shown;
    while (entry->layer != &map->layer) {
        entry = entry->next_shown;
    }
    meter_cells sums[METER_WAYS];
    meter_sort_cells(entry, *area, sums);
    for (const meter_cells *sum = sums; sum <= &sums[METER_DETAILED]; sum++) {
        add_stamps(work, map->desc.tileset, sum->tiles, sum->rows, sum->pixels);
    }
    meter_add(work, WORK_plain_tile, sums[METER_FLAT].tiles + sums[METER_CLEAR].tiles);
    meter_add(work, WORK_filled_pixel, sums[METER_FLAT].pixels);
}

// Its letters are taken to be half as wide as they are high, and spread evenly over the box.
static void add_text(meter_work *work, const pg_text_layer *text, const pg_rect *area) {
    static const double paintings[] = {
        [PG_EDGE_NONE] = 1, [PG_EDGE_SHADOW] = 2, [PG_EDGE_OUTLINE] = 8};
    double height = text->desc.font->height;
    double share = meter_pixels(area) / text->size.x / text->size.y;
    double pixels = share * text->shown * height * height / 2 * paintings[text->desc.edge];
    meter_add(work, WORK_packed_pixel, pixels);
    meter_add(work, WORK_indexed_pixel, pixels);
    meter_add(work, WORK_filled_pixel, text->desc.opaque ? meter_pixels(area) : 0);
}

void meter_drawn(meter_work *work, const pg_scene *scene, const pg_layer *layer,
                 const pg_rect *area) {
    const host_type *type = meter_type(layer);
    int32_t rows = area->y1 - area->y0;
    meter_add(work, WORK_layer_in_strip, 1);
    if (type == &py_sprite_type) {
        add_sprite(work, (const pg_sprite *)layer, area);
    } else if (type == &py_tilemap_type) {
        add_tiles(work, scene, (const pg_tilemap *)layer, area);
    } else if (type == &py_canvas_type) {
        add_stamps(work, &(pg_bitmap){.keyed = ((const pg_canvas *)layer)->keyed}, 1, rows,
                   meter_pixels(area));
    } else if (type == &py_particles_type) {
        const pg_particles *particles = (const pg_particles *)layer;
        int32_t spread = pg_max(particles->bounds.y1 - particles->bounds.y0, rows);
        meter_add(work, WORK_visited_particle,
                  (double)particles->count * (1 + 4 * particles->desc.stretch) * rows / spread);
#if PG_BLEND
    } else if (type == &py_veil_type) {
        bool opaque = pg_level_of(((const pg_veil *)layer)->alpha) == PG_FULL_LEVEL;
        meter_add(work, opaque ? WORK_filled_pixel : WORK_veiled_pixel, meter_pixels(area));
#endif
    } else if (type == &py_text_type) {
        add_text(work, (const pg_text_layer *)layer, area);
    } else if (layer->ops->calls_out) {
        meter_add(work, WORK_called_pixel, meter_pixels(area));
        meter_add(work, WORK_sifted_pixel,
                  scene->desc.memo && scene->desc.memo->knows_plain ? meter_pixels(area) : 0);
    } else {
        // A mesh is taken to paint its area once.
        meter_add(work, WORK_filled_pixel, meter_pixels(area));
#if PG_PSEUDO_3D
        if (type == &py_triangles_type) {
            meter_add(work, WORK_visited_triangle,
                      (double)((const pg_triangles *)layer)->mesh.count);
        }
#endif
    }
}
