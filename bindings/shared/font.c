// The built-in font, in the protocol of CircuitPython's fontio. Each glyph is its own bitmap.
#include "objects.h"

#if PG_FONT

enum { CELL_WIDTH = 6, CELL_HEIGHT = 12 };

typedef struct py_glyph {
    HOST_OBJECT_HEAD
    pg_glyph core;
} py_glyph;

py_obj py_glyph_pixel(py_obj self, py_obj index) {
    const pg_glyph *glyph = &((py_glyph *)self)->core;
    int32_t at[2];
    if (!PY_CONVERT_ITEMS(index, index, INT, at, 2) || (uint32_t)at[0] >= CELL_WIDTH ||
        (uint32_t)at[1] >= CELL_HEIGHT) {
        return host_raise(PY_INDEX_ERROR, "no such pixel");
    }
    RETURN_IF_FAILED(NULL);
    int32_t row = at[1] - glyph->blank_rows;
    uint32_t bit = glyph->first_bit + (uint32_t)at[0];
    bool ink = row >= 0 && at[0] < CELL_WIDTH - glyph->blank_columns &&
               (glyph->bits[row * glyph->pitch + bit / 8] & (0x80 >> (bit % 8)));
    return host_new_small(ink);
}

#define GLYPH_MEMBERS(GET, SET, METHOD)                                                            \
    GET(bitmap, host_keep(self))                                                                   \
    GET(tile_index, host_new_small(0))                                                             \
    GET(width, host_new_small(CELL_WIDTH))                                                         \
    GET(height, host_new_small(CELL_HEIGHT))                                                       \
    GET(dx, host_new_small(0))                                                                     \
    GET(dy, host_new_small(0))                                                                     \
    GET(shift_x, host_new_small(CELL_WIDTH))                                                       \
    GET(shift_y, host_new_small(0))

HOST_FONT_CLASS(glyph, Glyph, GLYPH_MEMBERS, .held = sizeof(py_glyph));

PY_FUNCTION(py_font_get_bounding_box, SELF(OBJECT)) {
    (void)a;
    return host_new_pair(host_new_small(CELL_WIDTH), host_new_small(CELL_HEIGHT));
}

PY_FUNCTION(py_font_get_glyph, SELF(OBJECT), ARG(codepoint, INT)) {
    py_glyph *glyph = host_new(&py_glyph_type);
    RETURN_IF_FAILED(NULL);
    if (pg_font_6x12.find(&pg_font_6x12, (uint32_t)a->codepoint.i, &glyph->core)) {
        return glyph;
    }
    host_drop(glyph);
    return host_none();
}

#define FONT_MEMBERS(GET, SET, METHOD)                                                             \
    METHOD(get_bounding_box, py_font_get_bounding_box)                                             \
    METHOD(get_glyph, py_font_get_glyph)

HOST_FONT_CLASS(font, Font, FONT_MEMBERS, .held = sizeof(py_font));

#endif
