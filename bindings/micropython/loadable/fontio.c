// terminalio.FONT, read straight from its bitmap, which public calls lend us.
#include "loadable.h"

#if HOST_CIRCUITPYTHON
// The last font that was asked about. One of the firmware's own never changes.
static struct {
    py_obj font;
    bool usable;
    pg_point cell;
    const uint8_t *bits;
    uint32_t pitch, glyphs;
} last;

static int32_t number(py_obj value) {
    return PY_CONVERT(value, font, WORD).i;
}

// Turns a code point into its index.
static void ask(void *context) {
    uint32_t *code = context;
    py_obj glyph = host_call_method(last.font, NAME_get_glyph, host_new_small(*code));
    *code = host_is_none(glyph) ? UINT32_MAX : (uint32_t)number(host_get(glyph, NAME_tile_index));
}

// Out of range for a character that the font lacks. A Text asks during a frame, so it cannot raise.
static uint32_t ask_for_index(uint32_t code_point) {
    return host_attempt(ask, &code_point) ? code_point : UINT32_MAX;
}

// The glyphs stand side by side, and ASCII comes first.
static bool find_glyph(const pg_font *font, uint32_t code_point, pg_glyph *glyph) {
    uint32_t index = code_point - ' ' <= '~' - ' ' ? code_point - ' ' : ask_for_index(code_point);
    glyph->bits = last.bits;
    glyph->pitch = last.pitch;
    glyph->first_bit = index * (uint32_t)font->width;
    return index < last.glyphs;
}

// Whether we read a lopsided letter as the bitmap itself does.
static bool reads_rightly(py_obj sheet) {
    int32_t left = ('R' - ' ') * last.cell.x;
    for (int32_t y = 0; y < last.cell.y; y++) {
        for (int32_t x = left; x < left + last.cell.x; x++) {
            py_obj at = host_new_pair(host_new_small(x), host_new_small(y));
            int32_t ink = last.bits[y * last.pitch + x / 8] >> (7 - x % 8) & 1;
            if (host_subscript(sheet, at) != host_new_small(ink)) {
                return false;
            }
        }
    }
    return true;
}

static void look_into(void *unused) {
    (void)unused;
    py_obj box = host_call_method(last.font, NAME_get_bounding_box, NULL);
    py_obj sheet = host_get(last.font, NAME_bitmap);
    last.cell.x = PY_CONVERT(host_subscript(box, host_new_small(0)), width, BYTE_FROM_1).i;
    last.cell.y = PY_CONVERT(host_subscript(box, host_new_small(1)), height, BYTE_FROM_1).i;
    uint32_t width = (uint32_t)number(host_get(sheet, NAME_width));
    size_t size;
    last.bits = py_buffer(sheet, 1, 0, &size);
    last.pitch = size / (uint32_t)last.cell.y;
    last.glyphs = width / (uint32_t)last.cell.x;
    last.usable = number(host_get(sheet, NAME_height)) == last.cell.y && width <= 8 * last.pitch &&
                  ask_for_index('~') == '~' - ' ' && last.glyphs > '~' - ' ' &&
                  reads_rightly(sheet);
}

bool host_font_open(host_font *font, py_obj obj) {
    if (obj != last.font) {
        const host_type *type = mp_obj_get_type(obj);
        if (type->name != QSTR(BuiltinFont) || type->flags & MP_TYPE_FLAG_INSTANCE_TYPE) {
            return false;
        }
        last.font = obj;
        last.usable = false;
        host_attempt(look_into, NULL);
    }
    font->core = (pg_font){last.cell.x, last.cell.y, find_glyph};
    return last.usable;
}
#endif
