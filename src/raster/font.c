// The built-in font. An accented letter is put together from a letter and an accent when asked for.
#include "picogame/text.h"

#include "font_sheet.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

enum { ASCII_GLYPHS = '~' - ' ' + 1, DOTLESS_I = ASCII_GLYPHS, SMALL_LETTER_DROP = 2 };

// Glyphs stand side by side, so their rows are BAND_GLYPHS bytes apart.
PG_INLINE const uint8_t *drawing(const void *bands, size_t rows, size_t index) {
    return (const uint8_t *)bands + index / BAND_GLYPHS * BAND_GLYPHS * rows + index % BAND_GLYPHS;
}

static void compose(const char *recipe, pg_glyph *glyph) {
    size_t accent = 0;
    while (accent_names[accent] != recipe[1]) {
        accent++;
    }
    size_t top = accent_tops[accent];
    size_t index = recipe[0] == 'i' && top == 0 ? DOTLESS_I : (size_t)(recipe[0] - ' ');
    const uint8_t *letter = drawing(sheet, LETTER_ROWS, index);
    if (top == 0 && *letter == 0) {
        top = SMALL_LETTER_DROP;
    }
    for (size_t y = 0; y < ACCENT_ROWS + LETTER_ROWS; y++) {
        glyph->scratch[y] = y < ACCENT_ROWS ? 0 : letter[(y - ACCENT_ROWS) * BAND_GLYPHS];
    }
    for (size_t y = 0; y < ACCENT_ROWS; y++) {
        glyph->scratch[top + y] |= drawing(accents, ACCENT_ROWS, accent)[y * BAND_GLYPHS];
    }
    glyph->bits = glyph->scratch;
    glyph->pitch = 1;
    glyph->blank_rows = 0;
}

// The place on the sheet of a character beyond ASCII, or -1.
static int32_t other_index(uint32_t code_point) {
    for (size_t i = 0; i < COUNT(extras); i++) {
        if (extras[i] == code_point) {
            return ASCII_GLYPHS + (int32_t)i;
        }
    }
    for (size_t i = 0; i < COUNT(aliases); i++) {
        if (aliases[i][0] == code_point) {
            return aliases[i][1] - ' ';
        }
    }
    return -1;
}

static bool find(const pg_font *font, uint32_t code_point, pg_glyph *glyph) {
    (void)font;
    glyph->first_bit = FIRST_BIT;
    int32_t index = (int32_t)(code_point - ' ');
    if ((uint32_t)index >= ASCII_GLYPHS) {
        size_t recipe = code_point - FIRST_RECIPE;
        if (recipe < sizeof recipes / 2 && recipes[2 * recipe] != ' ') {
            compose(&recipes[2 * recipe], glyph);
            return true;
        }
        index = other_index(code_point);
        if (index < 0) {
            return false;
        }
    }
    glyph->bits = drawing(sheet, LETTER_ROWS, (size_t)index);
    glyph->pitch = BAND_GLYPHS;
    glyph->blank_rows = ACCENT_ROWS;
    return true;
}

const pg_font pg_font_6x12 = {6, 12, find};
