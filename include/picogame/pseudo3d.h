// Pseudo-3D: floors, roads, ray-cast walls and flat-shaded meshes.
//
// "Q16" numbers count in 1/65536. Every array of a description holds `count` records; a count below
// one does nothing.
#ifndef PICOGAME_PSEUDO3D_H
#define PICOGAME_PSEUDO3D_H

#include "layer.h"

#if PG_PSEUDO_3D
PG_BEGIN_DECLS

typedef struct pg_mesh {
    const int16_t *corners; // x0 y0 x1 y1 x2 y2 for each triangle
    const pg_color *colors;
    int32_t count;
} pg_mesh;

// pg_fill_triangle for each, in order, shifted by `offset`.
void pg_fill_triangles(pg_surface *surface, const pg_mesh *mesh, pg_point offset);

// A layer that shows the first `count` triangles of a borrowed mesh in screen coordinates,
// whatever the view. Read the fields freely.
typedef struct pg_triangles {
    pg_layer layer;
    pg_mesh mesh;
    int32_t capacity;
} pg_triangles;

// `mesh->count` becomes the capacity, and none is shown at first.
PG_MUST_USE pg_result pg_triangles_init(pg_triangles *triangles, const pg_mesh *mesh);

// Clamps `count` to 0..capacity. Call it after every edit of the arrays, even with the same count.
void pg_triangles_set_count(pg_triangles *triangles, int32_t count);

// Upright rectangles, [x0, x1) by [top, bottom), as pg_raycast finds them.
typedef struct pg_spans {
    const uint16_t *x0, *x1, *top, *bottom;
    const pg_color *colors;
    int32_t count;
} pg_spans;

void pg_fill_spans(pg_surface *surface, const pg_spans *spans, pg_point offset);

// A textured floor. Row r of the surface is drawn if k = r + first_row - horizon is positive, and
// lies at the distance height / k. The texture repeats once per unit.
typedef struct pg_mode7_desc {
    const pg_bitmap *texture; // its frame 0; clear pixels are skipped
    int32_t horizon;
    int32_t first_row; // the screen row of the surface's top
    int32_t height;    // Q16, as all below
    pg_point ray;      // through the surface's left column
    pg_point ray_step; // from one column to the next
    pg_point camera;
    bool up; // negates k, for a ceiling
} pg_mode7_desc;

// PG_ERR_RANGE unless the texture's sides are powers of two. Also fails as pg_bitmap_check does.
PG_MUST_USE pg_result pg_mode7(pg_surface *surface, const pg_mode7_desc *desc);

// A road bends by the sum of two sine waves along its length.
typedef struct pg_road_curve {
    int32_t frequency[2]; // degrees per unit of distance, in 1/2^20
    int32_t amplitude[2]; // Q16 pixels a row, gained each row
    int32_t row_step;     // distance from one row to the one above
    int32_t rows_a_bend;  // how many rows share one bend; below 1, all do
    int32_t near_row;     // the row at `distance`
} pg_road_curve;

typedef struct pg_road_edges_desc {
    int16_t *left, *right;      // results, from the horizon down
    const int32_t *half_widths; // Q16
    int32_t count;
    int32_t center; // Q16, just below the last row
    int32_t distance;
    pg_road_curve curve;
} pg_road_edges_desc;

void pg_road_edges(const pg_road_edges_desc *desc);

// Phases count in 1/256 stripe.
typedef struct pg_road_row {
    int16_t kerb_width, dash_half_width;
    int16_t stripe_phase, dash_phase;
    int16_t flags; // bit 0: the row may show a dash
} pg_road_row;

// Of each pair, the first is for odd stripes.
typedef struct pg_road_colors {
    pg_color sky, road[2], kerb[2], dash;
} pg_road_colors;

typedef struct pg_road_desc {
    const pg_road_row *rows;
    const int16_t *left, *right;
    int32_t count;
    int32_t first_row; // for the surface's top. Rows below 0 are sky; the last one repeats
    int32_t stripe_phase, dash_phase; // added to those of each row
    pg_road_colors colors;
} pg_road_desc;

// Leaves what is beside the road as it was.
void pg_road(pg_surface *surface, const pg_road_desc *desc);

// Room for `count` spans, each a group of neighbouring columns that look the same.
typedef struct pg_wall_runs {
    uint16_t *x0, *x1, *top, *bottom;
    pg_color *colors;
} pg_wall_runs;

typedef struct pg_raycast_desc {
    const uint8_t *cells; // row by row. 0 is empty; outside the map is wall type 1
    int32_t cols, rows;
    pg_point position;     // Q16 cells, as the two below
    pg_point ray;          // of column 0
    pg_point ray_step;     // its sums wrap
    int32_t screen_height; // from 0 to 65535
    int32_t column_width;
    const pg_color *wall_colors; // for each type: crossed along x, crossed along y
    int32_t wall_types;          // from 2; any other type looks like type 1
    int32_t count;               // columns
    uint16_t *top, *bottom;      // results, as the rest
    pg_color *colors;
    int32_t *distances; // Q16
    pg_wall_runs runs;  // optional
    uint16_t *along;    // optional: how far along its cell's side each wall was met, Q16
} pg_raycast_desc;

// Follows each column's ray for at most 64 cells. Returns the number of runs written.
int32_t pg_raycast(const pg_raycast_desc *desc);

// Textured walls, each as tall as pg_raycast finds it before cutting it to the screen.
typedef struct pg_columns_desc {
    const int32_t *distances;
    const uint16_t *along;
    const uint16_t *kinds; // 2 * type + side. Type 0 is skipped
    int32_t count;
    // On its side: each row of frame 0 runs down a wall, and each type from 1 has `rows_a_type` of
    // them. A column whose row is past the last is skipped. No pixel is clear.
    const pg_bitmap *texture;
    const uint8_t *lights; // for each level, 256 indices to show in place of the texture's
    int32_t screen_height, column_width; // each from 0 to 65535
    int32_t rows_a_type, levels;         // each from 1 to 65535
    int32_t
        light_shift; // mod 32. A column's level is (distance >> light_shift) + side, or the last
    pg_point offset;
} pg_columns_desc;

// PG_ERR_RANGE unless the texture is a valid PG_PAL8 bitmap.
PG_MUST_USE pg_result pg_wall_columns(pg_surface *surface, const pg_columns_desc *desc);

// Where each number of a camera is. `right` is level, so it has only x and z.
enum {
    PG_CAMERA_EYE = 0,
    PG_CAMERA_RIGHT = 3,
    PG_CAMERA_UP = 5,
    PG_CAMERA_FORWARD = 8,
    PG_CAMERA_FOCAL = 11,
    PG_CAMERA_CENTER = 12, // x and y on the screen
    PG_CAMERA_NEAR = 14,
    PG_CAMERA_SIZE = 15,
};

// Both coordinates of a point that is nearer than the camera's limit, or than 1/256.
#define PG_BEHIND INT16_MIN

// Greater depths may be cut to this, so that three can be summed.
#define PG_DEPTH_MAX (1 << 30)

typedef struct pg_projection {
    int16_t *x, *y; // results; they saturate at 32767 and -32767
    int32_t count;
    uint32_t *depths; // optional results: Q16. Any number for PG_BEHIND
} pg_projection;

// `points` holds x y z for each. All numbers are Q16.
void pg_project(const int32_t camera[PG_CAMERA_SIZE], const int32_t *points,
                const pg_projection *out);

// For chips with a floating-point unit. PG_ERR_RANGE, with nothing written, for NaN or infinity.
PG_MUST_USE pg_result pg_project_float(const float camera[PG_CAMERA_SIZE], const float *points,
                                       const pg_projection *out);

typedef struct pg_face {
    uint32_t depth, number;
} pg_face;

typedef struct pg_arrange_desc {
    int16_t *corners; // results, as in a pg_mesh
    pg_color *shown_colors;
    pg_face *faces;          // room to sort in
    int32_t capacity;        // of these three
    const uint16_t *indices; // three points for each triangle
    const pg_color *colors;
    int32_t count;
} pg_arrange_desc;

// Makes a mesh from points that were projected with their depths. It has the triangles whose
// corners run anticlockwise on the screen and are not PG_BEHIND: the greatest summed depth first,
// and equal ones in order. Returns their number; or -1, with no result written, if an index is past
// the points or the capacity is too small.
int32_t pg_arrange_mesh(const pg_projection *points, const pg_arrange_desc *desc);

PG_END_DECLS
#endif

#endif
