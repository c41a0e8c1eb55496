// Tests two sprites pixel for pixel by drawing them, so it cannot disagree with the screen. The
// first is drawn in white and the second as a shadow: grey is where they meet.
#include "picogame/crowd.h"

#include "../layers/sprite_shape.h"
#include "../raster/blit.h"

#if PG_CROWDS

enum { WHITE = 0xFFFF, PATCH = 16 };

bool pg_collide_pixels(const pg_sprite *a, const pg_sprite *b) {
    pg_sprite stencils[2] = {*a, *b};
    pg_extent extents[2];
    for (int i = 0; i < 2; i++) {
        pg_sprite_set_effect(&stencils[i], i ? PG_EFFECT_SHADOW : PG_EFFECT_FLASH, WHITE);
        pg_sprite_locate(&stencils[i].layer, &extents[i]);
    }
    pg_rect *both = &extents[0].bounds;
    pg_rect_clip(both, &extents[1].bounds);
    pg_color pixels[PATCH * PATCH];
    pg_painter painter;
    pg_painter_init(&painter);
    for (int32_t y = both->y0; y < both->y1; y += PATCH) {
        for (int32_t x = both->x0; x < both->x1; x += PATCH) {
            int32_t width = pg_min(both->x1 - x, PATCH);
            int32_t height = pg_min(both->y1 - y, PATCH);
            painter.surface = (pg_surface){pixels, width, height, width, NULL};
            painter.at = (pg_point){x, y};
            pg_fill_span(pixels, width * height, 0);
            for (int i = 0; i < 2; i++) {
                pg_sprite_draw(&stencils[i].layer, &painter, -x, -y);
            }
            for (int32_t i = 0; i < width * height; i++) {
                if (pixels[i] == pg_shade(WHITE)) {
                    return true;
                }
            }
        }
    }
    return false;
}

#endif
