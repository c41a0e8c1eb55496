// Bitmaps: pictures, or atlases of equal frames side by side.
#ifndef PICOGAME_BITMAP_H
#define PICOGAME_BITMAP_H

#include "base.h"

PG_BEGIN_DECLS

typedef enum pg_format {
    PG_RGB565 = 0, // a pg_color a pixel
    PG_PAL8 = 1,   // a palette index a byte
    PG_PAL4 = 4,   // two indices a byte, the left one in the high half
    PG_MONO = 5,   // eight indices a byte, the leftmost in bit 7
} pg_format;

// Plain data, so it may be const and live in flash. Pixels and palette need no alignment, and may
// be edited in place; what is painted afterwards shows the edit. Each row starts on a whole byte.
// A copy with another `palette` shows the same pixels in other colours.
typedef struct pg_bitmap {
    const void *data;
    const void *palette;    // pg_color entries. PG_MONO without one is black and white
    uint16_t width, height; // of one frame, from 1
    uint16_t stride;        // pixels a row; 0 means width * frames
    uint16_t palette_size;  // entries; an index past them draws black
    uint16_t key;           // with `keyed`, the stored value that is clear: an index or a colour
    uint8_t frames;         // 0 means 1
    uint8_t format;         // a pg_format
    bool keyed;
} pg_bitmap;

// How a frame is turned. Transposing exchanges the axes; flips apply to the source.
enum { PG_FLIP_X = 1, PG_FLIP_Y = 2, PG_TRANSPOSE = 4 };

// How a sprite's frame is painted.
typedef enum pg_effect {
    PG_EFFECT_NONE,
    PG_EFFECT_SHADOW, // halves what is underneath
    PG_EFFECT_FLASH,  // the value is the colour of every pixel
    PG_EFFECT_TINT,   // the value is a colour that multiplies every pixel
    PG_EFFECT_DITHER, // the value is how many pixels in 16 are left out
    PG_EFFECT_ADD,    // tints as PG_EFFECT_TINT does, and adds that to what is underneath
} pg_effect;

#define PG_OPAQUE 255 // the greatest alpha

// PG_ERR_RANGE for an impossible size, stride or format; PG_ERR_BUFFER without data or palette.
PG_MUST_USE pg_result pg_bitmap_check(const pg_bitmap *bitmap);

// Bytes from one row to the next. `data` holds `height` such rows.
uint32_t pg_bitmap_pitch(const pg_bitmap *bitmap);

PG_INLINE int32_t pg_bitmap_frames(const pg_bitmap *bitmap) {
    int32_t frames = bitmap->frames;
    return frames + !frames;
}

PG_END_DECLS

#endif
