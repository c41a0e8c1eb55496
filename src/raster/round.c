// Circles, ellipses, rings and rounded rectangles. Each is four quarters of an ellipse, so one
// half width serves two rows.
#include "fixed.h"
#include "runs.h"

// Below this square of a radius, the margin near an ellipse's edge fits 32 bits.
#define WEIGHT_LIMIT 1000000

typedef struct shape {
    pg_pen pen;
    pg_rect centers; // of the quarters; x1 and y1 count as inside
    pg_point radii;
    int32_t hole; // the radius of a round hole, or PG_OVAL_OUTLINE and so on
} shape;

static int32_t square_root(uint32_t value) {
    uint32_t root = 0;
    for (uint32_t bit = value >> 16 ? 1U << 14 : 1U << 7; bit; bit >>= 1) {
        if ((root + bit) * (root + bit) <= value) {
            root += bit;
        }
    }
    return (int32_t)root;
}

// A walk along an ellipse's edge. The pixel (dx, dy) is inside while dx^2 x_weight + dy^2 y_weight
// leaves some margin.
typedef struct edge {
    int32_t dx;
    uint32_t margin;
    uint32_t row_cost; // what the next row takes of the margin
    uint32_t x_weight, y_weight;
    int32_t left, right; // the centres
} edge;

// Fills in `run` and so many `more`.
PG_NOINLINE static void follow_edge(const edge *start, pg_run *run, int32_t more) {
    int32_t dx = start->dx;
    uint32_t margin = start->margin;
    uint32_t row_cost = start->row_cost;
    for (;; run++) {
        *run = (pg_run){{start->left - dx, start->right + dx}};
        if (--more < 0) {
            return;
        }
        margin -= row_cost;
        row_cost += 2 * start->y_weight;
        while ((int32_t)margin < 0) {
            dx--;
            PG_FORGET(dx);
            margin += (uint32_t)(2 * dx + 1) * start->x_weight;
        }
    }
}

// The ellipse's runs on `count` rows, at least one, from `dy` on. Below it, their half width is -1.
static void find_runs(const shape *round, const pg_point *radii, pg_run *runs, int32_t count,
                      int32_t dy) {
    edge walk;
    walk.left = round->centers.x0;
    walk.right = round->centers.x1;
    walk.x_weight = walk.y_weight = 1;
    if (radii->x != radii->y) {
        walk.x_weight = (uint32_t)(radii->y * radii->y);
        walk.y_weight = (uint32_t)(radii->x * radii->x);
    }
    do {
        int32_t more = count - 1;
        uint32_t room = (uint32_t)(radii->y * radii->y - dy * dy);
        if (dy > radii->y) {
            walk.dx = -1;
            walk.x_weight = walk.y_weight = 0; // and it stays so
        } else {
            walk.dx =
                dy ? square_root(pg_mul_div(room, walk.y_weight, 0, walk.x_weight)) : radii->x;
            more = (walk.x_weight | walk.y_weight) < WEIGHT_LIMIT ? pg_min(more, radii->y - dy) : 0;
        }
        walk.margin = room * walk.y_weight - (uint32_t)(walk.dx * walk.dx) * walk.x_weight;
        walk.row_cost = (uint32_t)(2 * dy + 1) * walk.y_weight;
        follow_edge(&walk, runs, more);
        runs += more + 1;
        dy += more + 1;
        count -= more + 1;
    } while (count > 0);
}

static void paint_mirrored(const shape *round, const pg_run *runs, int32_t count, int32_t dy) {
    pg_pen_runs(&round->pen, runs, count, round->centers.y0 - dy, -1);
    pg_pen_runs(&round->pen, runs, count, round->centers.y1 + dy, 1);
}

static void paint_rows(const shape *round, int32_t dy, int32_t count) {
    pg_run runs[PG_RUN_BATCH + 1];
    find_runs(round, &round->radii, runs, count + (round->hole == PG_OVAL_OUTLINE), dy);
    if (round->hole >= PG_OVAL_OUTLINE) {
        // An outline holds what the next row leaves uncovered, and at least the end pixel.
        pg_run others[PG_RUN_BATCH];
        const pg_run *inner = runs + 1;
        if (round->hole != PG_OVAL_OUTLINE) {
            find_runs(round, &(pg_point){round->hole, round->hole}, others, count, dy);
            inner = others;
        }
        for (int32_t i = 0; i < count; i++) {
            int32_t right = runs[i].ends[1];
            int32_t extra = pg_max(right - inner[i].ends[1] - 1, 0);
            others[i] = (pg_run){{right - extra, right}};
            runs[i].ends[1] = runs[i].ends[0] + extra;
        }
        paint_mirrored(round, others, count, dy);
    }
    paint_mirrored(round, runs, count, dy);
}

// Fills the pen's area, as far as it shows, with corners of the shape's radii.
static void paint_shape(shape *round) {
    pg_rect *area = &round->pen.area;
    pg_rect *centers = &round->centers;
    *centers = (pg_rect){area->x0 + round->radii.x, area->y0 + round->radii.y,
                         area->x1 - 1 - round->radii.x, area->y1 - 1 - round->radii.y};
    // On a side of twice the radius, the two centres have passed each other by a pixel.
    int32_t crossed = centers->x0 > centers->x1;
    centers->x0 -= crossed;
    centers->x1 += crossed;
    round->pen.cut = crossed || area->x0 < 0 || area->x1 > round->pen.surface->width;
    crossed = centers->y0 > centers->y1;
    int32_t top = centers->y0 -= crossed;
    int32_t bottom = centers->y1 += crossed;
    if (!pg_surface_claim(round->pen.surface, area)) {
        return;
    }
    int32_t dy = pg_max(0, pg_max(top + 1 - area->y1, area->y0 - bottom));
    int32_t end = pg_max(top + 1 - area->y0, area->y1 - bottom);
    for (; dy < end; dy += PG_RUN_BATCH) {
        paint_rows(round, dy, pg_min(end - dy, PG_RUN_BATCH));
    }
    area->y0 = pg_max(area->y0, top + 1);
    area->y1 = pg_min(area->y1, bottom);
    if (area->y0 < area->y1) {
        pg_fill_area(round->pen.surface, area, round->pen.color);
    }
}

pg_result pg_oval(pg_surface *surface, pg_point center, int32_t x_radius, int32_t y_radius,
                  pg_color color, int32_t hole) {
    if (x_radius > PG_RADIUS_MAX || y_radius > PG_RADIUS_MAX) {
        return PG_ERR_RANGE;
    }
    int32_t least = hole != PG_OVAL_DISC;
    if (x_radius >= least && y_radius >= least) {
        int32_t x = pg_clamp_coord(center.x);
        int32_t y = pg_clamp_coord(center.y);
        shape round;
        round.pen.surface = surface;
        round.pen.area = (pg_rect){x - x_radius, y - y_radius, x + x_radius + 1, y + y_radius + 1};
        round.pen.color = color;
        round.radii = (pg_point){x_radius, y_radius};
        round.hole = hole;
        paint_shape(&round);
    }
    return PG_OK;
}

pg_result pg_ring(pg_surface *surface, pg_point center, int32_t radius, int32_t thickness,
                  pg_color color) {
    int32_t hole = thickness > 0 && thickness < radius ? radius - thickness : 0;
    return pg_oval(surface, center, radius, thickness > 0 ? radius : 0, color, hole);
}

pg_result pg_fill_round_rect(pg_surface *surface, pg_rect rect, int32_t radius, pg_color color) {
    if (radius > PG_RADIUS_MAX) {
        return PG_ERR_RANGE;
    }
    shape round;
    pg_rect *area = &round.pen.area;
    // An edge further out than this has no part in what shows.
    *area = (pg_rect){-PG_COORD_MAX, -PG_COORD_MAX, PG_COORD_MAX, PG_COORD_MAX};
    if (pg_rect_clip(area, &rect)) {
        radius = pg_clamp(radius, 0, pg_min(area->x1 - area->x0, area->y1 - area->y0) >> 1);
        round.pen.surface = surface;
        round.pen.color = color;
        round.radii = (pg_point){radius, radius};
        round.hole = PG_OVAL_SOLID;
        paint_shape(&round);
    }
    return PG_OK;
}
