#include "../raster/blit.h"
#include "../raster/fixed.h"
#include "sprite_shape.h"

// Mirrors a path. One that was inside the frame stays so, and one that was not stays out.
static void flip(const pg_sprite *sprite, pg_path *path) {
    if (sprite->turn & PG_FLIP_X) {
        path->u = ((uint32_t)sprite->bitmap->width << 16) - 1 - path->u;
        path->du = -path->du;
    }
    if (sprite->turn & PG_FLIP_Y) {
        path->v = ((uint32_t)sprite->bitmap->height << 16) - 1 - path->v;
        path->dv = -path->dv;
    }
}

// `box` is the whole sprite on the surface.
static PG_NOINLINE void draw_scaled(const pg_sprite *sprite, pg_painter *painter,
                                    const pg_rect *box) {
    pg_rect area = *box;
    if (!pg_surface_claim(&painter->surface, &area)) {
        return;
    }
    uint32_t step = (1U << 24) / sprite->scale;
    pg_path path = {(uint32_t)(area.x0 - box->x0) * step, (uint32_t)(area.y0 - box->y0) * step,
                    step, step};
    flip(sprite, &path);
    path.u += (uint32_t)pg_frame_start(sprite->bitmap, sprite->frame) << 16;
    uint32_t down = path.dv;
    path.dv = 0;
    pg_walker *walk = pg_choose_walker(painter, true);
    for (int32_t y = area.y0; y < area.y1; y++, path.v += down) {
        walk(painter, pg_start_row(painter, area.x0, y), area.x1 - area.x0, &path);
    }
}

// Advances to the first of `count` pixels at which the path is inside a frame of this size. Returns
// how many are left from there.
static PG_NOINLINE int32_t skip_outside(pg_path *path, int32_t count, uint32_t width,
                                        uint32_t height) {
    uint32_t u = path->u;
    uint32_t v = path->v;
    uint32_t du = path->du;
    uint32_t dv = path->dv;
    for (; (u >= width || v >= height) && --count; u += du, v += dv) {
    }
    path->u = u;
    path->v = v;
    return count;
}

// Paints the pixels of the area that fall inside the frame. `across` runs along its first row.
static PG_NOINLINE void paint_inside(const pg_sprite *sprite, pg_painter *painter,
                                     const pg_rect *area, pg_path *across) {
    uint32_t width = (uint32_t)sprite->bitmap->width << 16;
    uint32_t height = (uint32_t)sprite->bitmap->height << 16;
    uint32_t start = (uint32_t)pg_frame_start(sprite->bitmap, sprite->frame) << 16;
    pg_walker *walk = pg_choose_walker(painter, false);
    pg_path down = {0, 0, -across->dv, across->du};
    flip(sprite, &down);
    flip(sprite, across);
    pg_path path = *across;
    pg_path back = {0, 0, -path.du, -path.dv};
    for (int32_t y = area->y0; y < area->y1; y++) {
        int32_t count = skip_outside(&path, area->x1 - area->x0, width, height);
        if (count) {
            back.u = path.u + (uint32_t)(count - 1) * path.du;
            back.v = path.v + (uint32_t)(count - 1) * path.dv;
            path.u += start;
            pg_color *to = pg_start_row(painter, area->x1 - count, y);
            walk(painter, to, skip_outside(&back, count, width, height), &path);
        }
        path.u = across->u += down.du;
        path.v = across->v += down.dv;
    }
}

// 512 times the sine over the scale, rounded to the nearest. Quarter turns are exact.
static int32_t rotation_step(int32_t degrees, int32_t scale, bool quarter) {
    int32_t sine = pg_sine(degrees);
    uint32_t size = (uint32_t)(sine < 0 ? -sine : sine) + (quarter && sine);
    int32_t step = (int32_t)((size * 1024 + (uint32_t)scale) / (2U * (uint32_t)scale));
    return sine < 0 ? -step : step;
}

// Whether a path's coordinate is far from the sum of whole pixels that it should be.
PG_INLINE bool wrapped(uint32_t coordinate, int32_t pivot, int32_t a, int32_t b) {
    return (coordinate >> 16) - (uint32_t)pivot - (uint32_t)a - (uint32_t)b + 1024 > 2048;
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
    uint32_t u = ((uint32_t)pivot.x << 16) + (quarter ? (uint32_t)((c + s) >> 1) : 0);
    uint32_t v = ((uint32_t)pivot.y << 16) + (quarter ? (uint32_t)((c - s) >> 1) : 0);
    // Paths wrap at 65536 pixels. Only around an enormous bitmap can they get that far, and there
    // each pixel is checked and painted on its own.
    bool enormous = bitmap->width + bitmap->height > 32768;
    pg_point step = {enormous ? 1 : painter->surface.width, enormous ? 1 : painter->surface.height};
    pg_rect area;
    for (area.y0 = 0; area.y0 < painter->surface.height; area.y0 = area.y1) {
        area.y1 = area.y0 + step.y;
        for (area.x0 = 0; area.x0 < painter->surface.width; area.x0 = area.x1) {
            area.x1 = area.x0 + step.x;
            int32_t dx = area.x0 - x;
            int32_t dy = area.y0 - y;
            pg_path path = {u + (uint32_t)c * (uint32_t)dx + (uint32_t)s * (uint32_t)dy,
                            v + (uint32_t)c * (uint32_t)dy - (uint32_t)s * (uint32_t)dx,
                            (uint32_t)c, (uint32_t)-s};
            if (!enormous || !(wrapped(path.u, pivot.x, pg_mul_q16(c, dx), pg_mul_q16(s, dy)) ||
                               wrapped(path.v, pivot.y, pg_mul_q16(c, dy), pg_mul_q16(-s, dx)))) {
                paint_inside(sprite, painter, &area, &path);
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
    pg_rect box;
    pg_sprite_upright_box(sprite, &box);
    if (sprite->scale != PG_UNIT) {
        pg_rect_shift(&box, x, y);
        draw_scaled(sprite, painter, &box);
        return PG_OK;
    }
    int32_t start = sprite->frame ? pg_frame_start(sprite->bitmap, sprite->frame) : 0;
    pg_paint_frame(painter, box.x0 + x, box.y0 + y, PG_CEL(start, sprite->turn));
    return PG_OK;
}
