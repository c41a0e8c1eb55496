#include "../raster/blit.h"
#include "tiles.h"

// A piece of an opaque map that is narrower is painted sooner than its tiles are checked.
enum { HURRIED_WIDTH = 64 };

// A row of cells on its way to the surface.
typedef struct cursor {
    int32_t x, y;        // of the next cell
    pg_rect area;        // on the surface; x0 and x1 are set for a fill only
    pg_color *to;        // the area's first row
    const uint8_t *from; // and the tileset's
    const uint8_t *kinds, *frames;
    uint32_t direct; // the kinds that go straight to the column kernels
} cursor;

PG_INLINE bool goes_direct(const cursor *at, uint32_t tile) {
    return pg_kinds_hold(at->direct, at->kinds[tile]) &&
           !(PG_MAPS && at->frames && at->frames[tile]);
}

static uint32_t direct_kinds(pg_tilemap *map, const pg_painter *painter) {
    if (!painter->pixel_bytes) {
        return 0;
    }
    if (map->moved || painter->surface.width >= HURRIED_WIDTH || painter->key != PG_NO_KEY) {
        return map->detailed;
    }
    map->painted_unread = true;
    return ~(pg_kind_bit(PG_TILE_UNKNOWN) | pg_kind_bit(PG_TILE_BLANK));
}

// A transposed oblong tile is cut off at its cell.
static void paint_any(pg_painter *painter, const cursor *at, pg_turned_frame frame) {
    pg_point size = {painter->surface.width, painter->surface.height};
    painter->surface.width = pg_min(size.x, at->x + painter->bitmap->width);
    painter->surface.height = at->area.y1;
    pg_paint_frame(painter, at->x, at->y, frame);
    painter->surface.width = size.x;
    painter->surface.height = size.y;
    painter->rows = at->area.y1 - at->area.y0;
}

// Paints the cell at `index` in the general way, with the like cells after it if it is flat.
// Returns how many cells that was.
static PG_NOINLINE int32_t paint_run(pg_tilemap *map, pg_painter *painter, cursor *at,
                                     int32_t index, int32_t end) {
    const pg_bitmap *tileset = map->desc.tileset;
    const uint8_t *cell = map->desc.const_cells + index;
    const uint8_t *turns = map->desc.turns;
    uint32_t tile = *cell;
    uint32_t frame = pg_tilemap_frame(map, (uint8_t)tile);
    uint32_t kind = pg_tile_kind(map, frame);
    at->direct |= painter->pixel_bytes ? map->detailed : 0;
    unsigned turn = turns ? turns[index] & PG_ANY_TURN : 0;
    uint32_t start = frame * tileset->width;
    if (pg_kinds_hold(map->detailed, kind) || (turn && map->plain[kind].ground != PG_CLEAR_INK)) {
        paint_any(painter, at, pg_turn_frame(start, turn));
        return 1;
    }
    int32_t count = 1;
    while (index + count < end && cell[count] == tile && !(turns && turns[index + count])) {
        count++;
    }
    if (map->plain[kind].ground != PG_CLEAR_INK) {
        at->area.x0 = pg_max(at->x, 0);
        at->area.x1 = pg_min(at->x + count * tileset->width, painter->surface.width);
        pg_fill_area(&painter->surface, &at->area, (pg_color)map->plain[kind].ground);
    }
    return count;
}

// Paints whole cells from `cell` on, for as long as they go direct. Returns where it stopped.
static PG_NOINLINE const uint8_t *paint_whole(const pg_painter *painter, const cursor *at,
                                              const uint8_t *cell, const uint8_t *end) {
    int32_t width = painter->bitmap->width;
    int32_t step = width * painter->pixel_bytes;
    const pg_kernel *kernel = pg_widest_kernel(painter->kernels, width);
    for (pg_color *to = at->to + at->x; cell != end && goes_direct(at, *cell); to += width) {
        const uint8_t *from = at->from + *cell++ * step;
        if (kernel->width == width) {
            kernel->paint(painter, to, from);
        } else {
            pg_paint_columns(painter, to, from, width);
        }
    }
    return cell;
}

// Paints the cells from `index` up to `end`, all of which reach the surface.
static PG_USUAL PG_NOINLINE void paint_cells(pg_tilemap *map, pg_painter *painter, cursor *at,
                                             int32_t index, int32_t end) {
    int32_t width = painter->bitmap->width;
    do {
        const uint8_t *cell = map->desc.const_cells + index;
        const uint8_t *turns = map->desc.turns;
        int32_t x = at->x;
        int32_t count = 1;
        if (!goes_direct(at, *cell) || (turns && turns[index])) {
            count = paint_run(map, painter, at, index, end);
        } else if (PG_MORE_KERNELS && x >= 0 && end - index > 2 && !turns) {
            // Only the first cell and the last can be cut off by the surface.
            count = (int32_t)(paint_whole(painter, at, cell, cell + (end - index - 1)) - cell);
        } else {
            int32_t left = pg_max(x, 0);
            pg_paint_columns(painter, at->to + left,
                             at->from + (*cell * width + left - x) * painter->pixel_bytes,
                             pg_min(x + width, painter->surface.width) - left);
        }
        at->x += count * width;
        index += count;
    } while (index < end);
}

// The first cell along one axis that shows on the surface. Moves `start` to where that cell is.
static PG_USUAL int32_t first_cell(int32_t *start, int32_t size, int32_t count, bool repeats) {
    int32_t cell = pg_floor_div(-*start, size);
    if (!repeats) {
        cell = pg_max(cell, 0);
    }
    *start += cell * size;
    return repeats ? pg_floor_mod(cell, count) : cell;
}

PG_USUAL pg_result pg_tilemap_draw(pg_layer *layer, pg_painter *painter, int32_t x, int32_t y) {
    pg_tilemap *map = (pg_tilemap *)layer;
    const pg_tilemap_desc *desc = &map->desc;
    int32_t height = desc->tileset->height;
    x += map->position.x;
    y += map->position.y;
    int32_t first_col = first_cell(&x, desc->tileset->width, desc->cols, pg_repeats_x(desc));
    int32_t row = first_cell(&y, height, desc->rows, pg_repeats_y(desc));
    if (first_col >= desc->cols || x >= painter->surface.width) {
        return PG_OK;
    }
    pg_painter_load(painter, desc->tileset, PG_PLAIN);
    int32_t shown_cols = pg_floor_div(painter->surface.width - 1 - x, desc->tileset->width) + 1;
    cursor at;
    at.kinds = map->kinds;
    at.frames = desc->frames;
    at.direct = direct_kinds(map, painter);
    for (at.y = y; at.y < painter->surface.height && row < desc->rows; at.y += height) {
        at.x = x;
        at.area.y0 = pg_max(at.y, 0);
        at.area.y1 = pg_min(at.y + height, painter->surface.height);
        at.to = painter->surface.pixels + at.area.y0 * painter->surface.stride;
        at.from = pg_painter_row(painter, at.area.y0 - at.y);
        painter->rows = at.area.y1 - at.area.y0;
        int32_t start = row * desc->cols;
        int32_t col = first_col;
        int32_t end = first_col + shown_cols;
        do {
            paint_cells(map, painter, &at, start + col, start + pg_min(end, desc->cols));
            col = 0;
            end -= desc->cols;
        } while (end > 0 && pg_repeats_x(desc));
        if (++row == desc->rows && pg_repeats_y(desc)) {
            row = 0;
        }
    }
    return PG_OK;
}
