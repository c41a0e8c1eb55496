// From characters to glyphs, for every kind of font.
#ifndef PICOGAME_FONT_GLYPHS_H
#define PICOGAME_FONT_GLYPHS_H

#include "picogame/text.h"

PG_INLINE const pg_font *pg_font_or_default(const pg_font *font) {
    font = PG_FONT && !font ? &pg_font_6x12 : font;
    PG_ASSERT(font);
    return font;
}

PG_INLINE bool pg_font_is_packed(const pg_font *font) {
    return PG_TYPE && !font->find;
}

PG_INLINE int32_t pg_font_overhang(const pg_font *font) {
    return pg_font_is_packed(font) ? ((const pg_packed_font *)font)->overhang : 0;
}

// Steps over a character. A byte that starts no whole sequence counts as a replacement character.
uint32_t pg_next_code_point(const char **text, const char *end);

// Finds the glyph or its substitute, and returns its advance. There are no `bits` for a control
// character, or in a font without U+FFFD and '?'.
int32_t pg_font_glyph(const pg_font *font, uint32_t code_point, pg_glyph *glyph);

// Steps over a character, and returns its advance.
int32_t pg_font_step(const pg_font *font, const char **text, const char *end);

#endif
