// The kernels for upright frames. Each goes down a column of a fixed width, so that a row is
// straight-line code with constant offsets and all that it needs fits a Cortex-M0+'s registers.
#include "blit.h"

enum { WIDE = 1, KEYED = 2, STEPPED = 4 }; // two-byte pixels; a key; any step between pixels

typedef void column_kernel(const pg_painter *painter, pg_color *to, const uint8_t *from);

PG_INLINE void put(pg_color *to, const uint8_t *from, const pg_color *palette, uint32_t key,
                   unsigned mode) {
    uint32_t value = mode & WIDE ? *(const pg_color *)(const void *)from : *from;
    if (!(mode & KEYED) || value != key) {
        *to = mode & WIDE ? (pg_color)value : palette[value];
    }
}

PG_INLINE void column(const pg_painter *painter, pg_color *to, const uint8_t *from, int32_t width,
                      unsigned mode) {
    const pg_color *palette = painter->palette;
    uint32_t key = painter->key;
    int32_t step = mode & STEPPED ? painter->block.from_step : mode & WIDE ? 2 : 1;
    int32_t next_row = painter->block.from_pitch - (mode & STEPPED ? step * (width - 1) : 0);
    int32_t stride = painter->surface.stride;
    const pg_color *last = to + (painter->block.rows - 1) * stride;
#define PUT(i)                                                                                     \
    if ((i) < width) {                                                                             \
        from += mode & STEPPED && (i) ? step : 0;                                                  \
        put(to + (i), from + (mode & STEPPED ? 0 : (i)*step), palette, key, mode);                 \
    }
#define PUT4(i) PUT(i) PUT((i) + 1) PUT((i) + 2) PUT((i) + 3)
    for (;; to += stride, from += next_row) {
        PUT4(0) PUT4(4) PUT4(8) PUT4(12) if (to == last) {
            return;
        }
    }
}

#define KERNEL(name, width, mode)                                                                  \
    static void name(const pg_painter *painter, pg_color *to, const uint8_t *from) {               \
        column(painter, to, from, width, mode);                                                    \
    }

KERNEL(opaque_16, 16, 0)
KERNEL(opaque_8, 8, 0)
KERNEL(opaque_4, 4, 0)
KERNEL(opaque_2, 2, 0)
KERNEL(opaque_1, 1, 0)
KERNEL(keyed_16, 16, KEYED)
KERNEL(keyed_8, 8, KEYED)
KERNEL(keyed_4, 4, KEYED)
KERNEL(stepped_8, 8, KEYED | STEPPED)
KERNEL(stepped_2, 2, KEYED | STEPPED)
KERNEL(stepped_1, 1, KEYED | STEPPED)
KERNEL(wide_opaque_8, 8, WIDE)
KERNEL(wide_keyed_8, 8, WIDE | KEYED)
KERNEL(wide_stepped_4, 4, WIDE | KEYED | STEPPED)
KERNEL(wide_stepped_1, 1, WIDE | KEYED | STEPPED)

typedef struct rung {
    int32_t width;
    column_kernel *kernel;
} rung;

// Each ladder goes from its widest kernel down to one pixel.
static const rung opaque[] = {
    {16, opaque_16}, {8, opaque_8}, {4, opaque_4}, {2, opaque_2}, {1, opaque_1}};
static const rung keyed[] = {
    {16, keyed_16}, {8, keyed_8}, {4, keyed_4}, {2, stepped_2}, {1, stepped_1}};
static const rung stepped[] = {{8, stepped_8}, {2, stepped_2}, {1, stepped_1}};
static const rung wide_opaque[] = {{8, wide_opaque_8}, {4, wide_stepped_4}, {1, wide_stepped_1}};
static const rung wide_keyed[] = {{8, wide_keyed_8}, {4, wide_stepped_4}, {1, wide_stepped_1}};

static PG_NOINLINE void copy_rows(const pg_painter *painter, pg_color *to, const uint8_t *from,
                                  int32_t width) {
    for (int32_t y = 0; y < painter->block.rows; y++) {
        pg_copy_span(to + y * painter->surface.stride,
                     (const void *)(from + (ptrdiff_t)y * painter->block.from_pitch), width);
    }
}

void pg_paint_columns(const pg_painter *painter, pg_color *to, const uint8_t *from, int32_t width) {
    int32_t step = painter->block.from_step;
    bool has_key = painter->key < PG_NO_KEY;
    const rung *ladder;
    if (painter->pixel_bytes == 1) {
        ladder = step != 1 ? stepped : has_key ? keyed : opaque;
    } else if (step != 2 || has_key) {
        ladder = wide_keyed + (step != 2);
    } else if (width < 48) {
        ladder = wide_opaque;
    } else {
        copy_rows(painter, to, from, width);
        return;
    }
    for (;;) {
        while (ladder->width > width) {
            ladder++;
        }
        ladder->kernel(painter, to, from);
        width -= ladder->width;
        if (width == 0) {
            return;
        }
        to += ladder->width;
        from += ladder->width * painter->block.from_step;
    }
}
