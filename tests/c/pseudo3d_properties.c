#include "pseudo3d_properties.h"

#include "reference.h"

enum { ONE = 65536, LENGTH = 24 };

// Wide enough for every formula here. Shifting it right rounds down.
typedef __int128 wide;

static int64_t wave(wide distance, int32_t frequency, int32_t amplitude) {
    int64_t angle = floor_mod((int64_t)((distance * frequency >> 4) % (360LL * ONE)), 360LL * ONE);
    int64_t low = ref_sine(angle / ONE);
    int64_t sine = low + floor_div((ref_sine(angle / ONE + 1) - low) * (angle % ONE), ONE);
    return floor_div(sine * amplitude, 32768);
}

void check_road_edges(trial *run) {
    int16_t left[LENGTH];
    int16_t right[LENGTH];
    int32_t half_widths[LENGTH];
    pg_road_edges_desc desc = {left, right, half_widths, .count = between(run, -1, LENGTH)};
    pg_road_curve *curve = &desc.curve;
    desc.center = wild(run, -100 * ONE, 300 * ONE);
    desc.distance = any_int(run);
    for (int i = 0; i < 2; i++) {
        curve->frequency[i] = wild(run, -1000000, 1000000);
        curve->amplitude[i] = wild(run, -ONE, ONE);
    }
    curve->row_step = wild(run, -50, 50);
    curve->rows_a_bend = wild(run, -1, 5);
    curve->near_row = wild(run, 0, 200);
    for (int i = 0; i < LENGTH; i++) {
        half_widths[i] = (int32_t)(noise(run) % (200 * ONE));
    }
    pg_road_edges(&desc);
    int64_t center = desc.center;
    int64_t slope = 0;
    int64_t bend = 0;
    for (int32_t i = desc.count - 1, done = 0; i >= 0; i--, done++) {
        if (done == 0 || (curve->rows_a_bend > 0 && done % curve->rows_a_bend == 0)) {
            wide distance = desc.distance + ((wide)curve->near_row - i) * curve->row_step;
            bend = wave(distance, curve->frequency[0], curve->amplitude[0]) +
                   wave(distance, curve->frequency[1], curve->amplitude[1]);
        }
        slope += bend;
        center += slope;
        if (center > -32000LL * ONE && center < 32000LL * ONE) {
            EXPECT(run, left[i] == (center - half_widths[i]) / ONE);
            EXPECT(run, right[i] == (center + half_widths[i]) / ONE);
        }
    }
}

static void check_column(trial *run, const pg_raycast_desc *desc, int64_t column) {
    int64_t ray[] = {(int32_t)(desc->ray.x + column * desc->ray_step.x),
                     (int32_t)(desc->ray.y + column * desc->ray_step.y)};
    int64_t position[] = {desc->position.x, desc->position.y};
    int64_t cell[2];
    int64_t spacing[2];
    int64_t next[2];
    for (int axis = 0; axis < 2; axis++) {
        int64_t speed = ray[axis] < 0 ? -ray[axis] : ray[axis];
        int64_t fraction = floor_mod(position[axis], ONE);
        spacing[axis] = speed ? limited((1LL << 32) / speed, 0, 1 << 24) : 1 << 24;
        next[axis] = (ray[axis] < 0 ? fraction : ONE - fraction) * spacing[axis] / ONE;
        cell[axis] = floor_div(position[axis], ONE);
    }
    int side = 0;
    int type = 0;
    int64_t distance = 0;
    for (int step = 0; step < 64 && type == 0; step++) {
        side = next[1] <= next[0];
        distance = limited(next[side], 655, INT64_MAX);
        next[side] += spacing[side];
        cell[side] += ray[side] < 0 ? -1 : 1;
        bool inside = within(&(pg_rect){0, 0, desc->cols, desc->rows}, cell[0], cell[1]);
        type = inside ? desc->cells[cell[1] * desc->cols + cell[0]] : 1;
    }
    int64_t height = (int64_t)ONE * desc->screen_height / distance;
    int64_t top = desc->screen_height / 2 - height / 2;
    int64_t along = floor_mod(position[!side] + floor_div(distance * ray[!side], ONE), ONE);
    bool reversed = side ? ray[1] < 0 : ray[0] > 0;
    EXPECT(run, desc->along[column] == (reversed ? 65535 - along : along));
    EXPECT(run, desc->distances[column] == distance);
    EXPECT(run, desc->top[column] == limited(top, 0, INT64_MAX));
    EXPECT(run, desc->bottom[column] == limited(top + height, INT64_MIN, desc->screen_height));
    EXPECT(run, desc->colors[column] ==
                    desc->wall_colors[2 * (type < desc->wall_types ? type : 1) + side]);
}

void check_raycast(trial *run) {
    static const pg_color wall_colors[] = {10, 11, 20, 21, 30, 31};
    uint16_t planes[9][LENGTH];
    int32_t distances[LENGTH];
    pg_raycast_desc desc = {.wall_colors = wall_colors,
                            .wall_types = 3,
                            .column_width = 3,
                            .top = planes[0],
                            .bottom = planes[1],
                            .colors = planes[2],
                            .along = planes[8],
                            .distances = distances,
                            .runs = {planes[3], planes[4], planes[5], planes[6], planes[7]}};
    desc.cols = between(run, 0, 90);
    desc.rows = between(run, 0, 90);
    uint8_t *cells = allocate(run, (size_t)desc.cols * (size_t)desc.rows);
    uint32_t sparseness = one_in(run, 2) ? 400 : 6;
    for (int32_t i = 0; i < desc.cols * desc.rows; i++) {
        cells[i] = noise(run) % sparseness ? 0 : (uint8_t)(noise(run) % 5);
    }
    desc.cells = cells;
    desc.position.x = wild(run, -2 * ONE, (desc.cols + 1) * ONE);
    desc.position.y = wild(run, -2 * ONE, (desc.rows + 1) * ONE);
    desc.ray.x = one_in(run, 8) ? between(run, -300, 300) : wild(run, -ONE, ONE);
    desc.ray.y = one_in(run, 8) ? 0 : wild(run, -ONE, ONE);
    desc.ray_step.x = wild(run, -3000, 3000);
    desc.ray_step.y = wild(run, -30, 30);
    desc.screen_height = between(run, 0, 480);
    desc.count = between(run, -1, LENGTH);
    int32_t runs = pg_raycast(&desc);
    int32_t last = -1;
    for (int32_t i = 0; i < desc.count; i++) {
        check_column(run, &desc, i);
        if (i == 0 || desc.top[i] != desc.top[i - 1] || desc.bottom[i] != desc.bottom[i - 1] ||
            desc.colors[i] != desc.colors[i - 1]) {
            last++;
            EXPECT(run, desc.runs.x0[last] == 3 * i && (i == 0 || desc.runs.x1[last - 1] == 3 * i));
            EXPECT(run, desc.runs.top[last] == desc.top[i] &&
                            desc.runs.bottom[last] == desc.bottom[i] &&
                            desc.runs.colors[last] == desc.colors[i]);
        }
    }
    EXPECT(run, runs == last + 1 && (runs == 0 || desc.runs.x1[last] == 3 * desc.count));
}

static int16_t saturated(wide q16) {
    return (int16_t)(q16 >> 16 > 32767 ? 32767 : q16 >> 16 < -32767 ? -32767 : q16 >> 16);
}

void check_projection(trial *run) {
    int32_t camera[PG_CAMERA_SIZE];
    int32_t point[3];
    for (int i = 0; i < PG_CAMERA_SIZE; i++) {
        int32_t reach = i >= PG_CAMERA_FOCAL && i < PG_CAMERA_NEAR ? 400 * ONE : ONE;
        camera[i] = one_in(run, 8) ? ONE * between(run, -1, 1) : wild(run, -reach, reach);
    }
    const int32_t right[] = {camera[PG_CAMERA_RIGHT], 0, camera[PG_CAMERA_RIGHT + 1]};
    wide across = 0;
    wide up = 0;
    wide depth = 0;
    for (int i = 0; i < 3; i++) {
        point[i] = one_in(run, 16) ? any_int(run) : wild(run, -9 * ONE, 9 * ONE);
        wide offset = (wide)point[i] - camera[PG_CAMERA_EYE + i];
        across += offset * right[i] >> 16;
        up += offset * camera[PG_CAMERA_UP + i] >> 16;
        depth += offset * camera[PG_CAMERA_FORWARD + i] >> 16;
    }
    int16_t x;
    int16_t y;
    uint32_t seen;
    pg_project(camera, point, &(pg_projection){&x, &y, 1, &seen});
    if (depth < camera[PG_CAMERA_NEAR] || depth < 256) {
        EXPECT(run, x == PG_BEHIND && y == PG_BEHIND);
    } else {
        int64_t zoom = 256LL * camera[PG_CAMERA_FOCAL] / (int64_t)(depth / 256);
        EXPECT(run, seen == depth || (depth > PG_DEPTH_MAX && seen == PG_DEPTH_MAX));
        EXPECT(run, x == saturated(camera[PG_CAMERA_CENTER] + (across * zoom >> 16)));
        EXPECT(run, y == saturated(camera[PG_CAMERA_CENTER + 1] - (up * zoom >> 16)));
    }
}

// Its summed depth, or 0 if it is not to be shown.
static int64_t weight(const pg_projection *points, const uint16_t *at) {
    const int16_t *x = points->x;
    const int16_t *y = points->y;
    if (x[at[0]] == PG_BEHIND || x[at[1]] == PG_BEHIND || x[at[2]] == PG_BEHIND ||
        (int64_t)(x[at[1]] - x[at[0]]) * (y[at[2]] - y[at[0]]) >=
            (int64_t)(y[at[1]] - y[at[0]]) * (x[at[2]] - x[at[0]])) {
        return 0;
    }
    return (int64_t)points->depths[at[0]] + points->depths[at[1]] + points->depths[at[2]];
}

static pg_projection any_points(trial *run) {
    size_t count = (size_t)between(run, 1, LENGTH);
    pg_projection points = {allocate(run, 2 * count), allocate(run, 2 * count), (int32_t)count,
                            allocate(run, 4 * count)};
    uint32_t reach = one_in(run, 2) ? 3 : INT16_MAX;
    uint32_t depths = one_in(run, 2) ? 2 : PG_DEPTH_MAX - 255;
    for (size_t i = 0; i < count; i++) {
        points.x[i] = (int16_t)(noise(run) % 16 ? (int32_t)(noise(run) % (2 * reach + 1) - reach)
                                                : PG_BEHIND);
        points.y[i] = (int16_t)(noise(run) % (2 * reach + 1) - reach);
        points.depths[i] = 256 + noise(run) % depths;
    }
    return points;
}

void check_arranging(trial *run) {
    pg_projection points = any_points(run);
    size_t count = (size_t)below(run, one_in(run, 8) ? 400 : 30);
    size_t room = one_in(run, 4) ? count / 2 : count;
    uint16_t *indices = allocate(run, 6 * count);
    pg_color *colors = allocate(run, 2 * count);
    int64_t *weights = allocate(run, 8 * count);
    int32_t wanted = 0;
    for (size_t i = 0; i < 3 * count; i++) {
        indices[i] = (uint16_t)(noise(run) % (uint32_t)points.count);
    }
    for (size_t i = 0; i < count; i++) {
        colors[i] = (pg_color)i;
        weights[i] = weight(&points, indices + 3 * i);
        wanted += weights[i] != 0;
    }
    bool has_bad_index = count > 0 && one_in(run, 8);
    if (has_bad_index) {
        indices[below(run, 3 * (int32_t)count)] = (uint16_t)points.count;
    }
    pg_arrange_desc desc = {allocate(run, 12 * room),
                            allocate(run, 2 * room),
                            allocate(run, room * sizeof(pg_face)),
                            (int32_t)room,
                            indices,
                            colors,
                            (int32_t)count};
    int32_t shown = pg_arrange_mesh(&points, &desc);
    EXPECT(run, shown == (has_bad_index || wanted > desc.capacity ? -1 : wanted));
    for (int32_t i = 0; i < shown; i++) {
        size_t farthest = 0;
        for (size_t other = 0; other < count; other++) {
            farthest = weights[other] > weights[farthest] ? other : farthest;
        }
        weights[farthest] = 0;
        EXPECT(run, desc.shown_colors[i] == farthest);
        const int16_t *corner = desc.corners + (size_t)i * 6;
        for (size_t k = 3 * farthest; k < 3 * farthest + 3; k++, corner += 2) {
            EXPECT(run, corner[0] == points.x[indices[k]] && corner[1] == points.y[indices[k]]);
        }
    }
}

void check_pseudo3d(trial *run) {
    static property *const checks[] = {check_road_edges, check_raycast, check_projection,
                                       check_arranging};
    checks[below(run, COUNT(checks))](run);
}
