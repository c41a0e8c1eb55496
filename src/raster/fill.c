#include "fill.h"

enum { BLOCK = 64 }; // pixels

static PG_USUAL PG_NOINLINE void fill_blocks(pg_quad *to, const pg_quad *end,
                                             uint64_t four_pixels) {
    do {
        to = pg_store_quads(to, BLOCK / 4, four_pixels);
    } while (to != end);
}

PG_INLINE pg_word *fill_words(pg_word *to, int32_t count, uint32_t pair) {
#pragma GCC unroll 16
    for (int32_t i = 0; i < count; i++) {
        to[i] = pair;
    }
    return to + count;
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
    if (count >= 4 * BLOCK) {
        if ((uintptr_t)to & 4) {
            *to++ = pair;
            count -= 2;
        }
        pg_quad *first = (void *)to;
        to += count / BLOCK * (BLOCK / 2);
        count &= BLOCK - 1;
        fill_blocks(first, (void *)to, pg_quad_of(pair));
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

PG_INLINE void fill_column(pg_color *to, int32_t rows, int32_t stride, uint32_t pair,
                           int32_t width) {
    for (;; to += stride) {
        if (width == 1) {
            *to = (pg_color)pair;
        } else {
            fill_words((void *)to, width / 2, pair);
        }
        if (--rows == 0) {
            return;
        }
    }
}

// Fills by columns of fixed widths, so that a row costs little more than its stores. Rows are all
// aligned alike.
static PG_CALLBACK PG_NOINLINE void fill_columns(pg_color *to, pg_point size, uint32_t pair,
                                                 int32_t stride) {
    const pg_color *end = to + size.x;
    do {
        if ((uintptr_t)to & 2 || end - to == 1) {
            fill_column(to, size.y, stride, pair, 1);
            to++;
        } else if (end - to >= 32) {
            fill_column(to, size.y, stride, pair, 32);
            to += 32;
        } else if (end - to >= 8) {
            fill_column(to, size.y, stride, pair, 8);
            to += 8;
        } else {
            fill_column(to, size.y, stride, pair, 2);
            to += 2;
        }
    } while (to != end);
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
