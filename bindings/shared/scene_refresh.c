// Scene.refresh, which a game calls in every frame, mostly from a cold flash cache.
//
// Finding the display, the strips and the bus takes much code, and nearly always ends as it did the
// last time. So the frame is kept, with the words of memory that it was worked out from. While
// those stay the same, the next refresh starts from a copy of it.
#include "frame.h"
#include "memo.h"

#if HOST_REPEATS_FRAMES
enum { OWN_FACTS = 7 };

typedef struct fact {
    const volatile uint32_t *word;
    uint32_t inverse; // of its value, so that no collector takes it for a reference
} fact;

static struct {
    const py_frame *place; // on the stack, as it points into itself; NULL if none is kept
    fact *facts_end;
    fact facts[OWN_FACTS + HOST_FRAME_FACTS];
    py_frame frame;
} kept;

PG_NOINLINE void py_frame_rely_on(const volatile void *address) {
    const volatile uint32_t *word = (const uint32_t *)((uintptr_t)address & ~(uintptr_t)3);
    *kept.facts_end++ = (fact){word, ~*word};
}

void py_frame_forget(void) {
    kept.place = NULL;
}

// It is a writable buffer, or NULL.
static PG_NOINLINE bool rely_on_strip(const mp_obj_array_t *strip) {
    if (strip) {
        py_frame_rely_on(&strip->len);
        py_frame_rely_on(&strip->items);
    }
    return !strip || host_type_of(strip) == &mp_type_bytearray;
}

static void keep(const py_frame *frame, py_scene *scene) {
    kept.facts_end = kept.facts;
    if (frame->display != scene->display) {
        return;
    }
    if (!rely_on_strip(scene->strips[0]) || !rely_on_strip(scene->strips[1])) {
        return;
    }
    // A new scene may have the address of a dead one, but it has no route yet.
    py_frame_rely_on(&scene->route);
    py_frame_rely_on(frame->leader);
    py_frame_rely_on(&py_extra_stack);
    if (host_display_rely(&frame->storage, frame->device)) {
        kept.frame = *frame;
        kept.place = frame;
    }
}

// A refresh within a frame lies deeper on the stack, so it never passes.
PG_INLINE bool repeat(py_frame *frame, const py_scene *scene) {
    if (frame != kept.place || &scene->core != kept.frame.scene) {
        return false;
    }
    for (const fact *at = kept.facts; at != kept.facts_end; at++) {
        if (~*at->word != at->inverse) {
            return false;
        }
    }
    *frame = kept.frame;
    if (!host_bus_retake(&frame->storage)) {
        return false;
    }
    py_drawing = frame;
    py_connect(&frame->display->core, frame->bus);
    return true;
}
#else
#define py_frame_forget() ((void)0)
#define keep(frame, scene) ((void)0)
#define repeat(frame, scene) false
#endif

static PG_NOINLINE void begin(py_frame *frame, py_scene *self, py_display *spare) {
    if (py_drawing) {
        py_raise(PG_ERR_BUSY);
        return;
    }
    py_frame_forget(); // at once, as what follows changes the scene and may then raise
    py_frame_open(frame, self->display, spare);
    py_frame_describe(frame, self->strips, &self->core.desc);
    RETURN_IF_FAILED();
    // A Display may have taken over the scrolling. And on MicroPython, a subclass that calls
    // __init__ again gets a new target, which may be smaller.
    bool own = !frame->display || (PG_SCROLL && frame->display->core.desc.scroll);
    const void *route = own ? (void *)frame->target : self;
    if (route != self->route) {
        self->route = route;
        pg_scene_set_area(&self->core, self->core.area);
    }
    py_frame_begin(frame, &self->core);
    keep(frame, self);
}

static PG_ONCE PG_NOINLINE py_obj refresh(py_scene *self) {
    py_frame frame;
    py_display spare;
    if (!repeat(&frame, self)) {
        begin(&frame, self, &spare);
        RETURN_IF_FAILED(NULL);
    }
    py_memo_before_refresh(&self->core);
    py_frame_draw(&frame);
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

PY_FUNCTION(py_scene_refresh, SELF(SCENE)) {
    return refresh(a->self.object);
}
