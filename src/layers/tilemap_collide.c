#include "tiles.h"

#if PG_MAPS || PG_CROWDS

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
    int32_t falls;
} axis;

// All that lies past one end of the map counts as one cell.
PG_NOINLINE static int32_t cell_at(const axis *way, int32_t pixel) {
    int32_t cell = pg_floor_div(pixel - way->origin, way->tile);
    return PG_PARALLAX && way->repeats ? cell : pg_clamp(cell, -1, way->cells);
}

PG_NOINLINE static int32_t index_of(const axis *way, int32_t cell) {
    if ((uint32_t)cell >= (uint32_t)way->cells) {
        if (!PG_PARALLAX || !way->repeats) {
            return OUTSIDE;
        }
        cell = pg_floor_mod(cell, way->cells);
    }
    return cell * way->stride;
}

// Whether a solid tile is in `line` of the way, anywhere along the box's side.
static bool blocked(const uint8_t *cells, const pg_ground *ground, int32_t line_index,
                    const axis *side, bool falling) {
    int32_t first = cell_at(side, side->first);
    for (int32_t i = pg_min(cell_at(side, side->last) - first, side->cells); i >= 0; i--) {
        int32_t index = line_index + index_of(side, first + i);
        if (index >= 0 && pg_ground_stops(ground, cells[index], falling)) {
            return true;
        }
    }
    return false;
}

// Moves the box. Returns 1 if its low side was stopped, 2 if its high side was, and else 0. In a
// repeating map, one round says it all.
PG_NOINLINE static unsigned advance(const uint8_t *cells, const pg_ground *ground, axis *way,
                                    const axis *side) {
    int32_t step = way->step;
    int32_t direction = step >> 31 | 1;
    int32_t front = step < 0 ? way->first : way->last;
    int32_t line = cell_at(way, front);
    int32_t lines = pg_min((cell_at(way, front + step) - line) * direction, way->cells);
    unsigned hit = 0;
    for (; lines > 0 && side->first <= side->last; lines--) {
        line += direction;
        if (blocked(cells, ground, index_of(way, line), side, way->falls)) {
            hit = step < 0 ? 1 : 2;
            step = way->origin + line * way->tile + (step < 0 ? way->tile : -1) - front;
            break;
        }
    }
    way->first += step;
    way->last += step;
    return hit;
}

PG_NOINLINE static void place(axis *way, int32_t from, int32_t to, int32_t step) {
    way->first = from = pg_clamp_coord(from);
    way->last = pg_clamp(to, from, from + PG_COORD_MAX) - 1;
    way->step = pg_clamp_coord(from + pg_clamp_coord(step)) - from;
}

unsigned pg_tilemap_move_over(const pg_tilemap *map, pg_rect *box, pg_point step,
                              const pg_ground *ground) {
    const pg_tilemap_desc *desc = &map->desc;
    PG_ASSERT(desc->tileset && "the map is not initialised");
    axis x;
    x.origin = map->position.x;
    x.tile = desc->tileset->width;
    x.cells = desc->cols;
    x.stride = 1;
    x.repeats = desc->repeat_x;
    x.falls = false;
    axis y;
    y.origin = map->position.y;
    y.tile = desc->tileset->height;
    y.cells = desc->rows;
    y.stride = desc->cols;
    y.repeats = desc->repeat_y;
    y.falls = step.y > 0;
    place(&x, box->x0, box->x1, step.x);
    place(&y, box->y0, box->y1, step.y);
    unsigned hits = advance(desc->const_cells, ground, &x, &y) * PG_HIT_LEFT;
    hits |= advance(desc->const_cells, ground, &y, &x) * PG_HIT_TOP;
    *box = (pg_rect){x.first, y.first, x.last + 1, y.last + 1};
    return hits;
}

#endif
