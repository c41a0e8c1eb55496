// Fonts, and single lines of text. text_layer.h adds wrapping, alignment and outlines.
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
    int32_t width, height; // of a cell. In a packed font, of the widest
    // Fills `glyph`, which must stay valid until the next call. False if there is none.
    // NULL in a packed font.
    bool (*find)(const pg_font *font, uint32_t code_point, pg_glyph *glyph);
};

// ASCII and accented Latin letters.
extern const pg_font pg_font_6x12;

// A proportional font in one read-only block of bytes, whose format is in docs/formats.md. Pass
// `&packed.font`. It needs PG_TYPE.
typedef struct pg_packed_font {
    pg_font font;
    const uint8_t *bytes;
    // From the block's header, so that a later edit cannot lead a read outside it.
    uint32_t size, pitch;
    uint16_t count;
    uint8_t overhang; // how far ink may reach past a glyph's advance
} pg_packed_font;

#define PG_FONT_FORMAT 1

// PG_ERR_RANGE unless it is a font in that format, and PG_ERR_BUFFER if it is cut short.
PG_MUST_USE pg_result pg_packed_font_init(pg_packed_font *font, const void *bytes, size_t size);

// Our proportional font, 12 pixels high, with the characters of pg_font_6x12.
extern const pg_packed_font pg_font_sans;

typedef struct pg_text_style {
    const pg_font *font; // NULL means pg_font_6x12
    pg_color color;
    pg_color background;
    bool opaque; // whether the rest of each cell gets `background`
} pg_text_style;

// Draws `length` bytes of UTF-8 on one line. A control character, also a line break, leaves a gap.
// A glyph that a 6x12 font lacks comes from pg_font_6x12, and any other shows a substitute.
void pg_text(pg_surface *surface, pg_point at, const char *text, size_t length,
             const pg_text_style *style);

// How many pixels pg_text covers.
int32_t pg_text_width(const pg_font *font, const char *text, size_t length);

// Writes the text from the corner of PG_PAL8 pixels, 1 for ink and 0 for paper, cut to `size.x`
// columns, which is also the stride, and `size.y` rows. A line break starts a new line.
void pg_text_indices(uint8_t *pixels, pg_point size, const char *text, size_t length,
                     const pg_font *font);

PG_END_DECLS

#endif
