// The steps of a refresh, in order.
#include "refresh.h"

#include "entries.h"

// A callback that changes a layer leaves pixels that match neither its old state nor its new.
static void forget_changed(pg_scene *scene) {
    for (pg_entry *entry = scene->shown; entry; entry = entry->next_shown) {
        if (entry->layer->revision != entry->revision) {
            pg_entry_forget(entry, scene);
        }
    }
}

static pg_result send_damage(pg_refresh *refresh) {
    pg_scene *scene = refresh->scene;
    pg_target *target = scene->desc.target;
    // A callback gets wide pieces, and gets them even where a higher layer hides it.
    bool may_hide = true;
    for (pg_entry *entry = refresh->calls_out ? scene->shown : NULL; entry;
         entry = entry->next_shown) {
        entry->opaque &= may_hide;
        if (entry->layer->ops->calls_out) {
            may_hide = false;
            pg_rect shown = pg_entry_rect(entry);
            pg_damage_unify(&refresh->damage, &shown);
        }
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

pg_result pg_scene_refresh(pg_scene *scene) {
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
