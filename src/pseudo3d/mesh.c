// Lists of triangles and of upright spans, and the layer that shows triangles.
#include "picogame/pseudo3d.h"

#if PG_PSEUDO_3D
#include "triangles.h"

enum { NUMBERS_A_TRIANGLE = 6 };

void pg_fill_triangles(pg_surface *surface, const pg_mesh *mesh, pg_point offset) {
    int32_t x = pg_clamp_coord(offset.x);
    int32_t y = pg_clamp_coord(offset.y);
    PG_ASSERT(mesh->count < 1 || (mesh->corners && mesh->colors));
    int32_t top = -y;
    int32_t bottom = surface->height - y;
    const int16_t *at = mesh->corners;
    for (int32_t i = 0; i < mesh->count; i++, at += NUMBERS_A_TRIANGLE) {
        // Most triangles miss a strip.
        if (at[1] < top ? at[3] < top && at[5] < top
                        : at[1] >= bottom && at[3] >= bottom && at[5] >= bottom) {
            continue;
        }
        pg_point corners[3];
        for (size_t k = 0; k < 3; k++) {
            corners[k] = (pg_point){at[2 * k] + x, at[2 * k + 1] + y};
        }
        pg_fill_triangle(surface, corners, mesh->colors[i]);
    }
}

void pg_fill_spans(pg_surface *surface, const pg_spans *spans, pg_point offset) {
    int32_t x = pg_clamp_coord(offset.x);
    int32_t y = pg_clamp_coord(offset.y);
    for (int32_t i = 0; i < spans->count; i++) {
        int32_t top = spans->top[i] + y;
        int32_t bottom = spans->bottom[i] + y;
        if (bottom > 0 && top < surface->height) {
            pg_fill_rect(surface, (pg_rect){spans->x0[i] + x, top, spans->x1[i] + x, bottom},
                         spans->colors[i]);
        }
    }
}

void pg_triangles_locate(const pg_layer *layer, pg_extent *extent) {
    const pg_mesh *mesh = &((const pg_triangles *)layer)->mesh;
    pg_rect bounds = {0, 0, -1, -1};
    const int16_t *at = mesh->corners;
    if (mesh->count > 0) {
        bounds = (pg_rect){at[0], at[1], at[0], at[1]};
    }
    for (size_t left = (size_t)mesh->count * 3; left > 0; left--, at += 2) {
        bounds = (pg_rect){pg_min(bounds.x0, at[0]), pg_min(bounds.y0, at[1]),
                           pg_max(bounds.x1, at[0]), pg_max(bounds.y1, at[1])};
    }
    bounds.x1++;
    bounds.y1++;
    extent->bounds = bounds;
    extent->origin = (pg_point){0, 0};
}

pg_result pg_triangles_draw(pg_layer *layer, pg_painter *painter, int32_t x, int32_t y) {
    pg_fill_triangles((pg_surface *)painter, &((pg_triangles *)layer)->mesh, (pg_point){x, y});
    return PG_OK;
}

pg_result pg_triangles_init(pg_triangles *triangles, const pg_mesh *mesh) {
    static const pg_layer_ops ops = {
        .locate = pg_triangles_locate, .draw = pg_triangles_draw, .ignores_view = true};
    if (mesh->count > 0 && !(mesh->corners && mesh->colors)) {
        return PG_ERR_BUFFER;
    }
    *triangles =
        (pg_triangles){{&ops, 0}, {mesh->corners, mesh->colors, 0}, pg_max(mesh->count, 0)};
    return PG_OK;
}

void pg_triangles_set_count(pg_triangles *triangles, int32_t count) {
    triangles->mesh.count = pg_clamp(count, 0, triangles->capacity);
    triangles->layer.revision++;
}
#endif
