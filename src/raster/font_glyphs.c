#include "font_glyphs.h"

#include <string.h>

enum { REPLACEMENT = 0xFFFD, MISSING = -1 };

// Where the fields of a packed font's header and entries are.
enum { FORMAT = 3, WIDTH, HEIGHT, OVERHANG, COUNT, PITCH = 9, HEADER_SIZE = 12 };
enum { COLUMN = 3, BLANK_COLUMNS = 6, ADVANCE, ENTRY_SIZE };

uint32_t pg_next_code_point(const char **text, const char *end) {
    uint32_t code = (uint8_t) * (*text)++;
    if (code < 0x80) {
        return code;
    }
    if (code < 0xC2 || code > 0xF4) {
        return REPLACEMENT;
    }
    // Each further one at the top of the first byte announces a byte more.
    uint32_t flag = 0x40;
    for (; code & flag; flag <<= 5) {
        if (*text == end || (**text & 0xC0) != 0x80) {
            return REPLACEMENT;
        }
        code = code << 6 | (*(*text)++ & 0x3F);
    }
    return code & (flag - 1);
}

PG_INLINE uint32_t three_bytes(const uint8_t *at) {
    return (((uint32_t)at[2] << 8) + at[1]) * 256 + at[0];
}

pg_result pg_packed_font_init(pg_packed_font *font, const void *bytes, size_t size) {
    static const uint8_t start[] = {'P', 'G', 'F', PG_FONT_FORMAT};
    const uint8_t *header = bytes;
    if (!PG_TYPE || size < HEADER_SIZE || memcmp(header, start, sizeof start) != 0 ||
        header[WIDTH] * header[HEIGHT] == 0) {
        return PG_ERR_RANGE;
    }
    uint32_t pitch = three_bytes(header + PITCH);
    uint32_t count = header[COUNT] | (uint32_t)header[COUNT + 1] << 8;
    uint32_t needed = HEADER_SIZE + count * ENTRY_SIZE + pitch * header[HEIGHT];
    if (size < needed) {
        return PG_ERR_BUFFER;
    }
    *font = (pg_packed_font){{header[WIDTH], header[HEIGHT], NULL},
                             header,
                             needed,
                             pitch,
                             (uint16_t)count,
                             header[OVERHANG]};
    return PG_OK;
}

// A binary search. Its first guess is right for ASCII in a font that has all of it.
PG_INLINE int32_t find_packed(const pg_packed_font *font, uint32_t code_point, pg_glyph *glyph) {
    const uint8_t *entries = font->bytes + HEADER_SIZE;
    uint32_t low = 0;
    uint32_t high = font->count;
    for (uint32_t guess = code_point - ' '; low < high; guess = high) {
        guess = guess < high ? guess : (low + high) / 2;
        const uint8_t *entry = entries + (size_t)guess * ENTRY_SIZE;
        uint32_t found = three_bytes(entry);
        if (found == code_point) {
            glyph->bits = entries + (size_t)font->count * ENTRY_SIZE;
            glyph->pitch = font->pitch;
            glyph->first_bit = three_bytes(entry + COLUMN);
            glyph->blank_columns = entry[BLANK_COLUMNS];
            int32_t right = (int32_t)glyph->first_bit + font->font.width - glyph->blank_columns;
            return right <= (int32_t)font->pitch * 8 ? entry[ADVANCE] : MISSING;
        }
        if (found < code_point) {
            low = guess + 1;
        } else {
            high = guess;
        }
    }
    return MISSING;
}

// Returns the advance.
PG_NOINLINE static int32_t find(const pg_font *font, uint32_t code_point, pg_glyph *glyph) {
    glyph->blank_rows = glyph->blank_columns = 0;
    if (pg_font_is_packed(font)) {
        return find_packed((const pg_packed_font *)font, code_point, glyph);
    }
    return font->find(font, code_point, glyph) ? font->width : MISSING;
}

int32_t pg_font_glyph(const pg_font *font, uint32_t code_point, pg_glyph *glyph) {
    int32_t advance = find(font, code_point, glyph);
    if (advance != MISSING) {
        return advance;
    }
    bool shows = code_point >= ' ';
    // The built-in font fills the gaps of a font of its size.
    if (PG_FONT && font->width == 6 && font->height == 12 && !pg_font_is_packed(font)) {
        font = &pg_font_6x12;
        advance = find(font, code_point, glyph);
    }
    advance = advance == MISSING ? find(font, shows ? REPLACEMENT : ' ', glyph) : advance;
    advance = advance == MISSING ? find(font, '?', glyph) : advance;
    if (advance == MISSING || !shows) {
        glyph->bits = NULL;
    }
    return advance == MISSING ? font->width : advance;
}

PG_NOINLINE int32_t pg_font_step(const pg_font *font, const char **text, const char *end) {
    pg_glyph glyph;
    uint32_t code_point = pg_next_code_point(text, end);
    return pg_font_is_packed(font) ? pg_font_glyph(font, code_point, &glyph) : font->width;
}

int32_t pg_text_width(const pg_font *font, const char *text, size_t length) {
    PG_ASSERT(text || !length);
    font = pg_font_or_default(font);
    int32_t width = length ? pg_font_overhang(font) : 0;
    for (const char *end = length ? text + length : text; text != end && width < PG_COORD_MAX;) {
        width += pg_font_step(font, &text, end);
    }
    return width;
}
