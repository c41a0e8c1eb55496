#include "picogame/pseudo3d.h"

#if PG_PSEUDO_3D
#include "../raster/blit.h"
#include "../raster/fixed.h"

// One coordinate of a row's way through the texture. It counts in 1/2^32 of the texture's side, so
// that it repeats by wrapping.
typedef struct sweep {
    uint32_t at, step;
    uint32_t shift; // from `at` to a texel
} sweep;

typedef enum texels { ANY_TEXELS, BYTES, ALIGNED_COLORS } texels;

PG_INLINE void paint_row(const pg_painter *painter, pg_color *to, const sweep ways[2],
                         texels kind) {
    uint32_t u = ways[0].at;
    uint32_t v = ways[1].at;
    uint32_t u_shift = ways[0].shift;
    uint32_t v_shift = ways[1].shift;
    uint32_t pitch = painter->pitch;
    const uint8_t *data = painter->data;
    const pg_color *end = to + painter->surface.width;
    do {
        const void *row = data + (size_t)(v >> v_shift) * pitch;
        uint32_t value = kind == BYTES ? ((const uint8_t *)row)[u >> u_shift]
                         : kind == ALIGNED_COLORS
                             ? ((const pg_color *)row)[u >> u_shift]
                             : pg_painter_texel(painter, u >> u_shift, v >> v_shift);
        if (value != painter->key) {
            bool indexed =
                kind == ANY_TEXELS ? painter->bitmap->format != PG_RGB565 : kind == BYTES;
            *to = indexed ? painter->palette[value] : (pg_color)value;
        }
        u += ways[0].step;
        v += ways[1].step;
    } while (++to != end);
}

static void paint_any(const pg_painter *painter, pg_color *to, const sweep ways[2]) {
    paint_row(painter, to, ways, ANY_TEXELS);
}

static void paint_bytes(const pg_painter *painter, pg_color *to, const sweep ways[2]) {
    paint_row(painter, to, ways, BYTES);
}

static void paint_colors(const pg_painter *painter, pg_color *to, const sweep ways[2]) {
    paint_row(painter, to, ways, ALIGNED_COLORS);
}

static uint32_t shift_for(uint32_t side) {
    uint32_t shift = 31;
    for (; side > 2; side >>= 1) {
        shift--;
    }
    return shift;
}

// A side of one texel has no shift of its own, so there the sweep stays at zero.
PG_INLINE uint32_t to_sweep(uint32_t q16, uint32_t side) {
    return side > 1 ? q16 << 16 : 0;
}

static void aim(sweep *way, uint32_t side, int32_t distance, int32_t camera, int32_t ray,
                int32_t ray_step) {
    way->at = to_sweep((uint32_t)camera + (uint32_t)pg_mul_q16(distance, ray), side);
    way->step = to_sweep((uint32_t)pg_mul_q16(distance, ray_step), side);
}

pg_result pg_mode7(pg_surface *surface, const pg_mode7_desc *desc) {
    static void (*const painters[])(const pg_painter *, pg_color *,
                                    const sweep *) = {paint_any, paint_bytes, paint_colors};
    const pg_bitmap *texture = desc->texture;
    pg_result result = pg_bitmap_check(texture);
    if (result != PG_OK) {
        return result;
    }
    uint32_t width = texture->width;
    uint32_t height = texture->height;
    if (width & (width - 1) || height & (height - 1)) {
        return PG_ERR_RANGE;
    }
    int32_t horizon = pg_clamp_coord(desc->horizon) - pg_clamp_coord(desc->first_row);
    pg_rect area = {0, horizon + 1, surface->width, surface->height};
    if (!pg_surface_claim(surface, &area)) {
        return PG_OK;
    }
    pg_painter painter;
    painter.surface = *surface;
    pg_painter_init(&painter);
    pg_painter_reload(&painter, texture, 0);
    sweep ways[2];
    ways[0].shift = shift_for(width);
    ways[1].shift = shift_for(height);
    for (int32_t y = area.y0; y < area.y1; y++) {
        int32_t distance = desc->height / (y - horizon);
        aim(&ways[0], width, distance, desc->camera.x, desc->ray.x, desc->ray_step.x);
        aim(&ways[1], height, distance, desc->camera.y, desc->ray.y, desc->ray_step.y);
        painters[painter.pixel_bytes](&painter, surface->pixels + y * surface->stride, ways);
    }
    return PG_OK;
}
#endif
