// Canvases: pixels in RAM as a layer. Draw on `surface`; only what was drawn is sent again.
#ifndef PICOGAME_CANVAS_H
#define PICOGAME_CANVAS_H

#include "journal.h"
#include "layer.h"

PG_BEGIN_DECLS

#define PG_CANVAS_MAX 1024

typedef struct pg_canvas_desc {
    pg_color *pixels;      // width * height of them
    int32_t width, height; // 1..PG_CANVAS_MAX
    pg_color key;          // with `keyed`, the colour that is clear
    bool keyed;
} pg_canvas_desc;

typedef struct pg_canvas {
    pg_layer layer;
    pg_surface surface;
    pg_point position;
    pg_color key;
    bool keyed;
    pg_journal journal;
    pg_edit edits[8];
} pg_canvas;

// Fills the pixels with the key, or with black.
PG_MUST_USE pg_result pg_canvas_init(pg_canvas *canvas, const pg_canvas_desc *desc);

void pg_canvas_move(pg_canvas *canvas, int32_t x, int32_t y);

PG_END_DECLS

#endif
