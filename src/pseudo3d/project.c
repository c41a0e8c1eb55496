#include "picogame/pseudo3d.h"

#if PG_PSEUDO_3D
#include "../raster/fixed.h"

// The camera's three axes, each with x, y and z.
enum { ACROSS = 0, UP = 3, DEPTH = 6, AXIS_NUMBERS = 9 };

// Within this reach, and along axes of at most one unit, all sums fit 32 bits.
#define REACH (1 << 28)

typedef struct lens {
    const int32_t *camera;
    int32_t axes[AXIS_NUMBERS];
    int32_t nearest;
} lens;

static bool within_reach(const int32_t *numbers, int count, uint32_t reach) {
    do {
        if ((uint32_t)*numbers++ + reach > 2 * reach) {
            return false;
        }
    } while (--count);
    return true;
}

PG_NOINLINE static int32_t narrow_dot(const int32_t *offset, const int32_t *axis) {
    return pg_inline_mul_q16(offset[0], axis[0]) + pg_inline_mul_q16(offset[1], axis[1]) +
           pg_inline_mul_q16(offset[2], axis[2]);
}

// The usual case. Returns false if the point is too far away, or lands too far off the screen.
static bool project_narrow(const lens *view, const int32_t *point, pg_point *pixel) {
    if (!within_reach(point, 3, REACH)) {
        return false;
    }
    const int32_t *eye = &view->camera[PG_CAMERA_EYE];
    const int32_t offset[] = {point[0] - eye[0], point[1] - eye[1], point[2] - eye[2]};
    int32_t depth = narrow_dot(offset, &view->axes[DEPTH]);
    if (depth < view->nearest) {
        return true;
    }
    uint32_t focal = (uint32_t)view->camera[PG_CAMERA_FOCAL];
    uint32_t whole = focal / ((uint32_t)depth >> 8);
    uint32_t rest = focal - whole * ((uint32_t)depth >> 8);
    int32_t zoom = (int32_t)((whole << 8) + (rest << 8) / ((uint32_t)depth >> 8));
    int32_t across = narrow_dot(offset, &view->axes[ACROSS]);
    int32_t up = narrow_dot(offset, &view->axes[UP]);
    if ((((pg_magnitude(across) | pg_magnitude(up)) >> 16) + 1) * ((whole >> 12) + 1) >= 1U << 10) {
        return false;
    }
    pixel->x = (view->camera[PG_CAMERA_CENTER] + pg_mul_q16(across, zoom)) >> 16;
    pixel->y = (view->camera[PG_CAMERA_CENTER + 1] - pg_mul_q16(up, zoom)) >> 16;
    return true;
}

static int64_t wide_dot(const lens *view, const int32_t *point, int axis) {
    int64_t sum = 0;
    for (int i = 0; i < 3; i++) {
        sum += ((int64_t)point[i] - view->camera[PG_CAMERA_EYE + i]) * view->axes[axis + i] >> 16;
    }
    return sum;
}

// The pixel for an offset along ACROSS or UP. `zoom` is the size of the magnification.
static int32_t wide_pixel(const lens *view, const int32_t *point, int axis, uint64_t zoom) {
    int64_t offset = wide_dot(view, point, axis);
    // Anything past this is as far off the screen, and would overflow.
    int64_t limit = (int64_t)(((uint64_t)1 << 62) / (zoom + 1));
    offset = offset > limit ? limit : offset < -limit ? -limit : offset;
    int64_t shift = (view->camera[PG_CAMERA_FOCAL] < 0 ? -offset : offset) * (int64_t)zoom >> 16;
    int64_t q16 = axis == UP ? view->camera[PG_CAMERA_CENTER + 1] - shift
                             : view->camera[PG_CAMERA_CENTER] + shift;
    return pg_clamp((int32_t)(q16 >> 16), -INT16_MAX, INT16_MAX);
}

PG_NOINLINE static void project_wide(const lens *view, const int32_t *point, pg_point *pixel) {
    int64_t depth = wide_dot(view, point, DEPTH);
    if (depth >= view->nearest) {
        int32_t focal = view->camera[PG_CAMERA_FOCAL];
        uint64_t divisor = (uint64_t)depth >> 8;
        uint64_t zoom =
            (((uint64_t)pg_magnitude(focal) << 8) + (focal < 0 ? divisor - 1 : 0)) / divisor;
        *pixel =
            (pg_point){wide_pixel(view, point, ACROSS, zoom), wide_pixel(view, point, UP, zoom)};
    }
}

void pg_project(const int32_t camera[PG_CAMERA_SIZE], const int32_t *points,
                const pg_projection *out) {
    lens view;
    view.camera = camera;
    view.nearest = pg_max(camera[PG_CAMERA_NEAR], PG_Q16_ONE / 256);
    view.axes[0] = camera[PG_CAMERA_RIGHT];
    view.axes[1] = 0;
    for (int i = 2; i < AXIS_NUMBERS; i++) {
        view.axes[i] = camera[PG_CAMERA_RIGHT + i - 1];
    }
    bool narrow = within_reach(camera, PG_CAMERA_SIZE, REACH) && camera[PG_CAMERA_FOCAL] >= 0 &&
                  within_reach(view.axes, AXIS_NUMBERS, PG_Q16_ONE);
    for (int32_t i = 0; i < out->count; i++, points += 3) {
        pg_point pixel = {PG_BEHIND, PG_BEHIND};
        if (!narrow || !project_narrow(&view, points, &pixel)) {
            project_wide(&view, points, &pixel);
        }
        out->x[i] = (int16_t)pixel.x;
        out->y[i] = (int16_t)pixel.y;
    }
}
#endif
