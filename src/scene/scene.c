#include "picogame/scene.h"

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
