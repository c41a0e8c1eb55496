// The built-in font. An accented letter is put together from a letter and an accent when asked for.
#include "picogame/text.h"

#include <string.h>

#include "font_sheet.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

enum { ASCII_GLYPHS = '~' - ' ' + 1, DOTLESS_I = ASCII_GLYPHS, SMALL_LETTER_DROP = 2 };
enum { DRAWN_OTHERS = COUNT(others) - COUNT(lookalikes) };

// Points `glyph` at the drawing with this index, among bands of so many rows.
PG_INLINE void locate(pg_glyph *glyph, const void *bands, uint32_t rows, uint32_t index) {
    glyph->bits = (const uint8_t *)bands + index / BAND_GLYPHS * BAND_BYTES * rows;
    glyph->pitch = BAND_BYTES;
    glyph->first_bit = index % BAND_GLYPHS * GLYPH_BITS;
    glyph->blank_rows = ACCENT_ROWS;
    glyph->blank_columns = 1;
}

// Adds the located drawing to the glyph's scratch, from row `top` on.
static void overlay(pg_glyph *glyph, uint32_t top, uint32_t rows) {
    const uint8_t *last = glyph->bits + (glyph->first_bit + GLYPH_BITS - 1) / 8;
    const uint8_t *first = glyph->bits + glyph->first_bit / 8;
    for (uint32_t y = 0; y < rows; y++, first += BAND_BYTES, last += BAND_BYTES) {
        uint32_t bits = (uint32_t)(*first << 8 | *last) << glyph->first_bit % 8 >> 8;
        glyph->scratch[top + y] |= bits & 0xFF << (8 - GLYPH_BITS);
    }
}

PG_NOINLINE static void compose(const char *recipe, pg_glyph *glyph) {
    uint32_t accent = 0;
    while (accent_names[accent] != recipe[1]) {
        accent++;
    }
    uint32_t top = accent_tops[accent];
    memset(glyph->scratch, 0, sizeof glyph->scratch);
    locate(glyph, sheet, LETTER_ROWS,
           recipe[0] == 'i' && top == 0 ? DOTLESS_I : (uint32_t)(recipe[0] - ' '));
    overlay(glyph, ACCENT_ROWS, LETTER_ROWS);
    if (top == 0 && glyph->scratch[ACCENT_ROWS] == 0) {
        top = SMALL_LETTER_DROP;
    }
    locate(glyph, accents, ACCENT_ROWS, accent);
    overlay(glyph, top, ACCENT_ROWS);
    glyph->bits = glyph->scratch;
    glyph->pitch = 1;
    glyph->first_bit = glyph->blank_rows = 0;
}

static bool find(const pg_font *font, uint32_t code_point, pg_glyph *glyph) {
    (void)font;
    uint32_t index = code_point - ' ';
    if (index >= ASCII_GLYPHS) {
        size_t recipe = code_point - FIRST_RECIPE;
        if (recipe < sizeof recipes / 2 && recipes[2 * recipe] != ' ') {
            compose(&recipes[2 * recipe], glyph);
            return true;
        }
        uint32_t other = 0;
        while (others[other] != code_point) {
            if (++other == COUNT(others)) {
                return false;
            }
        }
        index = other < DRAWN_OTHERS ? ASCII_GLYPHS + other
                                     : (uint32_t)(lookalikes[other - DRAWN_OTHERS] - ' ');
    }
    locate(glyph, sheet, LETTER_ROWS, index);
    return true;
}

const pg_font pg_font_6x12 = {6, 12, find};
