#include "../raster/blit.h"
#include "tiles.h"

// Above this many pixels, looking through a tile costs more than a small repaint can gain.
#define CLASSIFY_MAX 1024

// Whether `size` bytes of each row repeat the four of `pattern`.
static bool rows_repeat(const uint8_t *row, uint32_t size, const pg_bitmap *tileset,
                        uint32_t pattern) {
    uint32_t pitch = pg_bitmap_pitch(tileset);
    bool aligned = (((uintptr_t)row | size | pitch) & 3) == 0;
    for (int32_t y = 0; y < tileset->height; y++) {
        const uint8_t *at = row + (size_t)y * pitch;
        for (uint32_t i = 0; i < size; i += aligned ? 4 : 1) {
            if (aligned ? *(const pg_word *)(const void *)(at + i) != pattern
                        : at[i] != (uint8_t)(pattern >> (i & 1) * 8)) {
                return false;
            }
        }
    }
    return true;
}

pg_tile_kind pg_tile_classify(pg_tilemap *map, uint32_t tile) {
    const pg_bitmap *tileset = map->desc.tileset;
    static const uint8_t depths[] = {[PG_RGB565] = 16, [PG_PAL8] = 8, [PG_PAL4] = 4, [PG_MONO] = 1};
    uint32_t depth = depths[tileset->format];
    uint32_t bits = tileset->width * depth;
    pg_tile_kind kind = PG_TILE_TEXTURED;
    if (bits % 8 == 0) {
        const uint8_t *first = (const uint8_t *)tileset->data + (size_t)tile * (bits / 8);
        uint32_t value =
            depth == 16 ? (uint32_t)(first[0] | first[1] << 8) : (uint32_t)first[0] >> (8 - depth);
        uint32_t pattern = value;
        for (uint32_t filled = depth; filled < 32; filled *= 2) {
            pattern |= pattern << filled;
        }
        if (rows_repeat(first, bits / 8, tileset, pattern)) {
            uint32_t key = depth == 16 ? tileset->key : (uint8_t)tileset->key;
            kind = tileset->keyed && value == key ? PG_TILE_EMPTY : PG_TILE_FLAT;
        }
    }
    map->kinds[tile] = (uint8_t)kind;
    return kind;
}

static PG_NOINLINE void paint_turned(pg_painter *painter, const pg_stamp *cell, unsigned turn) {
    const pg_bitmap *tileset = painter->bitmap;
    pg_stamp stamp = *cell;
    stamp.turn = turn;
    if (turn & PG_TRANSPOSE) {
        stamp.area.x1 = pg_min(stamp.area.x1, stamp.at.x + tileset->height);
        stamp.area.y1 = pg_min(stamp.area.y1, stamp.at.y + tileset->width);
    }
    if (!pg_rect_empty(&stamp.area)) {
        pg_paint_stamp(painter, &stamp);
    }
}

static PG_NOINLINE void paint_flat(const pg_painter *painter, const pg_stamp *stamp) {
    uint32_t value = pg_painter_texel(painter, (uint32_t)stamp->start, 0);
    pg_fill_area(&painter->surface, &stamp->area,
                 painter->bitmap->format == PG_RGB565 ? (pg_color)value : painter->palette[value]);
}

// Paints the cells from `index` up to `end`, or to the surface's edge, and moves the stamp on.
static PG_NOINLINE void paint_cells(pg_tilemap *map, pg_painter *painter, pg_stamp *stamp,
                                    int32_t index, int32_t end) {
    const pg_bitmap *tileset = map->desc.tileset;
    const uint8_t *cells = map->desc.const_cells;
    const uint8_t *turns = map->desc.turns;
    int32_t width = tileset->width;
    int32_t edge = painter->surface.width;
    do {
        uint32_t tile = cells[index];
        uint32_t kind = map->kinds[tile];
        unsigned turn = turns ? turns[index] : 0;
        int32_t right = stamp->at.x + width;
        index++;
        if (kind == PG_TILE_UNKNOWN && (uint32_t)width * tileset->height <= CLASSIFY_MAX) {
            kind = pg_tile_classify(map, tile);
        }
        if (kind >= PG_TILE_FLAT && !turn) {
            for (; index < end && right < edge && cells[index] == tile && !(turns && turns[index]);
                 index++) {
                right += width;
            }
        }
        stamp->area.x1 = pg_min(right, edge);
        stamp->start = (int32_t)tile * width;
        if (kind == PG_TILE_EMPTY) {
            // Nothing to paint.
        } else if (turn) {
            paint_turned(painter, stamp, turn);
        } else if (kind == PG_TILE_FLAT) {
            paint_flat(painter, stamp);
        } else {
            pg_paint_stamp(painter, stamp);
        }
        stamp->area.x0 = stamp->at.x = right;
    } while (index < end && stamp->at.x < edge);
}

// The first cell along one axis that shows on the surface. Moves `start` to where that cell is.
PG_INLINE int32_t first_cell(int32_t *start, int32_t size, int32_t count, bool repeats) {
    int32_t cell = pg_floor_div(-*start, size);
    if (!repeats) {
        cell = pg_max(cell, 0);
    }
    *start += cell * size;
    return repeats ? pg_tile_wrap(cell, count) : cell;
}

pg_result pg_tilemap_draw(pg_layer *layer, pg_painter *painter, int32_t x, int32_t y) {
    pg_tilemap *map = (pg_tilemap *)layer;
    const pg_tilemap_desc *desc = &map->desc;
    int32_t height = desc->tileset->height;
    x += map->position.x;
    y += map->position.y;
    int32_t first_col = first_cell(&x, desc->tileset->width, desc->cols, desc->repeat_x);
    int32_t row = first_cell(&y, height, desc->rows, desc->repeat_y);
    if (first_col >= desc->cols || x >= painter->surface.width) {
        return PG_OK;
    }
    pg_painter_load(painter, desc->tileset, 0);
    pg_stamp stamp;
    stamp.turn = 0;
    for (; y < painter->surface.height && row < desc->rows; y += height) {
        stamp.at.x = x;
        stamp.at.y = y;
        stamp.area.x0 = pg_max(x, 0);
        stamp.area.y0 = pg_max(y, 0);
        stamp.area.y1 = pg_min(y + height, painter->surface.height);
        int32_t start = row * desc->cols;
        paint_cells(map, painter, &stamp, start + first_col, start + desc->cols);
        while (desc->repeat_x && stamp.at.x < painter->surface.width) {
            paint_cells(map, painter, &stamp, start, start + desc->cols);
        }
        if (++row == desc->rows && desc->repeat_y) {
            row = 0;
        }
    }
    return PG_OK;
}
