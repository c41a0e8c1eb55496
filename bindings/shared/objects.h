// The module's objects. Each wraps its part of the C API as `core`, and ends with what it borrows.
#ifndef PICOGAME_OBJECTS_H
#define PICOGAME_OBJECTS_H

#include "binding.h"
#include "picogame/blocking_bus.h"
#include "picogame/panel.h"
#include "picogame/pseudo3d.h"

#define PY_OWNER(type, pointer) ((type *)(void *)((char *)(pointer)-offsetof(type, core)))

extern const host_type py_framebuffer_type, py_display_type, py_panel_type, py_font_type,
    py_glyph_type;

// The functions named `_find` look an object's buffers up again. They never raise, and return
// whether the buffers are still long enough.

typedef struct py_bitmap {
    HOST_OBJECT_HEAD
    pg_bitmap core;
    uint32_t size; // of the pixels, in bytes
    int32_t transparent;
    py_obj data, palette;
    py_obj original; // if this is a sprite's private copy of a Bitmap, in another palette
} py_bitmap;

bool py_bitmap_find(py_bitmap *bitmap);
// The same, but it raises.
const pg_bitmap *py_bitmap_pixels(py_bitmap *bitmap);

// How every layer starts.
typedef struct py_layer {
    HOST_OBJECT_HEAD
    pg_layer core;
} py_layer;

typedef struct py_sprite {
    HOST_OBJECT_HEAD
    pg_sprite core;
    py_obj bitmap, data;
} py_sprite;

// pg_sprite_move_fine as a call, which takes less flash.
void py_sprite_move_to(pg_sprite *sprite, int32_t fx, int32_t fy);

// A Sprite's box, the corners in a tuple of four, or a point in both corners.
pg_rect py_box_of(py_obj value, py_name name);
#define PY_BOX_OF(args, name) py_box_of((args)->name.object, HOST_NAME(name))

typedef struct py_tilemap {
    HOST_OBJECT_HEAD
    pg_tilemap core;
    py_obj tileset, cells, turns, frames;
} py_tilemap;

// `table` is a buffer, or NULL for none.
void py_read_solids(py_obj table, pg_solids *solids);

typedef struct py_canvas {
    HOST_OBJECT_HEAD
    pg_canvas core;
    bool borrowed; // `pixels` is the program's buffer
    py_obj pixels; // NULL for the view of a StripDraw
} py_canvas;

bool py_canvas_find(py_canvas *canvas);

bool py_text_find(py_obj text);

#if PG_PSEUDO_3D
typedef struct py_triangles {
    HOST_OBJECT_HEAD
    pg_triangles core;
    py_obj verts, colors;
} py_triangles;

bool py_triangles_find(py_triangles *triangles);
#endif

typedef struct py_group {
    HOST_OBJECT_HEAD
    pg_group core;
} py_group;

typedef struct py_scene {
    HOST_OBJECT_HEAD
    pg_scene core;     // each entry's `user` holds its layer, and each order's its group
    const void *route; // that the last refresh went through; only compared
    py_obj display, strips[2], written, memo;
} py_scene;

// Lets go of the layers and frees the entries.
void py_scene_empty(py_scene *scene);

#define PY_TARGET_MEMBERS(GET)                                                                     \
    GET(width, host_new_small(self->core.target.width))                                            \
    GET(height, host_new_small(self->core.target.height))

typedef struct py_framebuffer {
    HOST_OBJECT_HEAD
    pg_framebuffer core;
    pg_color *strip;
    size_t strip_pixels;
    py_obj buffer, strip_owner;
} py_framebuffer;

bool py_framebuffer_find(py_framebuffer *framebuffer);

typedef struct py_display {
    HOST_OBJECT_HEAD
    pg_mipi core;
    bool fast;
    uint8_t spi_mode;
    py_obj display; // the native part of the interpreter's own, or of a Panel
} py_display;

typedef struct py_panel {
    HOST_OBJECT_HEAD
    bool mono, inverted, has_rgb444;
    uint8_t address;
    pg_panel core;
    union {
        pg_bus bus;
        pg_spi_bus spi;
        pg_i2c_bus i2c;
    } wire;
    py_obj bus, dc, cs, oled_memory;
} py_panel;

// NULL unless it is one.
PG_INLINE py_panel *py_panel_of(py_obj obj) {
    return PG_PANEL ? host_native(obj, &py_panel_type) : NULL;
}

// Raises for a name that is no controller's.
const pg_panel_model *py_panel_model(py_obj name);

typedef struct py_font {
    HOST_OBJECT_HEAD
} py_font;

// glyph[x, y]
py_obj py_glyph_pixel(py_obj self, py_obj index);

#endif
