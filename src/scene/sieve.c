// A strip callback may paint anything, so all of it is composed. But most draw a few things on a
// plain ground, and the margins of that need not be sent again. A strip stays one window, so that
// all of it is on the wire while the next callback runs.
#include "sieve.h"

#include <string.h>

#include "../raster/alike.h"
#include "../raster/fill.h"

// Pixels move by whole words, and never by so few that a block of pg_copy_span overlaps itself.
enum { LEAST_SHIFT = 16 };

// Drops what the memo knows under `area`, and returns the place for what it will know of that.
static pg_plain_strip *overwrite(pg_memo *memo, const pg_rect *area, pg_plain_strip *was) {
    pg_plain_strip *place = NULL;
    for (pg_plain_strip *kept = memo->strips; kept != memo->strips + PG_MEMO_STRIPS; kept++) {
        if (kept->x0 < area->x1 && area->x0 < kept->x1 && kept->y0 < area->y1 &&
            area->y0 < kept->y1) {
            *was = *kept;
            kept->x1 = 0;
        }
        place = kept->x1 ? place : kept;
    }
    return place;
}

PG_CALLBACK bool pg_sift(pg_memo *memo, pg_rect *area, pg_color *pixels) {
    pg_plain_strip was = {0};
    pg_plain_strip *is = overwrite(memo, area, &was);
    if (!is) {
        return true;
    }
    int32_t width = area->x1 - area->x0;
    int32_t rows = area->y1 - area->y0;
    const pg_frame_bytes bytes = {(const uint8_t *)pixels, 2 * width, 2 * width, rows,
                                  PG_COLOR_DEPTH};
    pg_rect detail;
    pg_find_box(&bytes, *pixels * 0x10001U, &detail);
    int32_t from = detail.x1 ? detail.x0 : width;
    *is = (pg_plain_strip){
        (uint16_t)area->x0, (uint16_t)area->x1, (uint16_t)area->y0, (uint16_t)area->y1, *pixels,
        (uint16_t)from,     (uint16_t)detail.x1};
    if (memcmp(is, &was, offsetof(pg_plain_strip, from)) != 0) {
        return true;
    }
    int32_t to = pg_max(detail.x1, was.to);
    if (!to) {
        return false;
    }
    from = pg_min(from, was.from) & -LEAST_SHIFT;
    int32_t count = (to - from + 1) & ~1;
    // A cut of less than a quarter is not worth the copying.
    if (count + LEAST_SHIFT <= width - (width >> 2) && from + count <= width) {
        for (ptrdiff_t y = 0; y < rows; y++) {
            pg_copy_span(pixels + y * count, pixels + y * width + from, count);
        }
        area->x0 += from;
        area->x1 = area->x0 + count;
    }
    return true;
}
