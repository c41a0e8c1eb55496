#include "memo.h"

const pg_scene *py_last_refreshed;

// By `render`, since a memo was last verified.
static pg_rect overdrawn;

static bool gains_by_memo(py_obj item) {
    py_kind kind = py_class_of(item);
    if (kind != PY_SPRITE) {
        return kind == PY_STRIPDRAW;
    }
    const pg_bitmap *bitmap = ((py_sprite *)item)->core.bitmap;
    return (uint32_t)bitmap->width * bitmap->height >= PG_LARGE_LAYER;
}

void py_memo_provide(py_scene *scene, py_obj item) {
    if (!scene->core.desc.memo && !scene->core.busy && gains_by_memo(item)) {
        scene->core.desc.memo = host_block(sizeof(pg_memo), &scene->memo);
    }
}

void py_memo_overdraw(const pg_rect *area) {
    pg_rect_include(&overdrawn, area);
}

PG_ONCE void py_memo_verify(const pg_scene *scene) {
    if (py_last_refreshed != scene || pg_collide(&overdrawn, &scene->area)) {
        pg_memo_forget(scene->desc.memo);
    }
    overdrawn.x1 = 0;
}
