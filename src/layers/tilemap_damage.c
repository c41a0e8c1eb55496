// What a tilemap's edits and moves change on the screen.
//
// After a move, a pixel shows the point of the map that is one step from the point it showed
// before. It changes only if one of the two is in a textured cell, or if an edge between two
// unlike plain cells lies between them. So those cells and edges are swept along the step.
#include <string.h>

#include "journal.h"
#include "tiles.h"

// A cell's content is one of these two, or the number of a flat tile.
enum { TEXTURED = -1, EMPTY = -2 };

typedef struct sweep {
    pg_tilemap *map;
    pg_damage *damage;
    pg_rect path;          // spanned by the map's origin on its way
    int32_t width, height; // of a tile
} sweep;

// Marks what these cells, or the edge if they span none, passed over on their way.
static void mark(const sweep *by, const pg_rect *cells) {
    pg_rect area = {by->path.x0 + cells->x0 * by->width, by->path.y0 + cells->y0 * by->height,
                    by->path.x1 + cells->x1 * by->width, by->path.y1 + cells->y1 * by->height};
    pg_damage_add(by->damage, &area);
}

// The index of the row's first cell, or -1 outside the map.
static PG_NOINLINE int32_t row_start(const pg_tilemap_desc *desc, int32_t row) {
    if (pg_repeats_y(desc)) {
        row = pg_floor_mod(row, desc->rows);
    }
    return (uint32_t)row < (uint32_t)desc->rows ? row * desc->cols : -1;
}

static PG_NOINLINE int32_t content_of(pg_tilemap *map, int32_t start, int32_t col) {
    const pg_tilemap_desc *desc = &map->desc;
    if (start < 0 || (uint32_t)col >= (uint32_t)desc->cols) {
        return EMPTY;
    }
    uint32_t tile = desc->const_cells[start + col];
    uint32_t kind = map->kinds[tile];
    if (kind == PG_TILE_UNKNOWN) {
        kind = pg_tile_classify(map, tile);
    }
    if (kind != PG_TILE_FLAT) {
        return kind == PG_TILE_EMPTY ? EMPTY : TEXTURED;
    }
    return desc->turns && pg_tile_is_cut(desc->tileset, desc->turns[start + col]) ? TEXTURED
                                                                                  : (int32_t)tile;
}

// How many cells from `here` on, up to `most`, are textured, or empty with no row above to
// mind, or else repeat it and the one above it.
static PG_NOINLINE int32_t count_alike(const uint8_t *kinds, const uint8_t *here,
                                       const uint8_t *above, int32_t most) {
    int32_t count = 1;
    uint32_t kind = kinds[*here];
    if (kind < PG_TILE_FLAT || (PG_MAPS && kind == PG_TILE_EMPTY && here == above)) {
        while (count < most && kinds[here[count]] == kind) {
            count++;
        }
    } else {
        while (count < most && here[count] == *here && above[count] == *above) {
            count++;
        }
    }
    return count;
}

// Sweeps the row's runs of textured cells, the edges within it, and its edges with the row above.
static void sweep_row(const sweep *by, const pg_rect *cells, int32_t row) {
    pg_tilemap *map = by->map;
    const pg_tilemap_desc *desc = &map->desc;
    int32_t start = row_start(desc, row);
    int32_t start_above = by->path.y0 != by->path.y1 ? row_start(desc, row - 1) : start;
    bool may_be_cut = desc->turns && by->width != by->height;
    int32_t left = TEXTURED;
    for (int32_t col = cells->x0, count; col < cells->x1; col += count) {
        int32_t cell = pg_repeats_x(desc) ? pg_floor_mod(col, desc->cols) : col;
        int32_t content = content_of(map, start, cell);
        count = 1;
        if ((uint32_t)cell < (uint32_t)desc->cols && start >= 0 && !may_be_cut) {
            const uint8_t *column = desc->const_cells + cell;
            count = count_alike(map->kinds, column + start,
                                column + (start_above < 0 ? start : start_above),
                                pg_min(cells->x1 - col, desc->cols - cell));
        }
        pg_rect run = {col, row, col + count, row + 1};
        if (content == TEXTURED) {
            mark(by, &run);
        } else {
            int32_t above = start_above == start ? content : content_of(map, start_above, cell);
            if (above != content && above != TEXTURED) {
                mark(by, &(pg_rect){col, row, col + count, row});
            }
            if (left != content && left != TEXTURED) {
                run.x1 = col;
                mark(by, &run);
            }
        }
        left = content;
    }
}

static PG_NOINLINE void sweep_cells(const sweep *by, const pg_rect *cells) {
    for (int32_t row = cells->y0; row < cells->y1; row++) {
        sweep_row(by, cells, row);
    }
}

static bool has_plain_tiles(pg_tilemap *map) {
    for (int32_t tile = 0; tile < pg_bitmap_frames(map->desc.tileset); tile++) {
        if (pg_tile_classify(map, (uint32_t)tile) >= PG_TILE_FLAT) {
            return true;
        }
    }
    return map->gaps != 0;
}

// Widens the edited cells [from, to) of a repeating axis to all their copies among those in sight.
static PG_NOINLINE void spread(int32_t *from, int32_t *to, int32_t first, int32_t end,
                               int32_t count) {
    int32_t start = *from - pg_floor_div(*to - 1 - first, count) * count;
    *to += pg_floor_div(end - 1 - *from, count) * count;
    *from = start;
}

bool pg_tilemap_report(pg_layer *layer, const pg_change *change, pg_damage *damage) {
    pg_tilemap *map = (pg_tilemap *)layer;
    const pg_tilemap_desc *desc = &map->desc;
    pg_point moved = change->moved;
    sweep by;
    by.map = map;
    by.damage = damage;
    by.width = desc->tileset->width;
    by.height = desc->tileset->height;
    int32_t news = pg_journal_news(&map->journal, layer, change->revision);
    // A long step leaves little unchanged, and tiny tiles take longer to sweep than to repaint.
    bool moves = moved.x || moved.y;
    if (news < 0 || (moves && ((uint32_t)moved.x + 32 > 64 || (uint32_t)moved.y + 32 > 64 ||
                               by.width + by.height < 8 || !has_plain_tiles(map)))) {
        return false;
    }
    by.path.x0 = change->origin.x - pg_max(moved.x, 0);
    by.path.x1 = change->origin.x - pg_min(moved.x, 0);
    by.path.y0 = change->origin.y - pg_max(moved.y, 0);
    by.path.y1 = change->origin.y - pg_min(moved.y, 0);
    const pg_rect *area = &change->area;
    const pg_rect cells = {pg_floor_div(area->x0 - by.path.x1, by.width),
                           pg_floor_div(area->y0 - by.path.y1, by.height),
                           pg_floor_div(area->x1 - 1 - by.path.x0, by.width) + 1,
                           pg_floor_div(area->y1 - 1 - by.path.y0, by.height) + 1};
    if (moves) {
        sweep_cells(&by, &cells);
    }
    // The cells of tiles with a new frame are found by a sweep in which only those are textured.
    bool animated = pg_tilemap_is_animated(map);
    bool new_frames = false;
    if (animated) {
        memset(map->kinds, PG_TILE_EMPTY, sizeof map->kinds);
    }
    for (int32_t i = 0; i < news; i++) {
        const pg_edit *edit = &map->edits[i];
        pg_rect edited = {edit->x0, edit->y0, edit->x1, edit->y1};
        // In a full journal, an edit may have grown to hold both tiles and cells.
        if (PG_MAPS && edited.y1 > PG_FRAMES_ROW) {
            new_frames = true;
            memset(map->kinds + edited.x0, PG_TILE_TEXTURED,
                   (size_t)(pg_min(edited.x1, PG_TILE_NUMBERS) - edited.x0));
            if (edited.y0 == PG_FRAMES_ROW) {
                continue;
            }
        }
        if (pg_repeats_x(desc)) {
            spread(&edited.x0, &edited.x1, cells.x0, cells.x1, desc->cols);
        }
        if (pg_repeats_y(desc)) {
            spread(&edited.y0, &edited.y1, cells.y0, cells.y1, desc->rows);
        }
        if (pg_rect_clip(&edited, &cells)) {
            mark(&by, &edited);
        }
    }
    if (new_frames) {
        sweep_cells(&by, &cells);
    }
    if (animated) {
        pg_tiles_forget(map);
    }
    return true;
}
