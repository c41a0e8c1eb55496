// Drawing on a surface: a canvas, the view of a strip callback, or any pixels of your own.
//
// Coordinates are local to the surface. Clipping removes pixels and never shifts the others, and
// the time that a shape takes is bounded by the surface's size, not by the shape's.
#ifndef PICOGAME_DRAW_H
#define PICOGAME_DRAW_H

#include "bitmap.h"

PG_BEGIN_DECLS

typedef struct pg_surface pg_surface;
struct pg_surface {
    pg_color *pixels;
    int32_t width, height; // 1..4096
    int32_t stride;        // pixels a row; 0 means the width
    // Optional. Told the area, never empty and cut to the surface, that a call may have changed.
    void (*on_draw)(pg_surface *surface, const pg_rect *area);
};

// What a layer paints with. Its first member is a pg_surface.
typedef struct pg_painter pg_painter;

#define PG_RADIUS_MAX 32767

void pg_clear(pg_surface *surface, pg_color color);
void pg_pixel(pg_surface *surface, pg_point at, pg_color color);
void pg_line(pg_surface *surface, pg_point from, pg_point to, pg_color color);

void pg_fill_rect(pg_surface *surface, pg_rect rect, pg_color color);
// Top and left edges in `light`, then bottom and right ones in `dark`.
void pg_frame3d(pg_surface *surface, pg_rect rect, pg_color light, pg_color dark);

PG_INLINE void pg_outline_rect(pg_surface *surface, pg_rect rect, pg_color color) {
    pg_frame3d(surface, rect, color, color);
}

void pg_triangle(pg_surface *surface, const pg_point corners[3], pg_color color);
void pg_fill_triangle(pg_surface *surface, const pg_point corners[3], pg_color color);

// What the next four share; call one of those. A disc also shows with a radius of zero.
enum { PG_OVAL_OUTLINE = -1, PG_OVAL_SOLID = -2, PG_OVAL_DISC = -3 };
pg_result pg_oval(pg_surface *surface, pg_point center, int32_t x_radius, int32_t y_radius,
                  pg_color color, int32_t hole);

// The round shapes return PG_ERR_RANGE for a radius above PG_RADIUS_MAX.
PG_INLINE pg_result pg_circle(pg_surface *surface, pg_point center, int32_t radius,
                              pg_color color) {
    return pg_oval(surface, center, radius, radius, color, PG_OVAL_OUTLINE);
}

PG_INLINE pg_result pg_fill_circle(pg_surface *surface, pg_point center, int32_t radius,
                                   pg_color color) {
    return pg_oval(surface, center, radius, radius, color, PG_OVAL_DISC);
}

PG_INLINE pg_result pg_ellipse(pg_surface *surface, pg_point center, pg_point radii,
                               pg_color color) {
    return pg_oval(surface, center, radii.x, radii.y, color, PG_OVAL_OUTLINE);
}

PG_INLINE pg_result pg_fill_ellipse(pg_surface *surface, pg_point center, pg_point radii,
                                    pg_color color) {
    return pg_oval(surface, center, radii.x, radii.y, color, PG_OVAL_SOLID);
}

pg_result pg_ring(pg_surface *surface, pg_point center, int32_t radius, int32_t thickness,
                  pg_color color);
pg_result pg_fill_round_rect(pg_surface *surface, pg_rect rect, int32_t radius, pg_color color);

// Draws frame `frame` mod frames. `turn` is any of PG_FLIP_X, PG_FLIP_Y and PG_TRANSPOSE.
void pg_blit(pg_surface *surface, const pg_bitmap *bitmap, pg_point at, int32_t frame,
             unsigned turn);

PG_END_DECLS

#endif
