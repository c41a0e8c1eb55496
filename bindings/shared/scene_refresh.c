// Scene.refresh, which a game calls in every frame, mostly from a cold flash cache.
#include "frame.h"

PY_FUNCTION(py_scene_refresh, SELF(SCENE)) {
    py_scene *self = a->self.object;
    if (py_drawing) {
        py_raise(PG_ERR_BUSY);
        return NULL;
    }
    py_frame frame;
    py_display spare;
    py_frame_open(&frame, self->display, &spare);
    py_frame_describe(&frame, self->strips, &self->core.desc);
    RETURN_IF_FAILED(NULL);
    // A Display may have taken over the scrolling. And on MicroPython, a subclass that calls
    // __init__ again gets a new target, which may be smaller.
    const void *route = frame.framebuffer ? (void *)frame.framebuffer : frame.panel;
    route = PG_SCROLL && frame.display && frame.display->core.desc.scroll ? frame.display : route;
    if (route != self->route) {
        self->route = route;
        pg_scene_set_area(&self->core, self->core.area);
    }
    py_frame_paint(&frame, &self->core);
    RETURN_IF_FAILED(NULL);

    pg_rect written = self->core.written;
    host_frame_done(frame.device, true);
    if (host_failed() || pg_rect_empty(&written)) {
        return host_none();
    }
    host_list_fill(self->written,
                   (const int32_t[]){written.x0, written.y0, written.x1, written.y1});
    return host_keep(self->written);
}
