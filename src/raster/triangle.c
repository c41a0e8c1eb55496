#include "fixed.h"
#include "runs.h"

// With all corners within this limit, edges are followed in 32 bits.
#define NARROW (1 << 14)

// Both count in 1/65536 pixel, and may wrap after the edge's last row.
typedef struct edge {
    uint32_t x, slope;
} edge;

PG_INLINE void start_edge(edge *side, const pg_point *top, const pg_point *bottom, int32_t y) {
    int32_t height = bottom->y - top->y;
    side->slope = height ? (uint32_t)((bottom->x - top->x) * PG_Q16_ONE / height) : 0;
    side->x = ((uint32_t)top->x << 16) + side->slope * (uint32_t)(y - top->y);
}

PG_NOINLINE static int32_t wide_edge_at(const pg_point *top, const pg_point *bottom, int32_t y) {
    if (y == top->y) {
        return top->x;
    }
    int64_t slope = (int64_t)(bottom->x - top->x) * PG_Q16_ONE / (bottom->y - top->y);
    return top->x + (int32_t)(slope * (y - top->y) >> 16);
}

// Fills in the runs up to `end`, of which there is at least one.
PG_NOINLINE static void follow(pg_run *runs, const pg_run *end, const edge *left,
                               const edge *right) {
    // Rounding can take one edge past the other, but by less than a pixel.
    if (left->x == right->x ? (int32_t)left->slope > (int32_t)right->slope
                            : (int32_t)left->x > (int32_t)right->x) {
        const edge *other = left;
        left = right;
        right = other;
    }
    uint32_t from = left->x;
    uint32_t to = right->x;
    uint32_t from_slope = left->slope;
    uint32_t to_slope = right->slope;
    do {
        uint64_t both = (pg_run){{(int32_t)from >> 16, (int32_t)to >> 16}}.both;
        PG_FORGET(both);
        runs++->both = both;
        PG_FORGET(runs);
        from += from_slope;
        to += to_slope;
    } while (runs != end);
}

// Takes the corners from the top down.
static void paint(const pg_pen *pen, const pg_point *a, const pg_point *b, const pg_point *c,
                  bool narrow) {
    pg_run runs[PG_RUN_BATCH];
    for (int32_t y = pen->area.y0, count; y < pen->area.y1; y += count) {
        const pg_point *top = b;
        const pg_point *bottom = c;
        count = pg_min(pen->area.y1 - y, PG_RUN_BATCH);
        if (y < b->y) {
            top = a;
            bottom = b;
            count = pg_min(count, b->y - y);
        }
        if (narrow) {
            edge straight;
            edge bent;
            start_edge(&straight, a, c, y);
            start_edge(&bent, top, bottom, y);
            follow(runs, runs + count, &straight, &bent);
        } else {
            count = 1;
            runs[0] = (pg_run){{wide_edge_at(a, c, y), wide_edge_at(top, bottom, y)}};
        }
        pg_pen_runs(pen, runs, count, y, 1);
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
    bool narrow = true;
    pg_point clamped[3];
    for (int i = 0; i < 3; i++) {
        clamped[i] = corners[i];
        if ((((uint32_t)corners[i].x + NARROW) | ((uint32_t)corners[i].y + NARROW)) >= 2 * NARROW) {
            narrow = false;
            clamped[i].x = pg_clamp_coord(corners[i].x);
            clamped[i].y = pg_clamp_coord(corners[i].y);
        }
    }
    const pg_point *a = &clamped[0];
    const pg_point *b = &clamped[1];
    const pg_point *c = &clamped[2];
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
    } else {
        paint(&pen, a, b, c, narrow);
    }
}
