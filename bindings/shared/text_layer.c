// Text, the layer.
#include "fonts.h"
#include "surely.h"

#if PG_TYPE

typedef struct py_text {
    HOST_OBJECT_HEAD
    pg_text_layer core;
    py_font_room room; // which ends in a reference
    py_obj font, text;
} py_text;

bool py_text_find(py_obj text) {
    py_text *self = text;
    pg_packed_font *font = &self->room.packed;
    if (self->core.desc.font->find) {
        return true;
    }
    font->bytes = py_buffer_find(self->font, 1, font->size);
    return font->bytes != NULL;
}

// Raises unless the font can be read.
static PG_NOINLINE bool is_usable(py_text *self) {
    if (!host_failed() && !py_text_find(self)) {
        py_raise(PG_ERR_BUFFER);
    }
    return !host_failed();
}

static void reveal(py_text *self, int32_t count) {
    if (is_usable(self)) {
        pg_text_layer_reveal(&self->core, count);
    }
}

// Opens the font for a text, and shows that. With a description, it first starts the layer.
static void set_text(py_text *self, py_obj value, pg_text_desc *desc) {
    size_t length = 0;
    const char *text = host_text(value, &length);
    if (length > PG_TEXT_MAX) {
        py_raise(PG_ERR_RANGE);
    }
    py_obj copies = NULL;
    if (desc) {
        desc->font = py_font_open(&self->room, self->font, PY_ALL_WORDS(text, length));
        RETURN_IF_FAILED();
        pg_text_layer_init(&self->core, desc);
    } else if (HOST_PYTHON_FONTS && self->room.copies) {
        // A Python font may fail, or use this very layer, so that keeps its glyphs meanwhile.
        py_font_room room = {.copies = NULL};
        const pg_font *font = py_font_open(&room, self->font, PY_ALL_WORDS(text, length));
        copies = room.copies;
        if (copies && !host_failed()) {
            copies = self->room.copies;
            self->room.copies = room.copies;
            const pg_font *old = self->core.desc.font;
            self->core.desc.font = font;
            if (font->width != old->width || font->height != old->height) {
                pg_text_layer_restyle(&self->core);
            }
        }
    }
    if (value == self->text) {
        reveal(self, INT32_MAX);
    } else if (is_usable(self)) {
        PY_SURELY(pg_text_layer_set(&self->core, text, length));
        py_hold(&self->text, value);
    }
    host_drop(copies);
}

// One int for both, or a pair.
static PG_NOINLINE void read_pair(py_obj value, py_name name, unsigned kind, int32_t pair[2]) {
    pair[0] = pair[1] = 0;
    if (value && !py_convert_items(value, name, kind, pair, 2)) {
        pair[0] = pair[1] = py_convert(value, name, kind).i;
    }
}

PY_FUNCTION(py_text_new, SELF(OBJECT), ARG(font, OBJECT), ARG(text, OBJECT), OPT(x, INT, 0),
            OPT(y, INT, 0), OPT(fg, INT, -1), OPT(bg, COLOR, None), KEY(width, WORD, 0),
            KEY(height, WORD, 0), KEY(align, ALIGN, 0), KEY(outline, COLOR, None),
            KEY(shadow, COLOR, None), KEY(border, OBJECT, None), KEY(padding, OBJECT, None),
            KEY(spacing, BYTE, 0), KEY(wrap, FLAG, True)) {
    py_text *self = a->self.object;
    int32_t border[2];
    int32_t padding[2];
    read_pair(a->border.object, HOST_NAME(border), PY_COLOR, border);
    read_pair(a->padding.object, HOST_NAME(padding), PY_BYTE, padding);
    bool outlined = a->outline.i != None;
    pg_text_desc desc = {.align = (uint8_t)a->align.i,
                         .edge = outlined ? PG_EDGE_OUTLINE : a->shadow.i != None,
                         .spacing = (uint8_t)a->spacing.i,
                         .opaque = a->bg.i != None,
                         .bordered = a->border.object != NULL,
                         .unwrapped = !a->wrap.i,
                         .padding_x = (uint8_t)padding[0],
                         .padding_y = (uint8_t)padding[1],
                         .color = (pg_color)a->fg.i,
                         .edge_color = (pg_color)(outlined ? a->outline.i : a->shadow.i),
                         .background = (pg_color)a->bg.i,
                         .light = (pg_color)border[0],
                         .dark = (pg_color)border[1],
                         .width = (uint16_t)a->width.i,
                         .height = (uint16_t)a->height.i,
                         .position = {a->x.i, a->y.i}};
    if (outlined && a->shadow.i != None) {
        py_raise_wrong_type(HOST_NAME(shadow), "None");
    }
    self->font = host_keep(a->font.object);
    set_text(self, a->text.object, &desc);
    return host_none();
}

static PG_NOINLINE void restyle(py_text *self, uint16_t *field, int32_t value) {
    if (*field != (uint16_t)value && is_usable(self)) {
        *field = (uint16_t)value;
        pg_text_layer_restyle(&self->core);
    }
}

static void set_visible(py_text *self, bool visible) {
    self->core.layer.revision += self->core.desc.hidden == visible;
    self->core.desc.hidden = !visible;
}

#define DESC self->core.desc
#define MEMBERS(GET, SET, METHOD)                                                                  \
    SET(text, host_keep(self->text), OBJECT, set_text(self, value.object, NULL))                   \
    SET(shown, host_new_small(self->core.shown), INT, reveal(self, value.i))                       \
    GET(length, host_new_small(self->core.length))                                                 \
    SET(x, host_new_small(DESC.position.x), INT,                                                   \
        pg_text_layer_move(&self->core, value.i, DESC.position.y))                                 \
    SET(y, host_new_small(DESC.position.y), INT,                                                   \
        pg_text_layer_move(&self->core, DESC.position.x, value.i))                                 \
    SET(width, host_new_small(self->core.size.x), WORD, restyle(self, &DESC.width, value.i))       \
    SET(height, host_new_small(self->core.size.y), WORD, restyle(self, &DESC.height, value.i))     \
    SET(fg, host_new_small(DESC.color), INT, restyle(self, &DESC.color, value.i))                  \
    SET(visible, host_bool(!DESC.hidden), FLAG, set_visible(self, value.i))

HOST_CLASS(text, Text, MEMBERS, .constructor = &py_text_new,
           .held = offsetof(py_text, room.copies));

#endif
