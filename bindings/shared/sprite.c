#include "../../src/layers/sprite_shape.h"
#include "../../src/raster/fill.h"
#include "objects.h"
#include "surely.h"

static py_obj from_fine(int32_t value) {
    return host_new_float((py_real)value / PG_UNIT);
}

PG_NOINLINE void py_sprite_move_to(pg_sprite *sprite, int32_t fx, int32_t fy) {
    pg_sprite_move_fine(sprite, fx, fy);
}

static PG_NOINLINE void set_fine(pg_sprite *sprite, py_obj value, bool vertical) {
    int32_t fine = py_convert_number(value, vertical ? HOST_NAME(fy) : HOST_NAME(fx), PY_FINE);
    RETURN_IF_FAILED();
    py_sprite_move_to(sprite, vertical ? sprite->fx : fine, vertical ? fine : sprite->fy);
}

// No property is set more often. `axis` is the sprite's fx or fy.
PG_INLINE void place(pg_sprite *sprite, int32_t *axis, py_obj value) {
    PG_FORGET(axis); // so that x and y share this code
    py_name name = axis == &sprite->fx ? HOST_NAME(x) : HOST_NAME(y);
    int32_t fine = py_convert_quickly(value, name, PY_FINE).i;
    RETURN_IF_FAILED();
    if ((*axis ^ fine) >> 8) {
        pg_sprite_note_move(sprite);
    }
    *axis = fine;
}

static PG_NOINLINE void show(py_sprite *self, py_bitmap *bitmap) {
    PY_SURELY(pg_sprite_set_bitmap(&self->core, &bitmap->core));
    py_hold(&self->bitmap, bitmap);
}

// A sprite with a palette of its own shows a private Bitmap, which shares the original's pixels.
PG_INLINE py_bitmap *recolored(const py_sprite *self) {
    py_bitmap *shown = self->bitmap;
    return PG_BLEND && shown->original ? shown : NULL;
}

static py_bitmap *bitmap_of(const py_sprite *self) {
    return recolored(self) ? recolored(self)->original : self->bitmap;
}

static PG_NOINLINE void recolor(py_sprite *self, py_bitmap *bitmap, py_obj palette) {
    py_bitmap *copy = recolored(self) ? host_keep(self->bitmap) : host_new(&py_bitmap_type);
    RETURN_IF_FAILED();
    if (copy->original != bitmap || copy->palette != palette) {
        copy->core = bitmap->core;
        copy->size = bitmap->size;
        py_hold(&copy->data, bitmap->data);
        py_hold(&copy->palette, palette);
        py_hold(&copy->original, bitmap);
        host_grew(copy);
        pg_sprite_touch(&self->core);
        show(self, copy);
    }
    host_drop(copy);
}

static void set_bitmap(py_sprite *self, py_bitmap *bitmap) {
    if (recolored(self)) {
        recolor(self, bitmap, recolored(self)->palette);
    } else {
        show(self, bitmap);
    }
}

PG_INLINE void set_palette(py_sprite *self, py_obj palette) {
    py_bitmap *bitmap = bitmap_of(self);
    if (host_is_none(palette)) {
        show(self, bitmap);
    } else if (bitmap->core.format == PG_RGB565) {
        host_raise(PY_VALUE_ERROR, "RGB565 has no palette");
    } else {
        py_buffer(palette, 1, sizeof(pg_color), NULL);
        RETURN_IF_FAILED();
        recolor(self, bitmap, palette);
    }
}

static PG_NOINLINE py_obj get_turn(const py_sprite *self, unsigned bit) {
    PG_FORGET(self);
    return host_bool(self->core.turn & bit);
}

static PG_NOINLINE void set_turn(py_sprite *self, unsigned bit, int32_t on) {
    pg_sprite_set_turn(&self->core, (self->core.turn & ~bit) | (unsigned)on * bit);
}

static void set_anchor(py_sprite *self, py_obj pair) {
    int32_t anchor[2];
    if (!PY_CONVERT_ITEMS(pair, anchor, FINE, anchor, 2)) {
        host_raise(host_length(pair) < 0 ? PY_TYPE_ERROR : PY_VALUE_ERROR, "anchor must be a pair");
    } else if (!host_failed()) {
        pg_sprite_set_anchor(&self->core, anchor[0], anchor[1]);
    }
}

static PG_NOINLINE py_obj get_effect(const py_sprite *self, pg_effect effect) {
    PG_FORGET(self);
    return host_new_small(self->core.effect == effect ? self->core.effect_value : 0);
}

// A value of 0 turns this effect off, and leaves any other as it is.
static void set_effect(py_sprite *self, pg_effect effect, int32_t value) {
    if (value || self->core.effect == effect) {
        pg_sprite_set_effect(&self->core, value ? effect : PG_EFFECT_NONE, (uint16_t)value);
    }
}

static void set_color_effect(py_sprite *self, pg_effect effect, py_obj value) {
    int32_t color = host_truth(value) ? PY_CONVERT(value, color, COLOR).i : 0;
    if (!host_failed()) {
        set_effect(self, effect, color);
    }
}

uint32_t py_extra_stack;

// Only a game that blends needs the stack for it.
#define BLENDING(statement) (py_extra_stack = PG_BLEND_STACK, statement)

PY_FUNCTION(py_sprite_new, SELF(OBJECT), ARG(bitmap, BITMAP), OPT(x, FINE, 0), OPT(y, FINE, 0),
            KEY(frame, INT, 0), KEY(visible, FLAG, True), KEY(flip_x, FLAG, False),
            KEY(flip_y, FLAG, False)) {
    py_sprite *self = a->self.object;
    py_bitmap *bitmap = a->bitmap.object;
    self->bitmap = host_keep(bitmap);
    self->data = host_none();
    PY_SURELY(pg_sprite_init(&self->core, &bitmap->core));
    // No scene has seen it yet, so there is no change to note.
    self->core.fx = a->x.i;
    self->core.fy = a->y.i;
    self->core.frame = a->frame.i;
    self->core.visible = a->visible.i;
    self->core.turn = a->flip_x.i * PG_FLIP_X | a->flip_y.i * PG_FLIP_Y;
    return host_none();
}

PG_INLINE pg_sprite *core(py_arg sprite) {
    return &((py_sprite *)sprite.object)->core;
}

PY_QUICK_FUNCTION(py_sprite_move, SELF(SPRITE), ARG(x, FINE), ARG(y, FINE)) {
    pg_sprite_move_fine(core(a->self), a->x.i, a->y.i);
    return host_none();
}

PY_FUNCTION(py_sprite_touch, SELF(SPRITE)) {
    pg_sprite_touch(core(a->self));
    return host_none();
}

// Reads a point into both corners, or with `count` 4 a box.
static void read_shape(py_obj value, py_name name, ptrdiff_t count, pg_rect *box) {
    int32_t values[4];
    if (!py_convert_items(value, name, PY_INT, values, count)) {
        py_raise_wrong_type(name, "Sprite or a tuple");
        *box = (pg_rect){0, 0, 0, 0};
        return;
    }
    *box = (pg_rect){pg_clamp_coord(values[0]), pg_clamp_coord(values[1]),
                     pg_clamp_coord(values[count - 2]), pg_clamp_coord(values[count - 1])};
}

static void find_box(py_obj value, py_name name, pg_rect *box) {
    if (host_is(value, &py_sprite_type)) {
        pg_sprite_hit_box(&((py_sprite *)value)->core, box);
    } else {
        read_shape(value, name, host_length(value) == 4 ? 4 : 2, box);
    }
}

pg_rect py_box_of(py_obj value, py_name name) {
    pg_rect box;
    find_box(value, name, &box);
    return box;
}

PY_FUNCTION(py_sprite_overlaps, SELF(SPRITE), ARG(other, OBJECT), OPT(inset, INT, 0)) {
    pg_rect own;
    pg_rect other;
    find_box(a->other.object, HOST_NAME(other), &other);
    pg_sprite_hit_box(core(a->self), &own);
    if (a->inset.i) {
        pg_rect_grow(&own, -pg_clamp_coord(a->inset.i));
    }
    // In Python, boxes that abut overlap.
    return host_bool(pg_rects_touch(&own, &other));
}

PY_FUNCTION(py_sprite_near, SELF(SPRITE), ARG(other, OBJECT), ARG(r, INT)) {
    pg_point point;
    if (host_is(a->other.object, &py_sprite_type)) {
        point = pg_sprite_center(core(a->other));
    } else {
        pg_rect box;
        read_shape(a->other.object, HOST_NAME(other), 2, &box);
        point = (pg_point){box.x0, box.y0};
    }
    return host_bool(pg_sprite_near(core(a->self), point, a->r.i));
}

#define PLACE(axis) place(&self->core, &self->core.axis, value.object)

#define QUICK(GET, SET, METHOD)                                                                    \
    SET(x, host_new_small(pg_sprite_x(&self->core)), OBJECT, PLACE(fx))                            \
    SET(y, host_new_small(pg_sprite_y(&self->core)), OBJECT, PLACE(fy))                            \
    SET(visible, host_bool(self->core.visible), FLAG, pg_sprite_set_visible(&self->core, value.i)) \
    METHOD(move, py_sprite_move)                                                                   \
    METHOD(overlaps, py_sprite_overlaps)                                                           \
    SET(frame, host_new_int(self->core.frame), INT, pg_sprite_set_frame(&self->core, value.i))     \
    SET(data, host_keep(self->data), OBJECT, py_hold(&self->data, value.object))

#define MEMBERS(GET, SET, METHOD)                                                                  \
    SET(fx, from_fine(self->core.fx), OBJECT, set_fine(&self->core, value.object, false))          \
    SET(fy, from_fine(self->core.fy), OBJECT, set_fine(&self->core, value.object, true))           \
    SET(scale, from_fine(self->core.scale), FINE, pg_sprite_set_scale(&self->core, value.i))       \
    SET(angle, from_fine(self->core.angle *PG_UNIT), DEGREES,                                      \
        pg_sprite_set_angle(&self->core, value.i))                                                 \
    SET(anchor, host_new_pair(from_fine(self->core.anchor_x), from_fine(self->core.anchor_y)),     \
        OBJECT, set_anchor(self, value.object))                                                    \
    SET(flip_x, get_turn(self, PG_FLIP_X), FLAG, set_turn(self, PG_FLIP_X, value.i))               \
    SET(flip_y, get_turn(self, PG_FLIP_Y), FLAG, set_turn(self, PG_FLIP_Y, value.i))               \
    SET(transpose, get_turn(self, PG_TRANSPOSE), FLAG, set_turn(self, PG_TRANSPOSE, value.i))      \
    SET(bitmap, host_keep(bitmap_of(self)), BITMAP, set_bitmap(self, value.object))                \
    SET(shadow, host_bool(self->core.effect == PG_EFFECT_SHADOW), FLAG,                            \
        set_effect(self, PG_EFFECT_SHADOW, value.i))                                               \
    SET(flash, get_effect(self, PG_EFFECT_FLASH), OBJECT,                                          \
        set_color_effect(self, PG_EFFECT_FLASH, value.object))                                     \
    SET(tint, get_effect(self, PG_EFFECT_TINT), OBJECT,                                            \
        set_color_effect(self, PG_EFFECT_TINT, value.object))                                      \
    SET(dither, get_effect(self, PG_EFFECT_DITHER), INT,                                           \
        set_effect(self, PG_EFFECT_DITHER, pg_clamp(value.i, 0, 16)))                              \
    PY_IF(PG_BLEND, SET(add, get_effect(self, PG_EFFECT_ADD), OBJECT,                              \
                        BLENDING(set_color_effect(self, PG_EFFECT_ADD, value.object))))            \
    PY_IF(PG_BLEND, SET(alpha, host_new_small(self->core.alpha), INT,                              \
                        BLENDING(pg_sprite_set_alpha(&self->core, value.i))))                      \
    PY_IF(PG_BLEND,                                                                                \
          SET(palette, recolored(self) ? host_keep(recolored(self)->palette) : host_none(),        \
              OBJECT, set_palette(self, value.object)))                                            \
    METHOD(move, py_sprite_move)                                                                   \
    METHOD(overlaps, py_sprite_overlaps)                                                           \
    METHOD(near, py_sprite_near)                                                                   \
    METHOD(touch, py_sprite_touch)

HOST_QUICK_CLASS(sprite, Sprite, QUICK, MEMBERS, .constructor = &py_sprite_new,
                 .held = offsetof(py_sprite, bitmap));
