#include "picogame/pseudo3d.h"

#if PG_PSEUDO_3D
#include "../raster/fixed.h"
#include "wall.h"

enum { STEPS_MAX = 64, SPACING_MAX = 1 << 24 };

// A ray's way across the grid lines of one axis. Distances are Q16.
typedef struct crossing {
    int32_t ray, position;
    int32_t next, spacing;
    int32_t direction;
} crossing;

// Starts on the axis's ray.
PG_NOINLINE static void start_crossing(crossing *axis) {
    uint32_t speed = pg_magnitude(axis->ray);
    axis->direction = axis->ray >> 31 | 1;
    axis->spacing =
        speed <= 256 ? SPACING_MAX : (int32_t)((0U - speed) / speed + 1); // 2^32 / speed
    int32_t behind = (uint16_t)axis->position;
    axis->next = pg_mul_q16(axis->ray < 0 ? behind : PG_Q16_ONE - behind, axis->spacing);
}

// Returns the wall's place in `wall_colors`.
PG_NOINLINE static int32_t follow_ray(const pg_raycast_desc *desc, const crossing axes[2],
                                      int32_t *distance) {
    int32_t x = axes[0].position >> 16;
    int32_t y = axes[1].position >> 16;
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
    *distance = pg_max((side ? next_y : next_x) - axes[side].spacing, PG_WALL_NEAREST);
    return 2 * (type < desc->wall_types ? type : 1) + side;
}

// Seen from any side, it grows the same way across the screen.
PG_NOINLINE static uint32_t along_wall(const crossing axes[2], int32_t kind, int32_t distance) {
    const crossing *along = &axes[0];
    int32_t reversed = axes[1].ray >> 31;
    if (kind % 2 == 0) {
        along = &axes[1];
        reversed = -(axes[0].ray > 0);
    }
    return ((uint32_t)along->position + ((uint32_t)distance * (uint32_t)along->ray >> 16)) ^
           (uint32_t)reversed;
}

int32_t pg_raycast(const pg_raycast_desc *desc) {
    const pg_wall_runs *runs = &desc->runs;
    int32_t screen = (uint16_t)desc->screen_height;
    int32_t last = -1;
    crossing axes[2];
    axes[0].position = desc->position.x;
    axes[1].position = desc->position.y;
    for (int32_t i = 0; i < desc->count; i++) {
        axes[0].ray = (int32_t)((uint32_t)desc->ray.x + (uint32_t)i * (uint32_t)desc->ray_step.x);
        axes[1].ray = (int32_t)((uint32_t)desc->ray.y + (uint32_t)i * (uint32_t)desc->ray_step.y);
        start_crossing(&axes[0]);
        start_crossing(&axes[1]);
        int32_t distance;
        int32_t kind = follow_ray(desc, axes, &distance);
        if (desc->along) {
            desc->along[i] = (uint16_t)along_wall(axes, kind, distance);
        }
        pg_color color = desc->wall_colors[kind];
        int32_t height = pg_wall_height(screen, distance);
        int32_t top = pg_wall_top(screen, height);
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
