#include "fill.h"
#include "fixed.h"

// A line's way along x or y, in steps from its start.
typedef struct axis {
    int32_t length;
    int32_t first, last; // the steps that are inside the surface
    int32_t stride;      // pixels in memory for one step
} axis;

PG_INLINE axis measure(int32_t from, int32_t to, int32_t low, int32_t high, int32_t stride) {
    return to < from ? (axis){from - to, from + 1 - high, from - low, -stride}
                     : (axis){to - from, low - from, high - 1 - from, stride};
}

// After i steps along the major axis, the line is floor((i * minor + bias) / major) along the
// minor one.
PG_INLINE int32_t bias_of(const axis *major) {
    return (major->length - 1) >> 1;
}

// The last step at which the line is at most `distance` along the minor axis.
static int32_t last_step_within(const axis *major, const axis *minor, int32_t distance) {
    return (int32_t)pg_mul_div((uint32_t)distance, (uint32_t)major->length,
                               (uint32_t)major->length / 2, (uint32_t)minor->length);
}

// `error` is negative, and the line steps aside whenever it would cease to be.
static PG_CALLBACK PG_NOINLINE void trace(pg_color *pixel, const axis *major, const axis *minor,
                                          int32_t error, pg_color color) {
    int32_t steps = major->last - major->first;
    int32_t run = major->length;
    int32_t rise = minor->length;
    ptrdiff_t ahead = major->stride;
    ptrdiff_t aside = minor->stride;
    // An address, as it ends a step past the line.
    uintptr_t at = (uintptr_t)pixel;
    do {
        *(pg_color *)at = color;
        error += rise;
        if (error >= 0) {
            error -= run;
            at += (uintptr_t)aside * sizeof *pixel;
        }
        at += (uintptr_t)ahead * sizeof *pixel;
    } while (--steps >= 0);
}

PG_CALLBACK void pg_line(pg_surface *surface, pg_point from, pg_point to, pg_color color) {
    int32_t x0 = pg_clamp_coord(from.x);
    int32_t y0 = pg_clamp_coord(from.y);
    int32_t x1 = pg_clamp_coord(to.x);
    int32_t y1 = pg_clamp_coord(to.y);
    pg_rect area = {pg_min(x0, x1), pg_min(y0, y1), pg_max(x0, x1) + 1, pg_max(y0, y1) + 1};
    if (!pg_surface_claim(surface, &area)) {
        return;
    }
    if (x0 == x1 || y0 == y1) {
        pg_fill_area(surface, &area, color);
        return;
    }
    axis across = measure(x0, x1, area.x0, area.x1, 1);
    int32_t stride = pg_surface_stride(surface);
    axis down = measure(y0, y1, area.y0, area.y1, stride);
    bool steep = down.length > across.length;
    axis *major = steep ? &down : &across;
    axis *minor = steep ? &across : &down;
    if (minor->first > 0) {
        major->first = pg_max(major->first, last_step_within(major, minor, minor->first - 1) + 1);
    }
    if (minor->last < minor->length) {
        major->last = pg_min(major->last, last_step_within(major, minor, minor->last));
    }
    if (major->first > major->last) {
        return;
    }
    // The sums below wrap on the way, for a start that is far outside.
    uint32_t ahead = (uint32_t)major->first;
    uint32_t bias = (uint32_t)bias_of(major);
    uint32_t rise = (uint32_t)minor->length;
    uint32_t run = (uint32_t)major->length;
    uint32_t aside = ahead ? pg_mul_div(ahead, rise, bias, run) : 0;
    uint32_t start = (uint32_t)y0 * (uint32_t)stride + (uint32_t)x0 +
                     ahead * (uint32_t)major->stride + aside * (uint32_t)minor->stride;
    trace(surface->pixels + start, major, minor, (int32_t)(ahead * rise + bias - (aside + 1) * run),
          color);
}

void pg_triangle(pg_surface *surface, const pg_point corners[3], pg_color color) {
    const pg_point *from = corners;
    for (int i = 2; i >= 0; i--) {
        pg_line(surface, corners[i], *from, color);
        from = &corners[i];
    }
}
