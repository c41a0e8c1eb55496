// Where a sprite is and how it is painted: the layer half of sprite.h.
#ifndef PICOGAME_SPRITE_SHAPE_H
#define PICOGAME_SPRITE_SHAPE_H

#include "picogame/sprite.h"

// What an unrotated sprite covers.
void pg_sprite_upright_box(const pg_sprite *sprite, pg_rect *box);

void pg_sprite_hit_box(const pg_sprite *sprite, pg_rect *box);

// The source pixel that a rotated sprite turns about.
PG_INLINE pg_point pg_sprite_pivot(const pg_sprite *sprite) {
    return (pg_point){sprite->anchor_x * sprite->bitmap->width >> 8,
                      sprite->anchor_y * sprite->bitmap->height >> 8};
}

void pg_sprite_locate(const pg_layer *layer, pg_extent *extent);
pg_result pg_sprite_draw(pg_layer *layer, pg_painter *painter, int32_t x, int32_t y);
// The footprint, in scene coordinates.
bool pg_sprite_trace(const pg_layer *layer, pg_silhouette *last, struct pg_footprint *print);

// The same for one that is translucent or additive.
void pg_sprite_locate_blended(const pg_layer *layer, pg_extent *extent);
pg_result pg_sprite_draw_blended(pg_layer *layer, pg_painter *painter, int32_t x, int32_t y);

#endif
