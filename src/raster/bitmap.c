#include "picogame/bitmap.h"

static uint32_t stride_of(const pg_bitmap *bitmap) {
    return bitmap->stride ? bitmap->stride : (uint32_t)(bitmap->width * pg_bitmap_frames(bitmap));
}

pg_result pg_bitmap_check(const pg_bitmap *bitmap) {
    if (!bitmap || !bitmap->data) {
        return PG_ERR_BUFFER;
    }
    uint32_t stride = stride_of(bitmap);
    bool needs_palette = bitmap->format == PG_PAL8 || bitmap->format == PG_PAL4;
    if (!bitmap->width || !bitmap->height || stride > UINT16_MAX ||
        stride < (uint32_t)(bitmap->width * pg_bitmap_frames(bitmap)) ||
        !(needs_palette || bitmap->format == PG_RGB565 || bitmap->format == PG_MONO)) {
        return PG_ERR_RANGE;
    }
    return needs_palette && !(bitmap->palette && bitmap->palette_size) ? PG_ERR_BUFFER : PG_OK;
}

uint32_t pg_bitmap_pitch(const pg_bitmap *bitmap) {
    uint32_t stride = stride_of(bitmap);
    if (bitmap->format == PG_PAL8) {
        return stride;
    }
    if (bitmap->format == PG_RGB565) {
        return stride * 2;
    }
    return bitmap->format == PG_PAL4 ? (stride + 1) / 2 : (stride + 7) / 8;
}
