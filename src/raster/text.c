// Paints lines of text, as colours or as palette indices.
#include <string.h>

#include "fill.h"
#include "font_glyphs.h"

// Where text goes.
typedef struct page {
    const pg_font *font;
    pg_surface *paper; // if not NULL, each cell is first filled with `background`
    void *pixels;
    int32_t stride;
    pg_color color, background;
    bool indexed;
    pg_point size;
    pg_rect cell; // the part of the last one that shows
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
    // An address, as it ends a row below the slice.
    uintptr_t row = (uintptr_t)out->pixels + (uintptr_t)(start * size);
    uintptr_t pitch = (uintptr_t)(out->stride * size);
    uintptr_t end = row + (uintptr_t)part->rows * pitch;
    const uint8_t *bits = part->bits;
    pg_color color = out->color;
    for (;; bits += part->pitch) {
        uint32_t ink = ((uint32_t)bits[0] << 8 | bits[part->spill]) << part->shift & part->mask;
        PG_FORGET(ink);
        if (ink) {
#pragma GCC unroll 6
            for (int x = 0; x < SLICE; x++) {
                if ((int32_t)(ink << x) >= 0) {
                    continue;
                }
                if (indexed) {
                    ((uint8_t *)row)[x] = (uint8_t)color;
                } else {
                    ((pg_color *)row)[x] = color;
                }
            }
        }
        row += pitch;
        if (row == end) {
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

// Paints a glyph whose cell has its corner at (x, y).
static void ink_glyph(const page *out, const pg_glyph *glyph, int32_t x, int32_t y) {
    const pg_rect *cell = &out->cell;
    y += glyph->blank_rows;
    int32_t top = pg_max(cell->y0, y);
    int32_t right = pg_min(cell->x1, x + out->font->width - glyph->blank_columns);
    slice part;
    part.pitch = glyph->pitch;
    part.rows = cell->y1 - top;
    for (int32_t left = pg_max(x, 0); left < right && part.rows > 0; left += SLICE) {
        uint32_t width = (uint32_t)pg_min(right - left, SLICE);
        uint32_t bit = glyph->first_bit + (uint32_t)(left - x);
        part.bits = glyph->bits + (size_t)(top - y) * part.pitch + (bit >> 3);
        part.spill = ((bit & 7) + width - 1) >> 3;
        part.shift = 16 + (bit & 7);
        part.mask = ~(UINT32_MAX >> width);
        paint_slice(out, &part, top * out->stride + left);
    }
}

// Leaves the page's `cell` at the last one written, or else with no width.
static void write_line(page *out, int32_t x, int32_t y, const char *text, const char *end) {
    const pg_font *font = out->font;
    pg_rect *cell = &out->cell;
    int32_t overhang = pg_font_overhang(font);
    cell->x1 = 0;
    cell->y0 = pg_max(y, 0);
    cell->y1 = pg_min(y + pg_clamp_coord(font->height), out->size.y);
    if ((uint32_t)font->width - 1 >= PG_COORD_MAX || cell->y0 >= cell->y1) {
        return;
    }
    for (int32_t advance; x < out->size.x && text != end; x += advance) {
        uint32_t code_point =
            (uint8_t)*text < 0x80 ? (uint8_t)*text++ : pg_next_code_point(&text, end);
        pg_glyph glyph;
        glyph.bits = NULL;
        glyph.blank_rows = glyph.blank_columns = 0;
        advance = font->width;
        // A font with cells is asked only for those that show, and nearly always has the glyph.
        if (pg_font_is_packed(font) || (x + advance > 0 && !font->find(font, code_point, &glyph))) {
            advance = pg_font_glyph(font, code_point, &glyph);
        }
        int32_t right = pg_min(x + advance + overhang, out->size.x);
        if (right > 0 && glyph.bits) {
            int32_t filled = cell->x1;
            cell->x1 = right;
            if (out->paper && right > filled && right > x) {
                cell->x0 = pg_max(x, filled); // what the last glyph has hanging over stays
                pg_fill_area(out->paper, cell, out->background);
            }
            ink_glyph(out, &glyph, x, y);
        }
    }
}

void pg_text(pg_surface *surface, pg_point at, const char *text, size_t length,
             const pg_text_style *style) {
    PG_ASSERT(style && (text || !length));
    page out;
    out.font = pg_font_or_default(style->font);
    out.paper = style->opaque ? surface : NULL;
    out.pixels = surface->pixels;
    out.stride = pg_surface_stride(surface);
    out.color = style->color;
    out.background = style->background;
    out.indexed = false;
    out.size = (pg_point){surface->width, surface->height};
    write_line(&out, pg_clamp_coord(at.x), pg_clamp_coord(at.y), text,
               length ? text + length : text);
    out.cell.x0 = at.x;
    pg_surface_claim(surface, &out.cell);
}

void pg_text_indices(uint8_t *pixels, pg_point size, const char *text, size_t length,
                     const pg_font *font) {
    if (size.x <= 0 || size.y <= 0) {
        return;
    }
    memset(pixels, 0, (size_t)size.x * (size_t)size.y);
    page out;
    out.font = pg_font_or_default(font);
    out.paper = NULL;
    out.pixels = pixels;
    out.stride = size.x;
    out.color = 1;
    out.indexed = true;
    out.size = size;
    const char *end = length ? text + length : text;
    for (int32_t y = 0; y < size.y; y += out.font->height, text++) {
        const char *start = text;
        while (text != end && *text != '\n') {
            text++;
        }
        write_line(&out, 0, y, start, text);
        if (text == end) {
            return;
        }
    }
}
