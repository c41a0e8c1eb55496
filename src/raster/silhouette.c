#include "silhouette.h"

// A frame that is much larger than a screen takes longer to read than to repaint.
enum { MOST_PIXELS = 1 << 17 };

// So narrow a hole would hardly be left open by a step.
enum { NARROW_HOLE = 8 };

bool pg_silhouette_load(pg_silhouette *self, const pg_bitmap *bitmap, int32_t frame) {
    if (self->bitmap == bitmap && self->frame == frame) {
        return self->spares;
    }
    pg_frame_bytes bytes;
    if ((uint32_t)bitmap->width * bitmap->height > MOST_PIXELS ||
        !pg_find_frame_bytes(bitmap, frame, &bytes)) {
        return false;
    }
    self->bitmap = bitmap;
    self->frame = frame;
    pg_footprint *print = &self->print;
    uint32_t middle =
        pg_value_at(&bytes, pg_row_of(&bytes, bitmap->height >> 1) + (bytes.size >> 1));
    print->ink = pg_ink_of(bitmap, middle);
    pg_find_hole(&bytes, pg_pattern_of(&bytes, middle), &print->hole);

    // A key may be a value that no pixel can have.
    uint32_t key = bitmap->key & ((1U << (1U << bytes.depth)) - 1);
    if (pg_ink_of(bitmap, key) == PG_CLEAR_INK) {
        pg_find_box(&bytes, pg_pattern_of(&bytes, key), &print->box);
    } else {
        print->box = (pg_rect){0, 0, bitmap->width, bitmap->height};
    }
    const pg_rect *box = &print->box;
    return self->spares = print->hole.x1 - print->hole.x0 > NARROW_HOLE ||
                          box->x1 - box->x0 + box->y1 - box->y0 != bitmap->width + bitmap->height;
}
