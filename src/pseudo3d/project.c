#include "picogame/pseudo3d.h"

#if PG_PSEUDO_3D
#include <string.h>

#include "../raster/fixed.h"

// The camera's three axes. The first two are in the order of its centre's x and y.
enum { ACROSS, UP, DEPTH, AXES };

// Within this reach, and along axes of at most one unit, all sums fit 32 bits.
#define REACH (1 << 28)

// A copy of the camera, as the outputs may lie over it, in which `right` has a y.
typedef struct lens {
    int32_t depth; // of the last point that was not behind
    int32_t eye[3], axes[AXES][3];
    int32_t focal, center[2], nearest;
} lens;

PG_NOINLINE static bool within_reach(const int32_t *numbers, int count, uint32_t reach) {
    do {
        if ((uint32_t)*numbers++ + reach > 2 * reach) {
            return false;
        }
    } while (--count);
    return true;
}

PG_NOINLINE static int32_t narrow_dot(const int32_t *offset, const int32_t *axis) {
    int32_t sum = 0;
    const int32_t *end = offset + 3;
    do {
        sum += pg_inline_mul_q16(*offset++, *axis++);
    } while (offset != end);
    return sum;
}

// The usual case. Returns false if the point is too far away, or lands too far off the screen.
static bool project_narrow(lens *view, const int32_t *point, pg_point *pixel) {
    if (!within_reach(point, 3, REACH)) {
        return false;
    }
    const int32_t *eye = view->eye;
    const int32_t offset[] = {point[0] - eye[0], point[1] - eye[1], point[2] - eye[2]};
    int32_t depth = view->depth = narrow_dot(offset, view->axes[DEPTH]);
    if (depth < view->nearest) {
        return true;
    }
    uint32_t focal = (uint32_t)view->focal;
    uint32_t whole = focal / ((uint32_t)depth >> 8);
    uint32_t rest = focal - whole * ((uint32_t)depth >> 8);
    int32_t zoom = (int32_t)((whole << 8) + (rest << 8) / ((uint32_t)depth >> 8));
    int32_t across = narrow_dot(offset, view->axes[ACROSS]);
    int32_t up = narrow_dot(offset, view->axes[UP]);
    if ((((pg_magnitude(across) | pg_magnitude(up)) >> 16) + 1) * ((whole >> 12) + 1) >= 1U << 10) {
        return false;
    }
    pixel->x = (view->center[ACROSS] + pg_mul_q16(across, zoom)) >> 16;
    pixel->y = (view->center[UP] - pg_mul_q16(up, zoom)) >> 16;
    return true;
}

PG_NOINLINE static int64_t wide_dot(const lens *view, const int32_t *point, int axis) {
    int64_t sum = 0;
    for (int i = 0; i < 3; i++) {
        sum += ((int64_t)point[i] - view->eye[i]) * view->axes[axis][i] >> 16;
    }
    return sum;
}

// One coordinate of the pixel, along ACROSS or UP.
PG_NOINLINE static int32_t project_wide(lens *view, const int32_t *point, int axis) {
    int64_t depth = wide_dot(view, point, DEPTH);
    if (depth < view->nearest) {
        return PG_BEHIND;
    }
    view->depth = depth >= PG_DEPTH_MAX ? PG_DEPTH_MAX : (int32_t)depth;
    int64_t zoom = (int64_t)view->focal * 256 / (depth >> 8);
    int64_t offset = wide_dot(view, point, axis);
    // A product that would overflow is far off the screen, and so is a fraction of it.
    while (offset / (INT64_MAX / 4 / (zoom | 1)) != 0) {
        offset >>= 8;
    }
    // Its whole pixels and their fraction, each of which fits 32 bits.
    int64_t shift = offset * zoom;
    int32_t sign = axis == UP ? -1 : 1;
    int32_t center = view->center[axis];
    int32_t fraction = (uint16_t)center + sign * (uint16_t)(shift >> 16);
    return pg_clamp((center >> 16) + sign * (int32_t)(shift >> 32) + (fraction >> 16), -INT16_MAX,
                    INT16_MAX);
}

void pg_project(const int32_t camera[PG_CAMERA_SIZE], const int32_t *points,
                const pg_projection *out) {
    lens view;
    view.depth = 0;
    memcpy(view.eye, camera, sizeof view.eye);
    view.axes[ACROSS][0] = camera[PG_CAMERA_RIGHT];
    view.axes[ACROSS][1] = 0;
    size_t rest = offsetof(lens, axes[ACROSS][2]);
    memcpy((char *)&view + rest, &camera[PG_CAMERA_RIGHT + 1], sizeof view - rest);
    view.nearest = pg_max(view.nearest, PG_Q16_ONE / 256);
    bool narrow =
        within_reach(camera, PG_CAMERA_SIZE, REACH) && camera[PG_CAMERA_FOCAL] >= 0 &&
        within_reach(&camera[PG_CAMERA_RIGHT], PG_CAMERA_FOCAL - PG_CAMERA_RIGHT, PG_Q16_ONE);
    for (int32_t i = 0; i < out->count; i++, points += 3) {
        pg_point pixel;
        pixel.x = pixel.y = PG_BEHIND;
        if (!narrow || !project_narrow(&view, points, &pixel)) {
            pixel.x = project_wide(&view, points, ACROSS);
            pixel.y = project_wide(&view, points, UP);
        }
        out->x[i] = (int16_t)pixel.x;
        out->y[i] = (int16_t)pixel.y;
        if (out->depths) {
            out->depths[i] = (uint32_t)view.depth;
        }
    }
}
#endif
