#include "sprite_shape.h"

PG_USUAL void pg_sprite_upright_box(const pg_sprite *sprite, pg_rect *box) {
    uint32_t width = sprite->bitmap->width;
    uint32_t height = sprite->bitmap->height;
    if (sprite->scale != PG_UNIT) {
        width = width * sprite->scale >> 8;
        height = height * sprite->scale >> 8;
    } else if (sprite->turn & PG_TRANSPOSE) {
        width = height;
        height = sprite->bitmap->width;
    }
    box->x0 = pg_sprite_x(sprite) - (int32_t)(sprite->anchor_x * width >> 8);
    box->x1 = box->x0 + (int32_t)width;
    box->y0 = pg_sprite_y(sprite) - (int32_t)(sprite->anchor_y * height >> 8);
    box->y1 = box->y0 + (int32_t)height;
}

// floor(scale * (a + b) / 2^23), without leaving 32 bits.
static PG_NOINLINE int32_t scaled_sum(int32_t a, int32_t b, int32_t scale) {
    int32_t high = (a >> 15) + (b >> 15);
    uint32_t low = (uint32_t)((a & 0x7FFF) + (b & 0x7FFF)) * (uint32_t)scale >> 15;
    return (high >> 8) * scale + (((high & 255) * scale + (int32_t)low) >> 8);
}

// The box around a rotated sprite's corners, each rounded outwards, and where two of them touch it.
static PG_NOINLINE pg_point rotated_box(const pg_sprite *sprite, pg_rect *box) {
    int32_t sine = pg_sine(sprite->angle);
    int32_t cosine = pg_sine(sprite->angle + 90);
    pg_point pivot = pg_sprite_pivot(sprite);
    // The edges, from the pivot, ordered so that corner (a[0], b[0]) is the topmost. The two
    // corners beside that one are the leftmost and the rightmost.
    int32_t a[2];
    int32_t b[2];
    a[sine < 0] = -pivot.x;
    a[sine >= 0] = sprite->bitmap->width - pivot.x;
    b[cosine < 0] = -pivot.y;
    b[cosine >= 0] = sprite->bitmap->height - pivot.y;
    pg_point corners[4];
    for (int i = 0; i < 4; i++) {
        corners[i].x =
            scaled_sum(a[i & 1] * cosine, -b[i >> 1] * sine, sprite->scale) + pg_sprite_x(sprite);
        corners[i].y =
            scaled_sum(a[i & 1] * sine, b[i >> 1] * cosine, sprite->scale) + pg_sprite_y(sprite);
    }
    int left = (sine < 0) != (cosine < 0) ? 1 : 2;
    *box = (pg_rect){corners[left].x, corners[0].y, corners[3 - left].x + 2, corners[3].y + 2};
    return (pg_point){corners[0].x - box->x0, corners[left].y - box->y0};
}

void pg_sprite_hit_box(const pg_sprite *sprite, pg_rect *box) {
    PG_ASSERT(sprite->bitmap && "the sprite is not initialised");
    if (!sprite->angle) {
        pg_sprite_upright_box(sprite, box);
        return;
    }
    rotated_box(sprite, box);
    box->x0--;
    box->y0--;
}

// A rotated sprite is drawn with rounded steps, and strays from its true outline the more the
// larger it is.
static PG_NOINLINE void locate_rotated(const pg_sprite *sprite, pg_extent *extent) {
    pg_rect *box = &extent->bounds;
    pg_point touches = rotated_box(sprite, box);
    uint32_t reach = (uint32_t)pg_max(box->x1 - box->x0, box->y1 - box->y0);
    if (reach <= UINT8_MAX && sprite->scale <= 4 * PG_UNIT) {
        extent->top_corner = (uint8_t)touches.x;
        extent->left_corner = (uint8_t)touches.y;
    } else {
        pg_rect_grow(box, (int32_t)((reach / 64 + 1) * (sprite->scale / 16U + 129) >> 12));
    }
}

PG_ONCE void pg_sprite_locate(const pg_layer *layer, pg_extent *extent) {
    const pg_sprite *sprite = (const pg_sprite *)layer;
    PG_ASSERT(sprite->bitmap || !sprite->visible);
    extent->origin = (pg_point){pg_sprite_x(sprite), pg_sprite_y(sprite)};
    extent->recent_moves = sprite->recent_moves;
    if (!sprite->visible) {
        // Far away, so that no view finds it.
        extent->bounds = (pg_rect){2 * PG_COORD_MAX, 0, 2 * PG_COORD_MAX, 0};
    } else if (sprite->angle) {
        locate_rotated(sprite, extent);
    } else {
        extent->opaque = !sprite->bitmap->keyed && sprite->effect != PG_EFFECT_SHADOW &&
                         sprite->effect != PG_EFFECT_DITHER;
        pg_sprite_upright_box(sprite, &extent->bounds);
    }
}
