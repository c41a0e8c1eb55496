#include "picogame/pseudo3d.h"

#if PG_PSEUDO_3D
#include "../raster/fixed.h"

enum { STEPS_MAX = 64, NEAREST = 655, SPACING_MAX = 1 << 24 };

// A ray's way across the grid lines of one axis. Distances are Q16.
typedef struct crossing {
    int32_t next, spacing;
    int32_t cell, direction;
} crossing;

static void start_crossing(crossing *axis, int32_t position, int64_t ray) {
    uint64_t speed = (uint64_t)(ray < 0 ? -ray : ray);
    if (speed >> 32) {
        axis->spacing = speed == (uint64_t)1 << 32;
    } else if ((uint32_t)speed <= 256) {
        axis->spacing = SPACING_MAX;
    } else {
        axis->spacing = (int32_t)((0U - (uint32_t)speed) / (uint32_t)speed + 1); // 2^32 / speed
    }
    int32_t fraction = (uint16_t)position;
    axis->next = pg_mul_q16(ray < 0 ? fraction : PG_Q16_ONE - fraction, axis->spacing);
    axis->cell = position >> 16;
    axis->direction = ray < 0 ? -1 : 1;
}

// Returns the wall's place in `wall_colors`.
PG_NOINLINE static int32_t follow_ray(const pg_raycast_desc *desc, const crossing axes[2],
                                      int32_t *distance) {
    int32_t x = axes[0].cell;
    int32_t y = axes[1].cell;
    int32_t next_x = axes[0].next;
    int32_t next_y = axes[1].next;
    int32_t steps = STEPS_MAX;
    int32_t side;
    int32_t type;
    do {
        if (next_x < next_y) {
            side = 0;
            next_x += axes[0].spacing;
            x += axes[0].direction;
        } else {
            side = 1;
            next_y += axes[1].spacing;
            y += axes[1].direction;
        }
        bool inside = (x | y) >= 0 && x < desc->cols && y < desc->rows;
        type = inside ? desc->cells[(size_t)y * (size_t)desc->cols + (size_t)x] : 1;
    } while (type == 0 && --steps);
    *distance = pg_max((side ? next_y : next_x) - axes[side].spacing, NEAREST);
    return 2 * (type < desc->wall_types ? type : 1) + side;
}

static int32_t group_columns(const pg_raycast_desc *desc) {
    const pg_wall_runs *runs = &desc->runs;
    int32_t last = -1;
    uint16_t x = 0;
    for (int32_t i = 0; i < desc->count; i++) {
        if (last < 0 || runs->top[last] != desc->top[i] || runs->bottom[last] != desc->bottom[i] ||
            runs->colors[last] != desc->colors[i]) {
            last++;
            runs->x0[last] = x;
            runs->top[last] = desc->top[i];
            runs->bottom[last] = desc->bottom[i];
            runs->colors[last] = desc->colors[i];
        }
        x = (uint16_t)(x + (uint32_t)desc->column_width);
        runs->x1[last] = x;
    }
    return last + 1;
}

int32_t pg_raycast(const pg_raycast_desc *desc) {
    int32_t screen = pg_clamp(desc->screen_height, 0, UINT16_MAX);
    int64_t ray_x = desc->ray.x;
    int64_t ray_y = desc->ray.y;
    for (int32_t i = 0; i < desc->count; i++) {
        crossing axes[2];
        start_crossing(&axes[0], desc->position.x, ray_x);
        start_crossing(&axes[1], desc->position.y, ray_y);
        int32_t distance;
        desc->colors[i] = desc->wall_colors[follow_ray(desc, axes, &distance)];
        desc->distances[i] = distance;
        int32_t height = (int32_t)(((uint32_t)screen << 16) / (uint32_t)distance);
        int32_t top = (screen >> 1) - (height >> 1);
        desc->top[i] = (uint16_t)pg_max(top, 0);
        desc->bottom[i] = (uint16_t)pg_min(top + height, screen);
        ray_x += desc->ray_step.x;
        ray_y += desc->ray_step.y;
    }
    return desc->runs.x0 ? group_columns(desc) : 0;
}
#endif
