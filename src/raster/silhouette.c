#include "silhouette.h"

// A few rows tell whether the others are worth reading.
enum { SAMPLES = 4, LEAST_SPARED_PERCENT = 30 };

typedef struct reader {
    pg_frame_bytes bytes;
    bool has_clear, mirrors;
    uint32_t clear, hole; // patterns
} reader;

// A row's hole is the run through its middle. Returns how many pixels are clear or in the hole.
static PG_NOINLINE int32_t read_row(const reader *self, int32_t y, pg_slice *slice) {
    const pg_frame_bytes *bytes = &self->bytes;
    int32_t width = bytes->bitmap->width;
    pg_stretch shown = {0, width};
    if (self->has_clear) {
        pg_find_detail(bytes, y, self->clear, &shown);
    }
    const uint8_t *row = bytes->first + (ptrdiff_t)y * bytes->pitch;
    const uint8_t *middle = row + (bytes->size >> 1);
    pg_stretch hole = {
        pg_pixels_rounded_up(bytes, pg_skip_alike_back(row, middle, self->hole) - row),
        pg_pixels_rounded_down(bytes, pg_skip_alike(middle, row + bytes->size, self->hole) - row)};
    if (self->mirrors) {
        shown = (pg_stretch){width - shown.to, width - shown.from};
        hole = (pg_stretch){width - hole.to, width - hole.from};
    }
    slice->x0 = (uint8_t)shown.from;
    slice->x1 = (uint8_t)shown.to;
    slice->hole0 = (uint8_t)hole.from;
    slice->hole1 = (uint8_t)hole.to;
    return width - pg_max(hole.from - shown.from, 0) - pg_max(shown.to - hole.to, 0);
}

static bool spares_enough(const reader *self) {
    const pg_bitmap *bitmap = self->bytes.bitmap;
    int32_t spared = 0;
    for (int32_t i = 0; i < SAMPLES; i++) {
        pg_slice slice;
        spared += read_row(self, (2 * i + 1) * bitmap->height / (2 * SAMPLES), &slice);
    }
    return 100 * spared >= LEAST_SPARED_PERCENT * SAMPLES * bitmap->width;
}

static bool read_frame(pg_silhouette *self, int32_t frame, unsigned turn) {
    const pg_bitmap *bitmap = self->bitmap;
    reader from;
    if (bitmap->width > UINT8_MAX || bitmap->height > PG_SILHOUETTE_ROWS ||
        !pg_find_frame_bytes(bitmap, frame, &from.bytes)) {
        return false;
    }
    uint32_t key = bitmap->format == PG_RGB565 ? bitmap->key : (uint8_t)bitmap->key;
    from.has_clear = bitmap->keyed && !(key >> (1U << from.bytes.depth));
    from.clear = pg_pattern_of(&from.bytes, key);
    from.mirrors = turn & PG_FLIP_X;

    // The holes have the ink of the very middle, if that is a fill and not a detail.
    int32_t middle = bitmap->height >> 1;
    uint32_t value = pg_value_at(&from.bytes, from.bytes.size >> 1, middle);
    from.hole = pg_pattern_of(&from.bytes, value);
    read_row(&from, middle, self->rows);
    if (from.has_clear && 4 * (self->rows->hole1 - self->rows->hole0) < bitmap->width) {
        value = key;
        from.hole = from.clear;
    }
    self->ink = pg_ink_of(bitmap, value);
    if (!spares_enough(&from)) {
        return false;
    }
    for (int32_t y = 0; y < bitmap->height; y++) {
        read_row(&from, turn & PG_FLIP_Y ? bitmap->height - 1 - y : y, &self->rows[y]);
    }
    return true;
}

bool pg_silhouette_load(pg_silhouette *self, const pg_bitmap *bitmap, int32_t frame,
                        unsigned turn) {
    uint32_t frame_and_turn = (uint32_t)frame * 4 + turn;
    if (self->bitmap != bitmap || self->frame_and_turn != frame_and_turn) {
        self->bitmap = bitmap;
        self->frame_and_turn = frame_and_turn;
        self->spares = read_frame(self, frame, turn);
    }
    return self->spares;
}
