// Finds the layers that reach a strip without visiting all that are on screen.
//
// They are dealt into lists by the stripe of rows in which they start, each list in draw order, and
// a strip merges those lists that reach down to it. Large opaque layers, which may hide a strip,
// have the first list to themselves.
#ifndef PICOGAME_INDEX_H
#define PICOGAME_INDEX_H

#include "order.h"

#define PG_STRIPES 15

typedef struct pg_index_list {
    pg_entry *first;      // it ends where the next list starts
    uint16_t top, bottom; // the rows that its entries reach
} pg_index_list;

typedef struct pg_index_cursor {
    const pg_entry *entry, *end;
} pg_index_cursor;

typedef struct pg_index {
    pg_rect area;
    const pg_scene *ordered; // the scene if it has `orders`, else NULL
    pg_index_cursor *cursors_end;
    const pg_entry *covers_end;
    pg_index_list *lists; // in `storage`; none is empty but the last, which ends them
    pg_index_cursor cursors[1 + PG_STRIPES];
    pg_index_list storage[1 + PG_STRIPES + 1];
} pg_index;

// The draw order: by depth, and then in the order of adding, which is that of the entries' array.
PG_INLINE bool pg_index_is_below(const pg_index *index, const pg_entry *entry,
                                 const pg_entry *other) {
    return PG_ORDER && index->ordered ? pg_entry_is_below(entry, other, index->ordered)
                                      : entry < other;
}

// Relinks the scene's entries on screen, list after list. A stripe is 1 << shift rows.
void pg_index_build(pg_index *index, pg_scene *scene, int32_t shift);

// Starts on the index's `area`. Returns the topmost entry that hides all of it, or NULL.
const pg_entry *pg_index_start(pg_index *index);

PG_INLINE bool pg_index_has_more(const pg_index *index) {
    return index->cursors_end != index->cursors;
}

// The next entry up that reaches the area.
const pg_entry *pg_index_next(pg_index *index);

#endif
