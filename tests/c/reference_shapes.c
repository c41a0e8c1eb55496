#include <math.h>
#include <stdlib.h>

#include "reference.h"

int64_t floor_mod(int64_t value, int64_t divisor) {
    return (value % divisor + divisor) % divisor;
}

int64_t floor_div(int64_t value, int64_t divisor) {
    return value / divisor - (value % divisor < 0);
}

int64_t limited(int64_t value, int64_t low, int64_t high) {
    return value < low ? low : value > high ? high : value;
}

int32_t coordinate(int64_t value) {
    return (int32_t)limited(value, -PG_COORD_MAX, PG_COORD_MAX);
}

bool within(const pg_rect *rect, int64_t x, int64_t y) {
    return rect->x0 <= x && x < rect->x1 && rect->y0 <= y && y < rect->y1;
}

int64_t ref_sine(int64_t degrees) {
    double sine = sin((double)(degrees % 360) * acos(-1) / 180);
    return fabs(fabs(sine) - 0.5) < 1e-9 ? (sine < 0 ? -16383 : 16383) : llround(32767 * sine);
}

bool ref_line(pg_point from, pg_point to, int64_t x, int64_t y) {
    int64_t width = llabs((int64_t)to.x - from.x);
    int64_t height = llabs((int64_t)to.y - from.y);
    int64_t across = to.x < from.x ? from.x - x : x - from.x;
    int64_t down = to.y < from.y ? from.y - y : y - from.y;
    bool steep = height > width;
    int64_t n = steep ? height : width;
    int64_t m = steep ? width : height;
    int64_t i = steep ? down : across;
    return i >= 0 && i <= n && (steep ? across : down) == (n ? (2 * i * m + n - 1) / (2 * n) : 0);
}

static int64_t edge_at(pg_point p, pg_point q, int64_t y) {
    int64_t slope = p.y == q.y ? 0 : 65536 * ((int64_t)q.x - p.x) / ((int64_t)q.y - p.y);
    return p.x + floor_div(slope * (y - p.y), 65536);
}

static bool from_to(int64_t one_end, int64_t other_end, int64_t x) {
    return (one_end <= x && x <= other_end) || (other_end <= x && x <= one_end);
}

bool ref_triangle(const pg_point corners[3], int64_t x, int64_t y) {
    pg_point p[] = {corners[0], corners[1], corners[2]};
    for (int first = 0; first < 2; first++) {
        for (int second = first + 1; second < 3; second++) {
            if (p[second].y < p[first].y) {
                pg_point lower = p[first];
                p[first] = p[second];
                p[second] = lower;
            }
        }
    }
    if (y < p[0].y || y > p[2].y) {
        return false;
    }
    if (p[0].y == p[2].y) {
        return from_to(p[0].x, p[1].x, x) || from_to(p[1].x, p[2].x, x);
    }
    return from_to(edge_at(p[0], p[2], y),
                   y < p[1].y ? edge_at(p[0], p[1], y) : edge_at(p[1], p[2], y), x);
}

bool ref_disc(int64_t radius, int64_t dx, int64_t dy) {
    return radius >= 0 && dx * dx + dy * dy <= radius * radius;
}

bool ref_ellipse(pg_point radii, int64_t dx, int64_t dy) {
    int64_t rx = radii.x;
    int64_t ry = radii.y;
    return rx > 0 && ry > 0 && llabs(dx) <= rx && llabs(dy) <= ry &&
           dx * dx * ry * ry + dy * dy * rx * rx <= rx * rx * ry * ry;
}

bool ref_ellipse_edge(pg_point radii, int64_t dx, int64_t dy) {
    return ref_ellipse(radii, dx, dy) &&
           !(ref_ellipse(radii, dx - 1, dy) && ref_ellipse(radii, dx + 1, dy) &&
             ref_ellipse(radii, dx, dy - 1) && ref_ellipse(radii, dx, dy + 1));
}

bool ref_round_rect(const pg_rect *rect, int64_t radius, int64_t x, int64_t y) {
    if (!within(rect, x, y)) {
        return false;
    }
    int64_t width = (int64_t)rect->x1 - rect->x0;
    int64_t height = (int64_t)rect->y1 - rect->y0;
    int64_t r = limited(radius, 0, (width < height ? width : height) / 2);
    bool in_corner =
        (x < rect->x0 + r || x >= rect->x1 - r) && (y < rect->y0 + r || y >= rect->y1 - r);
    bool in_disc = false;
    for (int corner = 0; corner < 4; corner++) {
        in_disc |= ref_disc(r, x - (corner & 1 ? rect->x1 - 1 - r : rect->x0 + r),
                            y - (corner & 2 ? rect->y1 - 1 - r : rect->y0 + r));
    }
    return !in_corner || in_disc;
}

void ref_mesh(const pg_mesh *mesh, int64_t x, int64_t y, pg_color *pixel) {
    for (ptrdiff_t i = 0; i < mesh->count; i++) {
        const int16_t *at = &mesh->corners[6 * i];
        if (ref_triangle((pg_point[]){{at[0], at[1]}, {at[2], at[3]}, {at[4], at[5]}}, x, y)) {
            *pixel = mesh->colors[i];
        }
    }
}

void ref_spans(const pg_spans *spans, int64_t x, int64_t y, pg_color *pixel) {
    for (int32_t i = 0; i < spans->count; i++) {
        if (within(&(pg_rect){spans->x0[i], spans->top[i], spans->x1[i], spans->bottom[i]}, x, y)) {
            *pixel = spans->colors[i];
        }
    }
}

void ref_road(const pg_road_desc *road, int64_t x, int64_t y, pg_color *pixel) {
    if (road->count <= 0) {
        return;
    }
    int64_t i = limited(road->first_row + y, -1, road->count - 1);
    if (i < 0) {
        *pixel = road->colors.sky;
        return;
    }
    int64_t left = road->left[i];
    int64_t right = road->right[i];
    if (right <= left) {
        return;
    }
    const pg_road_row *row = &road->rows[i];
    int stripe = floor_mod((int64_t)road->stripe_phase + row->stripe_phase, 512) < 256;
    if (left <= x && x < right) {
        *pixel = road->colors.road[stripe];
    }
    if ((left <= x && x < left + row->kerb_width) || (right - row->kerb_width <= x && x < right)) {
        *pixel = road->colors.kerb[stripe];
    }
    int64_t off_middle = x - floor_div(left + right, 2);
    if (row->flags % 2 && floor_mod((int64_t)road->dash_phase + row->dash_phase, 512) >= 256 &&
        -row->dash_half_width <= off_middle && off_middle < row->dash_half_width) {
        *pixel = road->colors.dash;
    }
}
