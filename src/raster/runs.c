#include "runs.h"

PG_INLINE bool has_bit(uintptr_t value, int bit) {
    return (int32_t)((uint32_t)value << (31 - bit)) < 0;
}

// pg_fill_span without a call, which on a Cortex-M0+ would take as long as most rows do. `count`
// is at least three.
PG_INLINE void fill_row(pg_color *pixels, uint32_t count, uint64_t four_pixels) {
    if (has_bit((uintptr_t)pixels, 1)) {
        *pixels++ = (pg_color)four_pixels;
        count--;
    }
    pg_word *words = (void *)pixels;
#pragma GCC unroll 4
    for (int bit = 2; bit < 6; bit++) {
        if (has_bit(count, bit)) {
            words = pg_store_quads(words, 1 << (bit - 2), four_pixels);
        }
    }
    if ((int32_t)count >= 64) {
        do {
            words = pg_store_quads(words, 16, four_pixels);
            count -= 64;
            PG_FORGET(count);
        } while (count / 64 != 0);
    }
    if (has_bit(count, 1)) {
        *words++ = (uint32_t)four_pixels;
    }
    if (has_bit(count, 0)) {
        *(pg_color *)words = (pg_color)four_pixels;
    }
}

// For a pen that is not `cut`.
PG_NOINLINE static void paint(uintptr_t row, const pg_run *run, const pg_run *end, uintptr_t pitch,
                              pg_color color) {
    uint64_t four = pg_quad_of(color * 0x10001U);
    do {
        PG_FORGET(four);
        pg_color *first = (pg_color *)row + run->ends[0];
        int32_t reach = run->ends[1] - run->ends[0];
        if (reach >= 2) {
            fill_row(first, (uint32_t)reach + 1, four);
        } else {
            first[0] = first[reach] = (pg_color)four;
        }
        row += pitch;
    } while (++run != end);
}

void pg_pen_runs(const pg_pen *pen, const pg_run *runs, int32_t count, int32_t y,
                 int32_t direction) {
    const pg_rect *area = &pen->area;
    int32_t skip = direction > 0 ? area->y0 - y : y + 1 - area->y1;
    count = pg_min(count, skip + area->y1 - area->y0);
    ptrdiff_t stride = pg_surface_stride(pen->surface);
    for (int32_t i = pg_max(skip, 0); i < count; i++) {
        pg_color *row = pen->surface->pixels + (y + i * direction) * stride;
        if (!pen->cut) {
            paint((uintptr_t)row, runs + i, runs + count,
                  (uintptr_t)(stride * direction) * sizeof *row, pen->color);
            return;
        }
        const int32_t *ends = runs[i].ends;
        int32_t first = pg_max(pg_min(ends[0], ends[1]), area->x0);
        int32_t end = pg_min(pg_max(ends[0], ends[1]) + 1, area->x1);
        if (first < end) {
            pg_fill_span(row + first, end - first, pen->color);
        }
    }
}
