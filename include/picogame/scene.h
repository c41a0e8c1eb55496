// Scenes: layers in order over a background, kept up to date on a target.
//
// After pg_scene_refresh the play area equals the background with every layer painted over it. Only
// edits in place, and pixels that others write to the target, need pg_scene_invalidate.
#ifndef PICOGAME_SCENE_H
#define PICOGAME_SCENE_H

#include "memo.h"
#include "target.h"

PG_BEGIN_DECLS

// The fraction of the camera that a layer follows, rounded down; the camera is minus the view.
typedef struct pg_ratio {
    int8_t numerator;
    uint8_t denominator; // from 1
} pg_ratio;

typedef struct pg_parallax {
    pg_ratio x, y;
} pg_parallax;

// What an entry knows of where its layer is.
enum {
    PG_ENTRY_OFF_SCREEN, // within `at.bounds`
    PG_ENTRY_ON_SCREEN,  // as `at.shown` says
    PG_ENTRY_UNLOCATED,  // nothing: the next refresh asks, whatever the revision
};

// The number of an entry, from 1, in half of a pointer. 0 is none.
#if UINTPTR_MAX > UINT32_MAX
typedef uint32_t pg_link;
#else
typedef uint16_t pg_link;
#endif

// One place of a layer in a scene. You supply the array; only `layer` and `user` are for you.
typedef struct pg_entry pg_entry;
struct pg_entry {
    pg_layer *layer;
    uint32_t revision; // of the layer, when it was last located
    uint8_t top_corner, left_corner;
    uint8_t state; // a PG_ENTRY_ value
    bool opaque : 1;
    bool follows_view : 1; // all the way, on both axes
    bool stale : 1;        // `at.shown` must be repainted, whatever has become of the layer
    bool y_sort : 1;
    bool hidden : 1; // by its group
    union {
        pg_rect bounds; // while off screen, in scene coordinates
        struct {
            uint16_t x0, y0, x1, y1;
            pg_point origin;
        } shown; // while on screen, in screen coordinates
    } at;
    union {
        pg_entry *next_shown; // during a refresh
        struct {
            pg_link first, next;
        } chain; // between refreshes: see find.c
    };
    pg_parallax parallax;
    void *user;
};

// Layers that move and hide as one. Start it zeroed, and set the fields at any time.
typedef struct pg_group {
    pg_point position; // is added to where each layer is drawn
    bool hidden;
} pg_group;

// What an entry needs for z, y_sort or a group. You supply the array; only `user` is for you.
typedef struct pg_order {
    int32_t depth, shown_depth; // now, and on the target: see order.h
    const pg_group *group;
    pg_point shift; // the group's position at the last refresh
    void *user;
} pg_order;

typedef struct pg_margins {
    int32_t top, bottom, left, right;
} pg_margins;

typedef struct pg_scene_desc {
    pg_target *target;
    // Scratch space. With two, one is composed while the other is sent. Each holds `strip_pixels`,
    // at least one row of the play area; eight rows are a good size.
    pg_color *strips[2];
    size_t strip_pixels;
    pg_entry *entries; // may be swapped between refreshes for a copy with another capacity
    size_t capacity;
    pg_color background;
    pg_margins margins; // never written; they do not shift coordinates
    // Only for z, y_sort and groups: as many as `entries`, and swapped with them. An array that a
    // scene gets after its first layer must be zeroed.
    pg_order *orders;
    // Optional, and may come at any time. With it, large sprites and strip callbacks send only what
    // changed.
    pg_memo *memo;
} pg_scene_desc;

// Two strips that share memory are one.
PG_INLINE bool pg_has_two_strips(const pg_scene_desc *desc) {
    uintptr_t a = (uintptr_t)desc->strips[0];
    uintptr_t b = (uintptr_t)desc->strips[1];
    return b && (a < b ? b - a : a - b) / sizeof(pg_color) >= desc->strip_pixels;
}

// Read the fields freely.
typedef struct pg_scene {
    bool whole; // the next refresh repaints everything
    bool busy;
    bool has_stale; // some entry is stale
    bool reordered; // a layer came, went or got another z since the last refresh
    pg_scene_desc desc;
    size_t count;    // entries in use, in the order of adding
    pg_point view;   // where scene point (0, 0) appears
    pg_rect area;    // the play area
    pg_rect written; // holds all that the last refresh wrote; empty if nothing
    pg_entry *shown; // during a refresh, the entries on screen, in any order
    pg_point shown_view;
    uint32_t epoch;
    size_t holes;                 // entries that pg_scene_remove_lazily has emptied
    size_t removed;               // how many entries past `count` may be stale
    const pg_entry *removed_from; // the array that those are in
    pg_link hashed;               // so many entries are in the table of find.c
    size_t searched;              // entries that were passed in vain since that was made
} pg_scene;

// PG_ERR_RANGE without a target; PG_ERR_BUFFER without a strip, or for a capacity without entries.
PG_MUST_USE pg_result pg_scene_init(pg_scene *scene, const pg_scene_desc *desc);

// Each puts the layer on top of those at z 0, or returns PG_ERR_FULL. The layer is borrowed, and
// may be in any number of places and scenes. A fixed layer ignores the view.
PG_MUST_USE pg_result pg_scene_add(pg_scene *scene, pg_layer *layer);
PG_MUST_USE pg_result pg_scene_add_fixed(pg_scene *scene, pg_layer *layer);
PG_MUST_USE pg_result pg_scene_add_parallax(pg_scene *scene, pg_layer *layer, pg_parallax parallax);

#if PG_ORDER
// Layers are drawn by z, the highest in front, and at equal z in the order of adding. Those of one
// z that have `y_sort` are drawn together, by their bottom edges, at the place of the first of
// them.
typedef struct pg_placement {
    int16_t z;
    bool y_sort;
    bool fixed;
    pg_parallax parallax;  // left out, the layer follows the view
    const pg_group *group; // optional, and borrowed
} pg_placement;

// These two return PG_ERR_BUFFER if the scene has no `orders`.
PG_MUST_USE pg_result pg_scene_add_with(pg_scene *scene, pg_layer *layer,
                                        const pg_placement *placement);
PG_MUST_USE pg_result pg_scene_set_z(pg_scene *scene, const pg_layer *layer, int16_t z);

// Takes out all of the group's layers.
PG_MUST_USE pg_result pg_scene_remove_group(pg_scene *scene, const pg_group *group);
#endif

// Takes out all layers.
PG_MUST_USE pg_result pg_scene_clear(pg_scene *scene);

// Takes out the first entry of this layer, in time that grows with the scene.
PG_MUST_USE pg_result pg_scene_remove(pg_scene *scene, const pg_layer *layer);

// The same, but it moves no other entry, which is quicker when many layers go. It leaves a hole: an
// entry without a layer, which stays in `count` until a refresh or an add that needs the room.
PG_MUST_USE pg_result pg_scene_remove_lazily(pg_scene *scene, const pg_layer *layer);

void pg_scene_set_view(pg_scene *scene, int32_t x, int32_t y);

// Replaces the play area, cut to the target.
void pg_scene_set_area(pg_scene *scene, pg_rect area);

// Has the next refresh write the whole play area, as the first one does.
void pg_scene_invalidate(pg_scene *scene);

// Brings the target up to date and sets `written`. After an error the next one is a full one.
PG_MUST_USE pg_result pg_scene_refresh(pg_scene *scene);

// Paints `area` once, without keeping a scene. `desc` needs an entry for each layer.
PG_MUST_USE pg_result pg_render(const pg_scene_desc *desc, pg_layer *const *layers, size_t count,
                                pg_rect area);

PG_END_DECLS

#endif
