// Picks the triangles of a model that face the camera, and orders them from far to near.
#include "picogame/pseudo3d.h"

#if PG_PSEUDO_3D
// The cross product of two edges takes 33 bits. This has its sign: it is a quarter, rounded down.
PG_INLINE bool runs_anticlockwise(const int16_t *corners) {
    pg_point a = {corners[2] - corners[0], corners[3] - corners[1]};
    pg_point b = {corners[4] - corners[0], corners[5] - corners[1]};
    return a.x * (b.y >> 2) - a.y * (b.x >> 2) + ((a.x * (b.y & 3) - a.y * (b.x & 3)) >> 2) < 0;
}

// Fills `corners` for a triangle, and returns its summed depth: 0 if it is not seen, and
// UINT32_MAX for a bad index.
PG_NOINLINE static uint32_t gather(const pg_projection *points, const uint16_t *indices,
                                   int16_t *corners) {
    uint32_t sum = 0;
    bool behind = false;
    for (int16_t *to = corners; to != corners + 6; to += 2) {
        int32_t point = *indices++;
        if (point >= points->count) {
            return UINT32_MAX;
        }
        to[0] = points->x[point];
        to[1] = points->y[point];
        behind |= to[0] == PG_BEHIND;
        sum += points->depths[point];
    }
    return !behind && runs_anticlockwise(corners) ? sum : 0;
}

// Shell's sort, which needs no room and little code.
PG_NOINLINE static void sort(pg_face *faces, uint32_t count) {
    for (uint32_t gap = count; gap > 1;) {
        gap = gap * 3 / 8 | 1;
        for (pg_face *next = faces + gap; next < faces + count; next++) {
            pg_face face = *next;
            pg_face *at = next;
            for (; at >= faces + gap; at -= gap) {
                const pg_face *before = at - gap;
                if (before->depth == face.depth ? before->number < face.number
                                                : before->depth > face.depth) {
                    break;
                }
                *at = *before;
            }
            *at = face;
        }
    }
}

int32_t pg_arrange_mesh(const pg_projection *points, const pg_arrange_desc *desc) {
    int32_t shown = 0;
    for (int32_t i = 0; i < desc->count; i++) {
        int16_t corners[6];
        uint32_t depth = gather(points, desc->indices + (size_t)i * 3, corners);
        if (depth == 0) {
            continue;
        }
        if (depth == UINT32_MAX || shown >= desc->capacity) {
            return -1;
        }
        desc->faces[shown++] = (pg_face){depth, (uint32_t)i};
    }
    sort(desc->faces, (uint32_t)shown);
    for (size_t i = 0; i < (size_t)shown; i++) {
        size_t number = desc->faces[i].number;
        if (number < (size_t)desc->count) { // or a result lies over the faces
            gather(points, desc->indices + number * 3, desc->corners + i * 6);
            desc->shown_colors[i] = desc->colors[number];
        }
    }
    return shown;
}
#endif
