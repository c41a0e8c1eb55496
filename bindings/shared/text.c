// Text that is drawn at once.
#include "fonts.h"

PY_FUNCTION(py_canvas_text, SELF(CANVAS), ARG(x, INT), ARG(y, INT), ARG(s, OBJECT), ARG(fg, INT),
            ARG(font, OBJECT), OPT(bg, COLOR, None)) {
    py_canvas *self = a->self.object;
    size_t length = 0;
    const char *text = host_text(a->s.object, &length);
    py_words words = {
        text, length, {a->x.i, a->y.i}, {self->core.surface.width, self->core.surface.height}};
    py_font_room room;
    room.copies = NULL;
    pg_text_style style = {py_font_open(&room, a->font.object, &words), (pg_color)a->fg.i,
                           (pg_color)a->bg.i, a->bg.i != None};
    pg_surface *surface = py_canvas_surface(self);
    if (!host_failed()) {
        pg_text(surface, words.at, text, length, &style);
    }
    host_drop(room.copies);
    return host_none();
}

PY_FUNCTION(py_module_draw_text8, ARG(buffer, OBJECT), ARG(stride, WORD_FROM_1), ARG(text, OBJECT),
            ARG(font, OBJECT)) {
    size_t length = 0;
    const char *text = host_text(a->text.object, &length);
    py_font_room room;
    room.copies = NULL;
    const pg_font *font = py_font_open(&room, a->font.object, PY_ALL_WORDS(text, length));
    pg_point size = {a->stride.i, INT32_MAX};
    uint8_t *pixels = py_array(a->buffer.object, PY_WRITABLE | 1, (size_t)size.x, &size.y);
    if (!host_failed()) {
        pg_text_indices(pixels, size, text, length, font);
    }
    host_drop(room.copies);
    return host_none();
}
