#include "picogame/tilemap.h"

// The box and the map along x or y.
typedef struct axis {
    int32_t from, to; // the box, half open, counted from cell 0
    int32_t tile;     // pixels a cell
    int32_t cells;
    int32_t stride; // in `const_cells`
    bool repeats;
} axis;

// Of the cells first..last, taken in `direction`, skips those before the map. Returns how many are
// worth a look from there: in a repeating map, one round says it all.
static int32_t cut_to_map(const axis *way, int32_t *first, int32_t last, int32_t direction) {
    if (!way->repeats) {
        *first = direction > 0 ? pg_max(*first, 0) : pg_min(*first, way->cells - 1);
        last = direction > 0 ? pg_min(last, way->cells - 1) : pg_max(last, 0);
    }
    return pg_min((last - *first) * direction + 1, way->cells);
}

static int32_t index_of(const axis *way, int32_t cell) {
    if ((uint32_t)cell >= (uint32_t)way->cells) {
        cell -= pg_floor_div(cell, way->cells) * way->cells;
    }
    return cell * way->stride;
}

// How much of `step` the box can go along `way`.
static int32_t free_distance(const uint8_t *cells, const pg_solids *solids, const axis *way,
                             const axis *side, int32_t step) {
    int32_t direction = step > 0 ? 1 : -1;
    int32_t front = step > 0 ? way->to - 1 : way->from;
    int32_t line = pg_floor_div(front, way->tile) + direction;
    int32_t lines = cut_to_map(way, &line, pg_floor_div(front + step, way->tile), direction);
    if (lines <= 0 || side->from == side->to) {
        return step;
    }
    int32_t first = pg_floor_div(side->from, side->tile);
    int32_t breadth = cut_to_map(side, &first, pg_floor_div(side->to - 1, side->tile), 1);
    for (; lines > 0; lines--, line += direction) {
        const uint8_t *tiles = cells + index_of(way, line);
        for (int32_t i = 0; i < breadth; i++) {
            uint8_t tile = tiles[index_of(side, first + i)];
            if (solids->table ? tile < solids->count && solids->table[tile] : tile != 0) {
                return line * way->tile - front + (step > 0 ? -1 : way->tile);
            }
        }
    }
    return step;
}

static void measure(axis *way, int32_t from, int32_t to, int32_t origin) {
    from = pg_clamp_coord(from);
    way->from = from - origin;
    way->to = pg_clamp(to, from, from + PG_COORD_MAX) - origin;
}

unsigned pg_tilemap_move_box(const pg_tilemap *map, pg_rect *box, pg_point step, pg_solids solids) {
    const pg_tilemap_desc *desc = &map->desc;
    axis axes[] = {{0, 0, desc->tileset->width, desc->cols, 1, desc->repeat_x},
                   {0, 0, desc->tileset->height, desc->rows, desc->cols, desc->repeat_y}};
    const int32_t origin[] = {map->position.x, map->position.y};
    const int32_t steps[] = {step.x, step.y};
    measure(&axes[0], box->x0, box->x1, origin[0]);
    measure(&axes[1], box->y0, box->y1, origin[1]);
    unsigned hits = 0;
    for (int i = 0; i < 2; i++) {
        axis *way = &axes[i];
        int32_t start = way->from + origin[i];
        int32_t wanted = pg_clamp_coord(start + pg_clamp_coord(steps[i])) - start;
        int32_t moved = free_distance(desc->const_cells, &solids, way, &axes[!i], wanted);
        if (moved != wanted) {
            hits |= (i ? (unsigned)PG_HIT_TOP : PG_HIT_LEFT) << (wanted > 0);
        }
        way->from += moved;
        way->to += moved;
    }
    *box = (pg_rect){axes[0].from + origin[0], axes[1].from + origin[1], axes[0].to + origin[0],
                     axes[1].to + origin[1]};
    return hits;
}
