// One refresh. It lives on the stack: track.c finds what changed, and compose.c paints it.
#ifndef PICOGAME_REFRESH_H
#define PICOGAME_REFRESH_H

#include "../raster/silhouette.h"
#include "damage.h"
#include "order.h"

typedef struct pg_refresh {
    pg_scene *scene;
    pg_watcher *watcher; // never NULL
    pg_point view;       // the scene's, which a callback may change meanwhile
    int32_t scroll;      // how far the target will move its picture before anything is written

    bool whole; // nothing on the target is trusted
    bool all_marked;
    bool calls_out; // some layer on screen does
    bool sifts;     // see sieve.c
    pg_damage damage;
    pg_silhouette silhouette;
} pg_refresh;

PG_INLINE int32_t pg_refresh_scroll(const pg_refresh *refresh) {
    return PG_SCROLL ? refresh->scroll : 0;
}

// pg_entry_offset, for any entry. It is needed for a parallax, and in a group that has moved.
pg_point pg_entry_own_offset(const pg_entry *entry, const pg_refresh *refresh);

// Where the entry's scene point (0, 0) is on the screen.
PG_INLINE pg_point pg_entry_offset(const pg_entry *entry, const pg_refresh *refresh) {
    if (entry->follows_view) {
        return refresh->view;
    }
    return PG_PARALLAX || PG_ORDER ? pg_entry_own_offset(entry, refresh) : (pg_point){0, 0};
}

PG_INLINE pg_rect pg_entry_rect(const pg_entry *entry) {
    return (pg_rect){entry->at.shown.x0, entry->at.shown.y0, entry->at.shown.x1,
                     entry->at.shown.y1};
}

PG_INLINE bool pg_entry_on_screen(const pg_entry *entry) {
    return entry->state == PG_ENTRY_ON_SCREEN;
}

// Has what the entry shows repainted, and its layer located as if it were new.
PG_INLINE void pg_entry_forget(pg_entry *entry, pg_scene *scene) {
    if (pg_entry_on_screen(entry)) {
        entry->state = PG_ENTRY_UNLOCATED;
        entry->stale = scene->has_stale = true;
    }
}

// Leaves no holes among the entries, and makes sure of the `removed` ones after them.
void pg_scene_tidy(pg_scene *scene);

// With `orders`, before any layer is located: takes in what became of the groups and of the order.
// Returns whether a group has changed.
bool pg_refresh_arrange(pg_scene *scene);

// With `orders`, after tracking: marks what a change of order shows, and sorts `shown`.
void pg_refresh_sort(pg_refresh *refresh);

// Takes the footprint of a layer that has changed and is on screen, in a scene with a memo. It
// marks the change. For a layer without one it only returns false.
bool pg_refresh_trace(pg_refresh *refresh, const pg_entry *entry, const pg_extent *now);

// Brings every entry up to date, links those on screen, and marks the damage.
pg_result pg_refresh_track(pg_refresh *refresh);

// Paints the damage and writes it to the target, which has begun.
pg_result pg_refresh_compose(pg_refresh *refresh);

#endif
