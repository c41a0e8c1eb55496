#include "refresh.h"

// Makes the layer ready for this refresh.
static PG_IN_RAM PG_FAR pg_result prepare(pg_refresh *refresh, pg_layer *layer) {
    if (layer->ops->prepare) {
        layer->ops->prepare(layer);
    }
    refresh->calls_out |= layer->ops->calls_out;
    pg_watcher *watcher = refresh->watcher;
    return watcher->preparing ? watcher->preparing(watcher, layer) : PG_OK;
}

// Asks the layer where it is. If that is on screen, `extent` is then in screen coordinates and cut
// to the play area.
static PG_ONCE PG_NOINLINE bool locate(const pg_refresh *refresh, const pg_entry *entry,
                                       pg_extent *extent) {
    extent->top_corner = extent->left_corner = 0;
    extent->opaque = false;
    PG_ASSERT(entry->layer->ops && "a layer was overwritten while in a scene");
    entry->layer->ops->locate(entry->layer, extent);
    if (PG_ORDER && entry->hidden) {
        extent->bounds.x1 = extent->bounds.x0;
    }
    pg_point offset = pg_entry_offset(entry, refresh);
    extent->origin.x += offset.x;
    extent->origin.y += offset.y;
    pg_rect *bounds = &extent->bounds;
    bounds->x0 += offset.x;
    bounds->x1 += offset.x;
    bounds->y0 += offset.y;
    bounds->y1 += offset.y;
    const pg_rect *play = &refresh->damage.limit;
    if (bounds->x0 >= play->x0 && bounds->x1 <= play->x1 && bounds->y0 >= play->y0 &&
        bounds->y1 <= play->y1 && !pg_rect_empty(bounds)) {
        return true;
    }
    pg_rect part = *bounds;
    if (!pg_rect_clip(&part, play)) {
        pg_rect_shift(bounds, -offset.x, -offset.y);
        return false;
    }
    *bounds = part;
    extent->top_corner = 0; // it was measured from the bounds
    return true;
}

// Marks all that is inside two outlines that are close together, or inside one given twice.
static PG_ONCE void mark_outlines(pg_damage *damage, const pg_extent *a, const pg_extent *b) {
    if (a->top_corner | b->top_corner) {
        pg_damage_add_outlines(damage, a, b);
        return;
    }
    pg_damage_add(
        damage, &(pg_rect){pg_min(a->bounds.x0, b->bounds.x0), pg_min(a->bounds.y0, b->bounds.y0),
                           pg_max(a->bounds.x1, b->bounds.x1), pg_max(a->bounds.y1, b->bounds.y1)});
}

// Lets the layer say what changed.
static PG_ONCE PG_NOINLINE bool ask_layer(pg_refresh *refresh, const pg_entry *entry,
                                          const pg_rect *was, const pg_extent *now) {
    pg_change change;
    change.area = now->bounds;
    pg_rect_include(&change.area, was);
    change.origin = now->origin;
    // Wrapping is harmless: a step that long is never taken for a short one.
    change.moved.x = (int32_t)((uint32_t)now->origin.x - (uint32_t)entry->at.shown.origin.x);
    change.moved.y = (int32_t)((uint32_t)now->origin.y - (uint32_t)entry->at.shown.origin.y);
    change.revision = entry->revision;
    // The layer's pieces stay within what it covers, however it rounds them.
    refresh->damage.limit = change.area;
    // They tend to be small and many, and then a window takes the processor longer than the wire.
    refresh->damage.price *= 2;
    bool reported = entry->layer->ops->report(entry->layer, &change, &refresh->damage);
    refresh->damage.price >>= 1;
    refresh->damage.limit = refresh->scene->area;
    if (!reported) {
        // Once a layer that fills the play area is repainted, what the others did is of no account.
        const pg_rect *is = &now->bounds;
        const pg_rect *play = &refresh->scene->area;
        refresh->all_marked =
            is->x1 - is->x0 == play->x1 - play->x0 && is->y1 - is->y0 == play->y1 - play->y0;
    }
    return reported;
}

// Whether the target already shows the layer as it is now.
PG_INLINE bool is_as_shown(const pg_refresh *refresh, const pg_entry *entry, const pg_extent *now) {
    const pg_layer *layer = entry->layer;
    if (now->origin.x != entry->at.shown.origin.x || now->origin.y != entry->at.shown.origin.y) {
        return false;
    }
    uint32_t moves = layer->ops->counts_moves ? now->recent_moves : layer->ops->slack;
    // A dither belongs to the screen, so a scroll spoils it. Layers that report have none.
    return layer->revision - entry->revision <= moves &&
           (!pg_refresh_scroll(refresh) || layer->ops->report);
}

// Marks the difference between what the entry showed and `now`, which is NULL if that is nothing.
PG_INLINE void mark_change(pg_refresh *refresh, const pg_entry *entry, const pg_extent *now) {
    const pg_layer *layer = entry->layer;
    pg_extent was;
    const pg_extent *partner = now;
    if (pg_entry_on_screen(entry)) {
        was.bounds = pg_entry_rect(entry);
        was.top_corner = entry->top_corner;
        was.left_corner = entry->left_corner;
        // A change of a sorted layer may take any of its pixels past another layer.
        if (now && layer->ops->report && !(PG_ORDER && entry->y_sort) &&
            ask_layer(refresh, entry, &was.bounds, now)) {
            return;
        }
        if (now && pg_short_step(now->bounds.x0 - was.bounds.x0, now->bounds.y0 - was.bounds.y0)) {
            partner = &was;
        } else {
            mark_outlines(&refresh->damage, &was, &was);
        }
    }
    if (now) {
        mark_outlines(&refresh->damage, partner, now);
    }
}

// Whether a layer on screen needs no more marks: it has not changed, or its footprint has told.
PG_INLINE bool is_settled(pg_refresh *refresh, const pg_entry *entry, const pg_extent *now) {
    if (!refresh->whole &&
        (refresh->all_marked || (pg_entry_on_screen(entry) && is_as_shown(refresh, entry, now)))) {
        return true;
    }
    const pg_rect *box = &now->bounds;
    return (box->x1 - box->x0) * (box->y1 - box->y0) >= PG_LARGE_LAYER &&
           entry->layer->ops->trace && refresh->scene->desc.memo &&
           pg_refresh_trace(refresh, entry, now);
}

// Finds where the layer is now, marks what changed, and has the entry remember.
static PG_ONCE PG_NOINLINE pg_result update(pg_refresh *refresh, pg_entry *entry) {
    pg_extent now;
    bool on_screen = locate(refresh, entry, &now);
    pg_result result =
        on_screen && !pg_entry_on_screen(entry) ? prepare(refresh, entry->layer) : PG_OK;
    if (result != PG_OK) {
        return result;
    }
    if (!(on_screen && is_settled(refresh, entry, &now)) && !refresh->all_marked) {
        mark_change(refresh, entry, on_screen ? &now : NULL);
    }
    entry->revision = entry->layer->revision;
    entry->state = on_screen ? PG_ENTRY_ON_SCREEN : PG_ENTRY_OFF_SCREEN;
    if (!on_screen) {
        entry->at.bounds = now.bounds;
        return PG_OK;
    }
    entry->opaque = now.opaque;
    entry->top_corner = now.top_corner;
    entry->left_corner = now.left_corner;
    entry->at.shown.x0 = (uint16_t)now.bounds.x0;
    entry->at.shown.y0 = (uint16_t)now.bounds.y0;
    entry->at.shown.x1 = (uint16_t)now.bounds.x1;
    entry->at.shown.y1 = (uint16_t)now.bounds.y1;
    entry->at.shown.origin = now.origin;
    return PG_OK;
}

// Has the target follow the bottom layer, if that fills the screen and took a short step sideways.
// What the entries showed then moves along, and the columns that enter are marked.
static PG_NOINLINE void try_scroll(pg_refresh *refresh) {
    const pg_scene *scene = refresh->scene;
    const pg_target *target = scene->desc.target;
    const pg_entry *bottom =
        pg_scene_has_order(scene) ? pg_scene_bottom(scene) : scene->desc.entries;
    pg_extent now;
    if (!scene->count || !pg_entry_on_screen(bottom) || !locate(refresh, bottom, &now) ||
        now.bounds.x1 - now.bounds.x0 != target->width ||
        now.bounds.y1 - now.bounds.y0 != target->height ||
        now.origin.y != bottom->at.shown.origin.y) {
        return;
    }
    int32_t step = (int32_t)((uint32_t)now.origin.x - (uint32_t)bottom->at.shown.origin.x);
    if (step == 0 || step < -PG_SCROLL_MAX || step > PG_SCROLL_MAX) {
        return;
    }
    refresh->scroll = step;
    pg_rect_shift(&now.bounds, step + (step > 0 ? -target->width : target->width), 0);
    pg_damage_add(&refresh->damage, &now.bounds);
    pg_entry *entry = scene->desc.entries;
    for (size_t left = scene->count; left > 0; left--, entry++) {
        if (pg_entry_on_screen(entry)) {
            entry->at.shown.x0 = (uint16_t)pg_clamp(entry->at.shown.x0 + step, 0, target->width);
            entry->at.shown.x1 = (uint16_t)pg_clamp(entry->at.shown.x1 + step, 0, target->width);
            entry->at.shown.origin.x += step;
            entry->top_corner = 0;
        }
    }
}

static PG_NOINLINE void mark_stale(pg_refresh *refresh) {
    pg_scene *scene = refresh->scene;
    pg_entry *entry = scene->desc.entries;
    for (size_t left = scene->count + scene->removed; left > 0; left--, entry++) {
        if (entry->stale) {
            entry->stale = false;
            pg_rect shown = pg_entry_rect(entry);
            if (PG_SCROLL) {
                pg_rect_shift(&shown, refresh->scroll, 0);
            }
            pg_damage_add(&refresh->damage, &shown);
        }
    }
    scene->has_stale = false;
}

static PG_NOINLINE void start_afresh(pg_refresh *refresh) {
    const pg_scene *scene = refresh->scene;
    pg_damage_add(&refresh->damage, &scene->area);
    pg_entry *entry = scene->desc.entries;
    for (size_t left = scene->count; left > 0; left--, entry++) {
        if (entry->layer->ops->review) {
            entry->layer->ops->review(entry->layer);
            if (!pg_entry_on_screen(entry)) {
                entry->state = PG_ENTRY_UNLOCATED; // the review may have changed its bounds
            }
        }
    }
}

// Passes over entries that are off screen and unchanged. If the view moved, `sight` is what it
// shows now, in scene coordinates. Thousands may be, so this loop is kept apart and tight.
static PG_NOINLINE pg_entry *skip_idle(pg_entry *entry, const pg_entry *end, const pg_rect *sight) {
    for (; entry != end && entry->state == PG_ENTRY_OFF_SCREEN &&
           entry->layer->revision == entry->revision;
         entry++) {
        const pg_rect *bounds = &entry->at.bounds;
        if (sight && (!entry->follows_view || (bounds->x0 < sight->x1 && bounds->x1 > sight->x0 &&
                                               bounds->y0 < sight->y1 && bounds->y1 > sight->y0))) {
            break;
        }
    }
    return entry;
}

// Preparing may change the layer, so it comes before the revisions are compared.
PG_INLINE pg_result follow_shown(pg_refresh *refresh, pg_entry *entry, bool all_moved) {
    pg_result result = prepare(refresh, entry->layer);
    if (result == PG_OK && (all_moved || entry->layer->revision != entry->revision)) {
        result = update(refresh, entry);
    }
    return result;
}

PG_ONCE pg_result pg_refresh_track(pg_refresh *refresh) {
    pg_scene *scene = refresh->scene;
    pg_rect sight = scene->area;
    bool regrouped = pg_scene_has_order(scene) && pg_refresh_arrange(scene);
    refresh->scroll = 0;
    refresh->all_marked = refresh->whole;
    if (refresh->whole) {
        start_afresh(refresh);
    } else if (PG_SCROLL && scene->desc.target->scrolls) {
        try_scroll(refresh);
    }
    if (scene->has_stale) {
        mark_stale(refresh);
    }
    scene->removed = 0;
    pg_rect_shift(&sight, -refresh->view.x, -refresh->view.y);
    bool all_moved = regrouped || refresh->whole || pg_refresh_scroll(refresh) ||
                     refresh->view.x != scene->shown_view.x ||
                     refresh->view.y != scene->shown_view.y;
    scene->shown_view = refresh->view;

    if (scene->desc.memo) {
        scene->desc.memo->now += pg_refresh_scroll(refresh) ? 2 : 1;
        refresh->silhouette.bitmap = NULL;
    }
    pg_result result = PG_OK;
    pg_entry **link = &scene->shown;
    pg_entry *entry = scene->desc.entries;
    const pg_entry *end = scene->count ? entry + scene->count : entry;
    for (; entry != end && result == PG_OK; entry++) {
        if (entry->state == PG_ENTRY_OFF_SCREEN) {
            entry = skip_idle(entry, end, all_moved ? &sight : NULL);
            if (entry == end) {
                break;
            }
        }
        result = pg_entry_on_screen(entry) ? follow_shown(refresh, entry, all_moved)
                                           : update(refresh, entry);
        if (pg_entry_on_screen(entry)) {
            *link = entry;
            link = &entry->next_shown;
        }
    }
    *link = NULL;
    return result;
}
