#include "fill.h"

PG_INLINE pg_word *fill_words(pg_word *to, int32_t count, uint32_t pair) {
#pragma GCC unroll 16
    for (int32_t i = 0; i < count; i++) {
        to[i] = pair;
    }
    return to + count;
}

// fill_words for a multiple of four. A Cortex-M0+ stores n registers in n + 1 cycles, and single
// words in two each, but no compiler fills in that way. This is for loops that can spare them.
PG_INLINE pg_word *fill_many_words(pg_word *to, int32_t count, uint32_t pair) {
#if defined(__GNUC__) && defined(__ARM_ARCH_6M__) && defined(__OPTIMIZE__)
    register uint32_t r1 __asm__("r1") = pair, r2 __asm__("r2") = pair, r3 __asm__("r3") = pair;
    register uint32_t r4 __asm__("r4") = pair, r5 __asm__("r5") = pair, r6 __asm__("r6") = pair;
    if (count % 6 == 0) {
        __asm__ volatile(".rept %c1; stmia %0!, {r1-r6}; .endr"
                         : "+l"(to)
                         : "i"(count / 6), "l"(r1), "l"(r2), "l"(r3), "l"(r4), "l"(r5), "l"(r6)
                         : "memory");
    } else {
        __asm__ volatile(".rept %c1; stmia %0!, {r1-r4}; .endr"
                         : "+l"(to)
                         : "i"(count / 4), "l"(r1), "l"(r2), "l"(r3), "l"(r4)
                         : "memory");
    }
    return to;
#else
    return fill_words(to, count, pair);
#endif
}

// In pixels: what long spans are filled by, and the widest column.
enum { BLOCK = 192, WIDE = 32 };

// Goes on until a block would start past `last`, and returns that place.
static PG_USUAL PG_NOINLINE pg_word *fill_blocks(pg_word *to, uint32_t pair, const pg_word *last) {
    do {
        to = fill_many_words(to, BLOCK / 2, pair);
    } while (to <= last);
    return to;
}

// Addresses, as `end` is a row below the last, and may be outside the surface.
static PG_CALLBACK PG_NOINLINE void fill_wide_column(uintptr_t row, uint32_t pair, uintptr_t end,
                                                     uintptr_t pitch) {
    pitch -= WIDE * sizeof(pg_color);
    PG_FORGET(pitch);
    do {
        row = (uintptr_t)fill_many_words((void *)row, WIDE / 2, pair) + pitch;
    } while (row != end);
}

PG_USUAL void pg_fill_span(pg_color *pixels, int32_t count, pg_color color) {
    if ((uintptr_t)pixels & 2) {
        if (--count < 0) {
            return;
        }
        *pixels++ = color;
    }
    uint32_t pair = (uint32_t)color << 16 | color;
    pg_word *to = (void *)pixels;
    if (count >= BLOCK) {
        to = fill_blocks(to, pair, to + (count - BLOCK) / 2);
        count -= (int32_t)((pg_color *)to - pixels);
    }
    for (; count >= 16; count -= 16) {
        to = fill_words(to, 8, pair);
    }
    if (count & 8) {
        to = fill_words(to, 4, pair);
    }
    if (count & 4) {
        to = fill_words(to, 2, pair);
    }
    if (count & 2) {
        *to++ = pair;
    }
    if (count & 1) {
        *(pg_color *)to = (pg_color)pair;
    }
}

PG_INLINE void fill_column(uintptr_t row, uint32_t pair, uintptr_t end, uintptr_t pitch,
                           int32_t width) {
    do {
        if (width == 1) {
            *(pg_color *)row = (pg_color)pair;
        } else {
            fill_words((void *)row, width / 2, pair);
        }
        row += pitch;
    } while (row != end);
}

// Fills by columns of fixed widths, so that a row costs little more than its stores. Rows are all
// aligned alike.
static PG_CALLBACK PG_NOINLINE void fill_columns(pg_color *to, pg_point size, uint32_t pair,
                                                 int32_t stride) {
    const pg_color *right = to + size.x;
    uintptr_t pitch = (uintptr_t)stride * sizeof *to;
    uintptr_t height = (uintptr_t)size.y * pitch;
    do {
        uintptr_t top = (uintptr_t)to;
        if (top & 2 || right - to == 1) {
            fill_column(top, pair, top + height, pitch, 1);
            to++;
        } else if (right - to >= WIDE) {
            fill_wide_column(top, pair, top + height, pitch);
            to += WIDE;
        } else if (right - to >= 8) {
            fill_column(top, pair, top + height, pitch, 8);
            to += 8;
        } else {
            fill_column(top, pair, top + height, pitch, 2);
            to += 2;
        }
    } while (to != right);
}

PG_CALLBACK void pg_fill_area(const pg_surface *surface, const pg_rect *area, pg_color color) {
    int32_t stride = pg_surface_stride(surface);
    pg_point size = {area->x1 - area->x0, area->y1 - area->y0};
    pg_color *first = surface->pixels + area->y0 * stride + area->x0;
    if (size.x == stride || size.y == 1) {
        pg_fill_span(first, size.x * size.y, color);
        return;
    }
    uint32_t pair = (uint32_t)color << 16 | color;
    if (stride & 1) {
        fill_columns(first + stride, (pg_point){size.x, size.y >> 1}, pair, 2 * stride);
        size.y -= size.y >> 1;
        stride *= 2;
    }
    fill_columns(first, size, pair, stride);
}

PG_USUAL void pg_copy_span(pg_color *to, const pg_color *from, int32_t count) {
    // Assigning a struct compiles to load-multiples and store-multiples.
    typedef struct PG_MAY_ALIAS {
        uint32_t words[6];
    } twelve_pixels;
    if (count >= 13 && (((uintptr_t)to ^ (uintptr_t)from) & 2) == 0) {
        if ((uintptr_t)to & 2) {
            *to++ = *from++;
            count--;
        }
        do {
            *(twelve_pixels *)(void *)to = *(const twelve_pixels *)(const void *)from;
            to += 12;
            from += 12;
            count -= 12;
        } while (count >= 12);
    }
    for (; count >= 4; count -= 4, to += 4, from += 4) {
        to[0] = from[0];
        to[1] = from[1];
        to[2] = from[2];
        to[3] = from[3];
    }
    for (int32_t i = 0; i < count; i++) {
        to[i] = from[i];
    }
}

PG_CALLBACK bool pg_surface_claim(pg_surface *surface, pg_rect *area) {
    area->x0 = pg_max(area->x0, 0);
    area->y0 = pg_max(area->y0, 0);
    area->x1 = pg_min(area->x1, surface->width);
    area->y1 = pg_min(area->y1, surface->height);
    if (pg_rect_empty(area)) {
        return false;
    }
    if (surface->on_draw) {
        surface->on_draw(surface, area);
    }
    return true;
}
