// Opens any kind of font: the built-in one, a packed one in a buffer, the interpreter's own, or an
// object with their protocol.
#ifndef PICOGAME_FONTS_H
#define PICOGAME_FONTS_H

#include "objects.h"

// What a font needs while it is open. `copies` starts as NULL.
typedef struct py_font_room {
    union {
        pg_font font;
        pg_packed_font packed;
#if HOST_HAS_FONTS
        host_font native;
#endif
    };
    py_obj copies; // of a Python font's glyphs. Drop it afterwards
} py_font_room;

// The text that a font is opened for.
typedef struct py_words {
    const char *text;
    size_t length;
    pg_point at;
    pg_point room; // the size of what it is drawn on, as one line
} py_words;

#define PY_ALL_WORDS(text, length)                                                                 \
    (HOST_PYTHON_FONTS ? &(py_words){text, length, {0, 0}, {PG_COORD_MAX, 1}} : NULL)

// NULL stands for the built-in font.
const pg_font *py_font_open(py_font_room *room, py_obj font, const py_words *words);

#endif
