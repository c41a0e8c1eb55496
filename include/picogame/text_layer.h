// Text as a layer: it keeps the string and no pixels, and repaints only the letters that change.
#ifndef PICOGAME_TEXT_LAYER_H
#define PICOGAME_TEXT_LAYER_H

#include "journal.h"
#include "layer.h"
#include "text.h"

PG_BEGIN_DECLS

// The most bytes of text, and the most pixels that a box may be given on a side.
#define PG_TEXT_MAX 65535

enum { PG_ALIGN_LEFT, PG_ALIGN_CENTER, PG_ALIGN_RIGHT };

// Each is the pixels that it adds to the width and the height of a line.
enum { PG_EDGE_NONE, PG_EDGE_SHADOW, PG_EDGE_OUTLINE };

// The text stands in a box, which cuts it off.
typedef struct pg_text_desc {
    uint8_t align; // of each line in the box
    uint8_t edge;
    uint8_t spacing; // extra pixels between lines
    bool opaque;     // the box is filled with `background`
    bool bordered;   // and framed as by pg_frame3d, in `light` and `dark`
    bool hidden;
    // Lines do not wrap at the given width, nor end with the last that fits the given height.
    bool unwrapped;
    uint8_t padding_x, padding_y; // on each side, between the box and its text
    pg_color color, edge_color, background, light, dark;
    uint16_t width, height; // of the box; 0 fits it to the text
    pg_point position;
    const pg_font *font; // NULL means pg_font_6x12. Up to 255 pixels on a side
} pg_text_desc;

// The engine's own: one line of a layer's text.
typedef struct pg_text_line {
    const char *start, *end;
    const char *next; // the start of the next line, past the break
    int32_t width, y;
} pg_text_line;

// Read the first four after `layer` freely. After changing `desc`, call pg_text_layer_restyle.
typedef struct pg_text_layer {
    pg_layer layer;
    pg_text_desc desc;
    pg_point size;  // of the box
    int32_t length; // how many characters fit in it. A next page starts after those
    int32_t shown;
    int32_t pitch, reach; // from line to line, and of ink past a line's last advance
    const char *text, *shown_end, *page_end, *end;
    pg_text_line line; // the last one looked for
    pg_journal journal;
    pg_edit edits[2];
} pg_text_layer;

// It starts with no text.
void pg_text_layer_init(pg_text_layer *layer, const pg_text_desc *desc);

// Borrows `length` bytes of UTF-8, and shows all that fits. Only what differs from the old text is
// repainted, so that must be intact until this returns, unless the new one is at the same address.
// PG_ERR_RANGE past PG_TEXT_MAX.
pg_result pg_text_layer_set(pg_text_layer *layer, const char *text, size_t length);

// Shows only so many characters, each in the place that it has in the whole text.
void pg_text_layer_reveal(pg_text_layer *layer, int32_t count);

void pg_text_layer_move(pg_text_layer *layer, int32_t x, int32_t y);

// Lays the text out again and has all of it repainted. No more is shown than before, unless that
// was all.
void pg_text_layer_restyle(pg_text_layer *layer);

// Paints it on any surface, moved by (x, y).
void pg_text_layer_draw(pg_text_layer *layer, pg_surface *surface, int32_t x, int32_t y);

PG_END_DECLS

#endif
