#include "../raster/silhouette.h"
#include "sprite_shape.h"

bool pg_sprite_trace(const pg_layer *layer, pg_silhouette *last, pg_footprint *print) {
    const pg_sprite *sprite = (const pg_sprite *)layer;
    const pg_bitmap *bitmap = sprite->bitmap;
    if (sprite->angle || sprite->scale != PG_UNIT ||
        !pg_silhouette_load(last, bitmap, pg_floor_mod(sprite->frame, pg_bitmap_frames(bitmap)))) {
        return false;
    }
    *print = last->print;
    pg_rect whole;
    pg_sprite_upright_box(sprite, &whole);
    for (pg_rect *box = &print->box;; box = &print->hole) {
        pg_turn_box(box, bitmap, sprite->turn);
        pg_rect_shift(box, whole.x0, whole.y0);
        if (box == &print->hole) {
            return true;
        }
    }
}
