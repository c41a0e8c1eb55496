#include "tiles.h"

// Far enough below zero that no index brings it back.
#define OUTSIDE (-PG_TILEMAP_MAX * PG_TILEMAP_MAX)

// The box and the map along x or y.
typedef struct axis {
    int32_t first, last; // pixels of the box
    int32_t step;
    int32_t origin, tile; // where cell 0 starts, and the pixels a cell
    int32_t cells;
    int32_t stride; // in `const_cells`
    int32_t repeats;
} axis;

// All that lies past one end of the map counts as one cell.
PG_NOINLINE static int32_t cell_at(const axis *way, int32_t pixel) {
    int32_t cell = pg_floor_div(pixel - way->origin, way->tile);
    return way->repeats ? cell : pg_clamp(cell, -1, way->cells);
}

PG_NOINLINE static int32_t index_of(const axis *way, int32_t cell) {
    if ((uint32_t)cell >= (uint32_t)way->cells) {
        if (!way->repeats) {
            return OUTSIDE;
        }
        cell = pg_floor_mod(cell, way->cells);
    }
    return cell * way->stride;
}

// How much of its step the box can go along `way`. In a repeating map, one round says it all.
static int32_t free_distance(const uint8_t *cells, const pg_solids *solids, const axis *way,
                             const axis *side) {
    int32_t direction = way->step > 0 ? 1 : -1;
    int32_t front = way->step > 0 ? way->last : way->first;
    int32_t line = cell_at(way, front);
    int32_t lines = pg_min((cell_at(way, front + way->step) - line) * direction, way->cells);
    for (; lines > 0 && side->first <= side->last; lines--) {
        line += direction;
        int32_t first = cell_at(side, side->first);
        for (int32_t i = pg_min(cell_at(side, side->last) - first, side->cells); i >= 0; i--) {
            int32_t index = index_of(way, line) + index_of(side, first + i);
            if (index < 0) {
                continue;
            }
            uint8_t tile = cells[index];
            if (solids->table ? tile < solids->count && solids->table[tile] : tile != 0) {
                return way->origin + line * way->tile + (direction > 0 ? -1 : way->tile) - front;
            }
        }
    }
    return way->step;
}

// Moves the box. Returns 1 if its low side was stopped, 2 if its high side was, and else 0.
PG_NOINLINE static unsigned advance(const uint8_t *cells, const pg_solids *solids, axis *way,
                                    const axis *side) {
    int32_t moved = free_distance(cells, solids, way, side);
    way->first += moved;
    way->last += moved;
    return moved == way->step ? 0 : way->step > 0 ? 2 : 1;
}

PG_NOINLINE static void place(axis *way, int32_t from, int32_t to, int32_t step) {
    way->first = from = pg_clamp_coord(from);
    way->last = pg_clamp(to, from, from + PG_COORD_MAX) - 1;
    way->step = pg_clamp_coord(from + pg_clamp_coord(step)) - from;
}

unsigned pg_tilemap_move_box(const pg_tilemap *map, pg_rect *box, pg_point step, pg_solids solids) {
    const pg_tilemap_desc *desc = &map->desc;
    axis x = {0, 0, 0, map->position.x, desc->tileset->width, desc->cols, 1, desc->repeat_x};
    axis y = {
        0, 0, 0, map->position.y, desc->tileset->height, desc->rows, desc->cols, desc->repeat_y};
    place(&x, box->x0, box->x1, step.x);
    place(&y, box->y0, box->y1, step.y);
    unsigned hits = advance(desc->const_cells, &solids, &x, &y) * PG_HIT_LEFT;
    hits |= advance(desc->const_cells, &solids, &y, &x) * PG_HIT_TOP;
    *box = (pg_rect){x.first, y.first, x.last + 1, y.last + 1};
    return hits;
}
