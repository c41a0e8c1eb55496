// Triangles, and the batch calls for floors, roads, walls and meshes.
#include <string.h>

#include "../../src/pseudo3d/triangles.h"
#include "objects.h"

#if PG_PSEUDO_3D

enum { READ_16 = 2, READ_32 = 4, WRITE_16 = PY_WRITABLE | 2, WRITE_32 = PY_WRITABLE | 4 };
enum { TRIANGLE_SIZE = 6 * sizeof(int16_t) };

// What an array is to hold, as one letter: a record's size, and then the access, in hexadecimal.
#define IN_16 "\x22"
#define IN_32 "\x44"
#define OUT_16 "\x2A"
#define OUT_32 "\x4C"
#define IN_TRIANGLES "\xC2"
#define OUT_TRIANGLES "\xCA"
#define IN_ROAD_ROWS "\xA2"

// Finds an array for each letter, from neighbouring arguments to neighbouring pointers of a
// description. Cuts `*count` to the records that all of them hold.
PG_NOINLINE static void find_arrays(const py_arg *args, const char *letters, void *pointers,
                                    int32_t *count) {
    for (void **to = pointers; *letters; to++, args++) {
        unsigned letter = (uint8_t)*letters++;
        *to = py_array(args->object, letter & 15, letter >> 4, count);
    }
}

// The same for the ints from `args` up to `end`.
PG_NOINLINE static void copy_ints(const py_arg *args, const py_arg *end, void *ints) {
    for (int32_t *to = ints; args != end; args++) {
        *to++ = args->i;
    }
}

bool py_triangles_find(py_triangles *triangles) {
    pg_mesh *mesh = &triangles->core.mesh;
    size_t count = (size_t)mesh->count;
    mesh->corners = py_buffer_find(triangles->verts, READ_16, count * TRIANGLE_SIZE);
    mesh->colors = py_buffer_find(triangles->colors, READ_16, count * sizeof(pg_color));
    return count == 0 || (mesh->corners && mesh->colors);
}

// A scene asks this before it knows what is on screen, and the answer is in the arrays. If they are
// gone, the layer claims to be everywhere, so that the frame finds that out.
static void locate(const pg_layer *layer, pg_extent *extent) {
    if (py_triangles_find(PY_OWNER(py_triangles, layer))) {
        pg_triangles_locate(layer, extent);
    } else {
        extent->bounds = (pg_rect){0, 0, PG_TARGET_MAX, PG_TARGET_MAX};
        extent->origin = (pg_point){0, 0};
    }
}

// The arrays may have grown or moved since the last time.
static void set_count(py_triangles *self, int32_t count) {
    const py_arg arrays[] = {{.object = self->verts}, {.object = self->colors}};
    int32_t capacity = INT32_MAX;
    find_arrays(arrays, IN_TRIANGLES IN_16, &self->core.mesh, &capacity);
    RETURN_IF_FAILED();
    self->core.capacity = capacity;
    pg_triangles_set_count(&self->core, count);
}

PY_FUNCTION(py_triangles_new, SELF(OBJECT), ARG(verts, OBJECT), ARG(colors, OBJECT)) {
    static const pg_layer_ops ops = {
        .locate = locate, .draw = pg_triangles_draw, .ignores_view = true};
    py_triangles *self = a->self.object;
    self->verts = host_keep(a->verts.object);
    self->colors = host_keep(a->colors.object);
    self->core.layer.ops = &ops;
    set_count(self, 0);
    return host_none();
}

#define MEMBERS(GET, SET, METHOD)                                                                  \
    SET(count, host_new_small(self->core.mesh.count), INT, set_count(self, value.i))

HOST_CLASS(triangles, Triangles, MEMBERS, .constructor = &py_triangles_new,
           .held = offsetof(py_triangles, verts));

#define BATCH_ARGS ARG(colors, OBJECT), ARG(n, INT), OPT(x_off, INT, 0), OPT(y_off, INT, 0)

PY_FUNCTION(py_canvas_fill_triangles, SELF(SURFACE), ARG(verts, OBJECT), BATCH_ARGS) {
    pg_mesh mesh;
    mesh.count = a->n.i;
    find_arrays(&a->verts, IN_TRIANGLES IN_16, &mesh, &mesh.count);
    RETURN_IF_FAILED(NULL);
    pg_fill_triangles(a->self.object, &mesh, (pg_point){a->x_off.i, a->y_off.i});
    return host_none();
}

PY_FUNCTION(py_canvas_vspans, SELF(SURFACE), ARG(x0s, OBJECT), ARG(x1s, OBJECT), ARG(tops, OBJECT),
            ARG(bots, OBJECT), BATCH_ARGS) {
    pg_spans spans;
    spans.count = a->n.i;
    find_arrays(&a->x0s, IN_16 IN_16 IN_16 IN_16 IN_16, &spans, &spans.count);
    RETURN_IF_FAILED(NULL);
    pg_fill_spans(a->self.object, &spans, (pg_point){a->x_off.i, a->y_off.i});
    return host_none();
}

PY_FUNCTION(py_canvas_mode7, SELF(SURFACE), ARG(texture, BITMAP), ARG(horizon, INT),
            ARG(y_off, INT), ARG(z, INT), ARG(rx0, INT), ARG(ry0, INT), ARG(rsx, INT),
            ARG(rsy, INT), ARG(cam_x, INT), ARG(cam_y, INT), OPT(up, FLAG, False)) {
    pg_mode7_desc desc;
    copy_ints(&a->horizon, &a->up, &desc.horizon);
    desc.up = a->up.i;
    desc.texture = py_bitmap_pixels(a->texture.object);
    RETURN_IF_FAILED(NULL);
    if (pg_mode7(a->self.object, &desc) != PG_OK) {
        return host_raise(PY_VALUE_ERROR, "sides must be powers of two");
    }
    return host_none();
}

PY_FUNCTION(py_canvas_road, SELF(SURFACE), ARG(ri0, INT), ARG(tab, OBJECT), ARG(rl, OBJECT),
            ARG(rr, OBJECT), ARG(d05_q8, INT), ARG(d07_q8, INT), ARG(colors, OBJECT)) {
    pg_road_desc desc;
    desc.count = INT32_MAX;
    desc.first_row = a->ri0.i;
    desc.stripe_phase = a->d05_q8.i;
    desc.dash_phase = a->d07_q8.i;
    find_arrays(&a->tab, IN_ROAD_ROWS IN_16 IN_16, &desc, &desc.count);
    const void *colors = py_buffer(a->colors.object, READ_16, sizeof desc.colors, NULL);
    RETURN_IF_FAILED(NULL);
    memcpy(&desc.colors, colors, sizeof desc.colors);
    pg_road(a->self.object, &desc);
    return host_none();
}

PY_FUNCTION(py_module_road_edges, ARG(rl, OBJECT), ARG(rr, OBJECT), ARG(hw, OBJECT), ARG(n, INT),
            ARG(cx0, INT), ARG(dist, INT), ARG(cfg, OBJECT)) {
    pg_road_edges_desc desc;
    desc.count = a->n.i;
    desc.center = a->cx0.i;
    desc.distance = a->dist.i;
    find_arrays(&a->rl, OUT_16 OUT_16 IN_32, &desc, &desc.count);
    const void *curve = py_buffer(a->cfg.object, READ_32, sizeof desc.curve, NULL);
    RETURN_IF_FAILED(NULL);
    memcpy(&desc.curve, curve, sizeof desc.curve);
    pg_road_edges(&desc);
    return host_none();
}

// `runs` is five planes of equal length.
static void read_runs(pg_raycast_desc *desc, py_obj runs) {
    int32_t plane = INT32_MAX;
    uint16_t *at = py_array(runs, WRITE_16, 5 * sizeof(uint16_t), &plane);
    desc->count = pg_min(desc->count, plane);
    if (desc->count > 0) {
        size_t step = (size_t)plane;
        desc->runs = (pg_wall_runs){at, at + step, at + 2 * step, at + 3 * step, at + 4 * step};
    }
}

PY_FUNCTION(py_module_raycast, ARG(map, OBJECT), ARG(mw, COUNT), ARG(mh, COUNT), ARG(posx, INT),
            ARG(posy, INT), ARG(lrx, INT), ARG(lry, INT), ARG(srx, INT), ARG(sry, INT),
            ARG(sh, INT), ARG(stride, INT), ARG(ncols, INT), ARG(wcolors, OBJECT), ARG(top, OBJECT),
            ARG(bot, OBJECT), ARG(col, OBJECT), ARG(dist, OBJECT), OPT(runs, OBJECT, None),
            OPT(wallx, OBJECT, None)) {
    pg_raycast_desc desc;
    desc.wall_types = INT32_MAX;
    desc.count = a->ncols.i;
    desc.runs.x0 = desc.along = NULL;
    copy_ints(&a->mw, &a->ncols, &desc.cols);
    desc.cells = py_array(a->map.object, 1, (size_t)pg_max(desc.cols, 1), &desc.rows);
    desc.wall_colors = py_array(a->wcolors.object, READ_16, 2 * sizeof(pg_color), &desc.wall_types);
    find_arrays(&a->top, OUT_16 OUT_16 OUT_16 OUT_32, &desc.top, &desc.count);
    if (a->wallx.object) {
        find_arrays(&a->wallx, OUT_16, &desc.along, &desc.count);
    }
    if (a->runs.object) {
        read_runs(&desc, a->runs.object);
    }
    if (host_failed() || desc.rows < a->mh.i || desc.wall_types < 2) {
        py_raise(PG_ERR_BUFFER);
        return NULL;
    }
    int32_t runs = pg_raycast(&desc);
    return desc.runs.x0 ? host_new_small(runs) : host_none();
}

// The last two are accepted and not used, as their meaning is not known.
PY_FUNCTION(py_module_tcolumns, ARG(canvas, SURFACE), ARG(dists, OBJECT), ARG(wallx, OBJECT),
            ARG(kinds, OBJECT), ARG(n, INT), ARG(texture, BITMAP), ARG(colormap, OBJECT),
            ARG(sh, WORD), OPT(stride, WORD, 1), OPT(tex_cols, WORD_FROM_1, 64),
            OPT(nlights, WORD_FROM_1, 32), OPT(light_shift, BYTE, 15), OPT(x_off, INT, 0),
            OPT(y_off, INT, 0), OPT(unknown1, OBJECT, None), OPT(unknown2, OBJECT, None)) {
    pg_columns_desc desc;
    desc.count = a->n.i;
    copy_ints(&a->sh, &a->unknown1, &desc.screen_height);
    find_arrays(&a->dists, IN_32 IN_16 IN_16, &desc, &desc.count);
    desc.texture = py_bitmap_pixels(a->texture.object);
    desc.lights = py_buffer(a->colormap.object, 1, (size_t)a->nlights.i * 256, NULL);
    RETURN_IF_FAILED(NULL);
    if (pg_wall_columns(a->canvas.object, &desc) != PG_OK) {
        return host_raise(PY_VALUE_ERROR, "texture is not PAL8");
    }
    return host_none();
}

// `args` starts with the camera and the points.
static void project(const py_arg *args, pg_projection *out) {
    const void *camera = py_buffer(args[0].object, READ_32, PG_CAMERA_SIZE * sizeof(int32_t), NULL);
    const void *points = py_array(args[1].object, READ_32, 3 * sizeof(int32_t), &out->count);
    RETURN_IF_FAILED();
#if HOST_FPU
    host_drop(py_check(pg_project_float(camera, points, out)));
#else
    pg_project(camera, points, out);
#endif
}

PY_FUNCTION(py_module_project, ARG(cam, OBJECT), ARG(pts, OBJECT), ARG(n, INT), ARG(out_sx, OBJECT),
            ARG(out_sy, OBJECT)) {
    pg_projection out;
    out.count = a->n.i;
    out.depths = NULL;
    find_arrays(&a->out_sx, OUT_16 OUT_16, &out, &out.count);
    project(&a->cam, &out);
    return host_none();
}

PY_FUNCTION(py_module_project_mesh, ARG(cam, OBJECT), ARG(pts, OBJECT), ARG(n, INT),
            ARG(colors, OBJECT), ARG(out_verts, OBJECT), ARG(out_colors, OBJECT),
            ARG(scratch, OBJECT), ARG(indices, OBJECT)) {
    pg_arrange_desc desc;
    desc.count = desc.capacity = pg_max(a->n.i, 0);
    desc.indices = py_array(a->indices.object, READ_16, 3 * sizeof(uint16_t), &desc.count);
    desc.colors = py_array(a->colors.object, READ_16, sizeof(pg_color), &desc.count);
    find_arrays(&a->out_verts, OUT_TRIANGLES OUT_16, &desc, &desc.capacity);
    // What the faces leave of the scratch holds the points, which are as large.
    size_t size;
    desc.faces =
        py_buffer(a->scratch.object, WRITE_32, (size_t)desc.capacity * sizeof(pg_face), &size);
    RETURN_IF_FAILED(NULL);
    pg_projection points;
    points.count = (int32_t)(size / sizeof(pg_face)) - desc.capacity;
    points.depths = (void *)(desc.faces + desc.capacity);
    points.x = (void *)(points.depths + points.count);
    points.y = points.x + points.count;
    project(&a->cam, &points);
    RETURN_IF_FAILED(NULL);
    int32_t shown = desc.count < a->n.i ? -1 : pg_arrange_mesh(&points, &desc);
    return shown < 0 ? host_raise(PY_VALUE_ERROR, "short buffer or bad index")
                     : host_new_small(shown);
}

#endif
