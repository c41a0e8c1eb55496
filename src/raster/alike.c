#include "alike.h"

#include "fill.h"

bool pg_find_frame_bytes(const pg_bitmap *bitmap, int32_t frame, pg_frame_bytes *bytes) {
    static const uint8_t depths[] = {[PG_RGB565] = 4, [PG_PAL8] = 3, [PG_PAL4] = 2, [PG_MONO] = 0};
    bytes->rows = bitmap->height;
    bytes->depth = depths[bitmap->format];
    bytes->pitch = (int32_t)pg_bitmap_pitch(bitmap);
    int32_t bits = bitmap->width << bytes->depth;
    bytes->size = bits >> 3;
    bytes->first = (const uint8_t *)bitmap->data + (ptrdiff_t)frame * bytes->size;
    return bytes->depth == PG_COLOR_DEPTH ? !((uintptr_t)bytes->first & 1) : !(bits & 7);
}

uint32_t pg_value_at(const pg_frame_bytes *bytes, const uint8_t *at) {
    return bytes->depth == PG_COLOR_DEPTH
               ? *(const pg_color *)(const void *)(at - ((uintptr_t)at & 1))
               : (uint32_t)*at >> (8 - (1U << bytes->depth));
}

uint32_t pg_ink_of(const pg_bitmap *bitmap, uint32_t value) {
    bool indexed = bitmap->format != PG_RGB565;
    if (bitmap->keyed && value == (indexed ? (uint8_t)bitmap->key : bitmap->key)) {
        return PG_CLEAR_INK;
    }
    if (!indexed) {
        return value;
    }
    const uint8_t *palette = bitmap->palette;
    if (PG_SMALL_FORMATS && !palette) {
        return (pg_color)-value;
    }
    return value < bitmap->palette_size
               ? (uint32_t)(palette[2 * (size_t)value] | palette[2 * (size_t)value + 1] << 8)
               : 0;
}

uint32_t pg_pattern_of(const pg_frame_bytes *bytes, uint32_t value) {
    for (uint32_t filled = 1U << bytes->depth; filled < 32; filled *= 2) {
        value |= value << filled;
    }
    return value;
}

// Patterns repeat after two bytes, so this goes to the next byte's and to the last one's alike.
PG_INLINE uint32_t turned(uint32_t pattern, uintptr_t bytes) {
    uint32_t bits = 8 * (bytes & 1);
    return pattern >> bits | pattern << (-bits & 31);
}

// Steps over whole words, eight at a time while there are so many.
static PG_CALLBACK PG_NOINLINE const pg_word *skip_words(const pg_word *at, int32_t count,
                                                         uint32_t pattern) {
    for (; count >= 8 && at[0] == pattern && at[1] == pattern && at[2] == pattern &&
           at[3] == pattern && at[4] == pattern && at[5] == pattern && at[6] == pattern &&
           at[7] == pattern;
         count -= 8) {
        at += 8;
    }
    for (const pg_word *end = at + count; at != end && *at == pattern;) {
        at++;
    }
    return at;
}

// The first byte from `at` on that breaks the pattern, or `end`.
static PG_CALLBACK PG_NOINLINE const uint8_t *skip(const uint8_t *at, const uint8_t *end,
                                                   uint32_t pattern) {
    for (pattern = turned(pattern, (uintptr_t)at); at != end && *at == (uint8_t)pattern;) {
        if ((uintptr_t)at & 3 || end - at < 4 || *(const pg_word *)(const void *)at != pattern) {
            at++;
            pattern = turned(pattern, 1);
        } else {
            at = (const uint8_t *)skip_words((const pg_word *)(const void *)at + 1,
                                             (int32_t)((end - at) >> 2) - 1, pattern);
        }
    }
    return at;
}

// The same backwards: where the bytes before `at` start to follow the pattern, at least `start`.
static PG_CALLBACK PG_NOINLINE const uint8_t *skip_back(const uint8_t *start, const uint8_t *at,
                                                        uint32_t pattern) {
    for (pattern = turned(pattern, (uintptr_t)at); at != start; at--) {
        if (!((uintptr_t)at & 3)) {
            while (at - start > 4 && ((const pg_word *)(const void *)at)[-1] == pattern) {
                at -= 4;
            }
        }
        pattern = turned(pattern, 1);
        if (at[-1] != (uint8_t)pattern) {
            break;
        }
    }
    return at;
}

// Rounds down, so a negative count rounds away from zero.
static PG_CALLBACK PG_NOINLINE int32_t pixels_in(const pg_frame_bytes *bytes, int32_t count) {
    return count * 8 >> bytes->depth;
}

static PG_CALLBACK PG_NOINLINE bool row_follows(const pg_frame_bytes *bytes, int32_t y,
                                                uint32_t pattern) {
    const uint8_t *row = pg_row_of(bytes, y);
    return skip(row, row + bytes->size, pattern) == row + bytes->size;
}

// Only the margins of each row are read. The middle row goes first, as it often leaves none.
PG_CALLBACK void pg_find_box(const pg_frame_bytes *bytes, uint32_t pattern, pg_rect *box) {
    int32_t top = 0;
    int32_t bottom = bytes->rows;
    while (bottom > 0 && row_follows(bytes, bottom - 1, pattern)) {
        bottom--;
    }
    while (top < bottom && row_follows(bytes, top, pattern)) {
        top++;
    }
    box->y0 = top;
    box->y1 = bottom;
    int32_t from = bottom ? bytes->size : 0;
    int32_t to = 0;
    for (int32_t left = bottom - top, y = (top + bottom) >> 1; left-- && to - from < bytes->size;) {
        const uint8_t *row = pg_row_of(bytes, y);
        from = (int32_t)(skip(row, row + from, pattern) - row);
        to = (int32_t)(skip_back(row + to, row + bytes->size, pattern) - row);
        y = y + 1 == bottom ? top : y + 1;
    }
    box->x0 = pixels_in(bytes, from);
    box->x1 = -pixels_in(bytes, -to);
}

// It grows by a row above and below in turn, each of which may narrow it, until one would
// cost more area than four rows add.
void pg_find_hole(const pg_frame_bytes *bytes, uint32_t pattern, pg_rect *hole) {
    int32_t height = bytes->rows;
    int32_t from = 0;
    int32_t to = bytes->size;
    int32_t rows = 0;
    for (; rows < height; rows++) {
        const uint8_t *row = pg_row_of(bytes, (height >> 1) + ((rows >> 1) ^ -(rows & 1)));
        const uint8_t *start = row + from;
        const uint8_t *end = skip(start, row + to, pattern);
        const uint8_t *middle = row + (bytes->size >> 1);
        if (end < middle) {
            start = skip_back(start, middle, pattern);
            end = skip(middle, row + to, pattern);
        }
        if (end == start || (end - start) * (rows + 4) < (to - from) * rows) {
            break;
        }
        from = (int32_t)(start - row);
        to = (int32_t)(end - row);
    }
    hole->x0 = -pixels_in(bytes, -from);
    hole->x1 = pixels_in(bytes, to);
    hole->y0 = (height >> 1) - (rows >> 1);
    hole->y1 = hole->y0 + rows;
}

void pg_turn_box(pg_rect *box, const pg_bitmap *bitmap, unsigned turn) {
    pg_rect was = {box->x0, box->y0, box->x1, box->y1};
    if (turn & PG_FLIP_X) {
        was.x0 = bitmap->width - box->x1;
        was.x1 = bitmap->width - box->x0;
    }
    if (turn & PG_FLIP_Y) {
        was.y0 = bitmap->height - box->y1;
        was.y1 = bitmap->height - box->y0;
    }
    *box = turn & PG_TRANSPOSE ? (pg_rect){was.y0, was.x0, was.y1, was.x1} : was;
}
