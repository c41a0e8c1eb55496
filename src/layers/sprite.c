#include "sprite_shape.h"

static const pg_layer_ops sprite_ops = {
    .locate = pg_sprite_locate, .draw = pg_sprite_draw, .slack = PG_SPRITE_SLACK};

pg_result pg_sprite_init(pg_sprite *sprite, const pg_bitmap *bitmap) {
    *sprite =
        (pg_sprite){.layer.ops = &sprite_ops, .bitmap = bitmap, .scale = PG_UNIT, .visible = 1};
    return pg_bitmap_check(bitmap);
}

PG_INLINE int32_t to_fine(int32_t pixels) {
    int32_t fine = (int32_t)((uint32_t)pixels << 8);
    return fine >> 8 == pixels ? fine : INT32_MAX ^ (pixels >> 31);
}

void pg_sprite_move(pg_sprite *sprite, int32_t x, int32_t y) {
    pg_sprite_move_fine(sprite, to_fine(x), to_fine(y));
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
    sprite->layer.revision += sprite->visible ^ visible;
    sprite->visible = visible;
}

void pg_sprite_set_turn(pg_sprite *sprite, unsigned turn) {
    ASSIGN(turn, turn & (PG_FLIP_X | PG_FLIP_Y | PG_TRANSPOSE));
}

void pg_sprite_set_scale(pg_sprite *sprite, int32_t scale) {
    ASSIGN(scale, (uint16_t)pg_clamp(scale, 1, UINT16_MAX));
}

void pg_sprite_set_angle(pg_sprite *sprite, int32_t degrees) {
    int16_t angle = (int16_t)(degrees % 360);
    ASSIGN(angle, angle);
}

void pg_sprite_set_anchor(pg_sprite *sprite, int32_t x, int32_t y) {
    ASSIGN(anchor_x, (uint16_t)pg_clamp(x, 0, PG_UNIT));
    ASSIGN(anchor_y, (uint16_t)pg_clamp(y, 0, PG_UNIT));
}

void pg_sprite_set_effect(pg_sprite *sprite, pg_effect effect, uint16_t value) {
    if (effect == PG_EFFECT_DITHER) {
        value = (uint16_t)pg_min(value, 16);
    } else if (effect != PG_EFFECT_FLASH && effect != PG_EFFECT_TINT) {
        effect = effect == PG_EFFECT_SHADOW ? effect : PG_EFFECT_NONE;
        value = 0;
    }
    ASSIGN(effect, (uint8_t)effect);
    ASSIGN(effect_value, value);
}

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

bool pg_sprite_near(const pg_sprite *sprite, pg_point point, int32_t radius) {
    pg_point center = pg_sprite_center(sprite);
    int64_t dx = pg_clamp_coord(point.x) - center.x;
    int64_t dy = pg_clamp_coord(point.y) - center.y;
    return dx * dx + dy * dy < (int64_t)radius * radius;
}
