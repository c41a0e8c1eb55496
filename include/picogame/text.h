// Text in fixed-cell fonts.
#ifndef PICOGAME_TEXT_H
#define PICOGAME_TEXT_H

#include "draw.h"

PG_BEGIN_DECLS

// One bit a pixel, bit 7 leftmost. Row y of the glyph starts `first_bit` bits into
// `bits + (y - blank_rows) * pitch`.
typedef struct pg_glyph {
    const uint8_t *bits;
    uint32_t pitch;
    uint32_t first_bit;
    // At the top and on the right, and not stored; 0 unless the font sets them.
    uint8_t blank_rows, blank_columns;
    uint8_t scratch[12]; // for a font that puts a glyph together when asked
} pg_glyph;

typedef struct pg_font pg_font;
struct pg_font {
    int32_t width, height; // of a cell
    // Fills `glyph`, which must stay valid until the next call. False if there is none.
    bool (*find)(const pg_font *font, uint32_t code_point, pg_glyph *glyph);
};

// ASCII and accented Latin letters.
extern const pg_font pg_font_6x12;

typedef struct pg_text_style {
    const pg_font *font; // NULL means pg_font_6x12
    pg_color color;
    pg_color background;
    bool opaque; // whether the rest of each cell gets `background`
} pg_text_style;

// Draws `length` bytes of UTF-8, one cell for each code point, on one line. A character without a
// glyph leaves its cell untouched.
void pg_text(pg_surface *surface, pg_point at, const char *text, size_t length,
             const pg_text_style *style);

// Writes the text from column 0 of PG_PAL8 pixels, 1 for ink and 0 for paper, cut to `size.x`
// columns, which is also the stride, and `size.y` rows. A glyph that a 6x12 font lacks comes from
// pg_font_6x12, and any other shows a substitute.
void pg_text_indices(uint8_t *pixels, pg_point size, const char *text, size_t length,
                     const pg_font *font);

PG_END_DECLS

#endif
