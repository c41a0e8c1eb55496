#include "../raster/blit.h"
#include "sprite_shape.h"

// Mirrors a path whose coordinates are inside the frame, and moves it to its place in the atlas.
static void orient(const pg_sprite *sprite, int32_t start, pg_path *path) {
    if (sprite->turn & PG_FLIP_X) {
        path->u = ((uint32_t)sprite->bitmap->width << 16) - 1 - path->u;
        path->du = -path->du;
    }
    if (sprite->turn & PG_FLIP_Y) {
        path->v = ((uint32_t)sprite->bitmap->height << 16) - 1 - path->v;
        path->dv = -path->dv;
    }
    path->u += (uint32_t)start << 16;
}

// `box` is the whole sprite on the surface.
static PG_NOINLINE void draw_scaled(const pg_sprite *sprite, pg_painter *painter,
                                    const pg_rect *box) {
    pg_rect area = {0, 0, painter->surface.width, painter->surface.height};
    if (!pg_rect_clip(&area, box)) {
        return;
    }
    int32_t start = pg_frame_start(sprite->bitmap, sprite->frame);
    uint32_t step = (1U << 24) / sprite->scale;
    for (int32_t y = area.y0; y < area.y1; y++) {
        pg_path path = {(uint32_t)(area.x0 - box->x0) * step, (uint32_t)(y - box->y0) * step, step,
                        0};
        orient(sprite, start, &path);
        pg_paint_row(painter, &path, area.x0, area.x1, y);
    }
}

// Advances to the first of `count` pixels at which the path is inside `size`. Returns how many are
// left from there.
static PG_NOINLINE int32_t skip_outside(pg_path *path, int32_t count, uint32_t width,
                                        uint32_t height) {
    uint32_t u = path->u;
    uint32_t v = path->v;
    uint32_t du = path->du;
    uint32_t dv = path->dv;
    while (u >= width || v >= height) {
        u += du;
        v += dv;
        if (--count == 0) {
            break;
        }
    }
    path->u = u;
    path->v = v;
    return count;
}

// Paints that part of row y, between x0 and x1, where the path is inside the frame.
static void paint_inside(const pg_sprite *sprite, pg_painter *painter, pg_path path, pg_rect row) {
    uint32_t width = (uint32_t)sprite->bitmap->width << 16;
    uint32_t height = (uint32_t)sprite->bitmap->height << 16;
    int32_t count = skip_outside(&path, row.x1 - row.x0, width, height);
    if (count) {
        uint32_t last = (uint32_t)count - 1;
        pg_path back = {path.u + last * path.du, path.v + last * path.dv, -path.du, -path.dv};
        int32_t x0 = row.x1 - count;
        int32_t x1 = x0 + skip_outside(&back, count, width, height);
        orient(sprite, pg_frame_start(sprite->bitmap, sprite->frame), &path);
        pg_paint_row(painter, &path, x0, x1, row.y0);
    }
}

// 512 times the sine over the scale, rounded to the nearest. Quarter turns are exact.
static int32_t rotation_step(int32_t degrees, int32_t scale, bool quarter) {
    int32_t sine = pg_sine(degrees);
    uint32_t size = (uint32_t)(sine < 0 ? -sine : sine) + (quarter && sine);
    int32_t step = (int32_t)((size * 1024 + (uint32_t)scale) / (2U * (uint32_t)scale));
    return sine < 0 ? -step : step;
}

// (x, y) is the pivot on the surface.
static PG_NOINLINE void draw_rotated(const pg_sprite *sprite, pg_painter *painter, int32_t x,
                                     int32_t y) {
    const pg_bitmap *bitmap = sprite->bitmap;
    bool quarter = !pg_sine(2 * sprite->angle);
    int32_t s = rotation_step(sprite->angle, sprite->scale, quarter);
    int32_t c = rotation_step(sprite->angle + 90, sprite->scale, quarter);
    pg_point pivot = pg_sprite_pivot(sprite);
    // A quarter turn samples the middle of each pixel, so that it loses none.
    int64_t u =
        ((int64_t)pivot.x << 16) - (int64_t)c * x - (int64_t)s * y + (quarter ? (c + s) >> 1 : 0);
    int64_t v =
        ((int64_t)pivot.y << 16) - (int64_t)c * y + (int64_t)s * x + (quarter ? (c - s) >> 1 : 0);
    // Paths wrap at 65536 pixels. Only around an enormous bitmap can they get that far, and there
    // each pixel is checked on its own.
    bool enormous = bitmap->width + bitmap->height > 16384;
    int32_t width = painter->surface.width;
    int32_t piece = enormous ? 1 : width;
    for (int32_t row = 0; row < painter->surface.height; row++, u += s, v += c) {
        int64_t piece_u = u;
        int64_t piece_v = v;
        for (int32_t x0 = 0; x0 < width; x0 += piece, piece_u += c, piece_v -= s) {
            if (!enormous || (piece_u | piece_v) >> 32 == 0) {
                pg_path path = {(uint32_t)piece_u, (uint32_t)piece_v, (uint32_t)c, (uint32_t)-s};
                paint_inside(sprite, painter, path, (pg_rect){x0, row, x0 + piece, row + 1});
            }
        }
    }
}

pg_result pg_sprite_draw(pg_layer *layer, pg_painter *painter, int32_t x, int32_t y) {
    const pg_sprite *sprite = (const pg_sprite *)layer;
    pg_painter_load(painter, sprite->bitmap, PG_LOOK(sprite->effect, sprite->effect_value));
    if (sprite->angle) {
        draw_rotated(sprite, painter, x + pg_sprite_x(sprite), y + pg_sprite_y(sprite));
        return PG_OK;
    }
    pg_extent extent;
    pg_sprite_outline(sprite, &extent);
    if (sprite->scale != PG_UNIT) {
        pg_rect_shift(&extent.bounds, x, y);
        draw_scaled(sprite, painter, &extent.bounds);
        return PG_OK;
    }
    pg_stamp stamp;
    stamp.at.x = extent.bounds.x0 + x;
    stamp.at.y = extent.bounds.y0 + y;
    stamp.turn = sprite->turn;
    stamp.start = sprite->frame ? pg_frame_start(sprite->bitmap, sprite->frame) : 0;
    if (pg_stamp_fit(&stamp, sprite->bitmap, &painter->surface)) {
        pg_paint_stamp(painter, &stamp);
    }
    return PG_OK;
}
