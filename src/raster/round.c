// Circles, ellipses, rings and rounded rectangles. Each is four quarters of an ellipse, so one
// half width serves two rows.
#include "fixed.h"
#include "runs.h"

// Below this square of a radius, the slack near an ellipse's edge fits 32 bits.
#define WEIGHT_LIMIT 1000000

enum { SOLID = -1, OUTLINE = -2 };

typedef struct shape {
    pg_pen pen;
    pg_rect centers; // of the quarters; x1 and y1 count as inside
    pg_point radii;
    int32_t hole; // the radius of a round hole, SOLID or OUTLINE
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
// leaves some slack.
typedef struct edge {
    int32_t dx;
    uint32_t slack;
    uint32_t row_cost; // what the next row takes of the slack
    uint32_t x_weight, y_weight;
    int32_t left, right; // the centres
} edge;

// Fills in the runs after `run`, up to `last`.
PG_NOINLINE static void follow_edge(const edge *start, pg_run *run, const pg_run *last) {
    int32_t dx = start->dx;
    uint32_t slack = start->slack;
    uint32_t row_cost = start->row_cost;
    do {

        slack -= row_cost;
        row_cost += 2 * start->y_weight;
        while ((int32_t)slack < 0) {
            dx--;
            PG_FORGET(dx);
            slack += (uint32_t)(2 * dx + 1) * start->x_weight;
        }
        *++run = (pg_run){{start->left - dx, start->right + dx}};
    } while (run != last);
}

// The ellipse's runs on `count` rows from `dy` on. Below it, their half width is -1.
static void find_runs(const shape *round, pg_point radii, pg_run *runs, int32_t count, int32_t dy) {
    while (count > 0 && dy + count - 1 > radii.y) {
        runs[--count] = (pg_run){{round->centers.x0 + 1, round->centers.x1 - 1}};
    }
    bool circle = radii.x == radii.y;
    uint32_t x_weight = circle ? 1 : (uint32_t)(radii.y * radii.y);
    uint32_t y_weight = circle ? 1 : (uint32_t)(radii.x * radii.x);
    for (; count > 0; count--, runs++, dy++) {
        uint32_t room = (uint32_t)(radii.y * radii.y - dy * dy);
        int32_t dx =
            dy == 0
                ? radii.x
                : square_root(circle ? room : (uint32_t)pg_mul_div(room, y_weight, 0, x_weight));
        *runs = (pg_run){{round->centers.x0 - dx, round->centers.x1 + dx}};
        if (count > 1 && (x_weight | y_weight) < WEIGHT_LIMIT) {
            edge start = {dx,
                          room * y_weight - (uint32_t)(dx * dx) * x_weight,
                          (uint32_t)(2 * dy + 1) * y_weight,
                          x_weight,
                          y_weight,
                          round->centers.x0,
                          round->centers.x1};
            follow_edge(&start, runs, runs + count - 1);
            return;
        }
    }
}

static void paint_mirrored(const shape *round, const pg_run *runs, int32_t count, int32_t dy) {
    pg_pen_runs(&round->pen, runs, count, round->centers.y0 - dy, -1);
    pg_pen_runs(&round->pen, runs, count, round->centers.y1 + dy, 1);
}

static void paint_rows(const shape *round, int32_t dy, int32_t count) {
    pg_run runs[PG_RUN_BATCH + 1];
    find_runs(round, round->radii, runs, count + (round->hole == OUTLINE), dy);
    if (round->hole != SOLID) {
        // An outline holds what the next row leaves uncovered, and at least the end pixel.
        pg_run others[PG_RUN_BATCH];
        const pg_run *inner = runs + 1;
        if (round->hole != OUTLINE) {
            find_runs(round, (pg_point){round->hole, round->hole}, others, count, dy);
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

// Paints the quarters, as far as they are in the pen's area.
static void paint_quarters(shape *round) {
    const pg_rect *area = &round->pen.area;
    round->pen.cut = round->centers.x0 - round->radii.x < area->x0 ||
                     round->centers.x1 + round->radii.x >= area->x1;
    int32_t top = round->centers.y0;
    int32_t bottom = round->centers.y1;
    int32_t dy = pg_max(0, pg_max(top + 1 - area->y1, area->y0 - bottom));
    int32_t end = pg_max(top + 1 - area->y0, area->y1 - bottom);
    for (; dy < end; dy += PG_RUN_BATCH) {
        paint_rows(round, dy, pg_min(end - dy, PG_RUN_BATCH));
    }
}

// Paints nothing if a radius is below `least`.
static pg_result paint_ellipse(pg_surface *surface, pg_point center, pg_point radii, pg_color color,
                               int32_t hole, int32_t least) {
    if (pg_max(radii.x, radii.y) > PG_RADIUS_MAX) {
        return PG_ERR_RANGE;
    }
    if (pg_min(radii.x, radii.y) >= least) {
        int32_t x = pg_clamp_coord(center.x);
        int32_t y = pg_clamp_coord(center.y);
        shape round = {
            {surface, {x - radii.x, y - radii.y, x + radii.x + 1, y + radii.y + 1}, color, false},
            {x, y, x, y},
            radii,
            hole};
        if (pg_surface_claim(surface, &round.pen.area)) {
            paint_quarters(&round);
        }
    }
    return PG_OK;
}

pg_result pg_ellipse(pg_surface *surface, pg_point center, pg_point radii, pg_color color) {
    return paint_ellipse(surface, center, radii, color, OUTLINE, 1);
}

pg_result pg_fill_ellipse(pg_surface *surface, pg_point center, pg_point radii, pg_color color) {
    return paint_ellipse(surface, center, radii, color, SOLID, 1);
}

pg_result pg_circle(pg_surface *surface, pg_point center, int32_t radius, pg_color color) {
    return pg_ellipse(surface, center, (pg_point){radius, radius}, color);
}

pg_result pg_fill_circle(pg_surface *surface, pg_point center, int32_t radius, pg_color color) {
    return paint_ellipse(surface, center, (pg_point){radius, radius}, color, SOLID, 0);
}

pg_result pg_ring(pg_surface *surface, pg_point center, int32_t radius, int32_t thickness,
                  pg_color color) {
    int32_t hole = thickness > 0 && thickness < radius ? radius - thickness : 0;
    return paint_ellipse(surface, center, (pg_point){radius, radius}, color, hole,
                         thickness > 0 ? 1 : INT32_MAX);
}

pg_result pg_fill_round_rect(pg_surface *surface, pg_rect rect, int32_t radius, pg_color color) {
    if (radius > PG_RADIUS_MAX) {
        return PG_ERR_RANGE;
    }
    shape round;
    round.pen = (pg_pen){surface, rect, color, false};
    if (!pg_surface_claim(surface, &round.pen.area)) {
        return PG_OK;
    }
    // An edge further out than this has no part in what shows.
    static const pg_rect reach = {-PG_COORD_MAX, -PG_COORD_MAX, PG_COORD_MAX, PG_COORD_MAX};
    pg_rect_clip(&rect, &reach);
    radius = pg_clamp(radius, 0, pg_min(rect.x1 - rect.x0, rect.y1 - rect.y0) >> 1);
    round.radii = (pg_point){radius, radius};
    round.hole = SOLID;
    // On a side of twice the radius, the two centres have passed each other by a pixel.
    pg_rect at = {rect.x0 + radius, rect.y0 + radius, rect.x1 - 1 - radius, rect.y1 - 1 - radius};
    round.centers = (pg_rect){pg_min(at.x0, at.x1), pg_min(at.y0, at.y1), pg_max(at.x0, at.x1),
                              pg_max(at.y0, at.y1)};
    paint_quarters(&round);
    round.pen.area.y0 = pg_max(round.pen.area.y0, at.y0 + 1);
    round.pen.area.y1 = pg_min(round.pen.area.y1, at.y1);
    if (!pg_rect_empty(&round.pen.area)) {
        pg_fill_area(surface, &round.pen.area, color);
    }
    return PG_OK;
}
