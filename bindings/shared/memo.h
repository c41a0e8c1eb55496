// A Scene gets a memo once it has a layer that gains by one, and loses what that knows when
// something else paints on its play area.
#ifndef PICOGAME_BINDING_MEMO_H
#define PICOGAME_BINDING_MEMO_H

#include "objects.h"

// Before `item` is added. It may raise MemoryError.
void py_memo_provide(py_scene *scene, py_obj item);

// Before a `render` of this area.
void py_memo_overdraw(const pg_rect *area);

// It is only compared, so it may be gone.
extern const pg_scene *py_last_refreshed;

void py_memo_verify(const pg_scene *scene);

PG_INLINE void py_memo_before_refresh(const pg_scene *scene) {
    if (scene->desc.memo) {
        py_memo_verify(scene);
    }
    py_last_refreshed = scene;
}

#endif
