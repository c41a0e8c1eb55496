#include "objects.h"

enum { PALETTE_MAX = 256 };

PG_USUAL bool py_bitmap_find(py_bitmap *bitmap) {
    void *memory = NULL;
    if (bitmap->palette) {
        ptrdiff_t entries = host_buffer(bitmap->palette, false, &memory) >> 1;
        if (entries < 1) {
            return false;
        }
        bitmap->core.palette = memory;
        bitmap->core.palette_size = (uint16_t)(entries < PALETTE_MAX ? entries : PALETTE_MAX);
    }
    if (host_buffer(bitmap->data, false, &memory) < (ptrdiff_t)bitmap->size) {
        return false;
    }
    bitmap->core.data = memory;
    return true;
}

const pg_bitmap *py_bitmap_pixels(py_bitmap *bitmap) {
    if (!py_bitmap_find(bitmap)) {
        py_raise(PG_ERR_BUFFER);
    }
    return &bitmap->core;
}

PY_FUNCTION(py_bitmap_new, SELF(OBJECT), ARG(data, OBJECT), ARG(width, WORD_FROM_1),
            ARG(height, WORD_FROM_1), KEY(format, BYTE, 0), KEY(palette, OBJECT, None),
            KEY(frames, BYTE_FROM_1, 1), KEY(stride, INT, 0), KEY(transparent, COLOR, None)) {
    py_bitmap *self = a->self.object;
    pg_bitmap *core = &self->core;
    int32_t format = a->format.i;
    int32_t row = a->width.i * a->frames.i;
    int32_t stride = a->stride.i > 0 ? a->stride.i : row;
    if (stride < row || stride > UINT16_MAX) {
        return host_raise(PY_VALUE_ERROR, "stride must be from width*frames to 65535");
    }
    if (format > (PG_SMALL_FORMATS ? PG_MONO : PG_PAL8) || (format > PG_PAL8 && format < PG_PAL4)) {
        return host_raise(PY_VALUE_ERROR, "unknown format");
    }
    core->width = (uint16_t)a->width.i;
    core->height = (uint16_t)a->height.i;
    core->stride = (uint16_t)stride;
    core->frames = (uint8_t)a->frames.i;
    core->format = (uint8_t)format;
    core->keyed = a->transparent.i != None;
    core->key = format == PG_RGB565 ? (pg_color)a->transparent.i : (uint8_t)a->transparent.i;
    self->transparent = a->transparent.i;

    uint32_t pitch = pg_bitmap_pitch(core);
    if (pitch > (uint32_t)INT32_MAX / core->height) {
        py_raise(PG_ERR_BUFFER);
        return NULL;
    }
    self->size = pitch * core->height;
    self->data = host_keep(a->data.object);
    py_buffer(self->data, 1, self->size, NULL);
    if (format != PG_RGB565 && a->palette.object) {
        self->palette = host_keep(a->palette.object);
        py_buffer(self->palette, 1, sizeof(pg_color), NULL);
    } else if (format != PG_RGB565 && format != PG_MONO) {
        return host_raise(PY_VALUE_ERROR, "this format needs a palette");
    }
    py_bitmap_pixels(self);
    return host_none();
}

#define MEMBERS(GET, SET, METHOD)                                                                  \
    GET(width, host_new_small(self->core.width))                                                   \
    GET(height, host_new_small(self->core.height))                                                 \
    GET(frames, host_new_small(self->core.frames))                                                 \
    GET(format, host_new_small(self->core.format))                                                 \
    GET(stride, host_new_small(self->core.stride))                                                 \
    GET(palette, self->palette ? host_keep(self->palette) : host_none())                           \
    GET(transparent, self->core.keyed ? host_new_small(self->transparent) : host_none())

HOST_CLASS(bitmap, Bitmap, MEMBERS, .constructor = &py_bitmap_new,
           .held = offsetof(py_bitmap, data));
