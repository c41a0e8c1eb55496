#include "../raster/blit.h"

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
    pg_rect area = {box->x0, box->y0, box->x1, box->y1};
    if (!pg_surface_claim(&painter->surface, &area)) {
        return;
    }
    uint32_t step = (1U << 24) / sprite->scale;
    pg_path path = {(uint32_t)(area.x0 - box->x0) * step, (uint32_t)(area.y0 - box->y0) * step,
                    step, step};
    flip(sprite, &path);
    path.u += (uint32_t)pg_frame_start(sprite->bitmap, sprite->frame) << 16;
    pg_point down = {0, (int32_t)path.dv};
    path.dv = 0;
    pg_paint_rows(painter, &area, &path, &down);
}

// Advances to the first of `count` pixels at which the path is inside a frame of this size. Returns
// how many are left from there.
static PG_NOINLINE int32_t skip_outside(pg_path *path, int32_t count, uint32_t width,
                                        uint32_t height) {
    uint32_t u = path->u;
    uint32_t v = path->v;
    uint32_t du = path->du;
    uint32_t dv = path->dv;
    u -= du;
    v -= dv;
    do {
        u += du;
        v += dv;
    } while ((u >= width || v >= height) && --count);
    path->u = u;
    path->v = v;
    return count;
}

// Paints the pixels of the area that fall inside the frame. `across` runs along its first row.
static void paint_inside(const pg_sprite *sprite, pg_painter *painter, const pg_rect *area,
                         pg_path *across) {
    uint32_t width = (uint32_t)sprite->bitmap->width << 16;
    uint32_t height = (uint32_t)sprite->bitmap->height << 16;
    uint32_t start = (uint32_t)pg_frame_start(sprite->bitmap, sprite->frame) << 16;
    pg_walker *walk = pg_choose_walker(painter, false);
    pg_path down = {0, 0, -across->dv, across->du};
    flip(sprite, &down);
    flip(sprite, across);
    pg_path path = {across->u, across->v, across->du, across->dv};
    pg_path back = {0, 0, -path.du, -path.dv};
    for (int32_t y = area->y0; y < area->y1; y++) {
        int32_t count = skip_outside(&path, area->x1 - area->x0, width, height);
        if (count) {
            back.u = path.u + (uint32_t)(count - 1) * path.du;
            back.v = path.v + (uint32_t)(count - 1) * path.dv;
            path.u += start;
            pg_color *to = pg_start_row(painter, area->x1 - count, y);
            walk(painter, to, to + skip_outside(&back, count, width, height), &path);
        }
        path.u = across->u += down.du;
        path.v = across->v += down.dv;
    }
}

// 512 times the sine over the scale, rounded to the nearest. Quarter turns are exact.
static PG_NOINLINE int32_t rotation_step(const pg_sprite *sprite, int32_t plus_degrees,
                                         bool quarter) {
    int32_t sine = pg_sine(sprite->angle + plus_degrees);
    int32_t sign = sine >> 31 | 1;
    uint32_t size = (uint32_t)(sine * sign);
    size += quarter && size;
    return sign * (int32_t)((size * 1024 + sprite->scale) / (2U * sprite->scale));
}

// One coordinate of a rotation, in 1/65536 pixel of the frame.
typedef struct axis {
    int32_t pivot; // in whole pixels
    int32_t across, down;
    bool quarter;
} axis;

static PG_NOINLINE int64_t coordinate(const axis *of, int32_t dx, int32_t dy) {
    // A quarter turn samples the middle of each pixel, so that it loses none.
    int32_t middle = of->quarter ? (of->across + of->down) >> 1 : 0;
    return (int64_t)((uint32_t)of->pivot << 16) + middle + (int64_t)of->across * dx +
           (int64_t)of->down * dy;
}

// (x, y) is the pivot on the surface.
static PG_NOINLINE void draw_rotated(const pg_sprite *sprite, pg_painter *painter, int32_t x,
                                     int32_t y) {
    bool quarter = sprite->angle % 90 == 0;
    int32_t cosine = rotation_step(sprite, 90, quarter);
    int32_t sine = rotation_step(sprite, 0, quarter);
    pg_point pivot = pg_sprite_pivot(sprite);
    const axis u_axis = {pivot.x, cosine, sine, quarter};
    const axis v_axis = {pivot.y, -sine, cosine, quarter};
    // Paths wrap at 65536 pixels. Only around an enormous bitmap can they get that far, and there
    // each pixel is checked and painted on its own.
    bool enormous = (sprite->bitmap->width | sprite->bitmap->height) >> 14;
    const pg_surface *surface = &painter->surface;
    pg_rect area;
    for (area.y0 = 0; area.y0 < surface->height; area.y0 = area.y1) {
        area.y1 = enormous ? area.y0 + 1 : surface->height;
        for (area.x0 = 0; area.x0 < surface->width; area.x0 = area.x1) {
            area.x1 = enormous ? area.x0 + 1 : surface->width;
            int64_t u = coordinate(&u_axis, area.x0 - x, area.y0 - y);
            int64_t v = coordinate(&v_axis, area.x0 - x, area.y0 - y);
            if (!enormous || (u | v) >> 32 == 0) {
                paint_inside(
                    sprite, painter, &area,
                    &(pg_path){(uint32_t)u, (uint32_t)v, (uint32_t)cosine, (uint32_t)-sine});
            }
        }
    }
}

PG_USUAL pg_result pg_sprite_draw(pg_layer *layer, pg_painter *painter, int32_t x, int32_t y) {
    const pg_sprite *sprite = (const pg_sprite *)layer;
    PG_ASSERT(pg_bitmap_check(sprite->bitmap) == PG_OK);
    pg_painter_load(painter, sprite->bitmap, pg_style_of(sprite->effect, sprite->effect_value));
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
    pg_paint_frame(painter, box.x0 + x, box.y0 + y, pg_turn_frame(start, sprite->turn));
    return PG_OK;
}
