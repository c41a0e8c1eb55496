#include "../raster/silhouette.h"
#include "sprite_shape.h"

bool pg_sprite_trace(const pg_layer *layer, pg_silhouette *silhouette) {
    const pg_sprite *sprite = (const pg_sprite *)layer;
    const pg_bitmap *bitmap = sprite->bitmap;
    pg_point pivot = pg_sprite_pivot(sprite);
    silhouette->corner = (pg_point){-pivot.x, -pivot.y};
    return !sprite->angle && sprite->scale == PG_UNIT && !(sprite->turn & PG_TRANSPOSE) &&
           pg_silhouette_load(silhouette, bitmap,
                              pg_floor_mod(sprite->frame, pg_bitmap_frames(bitmap)), sprite->turn);
}
