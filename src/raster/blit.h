// Painting bitmaps. A painter is loaded with one, and then paints frames of it on its surface.
//
// Upright frames at their own size go to the column kernels (blit_columns.c). Everything else is
// walked a row at a time (blit_walk.c).
#ifndef PICOGAME_BLIT_H
#define PICOGAME_BLIT_H

#include "fill.h"

#define PG_NO_KEY 0x10000U // equals no stored value

// A straight path through the loaded bitmap, in 1/65536 of its pixels.
typedef struct pg_path {
    uint32_t u, v;
    uint32_t du, dv; // for each pixel of the surface; they wrap to go backwards
} pg_path;

// Paints the pixels up to `end`, at least one, along a path that stays inside the bitmap.
typedef void pg_walker(const pg_painter *painter, pg_color *to, const pg_color *end,
                       const pg_path *path);

// Paints a column of one fixed width.
typedef struct pg_kernel {
    int32_t width;
    void (*paint)(const pg_painter *painter, pg_color *to, const uint8_t *from);
} pg_kernel;

// The widest that fits in `width`, from this one on. A list of kernels narrows to a width of 1.
PG_INLINE const pg_kernel *pg_widest_kernel(const pg_kernel *kernel, int32_t width) {
    while (kernel->width > width) {
        kernel++;
    }
    return kernel;
}

// An effect and its value in one word, so that one comparison tells whether either has changed.
typedef uint32_t pg_style;

#define PG_PLAIN 0U

PG_INLINE pg_style pg_style_of(uint32_t effect, uint16_t value) {
    return effect << 16 | value;
}

PG_INLINE uint32_t pg_style_effect(pg_style style) {
    return style >> 16;
}

PG_INLINE uint16_t pg_style_value(pg_style style) {
    return (uint16_t)style;
}

struct pg_painter {
    pg_surface surface;
    pg_point at; // of the surface on the screen

    const pg_bitmap *bitmap;
    pg_style style;
    const uint8_t *data;
    int32_t pitch;
    uint32_t key;
    const pg_color *palette; // has an entry for every index, with tint or flash applied
    int32_t pixel_bytes;     // 0 where the column kernels do not apply

    // What the column kernels paint. But for `rows`, it rests as an unturned frame needs it.
    const pg_kernel *kernels;
    int32_t from_step, from_pitch; // in bytes
    int32_t rows;

    const uint8_t *row; // of the bitmap, that a level path stays in
    uint32_t dither;    // bit n is set if pixel n of the row being walked, mod 32, is drawn

    int32_t scratch_used; // entries that may not be black
    pg_color scratch[256];
};

// Forgets the loaded bitmap, which the program may have edited.
PG_INLINE void pg_painter_reset(pg_painter *painter) {
    painter->bitmap = NULL;
}

PG_INLINE void pg_painter_init(pg_painter *painter) {
    pg_painter_reset(painter);
    painter->scratch_used = 256;
}

// Whether several pixels share a byte.
PG_INLINE bool pg_is_packed(const pg_bitmap *bitmap) {
    return PG_SMALL_FORMATS && bitmap->format >= PG_PAL4;
}

// Whether a pixel's colour follows from its index alone.
PG_INLINE bool pg_palette_suffices(pg_style style) {
    return pg_style_effect(style) != PG_EFFECT_SHADOW && pg_style_effect(style) != PG_EFFECT_DITHER;
}

void pg_painter_reload(pg_painter *painter, const pg_bitmap *bitmap, pg_style style);

PG_INLINE void pg_painter_load(pg_painter *painter, const pg_bitmap *bitmap, pg_style style) {
    if (painter->bitmap != bitmap || painter->style != style) {
        pg_painter_reload(painter, bitmap, style);
    }
}

PG_INLINE const uint8_t *pg_painter_row(const pg_painter *painter, int32_t v) {
    return painter->data + (size_t)v * (size_t)painter->pitch;
}

// The stored value at (u, v) of the whole atlas: an index or a colour.
uint32_t pg_painter_texel(const pg_painter *painter, uint32_t u, uint32_t v);

PG_INLINE pg_color pg_shade(pg_color color) {
    return pg_color_swap(pg_color_swap(color) >> 1 & 0x7BEF);
}

pg_color pg_tint(pg_color color, pg_color tint);

// The atlas column where frame `frame` mod frames starts.
int32_t pg_frame_start(const pg_bitmap *bitmap, int32_t frame);

// The atlas column where a frame starts, above the bits of its turn. They share a word because a
// Cortex-M0+ passes only four arguments in registers.
typedef uint32_t pg_turned_frame;

#define PG_TURN_BITS 3
#define PG_ANY_TURN (PG_FLIP_X | PG_FLIP_Y | PG_TRANSPOSE)

PG_INLINE pg_turned_frame pg_turn_frame(uint32_t start, unsigned turn) {
    return start << PG_TURN_BITS | turn;
}

// Paints a frame of the loaded bitmap at its own size, with its corner at (x, y) of the surface.
void pg_paint_frame(pg_painter *painter, int32_t x, int32_t y, pg_turned_frame frame);

// Sets the kernels and the steps through the bitmap, from one pixel and one row to the next.
void pg_aim_columns(pg_painter *painter, int32_t step, int32_t pitch);

// Paints `width` columns, from one, of the painter's `rows`.
void pg_paint_columns(const pg_painter *painter, pg_color *to, const uint8_t *from, int32_t width);

// The same for PG_PAL4 and PG_MONO, from pixel `source`. The painter's `from_step` counts pixels.
void pg_paint_packed(const pg_painter *painter, pg_color *to, const pg_point *source,
                     int32_t width);

// The quickest walker for the loaded bitmap. `level` paths stay in one of its rows.
pg_walker *pg_choose_walker(const pg_painter *painter, bool level);

// Paints `area` of the surface. The path runs along its first row, and is moved by `down` for each.
void pg_paint_rows(pg_painter *painter, const pg_rect *area, pg_path *path, const pg_point *down);

// Readies the painter to walk from (x, y) of the surface, and returns that pixel.
pg_color *pg_start_row(pg_painter *painter, int32_t x, int32_t y);

#endif
