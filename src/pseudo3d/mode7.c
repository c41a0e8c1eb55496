#include "picogame/pseudo3d.h"

#if PG_PSEUDO_3D
#include "../raster/blit.h"
#include "../raster/fixed.h"

// The way of one row through the texture. Each coordinate counts in 1/2^32 of the texture's side,
// so that it repeats by wrapping.
typedef struct floor_row {
    uint32_t u, v, u_step, v_step;
    uint32_t width_bits, height_bits;
    pg_color *to;
    const pg_color *end;
} floor_row;

static uint32_t log2_of(uint32_t side) {
    uint32_t bits = 0;
    while (side >>= 1) {
        bits++;
    }
    return bits;
}

// For a texture of whole bytes without padding, where the top bits of v and then those of
// u are a texel's place. Few enough values are alive that most stay in registers.
PG_INLINE void paint_packed(const floor_row *row, const pg_painter *painter, bool indexed) {
    uint32_t u = row->u >> row->height_bits;
    uint32_t u_step = row->u_step >> row->height_bits;
    uint32_t v = row->v;
    uint32_t v_step = row->v_step;
    uint32_t u_mask = UINT32_MAX >> row->height_bits;
    uint32_t shift = 32 - row->height_bits - row->width_bits;
    const void *data = painter->data;
    const pg_color *palette = painter->palette;
    uint32_t key = painter->key;
    pg_color *to = row->to;
    const pg_color *end = row->end;
    do {
        uint32_t place = (((u ^ v) & u_mask) ^ v) >> shift;
        uint32_t value = indexed ? ((const uint8_t *)data)[place] : ((const pg_color *)data)[place];
        if (value != key) {
            *to = indexed ? palette[value] : (pg_color)value;
        }
        u += u_step;
        v += v_step;
    } while (++to != end);
}

static void paint_indices(const floor_row *row, const pg_painter *painter) {
    paint_packed(row, painter, true);
}

static void paint_colors(const floor_row *row, const pg_painter *painter) {
    paint_packed(row, painter, false);
}

static void paint_any(const floor_row *row, const pg_painter *painter) {
    uint32_t u = row->u;
    uint32_t v = row->v;
    for (pg_color *to = row->to; to != row->end; to++, u += row->u_step, v += row->v_step) {
        uint32_t value = pg_painter_texel(painter, u >> 16 << row->width_bits >> 16,
                                          v >> 16 << row->height_bits >> 16);
        if (value != painter->key) {
            *to = painter->bitmap->format == PG_RGB565 ? (pg_color)value : painter->palette[value];
        }
    }
}

pg_result pg_mode7(pg_surface *surface, const pg_mode7_desc *desc) {
    const pg_bitmap *texture = desc->texture;
    pg_result result = pg_bitmap_check(texture);
    if (result != PG_OK) {
        return result;
    }
    floor_row row;
    row.width_bits = log2_of(texture->width);
    row.height_bits = log2_of(texture->height);
    if (texture->width != 1U << row.width_bits || texture->height != 1U << row.height_bits) {
        return PG_ERR_RANGE;
    }
    int32_t horizon = pg_clamp_coord(desc->horizon) - pg_clamp_coord(desc->first_row);
    pg_rect area = {0, horizon + 1, surface->width, surface->height};
    if (!pg_surface_claim(surface, &area)) {
        return PG_OK;
    }
    pg_painter painter;
    pg_painter_init(&painter);
    pg_painter_reload(&painter, texture, 0);
    void (*paint)(const floor_row *, const pg_painter *) = paint_any;
    if (texture->height > 1 && painter.pitch == painter.pixel_bytes << row.width_bits) {
        paint = texture->format == PG_PAL8 ? paint_indices : paint_colors;
    }
    for (int32_t y = area.y0; y < area.y1; y++) {
        int32_t distance = desc->height / (y - horizon);
        row.u = ((uint32_t)desc->camera.x + (uint32_t)pg_mul_q16(distance, desc->ray.x)) << 16;
        row.v = ((uint32_t)desc->camera.y + (uint32_t)pg_mul_q16(distance, desc->ray.y)) << 16;
        row.u_step = (uint32_t)pg_mul_q16(distance, desc->ray_step.x) << 16;
        row.v_step = (uint32_t)pg_mul_q16(distance, desc->ray_step.y) << 16;
        row.to = surface->pixels + y * surface->stride;
        row.end = row.to + surface->width;
        paint(&row, &painter);
    }
    return PG_OK;
}
#endif
