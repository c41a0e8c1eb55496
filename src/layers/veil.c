#include "picogame/veil.h"

#include <string.h>

#include "../raster/blend.h"
#include "../raster/blit.h"
#include "picogame/target.h"

#if PG_BLEND

static void locate(const pg_layer *layer, pg_extent *extent) {
    const pg_veil *veil = (const pg_veil *)layer;
    uint32_t level = pg_level_of(veil->alpha);
    extent->origin = (pg_point){0, 0};
    extent->bounds = veil->area;
    if (level == 0) {
        extent->bounds.x1 = veil->area.x0;
    }
    extent->opaque = level == PG_FULL_LEVEL;
}

static pg_result draw(pg_layer *layer, pg_painter *painter, int32_t x, int32_t y) {
    (void)x, (void)y;
    const pg_veil *veil = (const pg_veil *)layer;
    const pg_surface *surface = &painter->surface;
    const pg_blend how = {(uint16_t)pg_level_of(veil->alpha), false};
    for (ptrdiff_t row = 0; row < surface->height; row++) {
        pg_color *to = surface->pixels + row * surface->stride;
        if (how.level == PG_FULL_LEVEL) {
            pg_fill_span(to, surface->width, veil->color);
        } else {
            pg_veil_span(to, &veil->color, surface->width, &how);
        }
    }
    return PG_OK;
}

void pg_veil_init(pg_veil *veil, pg_color color, int32_t alpha) {
    static const pg_layer_ops ops = {.locate = locate, .draw = draw, .ignores_view = true};
    *veil = (pg_veil){.layer.ops = &ops, .area = {0, 0, PG_TARGET_MAX, PG_TARGET_MAX}};
    pg_veil_set(veil, color, alpha);
}

PG_NOINLINE void pg_veil_set(pg_veil *veil, pg_color color, int32_t alpha) {
    uint32_t level = pg_level_of(veil->alpha);
    veil->alpha = (uint8_t)pg_clamp(alpha, 0, PG_OPAQUE);
    if (color != veil->color || level != pg_level_of(veil->alpha)) {
        veil->layer.revision++;
    }
    veil->color = color;
}

void pg_veil_place(pg_veil *veil, pg_rect area) {
    static const pg_rect reach = {-2 * PG_COORD_MAX, -2 * PG_COORD_MAX, 2 * PG_COORD_MAX,
                                  2 * PG_COORD_MAX};
    if (!pg_rect_clip(&area, &reach)) {
        area = (pg_rect){0, 0, 0, 0};
    }
    if (memcmp(&veil->area, &area, sizeof area) != 0) {
        veil->area = area;
        veil->layer.revision++;
    }
}

#endif
