#include "../../src/raster/rect.h"
#include "frame.h"
#include "surely.h"

static size_t byte_count(int32_t width, int32_t height) {
    return sizeof(pg_color) * (size_t)width * (size_t)height;
}

bool py_canvas_find(py_canvas *canvas) {
    pg_surface *surface = &canvas->core.surface;
    if (canvas->borrowed) {
        surface->pixels = py_buffer_find(canvas->pixels, PY_WRITABLE | sizeof(pg_color),
                                         byte_count(surface->width, surface->height));
    }
    return surface->pixels != NULL;
}

PG_CALLBACK pg_surface *py_canvas_surface(py_obj self) {
    py_canvas *canvas = self;
    if (!canvas->pixels) {
        if (!py_drawing || py_drawing->view != canvas) {
            host_raise(PY_RUNTIME_ERROR, "a view works only inside its callback");
        } else if (!py_frame_has_strips(py_drawing)) {
            py_raise(PG_ERR_BUFFER);
        }
    } else if (canvas->borrowed && !py_canvas_find(canvas)) {
        py_raise(PG_ERR_BUFFER);
    }
    return &canvas->core.surface;
}

PY_FUNCTION(py_canvas_new, SELF(OBJECT), ARG(width, LAYER_SIDE), ARG(height, LAYER_SIDE),
            KEY(transparent, COLOR, None), KEY(buffer, OBJECT, None)) {
    py_canvas *self = a->self.object;
    size_t size = byte_count(a->width.i, a->height.i);
    bool keyed = a->transparent.i != None;
    pg_canvas_desc desc = {NULL, a->width.i, a->height.i, (pg_color)a->transparent.i, keyed};
    if (a->buffer.object) {
        self->borrowed = true;
        self->pixels = host_keep(a->buffer.object);
        desc.pixels = py_buffer(self->pixels, PY_WRITABLE | sizeof(pg_color), size, NULL);
    } else {
        desc.pixels = host_block(size, &self->pixels);
    }
    RETURN_IF_FAILED(NULL);
    PY_SURELY(pg_canvas_init(&self->core, &desc));
    return host_none();
}

PY_FUNCTION(py_canvas_move, SELF(CANVAS), ARG(x, INT), ARG(y, INT)) {
    py_canvas *self = a->self.object;
    if (self->pixels) {
        pg_canvas_move(&self->core, a->x.i, a->y.i);
    }
    return host_none();
}

// A drawing call that cannot fail once its arguments are in range.
#define DRAWING(name, call, ...)                                                                   \
    PY_FUNCTION(py_canvas_##name, SELF(SURFACE), __VA_ARGS__) {                                    \
        call;                                                                                      \
        return host_none();                                                                        \
    }

#define POINT(x, y) ((pg_point){a->x.i, a->y.i}) // NOLINT(bugprone-macro-parentheses)
#define INK ((pg_color)a->color.i)
#define COLOR_ARG ARG(color, INT)
#define BOX_ARGS ARG(x, INT), ARG(y, INT), ARG(w, INT), ARG(h, INT)
#define LINE_ARGS ARG(x0, INT), ARG(y0, INT), ARG(x1, INT), ARG(y1, INT)
#define CORNERS ((pg_point[]){{a->x0.i, a->y0.i}, {a->x1.i, a->y1.i}, {a->x2.i, a->y2.i}})
#define TRIANGLE_ARGS LINE_ARGS, ARG(x2, INT), ARG(y2, INT), COLOR_ARG
#define CIRCLE_ARGS ARG(cx, INT), ARG(cy, INT), ARG(r, RADIUS)
#define ELLIPSE_ARGS ARG(cx, INT), ARG(cy, INT), ARG(rx, RADIUS), ARG(ry, RADIUS), COLOR_ARG

// Shapes of a kind share their code. `args` is a call's: the surface, and then the shape's place.

PG_INLINE pg_rect box(const py_arg *args) {
    return pg_rect_at(args[1].i, args[2].i, args[3].i, args[4].i);
}

PG_INLINE void fill_box(const py_arg *args, pg_color color) {
    enum { FAR = PG_COORD_MAX / 2 };
    uint32_t x = (uint32_t)args[1].i;
    uint32_t y = (uint32_t)args[2].i;
    uint32_t w = (uint32_t)args[3].i;
    uint32_t h = (uint32_t)args[4].i;
    // The usual box needs no clamping.
    pg_rect area = ((x + FAR) | (y + FAR) | w | h) / PG_COORD_MAX
                       ? box(args)
                       : (pg_rect){(int32_t)x, (int32_t)y, (int32_t)(x + w), (int32_t)(y + h)};
    pg_fill_cut(args[0].object, &area, color);
}

static PG_NOINLINE void frame(const py_arg *args, pg_color light, pg_color dark) {
    pg_frame3d(args[0].object, box(args), light, dark);
}

static PG_NOINLINE void oval(const py_arg *args, int32_t y_radius, int32_t color, int32_t hole) {
    pg_oval(args[0].object, (pg_point){args[1].i, args[2].i}, args[3].i, y_radius, (pg_color)color,
            hole);
}

DRAWING(pixel, pg_pixel(a->self.object, POINT(x, y), INK), ARG(x, INT), ARG(y, INT), COLOR_ARG)
DRAWING(fill_rect, fill_box(&a->self, INK), BOX_ARGS, COLOR_ARG)
DRAWING(clear, pg_clear(a->self.object, INK), COLOR_ARG)
DRAWING(rect, frame(&a->self, INK, INK), BOX_ARGS, COLOR_ARG)
DRAWING(frame3d, frame(&a->self, (pg_color)a->light.i, (pg_color)a->dark.i), BOX_ARGS,
        ARG(light, INT), ARG(dark, INT))
DRAWING(line, pg_line(a->self.object, POINT(x0, y0), POINT(x1, y1), INK), LINE_ARGS, COLOR_ARG)
DRAWING(triangle, pg_triangle(a->self.object, CORNERS, INK), TRIANGLE_ARGS)
DRAWING(fill_triangle, pg_fill_triangle(a->self.object, CORNERS, INK), TRIANGLE_ARGS)
DRAWING(circle, oval(&a->self, a->r.i, a->color.i, PG_OVAL_OUTLINE), CIRCLE_ARGS, COLOR_ARG)
DRAWING(fill_circle, oval(&a->self, a->r.i, a->color.i, PG_OVAL_DISC), CIRCLE_ARGS, COLOR_ARG)
DRAWING(ring, pg_ring(a->self.object, POINT(cx, cy), a->r.i, a->thickness.i, INK), CIRCLE_ARGS,
        ARG(thickness, INT), COLOR_ARG)
DRAWING(ellipse, oval(&a->self, a->ry.i, a->color.i, PG_OVAL_OUTLINE), ELLIPSE_ARGS)
DRAWING(fill_ellipse, oval(&a->self, a->ry.i, a->color.i, PG_OVAL_SOLID), ELLIPSE_ARGS)
DRAWING(fill_round_rect, pg_fill_round_rect(a->self.object, box(&a->self), a->r.i, INK), BOX_ARGS,
        ARG(r, RADIUS), COLOR_ARG)

PY_FUNCTION(py_canvas_blit, SELF(SURFACE), ARG(bitmap, BITMAP), ARG(x, INT), ARG(y, INT),
            OPT(frame, BYTE, 0), OPT(flip_x, FLAG, False), OPT(flip_y, FLAG, False)) {
    const pg_bitmap *bitmap = py_bitmap_pixels(a->bitmap.object);
    RETURN_IF_FAILED(NULL);
    pg_blit(a->self.object, bitmap, POINT(x, y), a->frame.i,
            a->flip_x.i * PG_FLIP_X | a->flip_y.i * PG_FLIP_Y);
    return host_none();
}

// A host may search the methods in order, so the quick and frequent ones come first.
#define MEMBERS(GET, SET, METHOD)                                                                  \
    GET(x, host_new_small(self->core.position.x))                                                  \
    GET(y, host_new_small(self->core.position.y))                                                  \
    GET(width, host_new_small(self->core.surface.width))                                           \
    GET(height, host_new_small(self->core.surface.height))                                         \
    METHOD(fill_rect, py_canvas_fill_rect)                                                         \
    METHOD(pixel, py_canvas_pixel)                                                                 \
    METHOD(line, py_canvas_line)                                                                   \
    METHOD(blit, py_canvas_blit)                                                                   \
    METHOD(text, py_canvas_text)                                                                   \
    METHOD(move, py_canvas_move)                                                                   \
    METHOD(rect, py_canvas_rect)                                                                   \
    METHOD(clear, py_canvas_clear)                                                                 \
    METHOD(fill_circle, py_canvas_fill_circle)                                                     \
    METHOD(fill_triangle, py_canvas_fill_triangle)                                                 \
    METHOD(fill_ellipse, py_canvas_fill_ellipse)                                                   \
    METHOD(fill_round_rect, py_canvas_fill_round_rect)                                             \
    METHOD(circle, py_canvas_circle)                                                               \
    METHOD(ring, py_canvas_ring)                                                                   \
    METHOD(ellipse, py_canvas_ellipse)                                                             \
    METHOD(triangle, py_canvas_triangle)                                                           \
    METHOD(frame3d, py_canvas_frame3d)                                                             \
    PY_IF(PG_PSEUDO_3D, METHOD(fill_triangles, py_canvas_fill_triangles))                          \
    PY_IF(PG_PSEUDO_3D, METHOD(vspans, py_canvas_vspans))                                          \
    PY_IF(PG_PSEUDO_3D, METHOD(mode7, py_canvas_mode7))                                            \
    PY_IF(PG_PSEUDO_3D, METHOD(road, py_canvas_road))

HOST_CLASS(canvas, Canvas, MEMBERS, .constructor = &py_canvas_new,
           .held = offsetof(py_canvas, pixels));
