#include "sprite_shape.h"

static int32_t scale_down(int64_t value, int32_t scale) {
    return (int32_t)(value * scale >> 23);
}

static PG_NOINLINE void outline_rotated(const pg_sprite *sprite, pg_extent *extent) {
    int32_t sine = pg_sine(sprite->angle);
    int32_t cosine = pg_sine(sprite->angle + 90);
    pg_point pivot = pg_sprite_pivot(sprite);
    // The edges, from the pivot, ordered so that corner (a[0], b[0]) is the topmost.
    int32_t a[2];
    int32_t b[2];
    a[sine < 0] = -pivot.x;
    a[sine >= 0] = sprite->bitmap->width - pivot.x;
    b[cosine < 0] = -pivot.y;
    b[cosine >= 0] = sprite->bitmap->height - pivot.y;
    // The two corners beside that one are the leftmost and the rightmost.
    bool left = (sine < 0) != (cosine < 0);
    const uint8_t corners[4][2] = {{0, 0}, {1, 1}, {left, !left}, {!left, left}};
    pg_point at[4];
    for (int i = 0; i < 4; i++) {
        int32_t u = a[corners[i][0]];
        int32_t v = b[corners[i][1]];
        // Each product fits 32 bits; their sum may not.
        at[i].x = scale_down((int64_t)(u * cosine) - (int64_t)(v * sine), sprite->scale);
        at[i].y = scale_down((int64_t)(u * sine) + (int64_t)(v * cosine), sprite->scale);
    }
    pg_rect *box = &extent->bounds;
    *box = (pg_rect){at[2].x - 1, at[0].y - 1, at[3].x + 2, at[1].y + 2};
    if (sine && cosine && pg_max(box->x1 - box->x0, box->y1 - box->y0) <= UINT8_MAX) {
        extent->top_tip = (uint8_t)(at[0].x - box->x0);
        extent->left_tip = (uint8_t)(at[2].y - box->y0);
    }
    pg_rect_shift(box, pg_sprite_x(sprite), pg_sprite_y(sprite));
}

void pg_sprite_outline(const pg_sprite *sprite, pg_extent *extent) {
    if (sprite->angle) {
        outline_rotated(sprite, extent);
        return;
    }
    uint32_t width = sprite->bitmap->width;
    uint32_t height = sprite->bitmap->height;
    if (sprite->scale != PG_UNIT) {
        width = width * sprite->scale >> 8;
        height = height * sprite->scale >> 8;
    } else if (sprite->turn & PG_TRANSPOSE) {
        width = height;
        height = sprite->bitmap->width;
    }
    pg_rect *box = &extent->bounds;
    box->x0 = pg_sprite_x(sprite) - (int32_t)(sprite->anchor_x * width >> 8);
    box->x1 = box->x0 + (int32_t)width;
    box->y0 = pg_sprite_y(sprite) - (int32_t)(sprite->anchor_y * height >> 8);
    box->y1 = box->y0 + (int32_t)height;
}

// A rotated sprite is drawn with rounded steps, so a greatly enlarged one strays from its box.
static void allow_for_rounding(const pg_sprite *sprite, pg_extent *extent) {
    uint32_t reach =
        ((uint32_t)sprite->bitmap->width + sprite->bitmap->height) * (sprite->scale / 16U + 1) >> 4;
    int32_t slack = (int32_t)((reach / 128 + 1) * (sprite->scale / 16U + 129) >> 12);
    if (slack) {
        pg_rect *box = &extent->bounds;
        *box = (pg_rect){box->x0 - slack, box->y0 - slack, box->x1 + slack, box->y1 + slack};
        extent->top_tip = 0;
    }
}

void pg_sprite_locate(const pg_layer *layer, pg_extent *extent) {
    const pg_sprite *sprite = (const pg_sprite *)layer;
    extent->origin = (pg_point){pg_sprite_x(sprite), pg_sprite_y(sprite)};
    if (!sprite->visible) {
        // Far away, so that no view finds it.
        extent->bounds = (pg_rect){2 * PG_COORD_MAX, 0, 2 * PG_COORD_MAX, 0};
        return;
    }
    pg_sprite_outline(sprite, extent);
    if (sprite->angle) {
        allow_for_rounding(sprite, extent);
    } else if (!sprite->bitmap->keyed) {
        extent->opaque = sprite->effect != PG_EFFECT_SHADOW && sprite->effect != PG_EFFECT_DITHER;
    }
    extent->screen_tied = sprite->effect == PG_EFFECT_DITHER;
}
