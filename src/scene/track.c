#include "frame.h"

int32_t pg_parallax_offset(int32_t view, pg_ratio ratio) {
    if (ratio.numerator == 0) {
        return 0;
    }
    // In two parts, so that no product leaves 32 bits.
    int32_t whole = pg_floor_div(-view, ratio.denominator);
    int32_t rest = -view - whole * ratio.denominator;
    int64_t camera =
        (int64_t)whole * ratio.numerator + pg_floor_div(rest * ratio.numerator, ratio.denominator);
    return camera > PG_COORD_MAX    ? -PG_COORD_MAX
           : camera < -PG_COORD_MAX ? PG_COORD_MAX
                                    : (int32_t)-camera;
}

static void locate(const pg_layer *layer, pg_extent *extent) {
    extent->top_tip = extent->left_tip = 0;
    extent->opaque = extent->screen_tied = false;
    layer->ops->locate(layer, extent);
}

static void mark_outline(pg_damage *damage, const pg_rect *rect, const pg_entry *entry) {
    if (entry->top_tip) {
        pg_damage_add_tilted(damage, rect, entry->top_tip, entry->left_tip);
    } else {
        pg_damage_add(damage, rect);
    }
}

// Lets the layer say what changed. `change` lacks its area and revision.
static PG_NOINLINE bool ask_layer(pg_frame *frame, const pg_entry *entry, const pg_rect *was,
                                  pg_change *change) {
    pg_rect_include(&change->area, was);
    change->revision = entry->revision;
    // The layer's pieces stay within what it covers, however it rounds them.
    pg_rect_clip(&frame->damage.limit, &change->area);
    bool reported = entry->layer->ops->report(entry->layer, change, &frame->damage);
    frame->damage.limit = frame->scene->area;
    return reported;
}

// Makes the layer ready for this frame.
PG_INLINE pg_result prepare(pg_frame *frame, pg_layer *layer) {
    pg_watcher *watcher = frame->scene->desc.target->watcher;
    if (layer->ops->prepare) {
        layer->ops->prepare(layer);
        frame->calls_out |= layer->ops->calls_out;
    }
    return watcher && watcher->preparing ? watcher->preparing(watcher, layer) : PG_OK;
}

// Looks where the layer is now, and marks the difference from what the entry remembers.
static PG_NOINLINE pg_result update(pg_frame *frame, pg_entry *entry) {
    pg_layer *layer = entry->layer;
    pg_damage *damage = &frame->damage;
    pg_extent extent;
    locate(layer, &extent);
    pg_point offset = pg_entry_offset(entry, frame);
    const pg_rect *play = &frame->scene->area;
    pg_change change;
    pg_rect now;
    now.x0 = pg_max(extent.bounds.x0 + offset.x, play->x0);
    now.y0 = pg_max(extent.bounds.y0 + offset.y, play->y0);
    now.x1 = pg_min(extent.bounds.x1 + offset.x, play->x1);
    now.y1 = pg_min(extent.bounds.y1 + offset.y, play->y1);
    bool on_screen = !pg_rect_empty(&now);
    if (on_screen && !entry->on_screen) {
        pg_result result = prepare(frame, layer);
        if (result != PG_OK) {
            return result;
        }
    }
    change.origin.x = extent.origin.x + offset.x;
    change.origin.y = extent.origin.y + offset.y;
    // Tips are measured from the bounds, and so mean nothing once those are cut.
    if (extent.top_tip && (now.x1 - now.x0 != extent.bounds.x1 - extent.bounds.x0 ||
                           now.y1 - now.y0 != extent.bounds.y1 - extent.bounds.y0)) {
        extent.top_tip = 0;
    }

    bool settled = frame->whole;
    if (!settled && entry->on_screen) {
        pg_rect was = pg_entry_rect(entry);
        was.x0 += frame->scroll;
        was.x1 += frame->scroll;
        if (on_screen) {
            // Wrapping is harmless: a step that long is never taken for a short one.
            change.moved.x =
                (int32_t)((uint32_t)change.origin.x - (uint32_t)entry->at.shown.origin.x -
                          (uint32_t)frame->scroll);
            change.moved.y =
                (int32_t)((uint32_t)change.origin.y - (uint32_t)entry->at.shown.origin.y);
            if (layer->revision == entry->revision && !change.moved.x && !change.moved.y) {
                settled = !(extent.screen_tied && frame->scroll);
            } else if (layer->ops->report) {
                change.area = now;
                settled = ask_layer(frame, entry, &was, &change);
            }
            if (!settled && !entry->top_tip && !extent.top_tip) {
                pg_damage_add_pair(damage, &was, &now);
                settled = true;
            }
        }
        if (!settled) {
            mark_outline(damage, &was, entry);
        }
    }

    entry->revision = layer->revision;
    entry->on_screen = on_screen;
    if (!on_screen) {
        entry->at.bounds = extent.bounds;
        return PG_OK;
    }
    entry->opaque = extent.opaque;
    entry->top_tip = extent.top_tip;
    entry->left_tip = extent.left_tip;
    entry->at.shown.x0 = (int16_t)now.x0;
    entry->at.shown.y0 = (int16_t)now.y0;
    entry->at.shown.x1 = (int16_t)now.x1;
    entry->at.shown.y1 = (int16_t)now.y1;
    entry->at.shown.origin = change.origin;
    if (!settled) {
        mark_outline(damage, &now, entry);
    }
    return PG_OK;
}

// The target can follow the bottom layer if that fills the screen and took a short step sideways.
static int32_t choose_scroll(const pg_frame *frame) {
    const pg_scene *scene = frame->scene;
    const pg_target *target = scene->desc.target;
    const pg_entry *bottom = scene->desc.entries;
    if (!target->scrolls || frame->whole || !scene->count || !bottom->on_screen ||
        !pg_rect_empty(&scene->owed) || scene->area.x1 - scene->area.x0 != target->width ||
        scene->area.y1 - scene->area.y0 != target->height ||
        bottom->at.shown.x1 - bottom->at.shown.x0 != target->width) {
        return 0;
    }
    pg_extent extent;
    locate(bottom->layer, &extent);
    pg_point offset = pg_entry_offset(bottom, frame);
    int64_t step = (int64_t)extent.origin.x + offset.x - bottom->at.shown.origin.x;
    bool level = extent.origin.y + offset.y == bottom->at.shown.origin.y;
    return level && step >= -PG_SCROLL_MAX && step <= PG_SCROLL_MAX ? (int32_t)step : 0;
}

// Passes over entries that are off screen and unchanged. If the view moved, `sight` is what it
// shows now, in scene coordinates. Thousands may be, so this loop is kept apart and tight.
static PG_NOINLINE pg_entry *skip_idle(pg_entry *entry, const pg_entry *end, const pg_rect *sight) {
    for (; entry != end && !entry->on_screen && entry->layer->revision == entry->revision;
         entry++) {
        const pg_rect *bounds = &entry->at.bounds;
        if (sight && (!entry->follows_view || (bounds->x0 < sight->x1 && bounds->x1 > sight->x0 &&
                                               bounds->y0 < sight->y1 && bounds->y1 > sight->y0))) {
            break;
        }
    }
    return entry;
}

pg_result pg_frame_track(pg_frame *frame) {
    pg_scene *scene = frame->scene;
    pg_rect sight = scene->area;
    frame->scroll = choose_scroll(frame);
    if (frame->scroll) {
        pg_rect entering = sight;
        entering.x0 = frame->scroll > 0 ? 0 : sight.x1 + frame->scroll;
        entering.x1 = frame->scroll > 0 ? frame->scroll : sight.x1;
        pg_damage_add(&frame->damage, &entering);
    }
    pg_rect_shift(&sight, -frame->view.x, -frame->view.y);
    bool all_moved = frame->whole || frame->scroll || frame->view.x != scene->shown_view.x ||
                     frame->view.y != scene->shown_view.y;
    scene->shown_view = frame->view;

    pg_result result = PG_OK;
    pg_entry **link = &scene->shown;
    pg_entry *entry = scene->desc.entries;
    const pg_entry *end = scene->count ? entry + scene->count : entry;
    for (; entry != end && result == PG_OK; entry++) {
        if (!entry->on_screen) {
            entry = skip_idle(entry, end, all_moved ? &sight : NULL);
            if (entry == end) {
                break;
            }
        }
        if (entry->on_screen) {
            result = prepare(frame, entry->layer);
        }
        if (result == PG_OK && (all_moved || entry->layer->revision != entry->revision)) {
            result = update(frame, entry);
        }
        if (entry->on_screen) {
            *link = entry;
            link = &entry->next_shown;
            frame->shown_count++;
        }
    }
    *link = NULL;
    return result;
}
