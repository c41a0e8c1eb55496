#include "picogame/pseudo3d.h"

#if PG_PSEUDO_3D
#include "../raster/fixed.h"

// floor((point - eye) * factor / 65536)
static int64_t along(int32_t point, int32_t eye, int32_t factor) {
    int64_t offset = (int64_t)point - eye;
    if (offset == (int32_t)offset && (uint32_t)factor + PG_Q16_ONE - 1 < 2 * PG_Q16_ONE) {
        return pg_mul_q16((int32_t)offset, factor);
    }
    return offset * factor >> 16;
}

static int64_t dot(const int32_t *point, const int32_t *eye, const int32_t *axis) {
    int64_t sum = 0;
    for (int i = 0; i < 3; i++) {
        sum += along(point[i], eye[i], axis[i]);
    }
    return sum;
}

// floor(256 * focal / depth), for a depth that counts in 1/256 and is at least 1.
static int64_t zoom_at(int32_t focal, int64_t depth) {
    if (focal >= 0 && focal < 1 << 24 && depth <= INT32_MAX) {
        return ((uint32_t)focal << 8) / (uint32_t)depth;
    }
    uint64_t size = (uint64_t)pg_magnitude(focal) << 8;
    return focal < 0 ? -(int64_t)((size - 1) / (uint64_t)depth) - 1
                     : (int64_t)(size / (uint64_t)depth);
}

// floor(offset * zoom / 65536), or anything as far off screen.
static int64_t magnify(int64_t offset, int64_t zoom) {
    if (offset != (int32_t)offset || zoom != (int32_t)zoom) {
        uint64_t limit = zoom ? ((uint64_t)1 << 62) / (uint64_t)(zoom < 0 ? -zoom : zoom) : 0;
        if ((uint64_t)(offset < 0 ? -offset : offset) > limit) {
            offset = offset < 0 ? -(int64_t)limit : (int64_t)limit;
        }
    }
    return offset * zoom >> 16;
}

static int16_t to_pixel(int64_t q16) {
    if (q16 != (int32_t)q16) {
        return q16 < 0 ? -INT16_MAX : INT16_MAX;
    }
    return (int16_t)pg_max((int32_t)q16 >> 16, -INT16_MAX);
}

void pg_project(const int32_t camera[PG_CAMERA_SIZE], const int32_t *points,
                const pg_projection *out) {
    const int32_t *eye = &camera[PG_CAMERA_EYE];
    const int32_t *center = &camera[PG_CAMERA_CENTER];
    const int32_t right[] = {camera[PG_CAMERA_RIGHT], 0, camera[PG_CAMERA_RIGHT + 1]};
    int32_t nearest = pg_max(camera[PG_CAMERA_NEAR], PG_Q16_ONE / 256);
    for (int32_t i = 0; i < out->count; i++, points += 3) {
        int16_t x = PG_BEHIND;
        int16_t y = PG_BEHIND;
        int64_t depth = dot(points, eye, &camera[PG_CAMERA_FORWARD]);
        if (depth >= nearest) {
            int64_t zoom = zoom_at(camera[PG_CAMERA_FOCAL], depth >> 8);
            x = to_pixel(center[0] + magnify(dot(points, eye, right), zoom));
            y = to_pixel(center[1] - magnify(dot(points, eye, &camera[PG_CAMERA_UP]), zoom));
        }
        out->x[i] = x;
        out->y[i] = y;
    }
}
#endif
