#include "fonts.h"

#include "../../src/raster/font_glyphs.h"

#if PG_TYPE
#define NOT_A_FONT "not a font, or a damaged or newer one"
#else
#define NOT_A_FONT "not a font"
#endif

#if HOST_PYTHON_FONTS

// Asking a Python font runs the program's code, which may move any buffer. So a rehearsal first
// copies the glyphs that will show, and the real drawing asks only the copies.
typedef struct python_font {
    pg_font core;
    py_obj source; // during the rehearsal
    size_t count, capacity, pitch;
    uint32_t code_points[]; // and after them the cells
} python_font;

static int32_t take_int(py_obj value) {
    int32_t number = PY_CONVERT(value, font, INT).i;
    host_drop(value);
    return number;
}

static uint8_t *cell(const python_font *font, size_t index) {
    return (uint8_t *)(font->code_points + font->capacity) +
           index * font->pitch * (size_t)font->core.height;
}

static void copy_glyph(const python_font *font, py_obj glyph, uint8_t *bits) {
    py_obj sheet = host_get(glyph, HOST_NAME(bitmap));
    int32_t width = font->core.width;
    int32_t across = pg_max(take_int(host_get(sheet, HOST_NAME(width))) / width, 1);
    py_obj tile_index = host_get(glyph, HOST_NAME(tile_index));
    int32_t tile = PY_CONVERT(tile_index, tile_index, WORD).i;
    host_drop(tile_index);
    for (int32_t i = 0; i < width * font->core.height && !host_failed(); i++) {
        int32_t x = i % width;
        int32_t y = i / width;
        py_obj at = host_new_pair(host_new_small(tile % across * width + x),
                                  host_new_small(tile / across * font->core.height + y));
        if (take_int(host_subscript(sheet, at))) {
            bits[y * font->pitch + x / 8] |= 0x80 >> x % 8;
        }
        host_drop(at);
    }
    host_drop(sheet);
}

static bool ask_for(python_font *font, uint32_t code_point) {
    py_obj number = host_new_small((int32_t)code_point);
    py_obj glyph = host_call_method(font->source, HOST_NAME(get_glyph), number);
    bool found = !host_failed() && !host_is_none(glyph) && font->count < font->capacity;
    if (found) {
        copy_glyph(font, glyph, cell(font, font->count));
        font->code_points[font->count++] = code_point;
    }
    host_drop(glyph);
    host_drop(number);
    return found;
}

static bool find_copy(const pg_font *core, uint32_t code_point, pg_glyph *glyph) {
    python_font *font = (python_font *)core;
    size_t index = 0;
    while (index < font->count && font->code_points[index] != code_point) {
        index++;
    }
    bool found = index < font->count || (font->source && ask_for(font, code_point));
    glyph->bits = cell(font, index);
    glyph->pitch = (uint32_t)font->pitch;
    glyph->first_bit = 0;
    return found;
}

static const pg_font *open_python_font(py_obj obj, const py_words *words, py_obj *copies) {
    pg_font core = {0, 0, find_copy};
    bool is_font =
        host_has(obj, HOST_NAME(get_glyph)) && host_has(obj, HOST_NAME(get_bounding_box));
    py_obj box = is_font ? host_call_method(obj, HOST_NAME(get_bounding_box), NULL) : NULL;
    if (box && host_length(box) >= 2) {
        core.width = PY_CONVERT(host_item(box, 0), width, BYTE_FROM_1).i;
        core.height = PY_CONVERT(host_item(box, 1), height, BYTE_FROM_1).i;
    } else {
        host_raise(PY_TYPE_ERROR, NOT_A_FONT);
    }
    host_drop(box);
    RETURN_IF_FAILED(NULL);

    // The cells that fit, one cut at each end, and the substitutes for a missing glyph.
    size_t fitting = (size_t)(words->room.x / core.width) + 2;
    size_t capacity = (words->length < fitting ? words->length : fitting) + 3;
    size_t pitch = ((size_t)core.width + 7) / 8;
    size_t each = sizeof(uint32_t) + pitch * (size_t)core.height;
    python_font *font = host_block(sizeof *font + capacity * each, copies);
    RETURN_IF_FAILED(NULL);
    font->core = core;
    font->source = obj;
    font->capacity = capacity;
    font->pitch = pitch;
    const char *text = words->text;
    const char *end = text + words->length;
    bool on_rows = words->at.y > -core.height && words->at.y < words->room.y;
    for (int32_t x = pg_clamp_coord(words->at.x); on_rows && text != end && x < words->room.x;
         x += core.width) {
        pg_glyph glyph;
        uint32_t code_point = pg_next_code_point(&text, end);
        if (x > -core.width && !host_failed()) {
            pg_font_glyph(&font->core, code_point, &glyph);
        }
    }
    font->source = NULL;
    return &font->core;
}

#endif

const pg_font *py_font_open(py_font_room *room, py_obj font, const py_words *words) {
    if (host_failed() || (PG_FONT && host_is(font, &py_font_type))) {
        return NULL;
    }
#if HOST_HAS_FONTS
    if (host_font_open(&room->native, font)) {
        return &room->native.core;
    }
#endif
    void *bytes = NULL;
    ptrdiff_t size = PG_TYPE ? host_buffer(font, false, &bytes) : PY_NO_BUFFER;
    if (size != PY_NO_BUFFER && pg_packed_font_init(&room->packed, bytes, (size_t)size) == PG_OK) {
        return &room->packed.font;
    }
#if HOST_PYTHON_FONTS
    return open_python_font(font, words, &room->copies);
#else
    (void)room, (void)words;
    return host_raise(PY_TYPE_ERROR, NOT_A_FONT);
#endif
}
