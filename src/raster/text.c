#include "picogame/text.h"

#include <string.h>

#include "runs.h"

#define REPLACEMENT 0xFFFD

// Where text goes: colours, or palette indices.
typedef struct page {
    const pg_font *font;
    void *pixels;
    int32_t stride;
    pg_color color;
    bool indexed;
} page;

// Glyphs are painted in slices up to eight pixels wide.
typedef struct slice {
    const uint8_t *bits; // of its first row
    uint32_t pitch;
    uint32_t spill; // 1 if a row goes on in a second byte, else 0
    uint32_t shift; // brings the first pixel of those two bytes to bit 31
    uint32_t mask;  // then keeps the slice's own
    int32_t rows;   // from 1
    int32_t start;  // the page's pixel for its top left corner
} slice;

PG_INLINE void ink_pixel(uint8_t *row, uint32_t ink, int x, pg_color color, bool indexed) {
    if ((int32_t)(ink << x) < 0) {
        if (indexed) {
            row[x] = (uint8_t)color;
        } else {
            ((pg_color *)(void *)row)[x] = color;
        }
    }
}

PG_INLINE void ink_slice(const page *out, const slice *part, bool indexed) {
    ptrdiff_t size = indexed ? 1 : sizeof(pg_color);
    ptrdiff_t pitch = out->stride * size;
    uint8_t *row = (uint8_t *)out->pixels + part->start * size;
    const uint8_t *bits = part->bits;
    pg_color color = out->color;
    for (int32_t left = part->rows;; row += pitch, bits += part->pitch) {
        uint32_t ink = (uint32_t)bits[0] << 8 | bits[part->spill];
        if (ink) {
            ink = ink << part->shift & part->mask;
            ink_pixel(row, ink, 0, color, indexed);
            ink_pixel(row, ink, 1, color, indexed);
            ink_pixel(row, ink, 2, color, indexed);
            ink_pixel(row, ink, 3, color, indexed);
            ink_pixel(row, ink, 4, color, indexed);
            if (ink << 5) {
                ink_pixel(row, ink, 5, color, indexed);
                ink_pixel(row, ink, 6, color, indexed);
                ink_pixel(row, ink, 7, color, indexed);
            }
        }
        if (--left == 0) {
            return;
        }
    }
}

PG_NOINLINE static void ink_colors(const page *out, const slice *part) {
    ink_slice(out, part, false);
}

PG_NOINLINE static void ink_indices(const page *out, const slice *part) {
    ink_slice(out, part, true);
}

// Paints the part `shown` of the cell whose corner is at (x, y).
static void ink_glyph(const page *out, const pg_glyph *glyph, const pg_rect *shown, int32_t x,
                      int32_t y) {
    y += glyph->blank_rows;
    int32_t top = pg_max(shown->y0, y);
    slice part;
    part.pitch = glyph->pitch;
    part.rows = shown->y1 - top;
    if (part.rows <= 0) {
        return;
    }
    for (int32_t left = shown->x0; left < shown->x1; left += 8) {
        uint32_t width = (uint32_t)pg_min(shown->x1 - left, 8);
        uint32_t bit = glyph->first_bit + (uint32_t)(left - x);
        part.bits = glyph->bits + (size_t)(top - y) * part.pitch + (bit >> 3);
        part.spill = ((bit & 7) + width - 1) >> 3;
        part.shift = 16 + (bit & 7);
        part.mask = ~(UINT32_MAX >> width);
        part.start = top * out->stride + left;
        if (out->indexed) {
            ink_indices(out, &part);
        } else {
            ink_colors(out, &part);
        }
    }
}

// A byte that starts no whole sequence counts as one replacement character.
static uint32_t next_code_point(const char **text, const char *end) {
    uint32_t code = (uint8_t) * (*text)++;
    if (code < 0x80) {
        return code;
    }
    int more = code >= 0xF0 ? 3 : code >= 0xE0 ? 2 : 1;
    if (code < 0xC2 || code > 0xF4) {
        return REPLACEMENT;
    }
    for (code &= 0x3FU >> more; more > 0; more--) {
        if (*text == end || (**text & 0xC0) != 0x80) {
            return REPLACEMENT;
        }
        code = code << 6 | (*(*text)++ & 0x3F);
    }
    return code;
}

PG_INLINE bool find(const pg_font *font, uint32_t code_point, pg_glyph *glyph) {
    glyph->blank_rows = 0;
    return font->find(font, code_point, glyph);
}

// Writes from `at` on, inside the pen's area, and ends that area at the last cell. If the pen has a
// surface, it paints each cell first.
static void write_line(const page *out, pg_pen *paper, pg_point at, const char *text,
                       size_t length) {
    const pg_font *font = out->font;
    const char *end = text + length;
    int32_t width = pg_clamp_coord(font->width);
    int32_t limit = paper->area.x1;
    paper->area.x1 = 0;
    for (int32_t x = at.x; x < limit && width > 0 && text != end; x += width) {
        uint32_t code_point = next_code_point(&text, end);
        pg_glyph glyph;
        if (x + width <= 0 ||
            !(find(font, code_point, &glyph) ||
              (out->indexed && (find(font, REPLACEMENT, &glyph) || find(font, '?', &glyph))))) {
            continue;
        }
        paper->area.x0 = pg_max(x, 0);
        paper->area.x1 = pg_min(x + width, limit);
        if (paper->surface) {
            pg_fill_area(paper->surface, &paper->area, paper->color);
        }
        ink_glyph(out, &glyph, &paper->area, x, at.y);
    }
}

void pg_text(pg_surface *surface, pg_point at, const char *text, size_t length,
             const pg_text_style *style) {
    page out = {style->font ? style->font : &pg_font_6x12, surface->pixels, surface->stride,
                style->color, false};
    at = (pg_point){pg_clamp_coord(at.x), pg_clamp_coord(at.y)};
    int32_t bottom = pg_min(at.y + pg_clamp_coord(out.font->height), surface->height);
    pg_pen paper = {style->opaque ? surface : NULL,
                    {0, pg_max(at.y, 0), surface->width, bottom},
                    style->background};
    if (length > 0 && paper.area.y0 < bottom) {
        write_line(&out, &paper, at, text, length);
        paper.area.x0 = at.x;
        pg_surface_claim(surface, &paper.area);
    }
}

void pg_text_indices(uint8_t *pixels, pg_point size, const char *text, size_t length,
                     const pg_font *font) {
    if (size.x <= 0 || size.y <= 0) {
        return;
    }
    memset(pixels, 0, (size_t)size.x * (size_t)size.y);
    page out = {font ? font : &pg_font_6x12, pixels, size.x, 1, true};
    pg_pen paper = {NULL, {0, 0, size.x, pg_min(size.y, out.font->height)}, 0};
    if (length > 0) {
        write_line(&out, &paper, (pg_point){0, 0}, text, length);
    }
}
