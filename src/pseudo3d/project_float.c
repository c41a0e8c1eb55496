// Apart from project.c, so that a chip without a floating-point unit links none of this.
#include "picogame/pseudo3d.h"

#if PG_PSEUDO_3D
#include <float.h>

static bool all_finite(const float *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!(numbers[i] >= -FLT_MAX && numbers[i] <= FLT_MAX)) {
            return false;
        }
    }
    return true;
}

static float dot(const float *a, const float *b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

// A NaN, which huge numbers can give, saturates too.
static int16_t to_pixel(float value) {
    return (int16_t)(value < -INT16_MAX ? -INT16_MAX : value < INT16_MAX ? value : INT16_MAX);
}

pg_result pg_project_float(const float camera[PG_CAMERA_SIZE], const float *points,
                           const pg_projection *out) {
    if (out->count > 0 &&
        !(all_finite(camera, PG_CAMERA_SIZE) && all_finite(points, (size_t)out->count * 3))) {
        return PG_ERR_RANGE;
    }
    const float *eye = &camera[PG_CAMERA_EYE];
    const float *right = &camera[PG_CAMERA_RIGHT];
    const float *center = &camera[PG_CAMERA_CENTER];
    for (int32_t i = 0; i < out->count; i++, points += 3) {
        int16_t x = PG_BEHIND;
        int16_t y = PG_BEHIND;
        float offset[] = {points[0] - eye[0], points[1] - eye[1], points[2] - eye[2]};
        float depth = dot(offset, &camera[PG_CAMERA_FORWARD]);
        if (depth >= camera[PG_CAMERA_NEAR] && depth >= 1.0F / 256) {
            float zoom = camera[PG_CAMERA_FOCAL] / depth;
            x = to_pixel(center[0] + (offset[0] * right[0] + offset[2] * right[1]) * zoom);
            y = to_pixel(center[1] - dot(offset, &camera[PG_CAMERA_UP]) * zoom);
            if (out->depths) {
                depth *= 65536;
                out->depths[i] = depth < PG_DEPTH_MAX ? (uint32_t)depth : PG_DEPTH_MAX;
            }
        }
        out->x[i] = x;
        out->y[i] = y;
    }
    return PG_OK;
}
#endif
