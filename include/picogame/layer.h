// What a scene needs of a layer. Every kind starts with a pg_layer named `layer`, which is what
// pg_scene_add takes. Read on only to write a kind of your own.
#ifndef PICOGAME_LAYER_H
#define PICOGAME_LAYER_H

#include "draw.h"

PG_BEGIN_DECLS

typedef struct pg_layer_ops pg_layer_ops;

typedef struct pg_layer {
    const pg_layer_ops *ops;
    uint32_t revision; // grows with every change that could show
} pg_layer;

// Where a layer is, in scene coordinates. A kind of your own needs `bounds`, `origin` and `opaque`.
typedef struct pg_extent {
    pg_rect bounds;  // holds all that it draws; within twice PG_COORD_MAX
    pg_point origin; // the point that its contents move with
    // The engine's own, for rotated sprites: see outline.c. Each has its released name too.
    union {
        uint8_t top_corner, top_tip;
    };
    union {
        uint8_t left_corner, left_tip;
    };
    bool opaque; // it paints every pixel of `bounds`
    // With `counts_moves`: so many of the latest revisions only moved, hid or showed the layer. If
    // a scene has missed no others, and the layer is back in its place, it needs no repaint.
    uint8_t recent_moves;
} pg_extent;

// The areas that a refresh will repaint, in screen coordinates.
typedef struct pg_damage pg_damage;

void pg_damage_add(pg_damage *damage, const pg_rect *rect);

// Whether something that moved this far is best marked as one area around both its places.
PG_INLINE bool pg_short_step(int32_t dx, int32_t dy) {
    return (uint32_t)dx + 10 < 21 && (uint32_t)dy + 10 < 21;
}

// What became of a layer since the last refresh, in screen coordinates.
typedef struct pg_change {
    pg_rect area;      // what it covers now or covered then
    pg_point origin;   // now
    pg_point moved;    // how far the origin moved
    uint32_t revision; // then
} pg_change;

typedef struct pg_silhouette pg_silhouette;
struct pg_footprint;

struct pg_layer_ops {
    // Fills in `extent`: `bounds` and `origin`, and the rest where it applies.
    void (*locate)(const pg_layer *layer, pg_extent *extent);
    // Paints the part of a strip that lies inside the layer, with scene point (0, 0) at (x, y) of
    // it.
    pg_result (*draw)(pg_layer *layer, pg_painter *painter, int32_t x, int32_t y);
    // Optional. Runs at the start of each refresh in which the layer is on screen.
    void (*prepare)(pg_layer *layer);
    // Optional. Marks just what changed, or returns false to have all of the layer repainted.
    bool (*report)(pg_layer *layer, const pg_change *change, pg_damage *damage);
    bool ignores_view; // its coordinates are the screen's
    bool calls_out;    // drawing runs the program's code, so it wants few, wide pieces
    uint8_t slack;     // leave it 0: an older way to give `recent_moves`, for a whole kind
    bool counts_moves; // `locate` sets `recent_moves`
    // Optional. Works out again what it keeps about borrowed memory, which may have been edited in
    // place. Runs before a scene repaints everything, and when the layer joins one.
    void (*review)(pg_layer *layer);
    // The engine's own, for a kind that counts moves: see footprints.c.
    bool (*trace)(const pg_layer *layer, pg_silhouette *last, struct pg_footprint *print);
};

PG_END_DECLS

#endif
