// Text, in the built-in font, the interpreter's own, or any object with their protocol.
#include "objects.h"

typedef struct line {
    const char *text;
    size_t length;
    pg_point at;
    pg_point room;    // the size of what it is drawn on
    bool substitutes; // missing glyphs show as another
} line;

#if HOST_PYTHON_FONTS

// Asking a Python font runs the program's code, which may move any buffer. So a rehearsal first
// copies the glyphs that will show, and the real drawing asks only the copies.
typedef struct python_font {
    pg_font core;
    py_obj source; // during the rehearsal
    py_obj owner;  // of both arrays
    uint32_t *code_points;
    uint8_t *cells;
    size_t count, capacity, pitch;
} python_font;

static int32_t take_int(py_obj value) {
    int32_t number = PY_CONVERT(value, font, INT).i;
    host_drop(value);
    return number;
}

static uint8_t *cell(const python_font *font, size_t index) {
    return font->cells + index * font->pitch * (size_t)font->core.height;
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

static void ask_for(python_font *font, uint32_t code_point) {
    py_obj number = host_new_small((int32_t)code_point);
    py_obj glyph = host_call_method(font->source, HOST_NAME(get_glyph), number);
    if (!host_failed() && !host_is_none(glyph) && font->count < font->capacity) {
        copy_glyph(font, glyph, cell(font, font->count));
        font->code_points[font->count++] = code_point;
    }
    host_drop(glyph);
    host_drop(number);
}

static bool find_copy(const pg_font *core, uint32_t code_point, pg_glyph *glyph) {
    python_font *font = (python_font *)core;
    for (size_t i = 0; i < font->count; i++) {
        if (font->code_points[i] == code_point) {
            *glyph = (pg_glyph){.bits = cell(font, i), .pitch = (uint32_t)font->pitch};
            return !font->source;
        }
    }
    if (font->source) {
        ask_for(font, code_point);
    }
    return false;
}

static void open_python_font(python_font *font, py_obj obj, const line *words) {
    *font = (python_font){.core.find = find_copy, .source = obj};
    bool is_font =
        host_has(obj, HOST_NAME(get_glyph)) && host_has(obj, HOST_NAME(get_bounding_box));
    py_obj box = is_font ? host_call_method(obj, HOST_NAME(get_bounding_box), NULL) : NULL;
    if (box && host_length(box) >= 2) {
        font->core.width = PY_CONVERT(host_item(box, 0), width, BYTE_FROM_1).i;
        font->core.height = PY_CONVERT(host_item(box, 1), height, BYTE_FROM_1).i;
    } else {
        host_raise(PY_TYPE_ERROR, "not a font");
    }
    host_drop(box);
    RETURN_IF_FAILED();

    // The cells that fit, one cut at each end, and the two substitutes for a missing glyph.
    size_t fitting = (size_t)(words->room.x / font->core.width) + 2;
    font->capacity = (words->length < fitting ? words->length : fitting) + 2;
    font->pitch = ((size_t)font->core.width + 7) / 8;
    size_t each = sizeof(uint32_t) + font->pitch * (size_t)font->core.height;
    font->code_points = host_block(font->capacity * each, &font->owner);
    RETURN_IF_FAILED();
    font->cells = (uint8_t *)(font->code_points + font->capacity);

    pg_surface nowhere = {.width = words->room.x, .height = words->room.y};
    pg_text(&nowhere, words->at, words->text, words->length, &(pg_text_style){.font = &font->core});
    if (words->substitutes) {
        ask_for(font, 0xFFFD);
        ask_for(font, '?');
    }
    font->source = NULL;
}

#endif

// Room for any font but the built-in one.
typedef struct foreign_font {
#if HOST_HAS_FONTS
    host_font native;
#endif
#if HOST_PYTHON_FONTS
    python_font python;
#endif
} foreign_font;

// NULL stands for the built-in font.
static const pg_font *open_font(foreign_font *foreign, py_obj font, const line *words) {
    if (host_failed() || host_is(font, &py_font_type)) {
        return NULL;
    }
#if HOST_HAS_FONTS
    if (host_font_open(&foreign->native, font)) {
        return &foreign->native.core;
    }
#endif
#if HOST_PYTHON_FONTS
    open_python_font(&foreign->python, font, words);
    return &foreign->python.core;
#else
    (void)words;
    return host_raise(PY_TYPE_ERROR, "not a font");
#endif
}

#if HOST_PYTHON_FONTS
#define close_foreign(font) host_drop((font)->python.owner)
#else
#define close_foreign(font) ((void)0)
#endif

PY_FUNCTION(py_canvas_text, SELF(CANVAS), ARG(x, INT), ARG(y, INT), ARG(s, OBJECT), ARG(fg, INT),
            ARG(font, OBJECT), OPT(bg, COLOR, None)) {
    py_canvas *self = a->self.object;
    size_t length = 0;
    const char *text = host_text(a->s.object, &length);
    line words = {text,
                  length,
                  {a->x.i, a->y.i},
                  {self->core.surface.width, self->core.surface.height},
                  false};
    foreign_font foreign = {0};
    pg_text_style style = {open_font(&foreign, a->font.object, &words), (pg_color)a->fg.i,
                           (pg_color)a->bg.i, a->bg.i != None};
    pg_surface *surface = py_canvas_surface(self);
    if (!host_failed()) {
        pg_text(surface, words.at, words.text, words.length, &style);
    }
    close_foreign(&foreign);
    return host_none();
}

PY_FUNCTION(py_module_draw_text8, ARG(buffer, OBJECT), ARG(stride, WORD_FROM_1), ARG(text, OBJECT),
            ARG(font, OBJECT)) {
    size_t length = 0;
    const char *text = host_text(a->text.object, &length);
    line words = {text, length, {0, 0}, {a->stride.i, 1}, true};
    foreign_font foreign = {0};
    const pg_font *font = open_font(&foreign, a->font.object, &words);
    pg_point size = {a->stride.i, INT32_MAX};
    uint8_t *pixels = py_array(a->buffer.object, PY_WRITABLE | 1, (size_t)size.x, &size.y);
    if (!host_failed()) {
        pg_text_indices(pixels, size, words.text, words.length, font);
    }
    close_foreign(&foreign);
    return host_none();
}
