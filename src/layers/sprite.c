#include "sprite_shape.h"

static const pg_layer_ops sprite_ops = {
    .locate = pg_sprite_locate, .draw = pg_sprite_draw, .counts_moves = true};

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

static PG_NOINLINE void assign_clamped(pg_sprite *sprite, int32_t value, uint16_t *field,
                                       int32_t most) {
    value = pg_clamp(value, 0, most);
    if (*field != value) {
        *field = (uint16_t)value;
        pg_sprite_touch(sprite);
    }
}

void pg_sprite_set_scale(pg_sprite *sprite, int32_t scale) {
    assign_clamped(sprite, pg_max(scale, 1), &sprite->scale, UINT16_MAX);
}

void pg_sprite_set_angle(pg_sprite *sprite, int32_t degrees) {
    int16_t angle = (int16_t)(degrees % 360);
    ASSIGN(angle, angle);
}

void pg_sprite_set_anchor(pg_sprite *sprite, int32_t x, int32_t y) {
    assign_clamped(sprite, x, &sprite->anchor_x, PG_UNIT);
    assign_clamped(sprite, y, &sprite->anchor_y, PG_UNIT);
}

void pg_sprite_set_effect(pg_sprite *sprite, pg_effect effect, uint16_t value) {
    static const uint16_t largest[] = {
        [PG_EFFECT_FLASH] = UINT16_MAX, [PG_EFFECT_TINT] = UINT16_MAX, [PG_EFFECT_DITHER] = 16};
    effect = (unsigned)effect > PG_EFFECT_DITHER ? PG_EFFECT_NONE : effect;
    ASSIGN(effect, (uint8_t)effect);
    assign_clamped(sprite, value, &sprite->effect_value, largest[effect]);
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

static PG_NOINLINE int64_t plus_square(int64_t sum, int32_t value) {
    return sum + (int64_t)value * value;
}

bool pg_sprite_near(const pg_sprite *sprite, pg_point point, int32_t radius) {
    pg_point center = pg_sprite_center(sprite);
    int64_t excess = -(int64_t)radius * radius;
    excess = plus_square(excess, pg_clamp_coord(point.x) - center.x);
    return plus_square(excess, pg_clamp_coord(point.y) - center.y) < 0;
}
