#include "alike.h"

#include "fill.h"

enum { COLOR_DEPTH = 4 };

bool pg_find_frame_bytes(const pg_bitmap *bitmap, int32_t frame, pg_frame_bytes *bytes) {
    static const uint8_t depths[] = {[PG_RGB565] = 4, [PG_PAL8] = 3, [PG_PAL4] = 2, [PG_MONO] = 0};
    bytes->bitmap = bitmap;
    bytes->depth = depths[bitmap->format];
    bytes->pitch = (int32_t)pg_bitmap_pitch(bitmap);
    int32_t bits = bitmap->width << bytes->depth;
    bytes->size = bits >> 3;
    bytes->first = (const uint8_t *)bitmap->data + (ptrdiff_t)frame * bytes->size;
    return bytes->depth == COLOR_DEPTH ? !((uintptr_t)bytes->first & 1) : !(bits & 7);
}

uint32_t pg_value_at(const pg_frame_bytes *bytes, int32_t at, int32_t y) {
    const uint8_t *row = bytes->first + (ptrdiff_t)y * bytes->pitch;
    return bytes->depth == COLOR_DEPTH ? ((const pg_color *)(const void *)row)[at >> 1]
                                       : (uint32_t)row[at] >> (8 - (1U << bytes->depth));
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
static PG_NOINLINE const pg_word *skip_words(const pg_word *at, int32_t count, uint32_t pattern) {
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

const uint8_t *pg_skip_alike(const uint8_t *at, const uint8_t *end, uint32_t pattern) {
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

const uint8_t *pg_skip_alike_back(const uint8_t *start, const uint8_t *at, uint32_t pattern) {
    for (pattern = turned(pattern, (uintptr_t)at); at != start; at--) {
        if (!((uintptr_t)at & 3)) {
            const uint8_t *first_word = start + (-(uintptr_t)start & 3);
            while (at != first_word && ((const pg_word *)(const void *)at)[-1] == pattern) {
                at -= 4;
            }
        }
        pattern = turned(pattern, 1);
        if (at == start || at[-1] != (uint8_t)pattern) {
            break;
        }
    }
    return at;
}

void pg_find_detail(const pg_frame_bytes *bytes, int32_t y, uint32_t pattern, pg_stretch *detail) {
    const uint8_t *row = bytes->first + (ptrdiff_t)y * bytes->pitch;
    const uint8_t *end = row + bytes->size;
    const uint8_t *first = pg_skip_alike(row, end, pattern);
    detail->from = pg_pixels_rounded_down(bytes, first - row);
    detail->to = first == end
                     ? 0
                     : pg_pixels_rounded_up(bytes, pg_skip_alike_back(first, end, pattern) - row);
}
