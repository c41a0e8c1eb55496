#include "picogame/text.h"

#include <string.h>

#include "fill.h"

#define REPLACEMENT 0xFFFD

// Where text goes: colours, or palette indices.
typedef struct page {
    const pg_font *font; // at first, NULL for the built-in one
    int32_t width;       // of its cells
    pg_surface *paper;   // if not NULL, each cell is first filled with `background`
    void *pixels;
    int32_t stride;
    pg_color color, background;
    bool indexed;
    pg_rect cell; // the part that shows. At first, all that may be written
} page;

// Glyphs are painted in slices up to SLICE pixels wide.
enum { SLICE = 6 };

typedef struct slice {
    const uint8_t *bits; // of its first row
    uint32_t pitch;
    uint32_t spill; // 1 if a row goes on in a second byte, else 0
    uint32_t shift; // brings the first pixel of those two bytes to bit 31
    uint32_t mask;  // then keeps the slice's own pixels
    int32_t rows;   // from 1
} slice;

PG_INLINE void ink_slice(const page *out, const slice *part, int32_t start, bool indexed) {
    ptrdiff_t size = indexed ? 1 : sizeof(pg_color);
    ptrdiff_t pitch = out->stride * size;
    uint8_t *row = (uint8_t *)out->pixels + start * size;
    const uint8_t *bits = part->bits;
    pg_color color = out->color;
    for (int32_t left = part->rows;; row += pitch, bits += part->pitch) {
        uint32_t ink = ((uint32_t)bits[0] << 8 | bits[part->spill]) << part->shift & part->mask;
        if (ink) {
#pragma GCC unroll 6
            for (int x = 0; x < SLICE; x++) {
                if ((int32_t)(ink << x) >= 0) {
                    continue;
                }
                if (indexed) {
                    row[x] = (uint8_t)color;
                } else {
                    ((pg_color *)(void *)row)[x] = color;
                }
            }
        }
        if (--left == 0) {
            return;
        }
    }
}

// `start` is the page's pixel for the slice's top left corner.
PG_NOINLINE static void paint_slice(const page *out, const slice *part, int32_t start) {
    if (out->indexed) {
        ink_slice(out, part, start, true);
    } else {
        ink_slice(out, part, start, false);
    }
}

// Paints the page's cell, whose corner is at (x, y).
static void ink_glyph(const page *out, const pg_glyph *glyph, int32_t x, int32_t y) {
    const pg_rect *cell = &out->cell;
    y += glyph->blank_rows;
    int32_t top = pg_max(cell->y0, y);
    int32_t right = pg_min(cell->x1, x + out->width - glyph->blank_columns);
    slice part;
    part.pitch = glyph->pitch;
    part.rows = cell->y1 - top;
    for (int32_t left = cell->x0; left < right && part.rows > 0; left += SLICE) {
        uint32_t width = (uint32_t)pg_min(right - left, SLICE);
        uint32_t bit = glyph->first_bit + (uint32_t)(left - x);
        part.bits = glyph->bits + (size_t)(top - y) * part.pitch + (bit >> 3);
        part.spill = ((bit & 7) + width - 1) >> 3;
        part.shift = 16 + (bit & 7);
        part.mask = ~(UINT32_MAX >> width);
        paint_slice(out, &part, top * out->stride + left);
    }
}

// A byte that starts no whole sequence counts as one replacement character.
static uint32_t next_code_point(const char **text, const char *end) {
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

PG_NOINLINE static bool find_in(const pg_font *font, uint32_t code_point, pg_glyph *glyph) {
    glyph->blank_rows = glyph->blank_columns = 0;
    return font->find(font, code_point, glyph);
}

// The built-in font fills the gaps of a font of its size.
static bool find_substitute(const pg_font *font, uint32_t code_point, pg_glyph *glyph) {
    const pg_font *own = &pg_font_6x12;
    if (font->width != own->width || font->height != own->height) {
        return find_in(font, '?', glyph);
    }
    return find_in(own, code_point, glyph) || find_in(own, REPLACEMENT, glyph);
}

// Leaves the page's `cell` at the last one written, or else with no width.
static void write_line(page *out, int32_t x, int32_t y, const char *text, size_t length) {
    const char *end = length ? text + length : text;
    out->font = out->font ? out->font : &pg_font_6x12;
    int32_t width = out->width = pg_clamp_coord(out->font->width);
    int32_t limit = out->cell.x1;
    out->cell.x1 = 0;
    out->cell.y0 = pg_max(y, 0);
    out->cell.y1 = pg_min(y + pg_clamp_coord(out->font->height), out->cell.y1);
    if (width <= 0 || out->cell.y0 >= out->cell.y1) {
        return;
    }
    for (; x < limit && text != end; x += width) {
        uint32_t code_point = next_code_point(&text, end);
        pg_glyph glyph;
        if (x + width > 0 && (find_in(out->font, code_point, &glyph) ||
                              (out->indexed && find_substitute(out->font, code_point, &glyph)))) {
            out->cell.x0 = pg_max(x, 0);
            out->cell.x1 = pg_min(x + width, limit);
            if (out->paper) {
                pg_fill_area(out->paper, &out->cell, out->background);
            }
            ink_glyph(out, &glyph, x, y);
        }
    }
}

void pg_text(pg_surface *surface, pg_point at, const char *text, size_t length,
             const pg_text_style *style) {
    PG_ASSERT(style && (text || !length));
    page out = {style->font,
                0,
                style->opaque ? surface : NULL,
                surface->pixels,
                pg_surface_stride(surface),
                style->color,
                style->background,
                false,
                {0, 0, surface->width, surface->height}};
    write_line(&out, pg_clamp_coord(at.x), pg_clamp_coord(at.y), text, length);
    out.cell.x0 = at.x;
    pg_surface_claim(surface, &out.cell);
}

void pg_text_indices(uint8_t *pixels, pg_point size, const char *text, size_t length,
                     const pg_font *font) {
    if (size.x > 0 && size.y > 0) {
        memset(pixels, 0, (size_t)size.x * (size_t)size.y);
        page out = {font, 0, NULL, pixels, size.x, 1, 0, true, {0, 0, size.x, size.y}};
        write_line(&out, 0, 0, text, length);
    }
}
