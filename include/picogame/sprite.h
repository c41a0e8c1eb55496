// Sprites: a placed, animated, turned or tinted frame of a bitmap.
#ifndef PICOGAME_SPRITE_H
#define PICOGAME_SPRITE_H

#include "layer.h"

PG_BEGIN_DECLS

// Read the fields freely, and change them through the calls below.
typedef struct pg_sprite {
    pg_layer layer;
    const pg_bitmap *bitmap;
    int32_t fx, fy;                        // position of the anchor, in 1/256 pixel
    int32_t frame;                         // drawn mod the bitmap's frames
    uint16_t scale;                        // 1..65535
    int16_t angle;                         // degrees clockwise, -359..359
    uint8_t alpha;                         // 0..PG_OPAQUE
    unsigned anchor_x : 12, anchor_y : 12; // 0..PG_UNIT of the width and height
    uint16_t effect_value;
    uint8_t effect;   // a pg_effect
    uint8_t turn : 3; // PG_FLIP_X, PG_FLIP_Y; PG_TRANSPOSE counts at scale 1 and angle 0 only
    uint8_t visible : 1;
    uint8_t recent_moves : 4; // the engine's own: see pg_extent
} pg_sprite;

// Visible, at (0, 0). Fails as pg_bitmap_check does. The bitmap is borrowed.
PG_MUST_USE pg_result pg_sprite_init(pg_sprite *sprite, const pg_bitmap *bitmap);

// Whole pixels, saturating at what fx and fy can hold.
void pg_sprite_move(pg_sprite *sprite, int32_t x, int32_t y);

#define PG_RECENT_MOVES_MAX 15
#define PG_SPRITE_SLACK PG_RECENT_MOVES_MAX // the name that it was released under

// For the calls here: notes a change to where the sprite shows, or whether, and to nothing else.
PG_INLINE void pg_sprite_note_move(pg_sprite *sprite) {
    sprite->layer.revision++;
    if (sprite->recent_moves != PG_RECENT_MOVES_MAX) {
        sprite->recent_moves++;
    }
}

PG_INLINE void pg_sprite_move_fine(pg_sprite *sprite, int32_t fx, int32_t fy) {
    if (((sprite->fx ^ fx) | (sprite->fy ^ fy)) >> 8) {
        pg_sprite_note_move(sprite);
    }
    sprite->fx = fx;
    sprite->fy = fy;
}

PG_INLINE int32_t pg_sprite_x(const pg_sprite *sprite) {
    return sprite->fx >> 8;
}

PG_INLINE int32_t pg_sprite_y(const pg_sprite *sprite) {
    return sprite->fy >> 8;
}

// Each clamps or reduces its value to the field's range.
PG_MUST_USE pg_result pg_sprite_set_bitmap(pg_sprite *sprite, const pg_bitmap *bitmap);
void pg_sprite_set_frame(pg_sprite *sprite, int32_t frame);
void pg_sprite_set_visible(pg_sprite *sprite, bool visible);
void pg_sprite_set_turn(pg_sprite *sprite, unsigned turn);
void pg_sprite_set_scale(pg_sprite *sprite, int32_t scale);
void pg_sprite_set_angle(pg_sprite *sprite, int32_t degrees);
void pg_sprite_set_anchor(pg_sprite *sprite, int32_t x, int32_t y);
// One effect at a time: this replaces the last.
void pg_sprite_set_effect(pg_sprite *sprite, pg_effect effect, uint16_t value);
// How much of it shows, with its effect, over what is underneath. It starts at PG_OPAQUE.
void pg_sprite_set_alpha(pg_sprite *sprite, int32_t alpha);

// The bytes of stack that a refresh takes in addition, if a sprite is translucent or additive.
#define PG_BLEND_STACK 400

// Has the sprite repainted, after its pixels or palette were edited in place.
void pg_sprite_touch(pg_sprite *sprite);

// The hit box in scene coordinates, for pg_collide. It follows anchor, scale and angle.
pg_rect pg_sprite_box(const pg_sprite *sprite);

// Whether the box, shrunk by `inset` on each side, collides with `other`.
bool pg_sprite_overlaps(const pg_sprite *sprite, const pg_rect *other, int32_t inset);

pg_point pg_sprite_center(const pg_sprite *sprite);

// Whether the centre is less than `radius` from `point`.
bool pg_sprite_near(const pg_sprite *sprite, pg_point point, int32_t radius);

PG_END_DECLS

#endif
