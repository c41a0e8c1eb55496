// A translucent or additive sprite is painted as any other, but on a patch of its own, which is
// then blended into the strip. So it has every format and effect, and other sprites pay nothing.
#include "../raster/blend.h"
#include "../raster/blit.h"
#include "sprite_shape.h"

#if PG_BLEND

enum { PATCH_WIDTH = 16, PATCH_HEIGHT = 8, WHITE = 0xFFFF };

void pg_sprite_locate_blended(const pg_layer *layer, pg_extent *extent) {
    pg_sprite_locate(layer, extent);
    extent->opaque = false;
    if (pg_level_of(((const pg_sprite *)layer)->alpha) == 0) {
        extent->bounds.x1 = extent->bounds.x0;
    }
}

pg_result pg_sprite_draw_blended(pg_layer *layer, pg_painter *painter, int32_t x, int32_t y) {
    pg_sprite plain = *(const pg_sprite *)layer;
    const pg_blend how = {(uint16_t)pg_level_of(plain.alpha), plain.effect == PG_EFFECT_ADD};
    if (how.adds) {
        plain.effect = plain.effect_value == WHITE ? PG_EFFECT_NONE : PG_EFFECT_TINT;
    }
    const pg_surface strip = painter->surface;
    const pg_point at = painter->at;
    pg_color pixels[PATCH_HEIGHT][PATCH_WIDTH];
    pg_surface *patch = &painter->surface;
    patch->pixels = (pg_color *)pixels;
    patch->stride = PATCH_WIDTH;
    for (int32_t top = 0; top < strip.height; top += PATCH_HEIGHT) {
        for (int32_t left = 0; left < strip.width; left += PATCH_WIDTH) {
            painter->at = (pg_point){at.x + left, at.y + top};
            patch->width = pg_min(strip.width - left, PATCH_WIDTH);
            patch->height = pg_min(strip.height - top, PATCH_HEIGHT);
            pg_color *under = strip.pixels + (ptrdiff_t)top * strip.stride + left;
            // Clear pixels keep what the patch starts with, which must blend to no change.
            for (ptrdiff_t row = 0; row < patch->height; row++) {
                if (how.adds) {
                    pg_fill_span(pixels[row], patch->width, 0);
                } else {
                    pg_copy_span(pixels[row], under + row * strip.stride, patch->width);
                }
            }
            pg_sprite_draw(&plain.layer, painter, x - left, y - top);
            for (ptrdiff_t row = 0; row < patch->height; row++) {
                pg_blend_span(under + row * strip.stride, pixels[row], patch->width, &how);
            }
        }
    }
    patch->stride = strip.stride; // the scene sets the rest for each layer
    return PG_OK;
}

#endif
