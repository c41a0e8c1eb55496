#include "../raster/blend.h"
#include "sprite_shape.h"

static const pg_layer_ops sprite_ops = {.locate = pg_sprite_locate,
                                        .draw = pg_sprite_draw,
                                        .counts_moves = true,
                                        .trace = pg_sprite_trace};

pg_result pg_sprite_init(pg_sprite *sprite, const pg_bitmap *bitmap) {
    *sprite = (pg_sprite){.layer.ops = &sprite_ops,
                          .bitmap = bitmap,
                          .scale = PG_UNIT,
                          .alpha = PG_OPAQUE,
                          .visible = 1};
    return pg_bitmap_check(bitmap);
}

PG_INLINE int32_t to_fine(int32_t pixels) {
    int32_t fine = (int32_t)((uint32_t)pixels << 8);
    return fine >> 8 == pixels ? fine : INT32_MAX ^ (pixels >> 31);
}

void pg_sprite_move(pg_sprite *sprite, int32_t x, int32_t y) {
    pg_sprite_move_fine(sprite, to_fine(x), to_fine(y));
}

PG_NOINLINE void pg_sprite_touch(pg_sprite *sprite) {
    sprite->layer.revision++;
    sprite->recent_moves = 0;
}

// Assigning the value that is already there is no change.
#define ASSIGN(field, value)                                                                       \
    do {                                                                                           \
        if (sprite->field != (value)) {                                                            \
            sprite->field = (value);                                                               \
            pg_sprite_touch(sprite);                                                               \
        }                                                                                          \
    } while (0)

pg_result pg_sprite_set_bitmap(pg_sprite *sprite, const pg_bitmap *bitmap) {
    pg_result result = pg_bitmap_check(bitmap);
    if (result == PG_OK) {
        ASSIGN(bitmap, bitmap);
    }
    return result;
}

void pg_sprite_set_frame(pg_sprite *sprite, int32_t frame) {
    ASSIGN(frame, frame);
}

void pg_sprite_set_visible(pg_sprite *sprite, bool visible) {
    if (sprite->visible != visible) {
        sprite->visible = visible;
        pg_sprite_note_move(sprite);
    }
}

void pg_sprite_set_turn(pg_sprite *sprite, unsigned turn) {
    ASSIGN(turn, turn & (PG_FLIP_X | PG_FLIP_Y | PG_TRANSPOSE));
}

void pg_sprite_set_scale(pg_sprite *sprite, int32_t scale) {
    scale = pg_clamp(scale, 1, UINT16_MAX);
    ASSIGN(scale, (uint16_t)scale);
}

void pg_sprite_set_angle(pg_sprite *sprite, int32_t degrees) {
    int16_t angle = (int16_t)(degrees % 360);
    ASSIGN(angle, angle);
}

void pg_sprite_set_anchor(pg_sprite *sprite, int32_t x, int32_t y) {
    x = pg_clamp(x, 0, PG_UNIT);
    y = pg_clamp(y, 0, PG_UNIT);
    if (sprite->anchor_x != x || sprite->anchor_y != y) {
        sprite->anchor_x = (unsigned)x;
        sprite->anchor_y = (unsigned)y;
        pg_sprite_touch(sprite);
    }
}

// A blended sprite is a kind of layer of its own, so that the others never test for blending.
static PG_NOINLINE void restyle(pg_sprite *sprite) {
#if PG_BLEND
    static const pg_layer_ops blended_ops = {.locate = pg_sprite_locate_blended,
                                             .draw = pg_sprite_draw_blended,
                                             .counts_moves = true,
                                             .trace = pg_sprite_trace};
    bool blends = pg_level_of(sprite->alpha) != PG_FULL_LEVEL || sprite->effect == PG_EFFECT_ADD;
    sprite->layer.ops = blends ? &blended_ops : &sprite_ops;
#endif
    pg_sprite_touch(sprite);
}

void pg_sprite_set_effect(pg_sprite *sprite, pg_effect effect, uint16_t value) {
    if ((unsigned)effect > (PG_BLEND ? PG_EFFECT_ADD : PG_EFFECT_DITHER)) {
        effect = PG_EFFECT_NONE;
    }
    if (effect <= PG_EFFECT_SHADOW) {
        value = 0;
    } else if (effect == PG_EFFECT_DITHER && value > 16) {
        value = 16;
    }
    if (sprite->effect != effect || sprite->effect_value != value) {
        sprite->effect = (uint8_t)effect;
        sprite->effect_value = value;
        restyle(sprite);
    }
}

#if PG_BLEND
void pg_sprite_set_alpha(pg_sprite *sprite, int32_t alpha) {
    uint32_t level = pg_level_of(sprite->alpha);
    sprite->alpha = (uint8_t)pg_clamp(alpha, 0, PG_OPAQUE);
    if (level != pg_level_of(sprite->alpha)) {
        restyle(sprite);
    }
}
#endif

pg_rect pg_sprite_box(const pg_sprite *sprite) {
    pg_rect box;
    pg_sprite_hit_box(sprite, &box);
    return box;
}

bool pg_sprite_overlaps(const pg_sprite *sprite, const pg_rect *other, int32_t inset) {
    pg_rect box;
    pg_sprite_hit_box(sprite, &box);
    if (inset) {
        pg_rect_grow(&box, -pg_clamp_coord(inset));
    }
    return pg_collide(&box, other);
}

pg_point pg_sprite_center(const pg_sprite *sprite) {
    pg_rect box = pg_sprite_box(sprite);
    return (pg_point){(box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2};
}

PG_INLINE int64_t plus_square(int64_t sum, int32_t value) {
    return sum + (int64_t)value * value;
}

bool pg_sprite_near(const pg_sprite *sprite, pg_point point, int32_t radius) {
    pg_point center = pg_sprite_center(sprite);
    int64_t excess = -(int64_t)radius * radius;
    excess = plus_square(excess, pg_clamp_coord(point.x) - center.x);
    return plus_square(excess, pg_clamp_coord(point.y) - center.y) < 0;
}
