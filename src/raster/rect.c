#include "rect.h"

#include "fill.h"

// Up to this many pixels, one at a time is quickest.
enum { FEW_PIXELS = 20 };

PG_CALLBACK void pg_fill_cut(pg_surface *surface, pg_rect *rect, pg_color color) {
    if (!pg_surface_claim(surface, rect)) {
        return;
    }
    int32_t width = rect->x1 - rect->x0;
    int32_t rows = rect->y1 - rect->y0;
    if (width * rows > FEW_PIXELS) {
        pg_fill_area(surface, rect, color);
        return;
    }
    int32_t stride = pg_surface_stride(surface);
    pg_color *row = surface->pixels + rect->y0 * stride + rect->x0;
    for (;; row += stride) {
        int32_t x = width;
        do {
            row[--x] = color;
        } while (x > 0);
        if (--rows == 0) {
            return;
        }
    }
}

PG_CALLBACK void pg_fill_rect(pg_surface *surface, pg_rect rect, pg_color color) {
    pg_fill_cut(surface, &rect, color);
}

void pg_clear(pg_surface *surface, pg_color color) {
    pg_fill_cut(surface, &(pg_rect){0, 0, surface->width, surface->height}, color);
}

void pg_pixel(pg_surface *surface, pg_point at, pg_color color) {
    if ((uint32_t)at.x < (uint32_t)surface->width && (uint32_t)at.y < (uint32_t)surface->height) {
        surface->pixels[at.y * pg_surface_stride(surface) + at.x] = color;
        if (surface->on_draw) {
            surface->on_draw(surface, &(pg_rect){at.x, at.y, at.x + 1, at.y + 1});
        }
    }
}

void pg_frame3d(pg_surface *surface, pg_rect rect, pg_color light, pg_color dark) {
    if (pg_rect_empty(&rect)) {
        return;
    }
    pg_fill_cut(surface, &(pg_rect){rect.x0, rect.y0, rect.x1, rect.y0 + 1}, light);
    pg_fill_cut(surface, &(pg_rect){rect.x0, rect.y0, rect.x0 + 1, rect.y1}, light);
    pg_fill_cut(surface, &(pg_rect){rect.x0, rect.y1 - 1, rect.x1, rect.y1}, dark);
    pg_fill_cut(surface, &(pg_rect){rect.x1 - 1, rect.y0, rect.x1, rect.y1}, dark);
}
