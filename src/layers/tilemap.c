#include <string.h>

#include "journal.h"
#include "place.h"
#include "tiles.h"

static PG_ONCE void locate(const pg_layer *layer, pg_extent *extent) {
    const pg_tilemap *map = (const pg_tilemap *)layer;
    const pg_tilemap_desc *desc = &map->desc;
    PG_ASSERT_IN_PLACE(map);
    pg_point at = extent->origin = map->position;
    pg_rect *bounds = &extent->bounds;
    *bounds = (pg_rect){at.x, at.y, at.x + desc->cols * desc->tileset->width,
                        at.y + desc->rows * desc->tileset->height};
    if (pg_repeats_x(desc)) {
        bounds->x0 = -2 * PG_COORD_MAX;
        bounds->x1 = 2 * PG_COORD_MAX;
    }
    if (pg_repeats_y(desc)) {
        bounds->y0 = -2 * PG_COORD_MAX;
        bounds->y1 = 2 * PG_COORD_MAX;
    }
    extent->opaque = !desc->tileset->keyed && !map->gaps && !map->blanks;
}

static PG_ONCE void prepare(pg_layer *layer) {
    pg_tilemap *map = (pg_tilemap *)layer;
    map->journal.read = true;
    pg_tiles_doubt(map);
}

static unsigned turn_at(const pg_tilemap *map, int32_t index) {
    return map->desc.turns ? map->desc.turns[index] : 0;
}

static PG_NOINLINE bool has_gap(const pg_tilemap *map, int32_t index) {
    const pg_bitmap *tileset = map->desc.tileset;
    return pg_tile_is_cut(tileset, turn_at(map, index)) ||
           map->desc.const_cells[index] >= pg_bitmap_frames(tileset);
}

static void review(pg_layer *layer) {
    pg_tilemap *map = (pg_tilemap *)layer;
    if (map->sealed) {
        return;
    }
    const pg_tilemap_desc *desc = &map->desc;
    int32_t frames = pg_bitmap_frames(desc->tileset);
    // It is new, or its tileset has won or lost frames.
    if (map->kinds[frames - 1] == PG_TILE_BLANK || map->kinds[frames] != PG_TILE_BLANK) {
        pg_tiles_forget(map);
    }
    const uint8_t *cut = pg_tile_is_cut(desc->tileset, PG_TRANSPOSE) ? desc->turns : NULL;
    uint32_t gaps = 0;
    for (int32_t index = desc->cols * desc->rows; --index >= 0;) {
        gaps += desc->const_cells[index] >= frames || (cut && cut[index] & PG_TRANSPOSE);
    }
    map->gaps = gaps;
}

pg_result pg_tilemap_init(pg_tilemap *map, const pg_tilemap_desc *desc) {
    static const pg_layer_ops ops = {.locate = locate,
                                     .draw = pg_tilemap_draw,
                                     .prepare = prepare,
                                     .report = pg_tilemap_report,
                                     .review = review};
    pg_result result = pg_bitmap_check(desc->tileset);
    if (result != PG_OK) {
        return result;
    }
    if (desc->cols < 1 || desc->cols > PG_TILEMAP_MAX || desc->rows < 1 ||
        desc->rows > PG_TILEMAP_MAX || (!PG_PARALLAX && (desc->repeat_x || desc->repeat_y))) {
        return PG_ERR_RANGE;
    }
    if (!desc->cells && !desc->const_cells) {
        return PG_ERR_BUFFER;
    }
    *map = (pg_tilemap){.layer.ops = &ops};
    map->desc = *desc;
    PG_START_JOURNAL(map);
    if (desc->cells) {
        map->desc.const_cells = desc->cells;
    }
    if (PG_MAPS && desc->frames) {
        memset(desc->frames, 0, PG_TILE_NUMBERS);
    }
    review(&map->layer);
    return PG_OK;
}

void pg_tilemap_move(pg_tilemap *map, int32_t x, int32_t y) {
    pg_layer_place(&map->layer, &map->position, x, y);
}

static PG_NOINLINE void note_cell(pg_tilemap *map, int32_t col, int32_t row) {
    pg_journal_note(&map->journal, &map->layer, &(pg_rect){col, row, col + 1, row + 1});
}

// Returns whether that changed the cell.
static bool store(pg_tilemap *map, int32_t index, uint8_t tile, unsigned turn) {
    if (map->desc.cells[index] == tile && turn_at(map, index) == turn) {
        return false;
    }
    map->gaps -= has_gap(map, index);
    map->desc.cells[index] = tile;
    if (map->desc.turns) {
        map->desc.turns[index] = (uint8_t)turn;
    }
    map->gaps += has_gap(map, index);
    return true;
}

pg_result pg_tilemap_set(pg_tilemap *map, pg_point cell, uint8_t tile, unsigned turn) {
    const pg_tilemap_desc *desc = &map->desc;
    turn &= PG_FLIP_X | PG_FLIP_Y | PG_TRANSPOSE;
    if (!desc->cells || (turn && !desc->turns)) {
        return PG_ERR_BUFFER;
    }
    if ((uint32_t)cell.x < (uint32_t)desc->cols && (uint32_t)cell.y < (uint32_t)desc->rows &&
        store(map, cell.y * desc->cols + cell.x, tile, turn)) {
        note_cell(map, cell.x, cell.y);
    }
    return PG_OK;
}

#if PG_MAPS
pg_result pg_tilemap_set_frame(pg_tilemap *map, uint8_t tile, uint8_t frame) {
    if (!map->desc.frames) {
        return PG_ERR_BUFFER;
    }
    int32_t frames = pg_bitmap_frames(map->desc.tileset);
    int32_t was = pg_tilemap_frame(map, tile);
    if (frame != was) {
        // The cells of a tile past the tileset count as gaps, whatever they show.
        if (tile < frames && frame >= frames) {
            map->blanks++;
        }
        if (tile < frames && was >= frames) {
            map->blanks--;
        }
        map->desc.frames[tile] = frame ^ tile;
        note_cell(map, tile, PG_FRAMES_ROW);
    }
    return PG_OK;
}
#endif

// Takes a tile from every `step` bytes, and notes the rows in which any changed.
static pg_result replace_all(pg_tilemap *map, const uint8_t *tiles, size_t step) {
    const pg_tilemap_desc *desc = &map->desc;
    if (!desc->cells) {
        return PG_ERR_BUFFER;
    }
    uint32_t frames = (uint32_t)pg_bitmap_frames(desc->tileset);
    uint32_t gaps = 0;
    uint8_t *cell = desc->cells;
    uint8_t *turn = desc->turns;
    for (pg_rect row = {0, 0, desc->cols, 1}; row.y0 < desc->rows; row.y0 = row.y1++) {
        uint32_t differs = 0;
        const uint8_t *end = cell + row.x1;
        do {
            uint32_t tile = *tiles;
            tiles += step;
            differs |= *cell ^ tile;
            *cell = (uint8_t)tile;
            if (tile >= frames) {
                gaps++;
            }
            if (turn) {
                differs |= *turn;
                *turn++ = 0;
            }
        } while (++cell != end);
        if (differs) {
            pg_journal_note(&map->journal, &map->layer, &row);
        }
    }
    map->gaps = gaps;
    return PG_OK;
}

pg_result pg_tilemap_fill(pg_tilemap *map, uint8_t tile) {
    return replace_all(map, &tile, 0);
}

pg_result pg_tilemap_load(pg_tilemap *map, const uint8_t *tiles) {
    PG_ASSERT(tiles);
    return replace_all(map, tiles, 1);
}
