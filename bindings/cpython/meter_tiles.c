// What the meter needs to know of a tilemap's kinds of tile.
#include "../../src/layers/tiles.h"
#include "meter.h"

int32_t meter_tiles_read(const pg_layer *layer) {
    int32_t count = 0;
    if (meter_type(layer) == &py_tilemap_type) {
        for (uint32_t kinds =
                 ((const pg_tilemap *)layer)->checked % pg_kind_bit(PG_TILE_TEXTURED) >> 1;
             kinds; kinds >>= 1) {
            count += (int32_t)(kinds & 1);
        }
    }
    return count;
}

void meter_read_tiles(meter_work *work, const pg_layer *layer, int32_t count) {
    if (count > 0) {
        const pg_bitmap *tileset = ((const pg_tilemap *)layer)->desc.tileset;
        meter_read_rows(work, tileset, count * tileset->height);
    }
}

static int32_t way_at(const pg_tilemap *map, int32_t col, int32_t row) {
    uint8_t tile = pg_tilemap_get(map, map->desc.repeat_x ? pg_floor_mod(col, map->desc.cols) : col,
                                  map->desc.repeat_y ? pg_floor_mod(row, map->desc.rows) : row);
    uint32_t kind = map->kinds[pg_tilemap_frame(map, tile)];
    if (kind == PG_TILE_TEXTURED || !pg_kinds_hold(map->checked, kind)) {
        return METER_TEXTURED;
    }
    if (pg_kinds_hold(map->detailed, kind)) {
        return METER_DETAILED;
    }
    return map->plain[kind].ground == PG_CLEAR_INK ? METER_CLEAR : METER_FLAT;
}

void meter_sort_cells(const pg_entry *entry, pg_rect area, meter_cells sums[METER_WAYS]) {
    const pg_tilemap *map = (const pg_tilemap *)entry->layer;
    pg_rect_shift(&area, -entry->at.shown.origin.x, -entry->at.shown.origin.y);
    int32_t width = map->desc.tileset->width;
    int32_t height = map->desc.tileset->height;
    memset(sums, 0, METER_WAYS * sizeof *sums);
    int32_t first_col = pg_floor_div(area.x0, width);
    for (int32_t row = pg_floor_div(area.y0, height); row * height < area.y1; row++) {
        int32_t rows = pg_min((row + 1) * height, area.y1) - pg_max(row * height, area.y0);
        for (int32_t col = first_col; col * width < area.x1; col++) {
            meter_cells *sum = &sums[way_at(map, col, row)];
            sum->tiles++;
            sum->rows += rows;
            sum->pixels +=
                rows * (pg_min((col + 1) * width, area.x1) - pg_max(col * width, area.x0));
        }
    }
}
