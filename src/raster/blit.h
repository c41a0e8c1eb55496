// Painting bitmaps. A painter is loaded with one, and then paints frames of it on its surface.
//
// Upright frames at their own size go to the column kernels (blit_columns.c). Everything else is
// walked a row at a time (blit_walk.c).
#ifndef PICOGAME_BLIT_H
#define PICOGAME_BLIT_H

#include "fill.h"
#include "picogame/sprite.h"

#define PG_NO_KEY 0x10000U // equals no stored value

// A straight path through the loaded bitmap, in 1/65536 of its pixels.
typedef struct pg_path {
    uint32_t u, v;
    uint32_t du, dv; // for each pixel of the surface; they wrap to go backwards
} pg_path;

// A block of pixels on its way from the loaded bitmap to the surface. Distances are in bytes.
typedef struct pg_block {
    int32_t from_step, from_pitch;
    int32_t rows;
} pg_block;

struct pg_painter {
    pg_surface surface;
    pg_point at; // of the surface on the screen

    const pg_bitmap *bitmap;
    uint32_t look; // effect and value
    const uint8_t *data;
    uint32_t pitch;
    uint32_t key;
    const pg_color *palette; // has an entry for every index, with tint or flash applied
    int32_t pixel_bytes;     // 0 where the column kernels do not apply
    pg_block block;
    uint32_t dither; // bit n is set if pixel n of the row being walked, mod 32, is drawn

    int32_t scratch_used; // entries that may not be black
    pg_color scratch[256];
};

// Also forgets the loaded bitmap, which the program may have edited.
PG_INLINE void pg_painter_reset(pg_painter *painter) {
    painter->bitmap = NULL;
}

PG_INLINE void pg_painter_init(pg_painter *painter) {
    pg_painter_reset(painter);
    painter->scratch_used = 256;
}

#define PG_LOOK(effect, value) ((uint32_t)(effect) << 16 | (value))

void pg_painter_reload(pg_painter *painter, const pg_bitmap *bitmap, uint32_t look);

PG_INLINE void pg_painter_load(pg_painter *painter, const pg_bitmap *bitmap, uint32_t look) {
    if (painter->bitmap != bitmap || painter->look != look) {
        pg_painter_reload(painter, bitmap, look);
    }
}

// The stored value at (u, v) of the whole atlas: an index or a colour.
uint32_t pg_painter_texel(const pg_painter *painter, uint32_t u, uint32_t v);

pg_color pg_tint(pg_color color, pg_color tint);

// The atlas column where frame `frame` mod frames starts.
int32_t pg_frame_start(const pg_bitmap *bitmap, int32_t frame);

// A frame of the loaded bitmap at its own size.
typedef struct pg_stamp {
    pg_rect area;  // to paint: not empty, and inside both the surface and the frame
    pg_point at;   // of the frame's corner on the surface
    int32_t start; // from pg_frame_start
    unsigned turn;
} pg_stamp;

// Sets `area` to all of the frame that is on the surface. Returns whether there is any.
bool pg_stamp_fit(pg_stamp *stamp, const pg_bitmap *bitmap, const pg_surface *surface);

void pg_paint_stamp(pg_painter *painter, const pg_stamp *stamp);

// Paints `width` columns of the painter's block.
void pg_paint_columns(const pg_painter *painter, pg_color *to, const uint8_t *from, int32_t width);

// Paints the pixels from x0 up to x1 of surface row y. The path stays inside the bitmap.
void pg_paint_row(pg_painter *painter, const pg_path *path, int32_t x0, int32_t x1, int32_t y);

#endif
