#include "fixed.h"
#include "runs.h"

// With all corners within this limit, edges are followed in 32 bits.
#define NARROW (1 << 14)

// Both count in 1/65536 pixel, and may wrap after the edge's last row.
typedef struct edge {
    uint32_t x, slope;
} edge;

PG_INLINE edge narrow_edge(const pg_point *top, const pg_point *bottom, int32_t y) {
    int32_t height = bottom->y - top->y;
    uint32_t slope = height ? (uint32_t)((bottom->x - top->x) * PG_Q16_ONE / height) : 0;
    return (edge){((uint32_t)top->x << 16) + slope * (uint32_t)(y - top->y), slope};
}

static int32_t wide_edge_at(const pg_point *top, const pg_point *bottom, int32_t y) {
    if (y == top->y) {
        return top->x;
    }
    int32_t width = bottom->x - top->x;
    uint64_t run = pg_mul_div(PG_Q16_ONE, pg_magnitude(width), 0, (uint32_t)(bottom->y - top->y)) *
                   (uint32_t)(y - top->y);
    return top->x + (int32_t)((width < 0 ? -(int64_t)run : (int64_t)run) >> 16);
}

// Fills in the runs up to `end`, of which there is at least one.
PG_NOINLINE static void follow(pg_run *runs, const pg_run *end, const edge *left,
                               const edge *right) {
    uint32_t from = left->x;
    uint32_t to = right->x;
    uint32_t from_slope = left->slope;
    uint32_t to_slope = right->slope;
    do {
        *runs++ = (pg_run){{(int32_t)from >> 16, (int32_t)to >> 16}};
        from += from_slope;
        to += to_slope;
    } while (runs != end);
}

// Each of these takes the corners from the top down.
static void paint_narrow(const pg_pen *pen, const pg_point *a, const pg_point *b,
                         const pg_point *c) {
    pg_run runs[PG_RUN_BATCH];
    int32_t y = pen->area.y0;
    edge straight = narrow_edge(a, c, y);
    while (y < pen->area.y1) {
        bool upper = y < b->y;
        edge bent = narrow_edge(upper ? a : b, upper ? b : c, y);
        int32_t stop = upper ? pg_min(b->y, pen->area.y1) : pen->area.y1;
        // Rounding can take one edge past the other, but by less than a pixel.
        bool bent_left = bent.x == straight.x ? (int32_t)bent.slope < (int32_t)straight.slope
                                              : (int32_t)bent.x < (int32_t)straight.x;
        do {
            int32_t count = pg_min(stop - y, PG_RUN_BATCH);
            follow(runs, runs + count, bent_left ? &bent : &straight,
                   bent_left ? &straight : &bent);
            pg_pen_runs(pen, runs, count, y, 1);
            bent.x += bent.slope * (uint32_t)count;
            straight.x += straight.slope * (uint32_t)count;
            y += count;
        } while (y < stop);
    }
}

PG_NOINLINE static void paint_wide(const pg_pen *pen, const pg_point *a, const pg_point *b,
                                   const pg_point *c) {
    for (int32_t y = pen->area.y0; y < pen->area.y1; y++) {
        bool upper = y < b->y;
        pg_run run = {{wide_edge_at(a, c, y), wide_edge_at(upper ? a : b, upper ? b : c, y)}};
        pg_pen_runs(pen, &run, 1, y, 1);
    }
}

PG_INLINE void order(const pg_point **upper, const pg_point **lower) {
    if ((*lower)->y < (*upper)->y) {
        const pg_point *other = *upper;
        *upper = *lower;
        *lower = other;
    }
}

void pg_fill_triangle(pg_surface *surface, const pg_point corners[3], pg_color color) {
    uint32_t reach = 0;
    for (int i = 0; i < 3; i++) {
        reach |= ((uint32_t)corners[i].x + NARROW) | ((uint32_t)corners[i].y + NARROW);
    }
    bool narrow = reach < 2 * NARROW;
    pg_point clamped[3];
    if (!narrow) {
        for (int i = 0; i < 3; i++) {
            clamped[i] = (pg_point){pg_clamp_coord(corners[i].x), pg_clamp_coord(corners[i].y)};
        }
        corners = clamped;
    }
    const pg_point *a = &corners[0];
    const pg_point *b = &corners[1];
    const pg_point *c = &corners[2];
    order(&a, &b);
    order(&a, &c);
    order(&b, &c);
    int32_t left = pg_min(a->x, pg_min(b->x, c->x));
    int32_t right = pg_max(a->x, pg_max(b->x, c->x));
    pg_pen pen = {surface,
                  {left, a->y, right + 1, c->y + 1},
                  color,
                  !narrow || left < 0 || right >= surface->width};
    if (!pg_surface_claim(surface, &pen.area)) {
        return;
    }
    if (a->y == c->y) {
        pg_fill_area(surface, &pen.area, color);
    } else if (narrow) {
        paint_narrow(&pen, a, b, c);
    } else {
        paint_wide(&pen, a, b, c);
    }
}
