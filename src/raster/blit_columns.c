// The kernels for upright frames. Each goes down a column of a fixed width, so that a row is
// straight-line code with constant offsets and all that it needs fits a Cortex-M0+'s registers.
#include "blit.h"

enum {
    WIDE = 1,    // pixels have two bytes
    KEYED = 2,   // some are clear
    STEPPED = 4, // they are any distance apart
    SHADOW = 8,
};

PG_INLINE void put(pg_color *to, const uint8_t *from, const pg_color *palette, uint32_t key,
                   unsigned mode) {
    uint32_t value = mode & WIDE ? *(const pg_color *)(const void *)from : *from;
    if (!(mode & KEYED) || value != key) {
        *to = mode & SHADOW ? pg_shade(*to) : mode & WIDE ? (pg_color)value : palette[value];
    }
}

PG_INLINE void column(const pg_painter *painter, pg_color *to, const uint8_t *from, int32_t width,
                      unsigned mode) {
    const pg_color *palette = painter->palette;
    uint32_t key = painter->key;
    int32_t step = mode & STEPPED ? painter->from_step : mode & WIDE ? 2 : 1;
    int32_t next_row = painter->from_pitch - (mode & STEPPED ? step * (width - 1) : 0);
    int32_t stride = painter->surface.stride;
    const pg_color *last = to + (painter->rows - 1) * stride;
    for (;; to += stride, from += next_row) {
#pragma GCC unroll 16
        for (int32_t i = 0; i < width; i++) {
            from += mode & STEPPED && i ? step : 0;
            put(to + i, from + (mode & STEPPED ? 0 : i * step), palette, key, mode);
        }
        if (to == last) {
            return;
        }
    }
}

#define KERNEL(name, width, mode)                                                                  \
    static void name(const pg_painter *painter, pg_color *to, const uint8_t *from) {               \
        column(painter, to, from, width, mode);                                                    \
    }

// clang-format off
KERNEL(opaque_8, 8, 0)
KERNEL(opaque_4, 4, 0)
KERNEL(opaque_2, 2, 0)
KERNEL(keyed_16, 16, KEYED)
KERNEL(keyed_4, 4, KEYED)
KERNEL(stepped_4, 4, KEYED | STEPPED)
KERNEL(stepped_1, 1, KEYED | STEPPED)
KERNEL(shadow_4, 4, KEYED | STEPPED | SHADOW)
KERNEL(shadow_1, 1, KEYED | STEPPED | SHADOW)
KERNEL(wide_keyed_8, 8, WIDE | KEYED)
KERNEL(wide_stepped_1, 1, WIDE | KEYED | STEPPED)
#if PG_MORE_KERNELS
KERNEL(wide_opaque_8, 8, WIDE)
KERNEL(wide_stepped_4, 4, WIDE | KEYED | STEPPED)
#define MORE(width, name) {width, name},
#else
#define MORE(width, name)
#endif

// The lists of kernels. A stepped one serves any step and key, so it can finish any list.
static const pg_kernel
    opaque[] = {{8, opaque_8}, {4, opaque_4}, {2, opaque_2}, {1, stepped_1}},
    keyed[] = {{16, keyed_16}, {4, keyed_4}, {1, stepped_1}},
    stepped[] = {{4, stepped_4}, {1, stepped_1}},
    shadow[] = {{4, shadow_4}, {1, shadow_1}},
    wide_opaque[] = {MORE(8, wide_opaque_8) MORE(4, wide_stepped_4) {1, wide_stepped_1}},
    wide_keyed[] = {{8, wide_keyed_8}, MORE(4, wide_stepped_4) {1, wide_stepped_1}};
// clang-format on

PG_USUAL void pg_aim_columns(pg_painter *painter, int32_t step, int32_t pitch) {
    bool has_key = painter->key < PG_NO_KEY;
    painter->from_step = step;
    painter->from_pitch = pitch;
    if (pg_style_effect(painter->style) == PG_EFFECT_SHADOW) {
        painter->kernels = shadow;
    } else if (painter->pixel_bytes == 1) {
        painter->kernels = step != 1 ? stepped : has_key ? keyed : opaque;
    } else {
        painter->kernels = step != 2                     ? wide_keyed + 1
                           : has_key || !PG_MORE_KERNELS ? wide_keyed
                                                         : wide_opaque;
    }
}

PG_USUAL void pg_paint_columns(const pg_painter *painter, pg_color *to, const uint8_t *from,
                               int32_t width) {
    for (const pg_kernel *kernel = painter->kernels;;
         to += kernel->width, from += kernel->width * painter->from_step) {
        kernel = pg_widest_kernel(kernel, width);
        kernel->paint(painter, to, from);
        width -= kernel->width;
        if (width == 0) {
            return;
        }
    }
}

#if PG_SMALL_FORMATS

// Eight pixels of PG_PAL4 from a whole byte on, or one of any packed format, whose place in its
// byte is the same in every row.
PG_INLINE void packed_column(const pg_painter *painter, pg_color *to, const uint8_t *from,
                             int32_t width, uint32_t shift, uint32_t mask) {
    const pg_color *palette = painter->palette;
    uint32_t key = painter->key;
    int32_t next_row = painter->from_pitch;
    int32_t stride = painter->surface.stride;
    const pg_color *last = to + (painter->rows - 1) * stride;
    for (;; to += stride, from += next_row) {
#pragma GCC unroll 8
        for (int32_t i = 0; i < width; i++) {
            uint32_t index = (uint32_t)from[i / 2] >> (i % 2 ? 0 : shift) & mask;
            if (index != key) {
                to[i] = palette[index];
            }
        }
        if (to == last) {
            return;
        }
    }
}

static PG_NOINLINE void nibbles_8(const pg_painter *painter, pg_color *to, const uint8_t *from) {
    packed_column(painter, to, from, 8, 4, 15);
}

static PG_NOINLINE void packed_1(const pg_painter *painter, pg_color *to, const uint8_t *from,
                                 uint32_t shift) {
    packed_column(painter, to, from, 1, shift, painter->bitmap->format == PG_PAL4 ? 15 : 1);
}

void pg_paint_packed(const pg_painter *painter, pg_color *to, const pg_point *source,
                     int32_t width) {
    int32_t depth = painter->bitmap->format == PG_PAL4 ? 4 : 1;
    int32_t step = painter->from_step * depth;
    const uint8_t *row = pg_painter_row(painter, source->y);
    for (int32_t bit = source->x * depth; width > 0;) {
        int32_t done = PG_MORE_KERNELS && step == 4 && width >= 8 && !(bit & 4) ? 8 : 1;
        if (done == 8) {
            nibbles_8(painter, to, row + (bit >> 3));
        } else {
            packed_1(painter, to, row + (bit >> 3), (uint32_t)(8 - depth - (bit & 7)));
        }
        to += done;
        bit += done * step;
        width -= done;
    }
}

#endif
