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
    int32_t spread;
    pg_point size;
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

// Paints the first `columns` of a glyph whose cell has its corner at (x, y).
static void ink_glyph(const page *out, const pg_glyph *glyph, int32_t x, int32_t y,
                      int32_t columns) {
    slice part;
    part.pitch = glyph->pitch;
    part.rows = pg_min(y + out->font->height, out->size.y);
    y += glyph->blank_rows;
    int32_t top = pg_max(y, 0);
    int32_t right = pg_min(x + columns, out->size.x);
    part.rows -= top;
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

// Leaves `cell` at the part of the last cell that shows, or else with no width.
static void write_line(const page *out, pg_point at, const char *text, const char *end,
                       pg_rect *cell) {
    const pg_font *font = out->font;
    int32_t spread = PG_TYPE ? out->spread : 0;
    int32_t overhang = pg_font_overhang(font) + spread;
    cell->x1 = 0;
    cell->y0 = pg_max(at.y, 0);
    cell->y1 = pg_min(at.y + pg_clamp_coord(font->height) + spread, out->size.y);
    if ((uint32_t)font->width - 1 >= PG_COORD_MAX || cell->y0 >= cell->y1) {
        return;
    }
    for (int32_t x = at.x, advance; x < out->size.x && text != end; x += advance) {
        uint32_t code_point = pg_next_code_point(&text, end);
        advance = font->width;
        if (!pg_font_is_packed(font) && x + advance + overhang <= 0) {
            continue;
        }
        pg_glyph glyph;
        advance = pg_font_glyph(font, code_point, &glyph);
        if (!glyph.bits || x + advance + overhang <= 0) {
            continue;
        }
        // What the last glyph has hanging into this cell stays.
        cell->x0 = pg_max(x, cell->x1);
        cell->x1 = pg_max(pg_min(x + advance + overhang, out->size.x), cell->x0);
        if (out->paper && cell->x0 < cell->x1) {
            pg_fill_area(out->paper, cell, out->background);
        }
        for (int32_t dy = 0; dy <= spread; dy++) {
            for (int32_t dx = 0; dx <= spread; dx++) {
                ink_glyph(out, &glyph, x + dx, at.y + dy, font->width - glyph.blank_columns);
            }
        }
    }
}

void pg_text_spread(pg_surface *surface, pg_point at, const char *text, size_t length,
                    const pg_text_style *style, int32_t spread) {
    PG_ASSERT(style && (text || !length));
    page out = {pg_font_or_default(style->font),
                style->opaque ? surface : NULL,
                surface->pixels,
                pg_surface_stride(surface),
                style->color,
                style->background,
                false,
                spread,
                {surface->width, surface->height}};
    pg_rect area;
    write_line(&out, (pg_point){pg_clamp_coord(at.x), pg_clamp_coord(at.y)}, text,
               length ? text + length : text, &area);
    area.x0 = at.x;
    pg_surface_claim(surface, &area);
}

void pg_text(pg_surface *surface, pg_point at, const char *text, size_t length,
             const pg_text_style *style) {
    pg_text_spread(surface, at, text, length, style, 0);
}

void pg_text_indices(uint8_t *pixels, pg_point size, const char *text, size_t length,
                     const pg_font *font) {
    if (size.x <= 0 || size.y <= 0) {
        return;
    }
    memset(pixels, 0, (size_t)size.x * (size_t)size.y);
    page out = {pg_font_or_default(font), NULL, pixels, size.x, 1, 0, true, 0, size};
    pg_point at = {0, 0};
    for (size_t start = 0, end = 0; start < length && at.y < size.y; end++) {
        if (end == length || text[end] == '\n') {
            pg_rect area;
            write_line(&out, at, text + start, text + end, &area);
            at.y += out.font->height;
            start = end + 1;
        }
    }
}
