// Triangles, and the batch calls for floors, roads, walls and meshes.
#include <string.h>

#include "objects.h"

#if PG_PSEUDO_3D

enum { READ_16 = 2, READ_32 = 4, WRITE_16 = PY_WRITABLE | 2, WRITE_32 = PY_WRITABLE | 4 };
enum { TRIANGLE_SIZE = 6 * sizeof(int16_t) };

// An array with one number for each of `*count` records.
static void *column(py_arg array, unsigned access, int32_t *count) {
    return py_array(array.object, access, access & ~(unsigned)PY_WRITABLE, count);
}

static void read_mesh(pg_mesh *mesh, py_arg verts, py_arg colors, int32_t count) {
    mesh->count = count;
    mesh->corners = py_array(verts.object, READ_16, TRIANGLE_SIZE, &mesh->count);
    mesh->colors = column(colors, READ_16, &mesh->count);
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
    py_triangles *self = PY_OWNER(py_triangles, layer);
    if (py_triangles_find(self)) {
        self->locate(layer, extent);
    } else {
        *extent = (pg_extent){.bounds = {0, 0, PG_TARGET_MAX, PG_TARGET_MAX}};
    }
}

// The arrays may have grown or moved since the last time.
static void set_count(py_triangles *self, int32_t count) {
    pg_mesh mesh;
    read_mesh(&mesh, (py_arg){.object = self->verts}, (py_arg){.object = self->colors}, INT32_MAX);
    RETURN_IF_FAILED();
    self->core.mesh.corners = mesh.corners;
    self->core.mesh.colors = mesh.colors;
    self->core.capacity = mesh.count;
    pg_triangles_set_count(&self->core, count);
}

PY_FUNCTION(py_triangles_new, SELF(OBJECT), ARG(verts, OBJECT), ARG(colors, OBJECT)) {
    py_triangles *self = a->self.object;
    self->verts = host_keep(a->verts.object);
    self->colors = host_keep(a->colors.object);
    PG_CHECK(pg_triangles_init(&self->core, &self->core.mesh));
    self->ops = *self->core.layer.ops;
    self->locate = self->ops.locate;
    self->ops.locate = locate;
    self->core.layer.ops = &self->ops;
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
    read_mesh(&mesh, a->verts, a->colors, a->n.i);
    RETURN_IF_FAILED(NULL);
    pg_fill_triangles(a->self.object, &mesh, (pg_point){a->x_off.i, a->y_off.i});
    return host_none();
}

PY_FUNCTION(py_canvas_vspans, SELF(SURFACE), ARG(x0s, OBJECT), ARG(x1s, OBJECT), ARG(tops, OBJECT),
            ARG(bots, OBJECT), BATCH_ARGS) {
    pg_spans spans;
    spans.count = a->n.i;
    spans.x0 = column(a->x0s, READ_16, &spans.count);
    spans.x1 = column(a->x1s, READ_16, &spans.count);
    spans.top = column(a->tops, READ_16, &spans.count);
    spans.bottom = column(a->bots, READ_16, &spans.count);
    spans.colors = column(a->colors, READ_16, &spans.count);
    RETURN_IF_FAILED(NULL);
    pg_fill_spans(a->self.object, &spans, (pg_point){a->x_off.i, a->y_off.i});
    return host_none();
}

PY_FUNCTION(py_canvas_mode7, SELF(SURFACE), ARG(texture, BITMAP), ARG(horizon, INT),
            ARG(y_off, INT), ARG(z, INT), ARG(rx0, INT), ARG(ry0, INT), ARG(rsx, INT),
            ARG(rsy, INT), ARG(cam_x, INT), ARG(cam_y, INT)) {
    pg_mode7_desc desc = {.texture = py_bitmap_pixels(a->texture.object),
                          .horizon = a->horizon.i,
                          .first_row = a->y_off.i,
                          .height = a->z.i,
                          .ray = {a->rx0.i, a->ry0.i},
                          .ray_step = {a->rsx.i, a->rsy.i},
                          .camera = {a->cam_x.i, a->cam_y.i}};
    RETURN_IF_FAILED(NULL);
    if (pg_mode7(a->self.object, &desc) != PG_OK) {
        return host_raise(PY_VALUE_ERROR, "the texture's sides must be powers of two");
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
    desc.rows = py_array(a->tab.object, READ_16, sizeof(pg_road_row), &desc.count);
    desc.left = column(a->rl, READ_16, &desc.count);
    desc.right = column(a->rr, READ_16, &desc.count);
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
    desc.left = column(a->rl, WRITE_16, &desc.count);
    desc.right = column(a->rr, WRITE_16, &desc.count);
    desc.half_widths = column(a->hw, READ_32, &desc.count);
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
            ARG(bot, OBJECT), ARG(col, OBJECT), ARG(dist, OBJECT), OPT(runs, OBJECT, None)) {
    pg_raycast_desc desc = {.cols = a->mw.i,
                            .rows = a->mh.i,
                            .position = {a->posx.i, a->posy.i},
                            .ray = {a->lrx.i, a->lry.i},
                            .ray_step = {a->srx.i, a->sry.i},
                            .screen_height = a->sh.i,
                            .column_width = a->stride.i,
                            .wall_types = INT32_MAX,
                            .count = a->ncols.i};
    desc.cells = py_array(a->map.object, 1, (size_t)pg_max(desc.cols, 1), &desc.rows);
    desc.wall_colors = py_array(a->wcolors.object, READ_16, 2 * sizeof(pg_color), &desc.wall_types);
    desc.top = column(a->top, WRITE_16, &desc.count);
    desc.bottom = column(a->bot, WRITE_16, &desc.count);
    desc.colors = column(a->col, WRITE_16, &desc.count);
    desc.distances = column(a->dist, WRITE_32, &desc.count);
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

PY_FUNCTION(py_module_project, ARG(cam, OBJECT), ARG(pts, OBJECT), ARG(n, INT), ARG(out_sx, OBJECT),
            ARG(out_sy, OBJECT)) {
    pg_projection out;
    out.count = a->n.i;
    const void *camera = py_buffer(a->cam.object, READ_32, PG_CAMERA_SIZE * sizeof(int32_t), NULL);
    const void *points = py_array(a->pts.object, READ_32, 3 * sizeof(int32_t), &out.count);
    out.x = column(a->out_sx, WRITE_16, &out.count);
    out.y = column(a->out_sy, WRITE_16, &out.count);
    RETURN_IF_FAILED(NULL);
#if HOST_FPU
    return py_check(pg_project_float(camera, points, &out));
#else
    pg_project(camera, points, &out);
    return host_none();
#endif
}

#endif
