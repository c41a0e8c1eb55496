// One refresh. It lives on the stack: track.c finds what changed, and compose.c paints it.
#ifndef PICOGAME_REFRESH_H
#define PICOGAME_REFRESH_H

#include "damage.h"
#include "picogame/scene.h"

typedef struct pg_refresh {
    pg_scene *scene;
    pg_watcher *watcher; // never NULL
    pg_point view;       // the scene's, which a callback may change meanwhile
    int32_t scroll;      // how far the target will move its picture before anything is written

    bool whole; // nothing on the target is trusted
    bool all_marked;
    bool calls_out; // some layer on screen does
    pg_damage damage;
} pg_refresh;

int32_t pg_parallax_offset(int32_t view, pg_ratio ratio);

// Where the entry's scene point (0, 0) is on the screen.
PG_INLINE pg_point pg_entry_offset(const pg_entry *entry, const pg_refresh *refresh) {
    if (entry->follows_view) {
        return refresh->view;
    }
    return (pg_point){pg_parallax_offset(refresh->view.x, entry->parallax.x),
                      pg_parallax_offset(refresh->view.y, entry->parallax.y)};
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

// Brings every entry up to date, links those on screen, and marks the damage.
pg_result pg_refresh_track(pg_refresh *refresh);

// Paints the damage and writes it to the target, which has begun.
pg_result pg_refresh_compose(pg_refresh *refresh);

#endif
