#include "fixed.h"
#include "runs.h"

// Both count in 1/2^32 pixel, so that the high word is the column.
typedef struct edge {
    uint64_t x, slope;
} edge;

// The edge from `top` down to `bottom`, at row y.
static void start_edge(edge *side, const pg_point *top, const pg_point *bottom, int32_t y) {
    int32_t dx = bottom->x - top->x;
    uint32_t dy = (uint32_t)(bottom->y - top->y);
    uint64_t slope = dy ? pg_mul_div(PG_Q16_ONE, pg_magnitude(dx), 0, dy) << 16 : 0;
    side->slope = dx < 0 ? 0 - slope : slope;
    side->x = (uint64_t)top->x << 32;
    if (y > top->y) {
        side->x += side->slope * (uint32_t)(y - top->y);
    }
}

// Writes one end of `count` runs, from 1.
PG_NOINLINE static void follow(edge *side, pg_run *runs, int32_t count, int end) {
    uint64_t x = side->x;
    uint64_t slope = side->slope;
    const pg_run *stop = runs + count;
    do {
        runs->ends[end] = (int32_t)(x >> 32);
        x += slope;
    } while (++runs != stop);
    side->x = x;
}

PG_INLINE void order(const pg_point **upper, const pg_point **lower) {
    if ((*lower)->y < (*upper)->y) {
        const pg_point *other = *upper;
        *upper = *lower;
        *lower = other;
    }
}

void pg_fill_triangle(pg_surface *surface, const pg_point corners[3], pg_color color) {
    pg_point points[3];
    for (int i = 0; i < 3; i++) {
        points[i] = (pg_point){pg_clamp_coord(corners[i].x), pg_clamp_coord(corners[i].y)};
    }
    const pg_point *a = &points[0];
    const pg_point *b = &points[1];
    const pg_point *c = &points[2];
    order(&a, &b);
    order(&a, &c);
    order(&b, &c);
    int32_t left = pg_min(a->x, pg_min(b->x, c->x));
    int32_t right = pg_max(a->x, pg_max(b->x, c->x));
    pg_pen pen = {surface, {left, a->y, right + 1, c->y + 1}, color};
    if (!pg_surface_claim(surface, &pen.area)) {
        return;
    }
    if (a->y == c->y) {
        pg_pen_fill(&pen);
        return;
    }
    int32_t y = pen.area.y0;
    edge straight;
    edge bent = {0, 0};
    start_edge(&straight, a, c, y);
    if (y < b->y) {
        start_edge(&bent, a, b, y);
    }
    // A run is painted a little faster with its left end first, so guess which side bends.
    int bent_end = b->x - a->x > c->x - b->x;
    int32_t bend = pg_max(b->y, y);
    do {
        pg_run runs[PG_RUN_BATCH];
        int32_t count = pg_min(pen.area.y1 - y, PG_RUN_BATCH);
        int32_t above = pg_clamp(bend - y, 0, count);
        follow(&straight, runs, count, !bent_end);
        if (above > 0) {
            follow(&bent, runs, above, bent_end);
        }
        if (above < count) {
            if (y + above == bend) {
                start_edge(&bent, b, c, bend);
            }
            follow(&bent, runs + above, count - above, bent_end);
        }
        pg_pen_runs(&pen, runs, count, y, 1);
        y += count;
    } while (y < pen.area.y1);
}
