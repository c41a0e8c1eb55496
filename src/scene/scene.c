#include "refresh.h"

pg_result pg_scene_init(pg_scene *scene, const pg_scene_desc *desc) {
    const pg_target *target = desc->target;
    if (!target) {
        return PG_ERR_RANGE;
    }
    PG_ASSERT(target->ops && "the target is not initialised");
    PG_ASSERT(target->ops->begin && target->ops->write && target->ops->end);
    PG_ASSERT(target->ops->scroll || !target->scrolls);
    PG_ASSERT(((uintptr_t)desc->strips[0] | (uintptr_t)desc->strips[1]) % sizeof(pg_color) == 0);
    *scene = (pg_scene){0};
    scene->desc = *desc;
    const pg_margins *margins = &desc->margins;
    pg_scene_set_area(scene, (pg_rect){margins->left, margins->top,
                                       target->width - pg_max(margins->right, 0),
                                       target->height - pg_max(margins->bottom, 0)});
    if (!desc->entries && desc->capacity) {
        scene->desc.capacity = 0;
        return PG_ERR_BUFFER;
    }
    return desc->strips[0] && desc->strip_pixels ? PG_OK : PG_ERR_BUFFER;
}

void pg_scene_set_view(pg_scene *scene, int32_t x, int32_t y) {
    scene->view = (pg_point){pg_clamp_coord(x), pg_clamp_coord(y)};
}

void pg_scene_set_area(pg_scene *scene, pg_rect area) {
    const pg_target *target = scene->desc.target;
    PG_ASSERT(target && "the scene is not initialised");
    if (!pg_rect_clip(&area, &(pg_rect){0, 0, target->width, target->height})) {
        area.x1 = area.x0;
    }
    scene->area = area;
    pg_scene_invalidate(scene);
}

void pg_scene_invalidate(pg_scene *scene) {
    scene->whole = true;
}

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
    if (refresh->scroll) {
        target->ops->scroll(target, refresh->scroll);
    }
    scene->written = refresh->scroll ? scene->area : refresh->damage.bounds;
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
    scene->written.x1 = 0;
    if (result == PG_OK && !pg_rect_empty(&refresh.damage.bounds)) {
        result = send_damage(&refresh);
    }
    scene->busy = target->busy = false;
    scene->whole |= result != PG_OK;
    return result;
}

pg_result pg_render(const pg_scene_desc *desc, pg_layer *const *layers, size_t count,
                    pg_rect area) {
    PG_ASSERT(layers || !count);
    pg_scene scene;
    pg_result result = pg_scene_init(&scene, desc);
    for (size_t i = 0; i < count && result == PG_OK; i++) {
        result = pg_scene_add(&scene, layers[i]);
    }
    if (result != PG_OK) {
        return result;
    }
    pg_scene_set_area(&scene, area);
    return pg_scene_refresh(&scene);
}

pg_result pg_invert(pg_target *target, bool on) {
    PG_ASSERT(target->ops && target->ops->invert);
    return target->busy ? PG_ERR_BUSY : target->ops->invert(target, on);
}
