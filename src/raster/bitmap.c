#include "picogame/bitmap.h"

pg_result pg_bitmap_check(const pg_bitmap *bitmap) {
    if (!bitmap || !bitmap->data) {
        return PG_ERR_BUFFER;
    }
    uint32_t row = (uint32_t)(bitmap->width * pg_bitmap_frames(bitmap));
    uint32_t room = bitmap->stride ? bitmap->stride : UINT16_MAX;
    if (row == 0 || row > room || !bitmap->height) {
        return PG_ERR_RANGE;
    }
    if (bitmap->format == PG_PAL8 || (PG_SMALL_FORMATS && bitmap->format == PG_PAL4)) {
        return bitmap->palette && bitmap->palette_size ? PG_OK : PG_ERR_BUFFER;
    }
    return bitmap->format == PG_RGB565 || (PG_SMALL_FORMATS && bitmap->format == PG_MONO)
               ? PG_OK
               : PG_ERR_RANGE;
}

PG_USUAL uint32_t pg_bitmap_pitch(const pg_bitmap *bitmap) {
    uint32_t stride =
        bitmap->stride ? bitmap->stride : (uint32_t)(bitmap->width * pg_bitmap_frames(bitmap));
    if (bitmap->format == PG_PAL8) {
        return stride;
    }
    if (!PG_SMALL_FORMATS || bitmap->format == PG_RGB565) {
        return stride * 2;
    }
    return bitmap->format == PG_PAL4 ? (stride + 1) / 2 : (stride + 7) / 8;
}
