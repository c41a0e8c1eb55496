#include "picogame/pseudo3d.h"

#if PG_PSEUDO_3D
#include "../raster/fixed.h"

enum { STEPS_MAX = 64, NEAREST = 655, SPACING_MAX = 1 << 24 };

// A ray's way across the grid lines of one axis. Distances are Q16.
typedef struct crossing {
    int64_t ray;
    int32_t next, spacing;
    int32_t cell, direction;
} crossing;

// Starts on the axis's ray, and turns that by `step` for the next column.
PG_NOINLINE static void start_crossing(crossing *axis, int32_t position, int32_t step) {
    int64_t speed = axis->ray;
    axis->ray += step;
    axis->cell = position >> 16;
    axis->direction = 1;
    int32_t ahead = PG_Q16_ONE - (uint16_t)position;
    if (speed < 0) {
        speed = -speed;
        axis->direction = -1;
        ahead = (uint16_t)position;
    }
    uint32_t low = (uint32_t)speed;
    if (speed >> 32) {
        axis->spacing = speed == (int64_t)1 << 32;
    } else if (low <= 256) {
        axis->spacing = SPACING_MAX;
    } else {
        axis->spacing = (int32_t)((0U - low) / low + 1); // 2^32 / speed
    }
    axis->next = pg_mul_q16(ahead, axis->spacing);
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

int32_t pg_raycast(const pg_raycast_desc *desc) {
    const pg_wall_runs *runs = &desc->runs;
    int32_t screen = pg_clamp(desc->screen_height, 0, UINT16_MAX);
    int32_t last = -1;
    crossing axes[2];
    axes[0].ray = desc->ray.x;
    axes[1].ray = desc->ray.y;
    for (int32_t i = 0; i < desc->count; i++) {
        start_crossing(&axes[0], desc->position.x, desc->ray_step.x);
        start_crossing(&axes[1], desc->position.y, desc->ray_step.y);
        int32_t distance;
        pg_color color = desc->wall_colors[follow_ray(desc, axes, &distance)];
        int32_t height = (int32_t)(((uint32_t)screen << 16) / (uint32_t)distance);
        int32_t top = (screen >> 1) - (height >> 1);
        int32_t bottom = pg_min(top + height, screen);
        top = pg_max(top, 0);
        desc->distances[i] = distance;
        desc->colors[i] = color;
        desc->top[i] = (uint16_t)top;
        desc->bottom[i] = (uint16_t)bottom;
        if (!runs->x0) {
            continue;
        }
        uint32_t x = (uint32_t)i * (uint32_t)desc->column_width;
        if (i == 0 || runs->top[last] != top || runs->bottom[last] != bottom ||
            runs->colors[last] != color) {
            last++;
            runs->x0[last] = (uint16_t)x;
            runs->top[last] = (uint16_t)top;
            runs->bottom[last] = (uint16_t)bottom;
            runs->colors[last] = color;
        }
        runs->x1[last] = (uint16_t)(x + (uint32_t)desc->column_width);
    }
    return last + 1;
}
#endif
