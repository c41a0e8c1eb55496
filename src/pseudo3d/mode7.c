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

// Above 15 unless `side` is a power of two.
PG_NOINLINE static uint32_t log2_of(uint32_t side) {
    uint32_t bits = 0;
    while (bits < 16 && side != 1U << bits) {
        bits++;
    }
    return bits;
}

// In a texture of whole bytes without padding, the top bits of v and then those of u are a texel's
// place. `u` is already shifted down to `u_mask`.
PG_INLINE uint32_t place_of(uint32_t u, uint32_t v, uint32_t u_mask, uint32_t shift) {
    return (((u ^ v) & u_mask) ^ v) >> shift;
}

// Few enough values are alive that most stay in registers.
PG_NOINLINE static void paint_packed(const floor_row *row, const pg_painter *painter) {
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
    if (painter->pixel_bytes == 1) {
        do {
            uint32_t index = ((const uint8_t *)data)[place_of(u, v, u_mask, shift)];
            if (index != key) {
                *to = palette[index];
            }
            u += u_step;
            v += v_step;
        } while (++to != end);
        return;
    }
    do {
        pg_color color = ((const pg_color *)data)[place_of(u, v, u_mask, shift)];
        if (color != key) {
            *to = color;
        }
        u += u_step;
        v += v_step;
    } while (++to != end);
}

static void paint_any(floor_row *row, const pg_painter *painter) {
    do {
        uint32_t value = pg_painter_texel(painter, row->u >> 16 << row->width_bits >> 16,
                                          row->v >> 16 << row->height_bits >> 16);
        if (value != painter->key) {
            *row->to =
                painter->bitmap->format == PG_RGB565 ? (pg_color)value : painter->palette[value];
        }
        row->u += row->u_step;
        row->v += row->v_step;
    } while (++row->to != row->end);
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
    if ((row.width_bits | row.height_bits) > 15) {
        return PG_ERR_RANGE;
    }
    int32_t horizon = pg_clamp_coord(desc->horizon) - pg_clamp_coord(desc->first_row);
    pg_rect area = {0, horizon + 1, surface->width, surface->height};
    if (desc->up) {
        area.y0 = 0;
        area.y1 = horizon;
    }
    if (!pg_surface_claim(surface, &area)) {
        return PG_OK;
    }
    pg_painter painter;
    pg_painter_init(&painter);
    pg_painter_reload(&painter, texture, 0);
    for (int32_t y = area.y0; y < area.y1; y++) {
        int32_t distance = desc->height / (int32_t)pg_magnitude(y - horizon);
        row.u = ((uint32_t)desc->camera.x + (uint32_t)pg_mul_q16(distance, desc->ray.x)) << 16;
        row.v = ((uint32_t)desc->camera.y + (uint32_t)pg_mul_q16(distance, desc->ray.y)) << 16;
        row.u_step = (uint32_t)pg_mul_q16(distance, desc->ray_step.x) << 16;
        row.v_step = (uint32_t)pg_mul_q16(distance, desc->ray_step.y) << 16;
        row.to = surface->pixels + y * pg_surface_stride(surface);
        row.end = row.to + surface->width;
        if (row.height_bits && painter.pitch == painter.pixel_bytes << row.width_bits) {
            paint_packed(&row, &painter);
        } else {
            paint_any(&row, &painter);
        }
    }
    return PG_OK;
}
#endif
