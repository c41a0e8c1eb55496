#include "objects.h"
#include "surely.h"

// Pixels are composed in a strip of our own, as the buffer takes only finished ones.
enum { STRIP_ROWS = 8, STRIP_PIXELS_MAX = 320 * STRIP_ROWS };

static size_t pixel_size(pg_framebuffer_format format) {
    return format == PG_FRAMEBUFFER_RGB332 ? 1 : sizeof(pg_color);
}

bool py_framebuffer_find(py_framebuffer *framebuffer) {
    pg_framebuffer *core = &framebuffer->core;
    size_t size = pixel_size(core->format);
    void *pixels = py_buffer_find(framebuffer->buffer, PY_WRITABLE | size,
                                  size * (size_t)core->target.width * (size_t)core->target.height);
    core->pixels = pixels;
    return pixels != NULL;
}

PY_FUNCTION(py_framebuffer_new, SELF(OBJECT), ARG(buffer, OBJECT), ARG(width, TARGET_SIDE),
            ARG(height, TARGET_SIDE), KEY(native_rgb565, FLAG, False), KEY(rgb332, FLAG, False)) {
    py_framebuffer *self = a->self.object;
    int32_t format =
        a->native_rgb565.i * PG_FRAMEBUFFER_NATIVE + a->rgb332.i * PG_FRAMEBUFFER_RGB332;
    if (format > PG_FRAMEBUFFER_RGB332) {
        return host_raise(PY_VALUE_ERROR, "choose one format");
    }
    pg_framebuffer_desc desc = {NULL, a->width.i, a->height.i, (pg_framebuffer_format)format};
    self->strip_pixels = (size_t)pg_clamp(STRIP_PIXELS_MAX, desc.width, desc.width * STRIP_ROWS);
    self->strip = host_block(self->strip_pixels * sizeof(pg_color), &self->strip_owner);
    self->buffer = host_keep(a->buffer.object);
    size_t size = pixel_size(desc.format);
    desc.pixels = py_buffer(self->buffer, PY_WRITABLE | size,
                            size * (size_t)desc.width * (size_t)desc.height, NULL);
    RETURN_IF_FAILED(NULL);
    PY_SURELY(pg_framebuffer_init(&self->core, &desc));
    return host_none();
}

#define MEMBERS(GET, SET, METHOD) PY_TARGET_MEMBERS(GET)

HOST_CLASS(framebuffer, Framebuffer, MEMBERS, .constructor = &py_framebuffer_new,
           .held = offsetof(py_framebuffer, buffer), .subclassable = true);
