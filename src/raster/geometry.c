// Coordinates and rectangles.
#include "picogame/base.h"

PG_CALLBACK PG_NOINLINE int32_t pg_clamp_coord(int32_t value) {
    return pg_clamp(value, -PG_COORD_MAX, PG_COORD_MAX);
}

int32_t pg_floor_div(int32_t value, int32_t divisor) {
    PG_ASSERT(divisor > 0);
    // A Cortex-M0+ has no divide instruction, and the usual tile sizes need none.
    if (divisor == 16) {
        return value >> 4;
    }
    if (divisor == 8) {
        return value >> 3;
    }
    int32_t sign = value >> 31;
    return (int32_t)((uint32_t)(value ^ sign) / (uint32_t)divisor) ^ sign;
}

int32_t pg_floor_mod(int32_t value, int32_t divisor) {
    return (int32_t)((uint32_t)value - (uint32_t)pg_floor_div(value, divisor) * (uint32_t)divisor);
}

pg_rect pg_rect_at(int32_t x, int32_t y, int32_t width, int32_t height) {
    x = pg_clamp_coord(x);
    y = pg_clamp_coord(y);
    return (pg_rect){x, y, x + pg_clamp_coord(width), y + pg_clamp_coord(height)};
}

PG_USUAL bool pg_rect_clip(pg_rect *rect, const pg_rect *limit) {
    rect->x0 = pg_max(rect->x0, limit->x0);
    rect->x1 = pg_min(rect->x1, limit->x1);
    rect->y0 = pg_max(rect->y0, limit->y0);
    rect->y1 = pg_min(rect->y1, limit->y1);
    return !pg_rect_empty(rect);
}

PG_ONCE void pg_rect_include(pg_rect *rect, const pg_rect *other) {
    if (pg_rect_empty(rect)) {
        *rect = *other;
    } else if (!pg_rect_empty(other)) {
        rect->x0 = pg_min(rect->x0, other->x0);
        rect->y0 = pg_min(rect->y0, other->y0);
        rect->x1 = pg_max(rect->x1, other->x1);
        rect->y1 = pg_max(rect->y1, other->y1);
    }
}

PG_USUAL void pg_rect_shift(pg_rect *rect, int32_t dx, int32_t dy) {
    rect->x0 += dx;
    rect->y0 += dy;
    rect->x1 += dx;
    rect->y1 += dy;
}

void pg_rect_grow(pg_rect *rect, int32_t by) {
    rect->x0 -= by;
    rect->y0 -= by;
    rect->x1 += by;
    rect->y1 += by;
}
