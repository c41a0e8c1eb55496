// The steps of a refresh, in order.
#include "refresh.h"

#include <string.h>

#include "entries.h"

// With fewer pixels under strip callbacks, sifting would cost more than it saves.
enum { SIFTED_PIXELS_MIN = 4096 };

// A callback that changes a layer leaves pixels that match neither its old state nor its new.
static void forget_changed(pg_scene *scene) {
    for (pg_entry *entry = scene->shown; entry; entry = entry->next_shown) {
        if (entry->layer->revision != entry->revision) {
            pg_entry_forget(entry, scene);
        }
    }
}

// A callback gets wide pieces, and gets them even where a higher layer hides it. Returns about how
// many pixels those have.
static PG_NOINLINE int32_t widen_for_callbacks(pg_refresh *refresh) {
    bool may_hide = true;
    int32_t pixels = 0;
    for (pg_entry *entry = refresh->scene->shown; entry; entry = entry->next_shown) {
        entry->opaque &= may_hide;
        if (entry->layer->ops->calls_out) {
            may_hide = false;
            pg_rect shown = pg_entry_rect(entry);
            pixels = pg_max(pixels, pg_damage_unify(&refresh->damage, &shown));
        }
    }
    return pixels;
}

// For a refresh that runs the program's code, and the one after: decides whether to sift, and drops
// from the memo what will be outdated.
static PG_ONCE PG_NOINLINE void prepare_memo(pg_refresh *refresh, int32_t called_pixels) {
    const pg_scene_desc *desc = &refresh->scene->desc;
    const pg_target *target = desc->target;
    pg_memo *memo = desc->memo;
    memo->now++; // the program may edit a sprite between its footprint and its painting
    // A target that cannot wait has no wire to spare.
    refresh->sifts =
        called_pixels >= SIFTED_PIXELS_MIN && target->ops->wait && !pg_refresh_scroll(refresh);
    if (refresh->sifts && (refresh->whole || !memo->knows_plain)) {
        memset(memo->strips, 0, sizeof memo->strips);
    }
    memo->knows_plain = refresh->sifts;
}

static pg_result send_damage(pg_refresh *refresh) {
    pg_scene *scene = refresh->scene;
    pg_target *target = scene->desc.target;
    int32_t called_pixels = refresh->calls_out ? widen_for_callbacks(refresh) : 0;
    refresh->sifts = false;
    pg_memo *memo = scene->desc.memo;
    if (memo && (called_pixels || memo->knows_plain || !refresh->watcher->passive)) {
        prepare_memo(refresh, called_pixels);
    }
    pg_result result = target->ops->begin(target, refresh->whole);
    if (result != PG_OK) {
        return result;
    }
    if (pg_refresh_scroll(refresh)) {
        target->ops->scroll(target, refresh->scroll);
    }
    scene->written = pg_refresh_scroll(refresh) ? scene->area : refresh->damage.bounds;
    result = pg_refresh_compose(refresh);
    pg_result ended = target->ops->end(target);
    if (refresh->calls_out || !refresh->watcher->passive) {
        forget_changed(scene);
    }
    return result != PG_OK ? result : ended;
}

PG_ONCE pg_result pg_scene_refresh(pg_scene *scene) {
    pg_target *target = scene->desc.target;
    PG_ASSERT(target && "the scene is not initialised");
    if (target->busy) {
        return PG_ERR_BUSY;
    }
    if (scene->holes | scene->removed) {
        pg_scene_tidy(scene);
    }
    if (pg_rect_empty(&scene->area)) {
        scene->written.x1 = 0;
        return PG_OK;
    }
    if (!scene->desc.strips[0] ||
        scene->desc.strip_pixels < (size_t)(scene->area.x1 - scene->area.x0)) {
        return PG_ERR_BUFFER;
    }
    pg_scene_drop_table(scene);
    pg_refresh refresh;
    refresh.scene = scene;
    pg_watcher nobody = {.passive = true};
    refresh.watcher = target->watcher ? target->watcher : &nobody;
    refresh.view = scene->view;
    refresh.whole = scene->whole || scene->epoch != target->epoch;
    refresh.calls_out = false;
    scene->whole = false;
    scene->epoch = target->epoch;
    scene->busy = target->busy = true;
    pg_damage_init(&refresh.damage, &scene->area, target->window_price);
    pg_result result = pg_refresh_track(&refresh);
    if (result == PG_OK && pg_scene_has_order(scene)) {
        pg_refresh_sort(&refresh);
    }
    scene->written.x1 = 0;
    if (result == PG_OK && !pg_rect_empty(&refresh.damage.bounds)) {
        result = send_damage(&refresh);
    }
    scene->busy = target->busy = false;
    scene->whole |= result != PG_OK;
    return result;
}
