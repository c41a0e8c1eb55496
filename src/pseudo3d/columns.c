// Textured walls, a column at a time.
#include "picogame/pseudo3d.h"

#if PG_PSEUDO_3D
#include "../raster/blit.h"
#include "wall.h"

// The visible part of one column. `u` is Q16, along `texels`.
typedef struct column {
    const uint8_t *texels, *light;
    const pg_color *palette;
    uint32_t u, u_step;
    int32_t rows, stride;
} column;

// Paints the pixels from `to` down, and those `beside` them, which is 0 or 1.
PG_NOINLINE static void paint_pair(const column *wall, pg_color *to, int32_t beside) {
    column at = *wall;
    do {
        to[0] = to[beside] = at.palette[at.light[at.texels[at.u >> 16]]];
        at.u += at.u_step;
        to += at.stride;
    } while (--at.rows);
}

pg_result pg_wall_columns(pg_surface *surface, const pg_columns_desc *desc) {
    const pg_bitmap *texture = desc->texture;
    PG_ASSERT(desc->levels > 0 && desc->rows_a_type > 0);
    if (pg_bitmap_check(texture) != PG_OK || texture->format != PG_PAL8) {
        return PG_ERR_RANGE;
    }
    pg_rect area = {0, 0, surface->width, surface->height};
    pg_surface_claim(surface, &area);
    pg_painter painter;
    pg_painter_init(&painter);
    pg_painter_reload(&painter, texture, PG_PLAIN);
    column wall;
    wall.palette = painter.palette;
    wall.stride = pg_surface_stride(surface);
    int32_t x = desc->offset.x;
    int32_t y = pg_clamp_coord(desc->offset.y);
    for (int32_t i = 0; i < desc->count && x < area.x1; i++) {
        int32_t left = pg_max(x, 0);
        x += desc->column_width;
        int32_t distance = pg_max(desc->distances[i], PG_WALL_NEAREST);
        int32_t height = pg_wall_height(desc->screen_height, distance);
        int32_t top = pg_wall_top(desc->screen_height, height) + y;
        int32_t first = pg_max(top, 0);
        wall.rows = pg_min(top + height, area.y1) - first;
        if (wall.rows <= 0) {
            continue;
        }
        // For type 0, this wraps to a row past the last.
        uint32_t kind = desc->kinds[i];
        uint32_t share = (uint32_t)desc->rows_a_type;
        uint32_t row = (kind / 2 - 1) * share + (desc->along[i] * share >> 16);
        if (row >= texture->height) {
            continue;
        }
        wall.texels = pg_painter_row(&painter, (int32_t)row);
        wall.u_step = ((uint32_t)texture->width << 16) / (uint32_t)height;
        wall.u = (uint32_t)(first - top) * wall.u_step;
        int32_t last = desc->levels - 1;
        int32_t level = distance >> (desc->light_shift & 31);
        wall.light =
            desc->lights + (ptrdiff_t)256 * (level < last ? level + (int32_t)(kind % 2) : last);
        pg_color *to = surface->pixels + (ptrdiff_t)first * wall.stride + left;
        for (int32_t width = pg_min(x, area.x1) - left; width > 0; width -= 2, to += 2) {
            paint_pair(&wall, to, width > 1);
        }
    }
    return PG_OK;
}
#endif
