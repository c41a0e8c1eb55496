// The calls for z, y_sort and groups, and to empty a scene.
#include "entries.h"
#include "refresh.h"

#if PG_ORDER
pg_result pg_scene_add_with(pg_scene *scene, pg_layer *layer, const pg_placement *placement) {
    if (!scene->desc.orders) {
        return PG_ERR_BUFFER;
    }
    pg_ratio ratios[] = {placement->parallax.x, placement->parallax.y};
    for (size_t i = 0; i < 2; i++) {
        if (placement->fixed || (!ratios[i].numerator && !ratios[i].denominator)) {
            ratios[i] = (pg_ratio){placement->fixed ? 0 : 1, 1};
        }
    }
    pg_result result = pg_scene_add_parallax(scene, layer, (pg_parallax){ratios[0], ratios[1]});
    if (result == PG_OK) {
        pg_scene_place_last(scene, placement->z, placement->y_sort, placement->group);
    }
    return result;
}

pg_result pg_scene_set_z(pg_scene *scene, const pg_layer *layer, int16_t z) {
    size_t at;
    pg_result result = scene->desc.orders ? pg_scene_find(scene, layer, &at) : PG_ERR_BUFFER;
    if (result == PG_OK) {
        pg_scene_set_z_at(scene, at, z);
    }
    return result;
}
#endif

static pg_result remove_all(pg_scene *scene, const pg_group *group) {
    if (scene->busy) {
        return PG_ERR_BUSY;
    }
    for (size_t i = 0; i < scene->count; i++) {
        if (pg_scene_holds_at(scene, i, group)) {
            pg_scene_vacate(scene, i);
        }
    }
    pg_scene_tidy(scene);
    return PG_OK;
}

#if PG_ORDER
pg_result pg_scene_remove_group(pg_scene *scene, const pg_group *group) {
    return group ? remove_all(scene, group) : PG_ERR_RANGE;
}
#endif

pg_result pg_scene_clear(pg_scene *scene) {
    return remove_all(scene, NULL);
}
