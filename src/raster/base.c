#include "picogame/base.h"

const char *pg_result_text(pg_result result) {
#define TEXT(name, text) text "\0"
    static const char texts[] = PG_RESULTS(TEXT) "unknown error";
    const char *text = texts;
    for (unsigned i = 0; i < (unsigned)result && i <= PG_ERR_ABORTED; i++) {
        while (*text++) {
        }
    }
    return text;
}

PG_NOINLINE int32_t pg_clamp_coord(int32_t value) {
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

bool pg_rect_clip(pg_rect *rect, const pg_rect *limit) {
    rect->x0 = pg_max(rect->x0, limit->x0);
    rect->x1 = pg_min(rect->x1, limit->x1);
    rect->y0 = pg_max(rect->y0, limit->y0);
    rect->y1 = pg_min(rect->y1, limit->y1);
    return !pg_rect_empty(rect);
}

void pg_rect_include(pg_rect *rect, const pg_rect *other) {
    if (pg_rect_empty(rect)) {
        *rect = *other;
    } else if (!pg_rect_empty(other)) {
        rect->x0 = pg_min(rect->x0, other->x0);
        rect->y0 = pg_min(rect->y0, other->y0);
        rect->x1 = pg_max(rect->x1, other->x1);
        rect->y1 = pg_max(rect->y1, other->y1);
    }
}

void pg_rect_shift(pg_rect *rect, int32_t dx, int32_t dy) {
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

int32_t pg_sine(int32_t degrees) {
    static const int16_t quarter[91] = {
        0,     572,   1144,  1715,  2286,  2856,  3425,  3993,  4560,  5126,  5690,  6252,  6813,
        7371,  7927,  8481,  9032,  9580,  10126, 10668, 11207, 11743, 12275, 12803, 13328, 13848,
        14364, 14876, 15383, 15886, 16383, 16876, 17364, 17846, 18323, 18794, 19260, 19720, 20173,
        20621, 21062, 21497, 21925, 22347, 22762, 23170, 23571, 23964, 24351, 24730, 25101, 25465,
        25821, 26169, 26509, 26841, 27165, 27481, 27788, 28087, 28377, 28659, 28932, 29196, 29451,
        29697, 29934, 30162, 30381, 30591, 30791, 30982, 31163, 31335, 31498, 31650, 31794, 31927,
        32051, 32165, 32269, 32364, 32448, 32523, 32587, 32642, 32687, 32722, 32747, 32762, 32767};
    if ((uint32_t)degrees >= 360) {
        degrees = pg_floor_mod(degrees, 360);
    }
    int32_t sign = 1;
    if (degrees >= 180) {
        degrees -= 180;
        sign = -1;
    }
    return sign * quarter[pg_min(degrees, 180 - degrees)];
}
