// CircuitPython's own fonts. This reads its internal structs, as of version 10.
#include "../../shared/shim.h"

#if HOST_HAS_FONTS
#include "shared-bindings/fontio/BuiltinFont.h"

enum { NO_GLYPH = 0xFF };

// The glyphs stand side by side in one bitmap.
static bool find_glyph(const pg_font *core, uint32_t code_point, pg_glyph *glyph) {
    const fontio_builtinfont_t *font = ((const host_font *)core)->font;
    uint32_t index = fontio_builtinfont_get_glyph_index(font, code_point);
    glyph->bits = (const uint8_t *)font->bitmap->data;
    glyph->pitch = font->bitmap->stride * sizeof(uint32_t);
    glyph->first_bit = index * font->width;
    return index != NO_GLYPH;
}

bool host_font_open(host_font *font, py_obj obj) {
    const fontio_builtinfont_t *builtin = obj;
    if (!host_is(obj, &fontio_builtinfont_type)) {
        return false;
    }
    *font = (host_font){{builtin->width, builtin->height, find_glyph}, builtin};
    return true;
}
#endif
