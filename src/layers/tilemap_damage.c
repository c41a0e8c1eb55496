// What a tilemap's edits and moves change on the screen.
//
// After a move, a pixel shows the point of the map that is one step from the point it showed
// before. It changes only if one of the two is in a textured cell or in a detail, or if an edge
// between two unlike grounds lies between them. So those are swept along the step.
#include <string.h>

#include "journal.h"
#include "tiles.h"

// What a cell holds: one of these, or the first of the map's plain kinds that has its ground.
enum { EMPTY = PG_TILE_BLANK, TEXTURED = PG_TILE_TEXTURED, UNREAD, HAS_DETAIL = 0x80 };

typedef struct sweep {
    pg_tilemap *map;
    pg_damage *damage;
    pg_rect path;                      // spanned by the map's origin on its way
    int32_t width, height;             // of a tile
    uint8_t contents[PG_TILE_NUMBERS]; // of the cells with each tile
} sweep;

// Marks what these cells, or the edge if they span none, passed over on their way.
static PG_ONCE void mark(const sweep *by, const pg_rect *cells) {
    pg_rect area = {by->path.x0 + cells->x0 * by->width, by->path.y0 + cells->y0 * by->height,
                    by->path.x1 + cells->x1 * by->width, by->path.y1 + cells->y1 * by->height};
    pg_damage_add(by->damage, &area);
}

// The same for the detail of one cell, which is at `index` in the map.
static PG_NOINLINE void mark_detail(const sweep *by, const pg_rect *cell, int32_t index) {
    const pg_tilemap *map = by->map;
    uint32_t kind = map->kinds[pg_tilemap_frame(map, map->desc.const_cells[index])];
    uint32_t sides = map->plain[kind].box;
    pg_rect box = {(uint8_t)sides, (uint8_t)(sides >> 8), (uint8_t)(sides >> 16),
                   (uint8_t)(sides >> 24)};
    if (map->desc.turns) {
        pg_turn_box(&box, map->desc.tileset, map->desc.turns[index]);
    }
    pg_rect_shift(&box, by->path.x0 + cell->x0 * by->width, by->path.y0 + cell->y0 * by->height);
    box.x1 += by->path.x1 - by->path.x0;
    box.y1 += by->path.y1 - by->path.y0;
    pg_damage_add(by->damage, &box);
}

static PG_NOINLINE uint32_t read_content(sweep *by, uint32_t tile) {
    pg_tilemap *map = by->map;
    uint32_t kind = pg_tile_kind(map, pg_tilemap_frame(map, (uint8_t)tile));
    uint32_t content = TEXTURED;
    if (kind != PG_TILE_TEXTURED) {
        for (content = 0; map->plain[content].ground != map->plain[kind].ground;) {
            content++;
        }
        content |= map->plain[kind].box ? HAS_DETAIL : 0;
    }
    return by->contents[tile] = (uint8_t)content;
}

// The index of the row's first cell, or -1 outside the map.
static PG_NOINLINE int32_t row_start(const pg_tilemap_desc *desc, int32_t row) {
    if (pg_repeats_y(desc)) {
        row = pg_floor_mod(row, desc->rows);
    }
    return (uint32_t)row < (uint32_t)desc->rows ? row * desc->cols : -1;
}

static PG_NOINLINE uint32_t content_of(sweep *by, int32_t start, int32_t col) {
    const pg_tilemap_desc *desc = &by->map->desc;
    if (start < 0 || (uint32_t)col >= (uint32_t)desc->cols) {
        return EMPTY;
    }
    uint32_t tile = desc->const_cells[start + col];
    uint32_t content = by->contents[tile];
    if (content == UNREAD) {
        content = read_content(by, tile);
    }
    return desc->turns && content != EMPTY &&
                   pg_tile_is_cut(desc->tileset, desc->turns[start + col])
               ? TEXTURED
               : content;
}

// How many cells from `here` on, up to `most`, hold what it does, under the same ground.
static PG_NOINLINE int32_t count_alike(const uint8_t *contents, const uint8_t *here,
                                       const uint8_t *above, int32_t most) {
    int32_t count = 1;
    uint32_t content = contents[*here];
    uint32_t over = contents[*above];
    while (count < most && contents[here[count]] == content &&
           (content == TEXTURED || (contents[above[count]] ^ over) % HAS_DETAIL == 0)) {
        count++;
    }
    return count;
}

// Sweeps the row's runs of textured cells, its details, the edges within it, and its edges with the
// row above.
static void sweep_row(sweep *by, const pg_rect *cells, int32_t row) {
    const pg_tilemap_desc *desc = &by->map->desc;
    int32_t start = row_start(desc, row);
    int32_t start_above = by->path.y0 != by->path.y1 ? row_start(desc, row - 1) : start;
    bool may_be_cut = desc->turns && by->width != by->height;
    uint32_t left = TEXTURED;
    for (int32_t col = cells->x0, count; col < cells->x1; col += count) {
        int32_t cell = pg_repeats_x(desc) ? pg_floor_mod(col, desc->cols) : col;
        uint32_t content = content_of(by, start, cell);
        uint32_t above = start_above == start || content == TEXTURED
                             ? content
                             : content_of(by, start_above, cell);
        pg_rect run = {col, row, col, row + 1};
        count = 1;
        if (content & HAS_DETAIL) {
            mark_detail(by, &run, start + cell);
        } else if ((uint32_t)cell < (uint32_t)desc->cols && start >= 0 && !may_be_cut) {
            const uint8_t *column = desc->const_cells + cell;
            count = count_alike(by->contents, column + start,
                                column + (start_above < 0 ? start : start_above),
                                pg_min(cells->x1 - col, desc->cols - cell));
        }
        content %= HAS_DETAIL;
        above %= HAS_DETAIL;
        if (content == TEXTURED) {
            run.x1 += count;
            mark(by, &run);
        } else {
            if (above != content && above != TEXTURED) {
                mark(by, &(pg_rect){col, row, col + count, row});
            }
            if (left != content && left != TEXTURED) {
                mark(by, &run);
            }
        }
        left = content;
    }
}

static PG_NOINLINE void sweep_cells(sweep *by, const pg_rect *cells) {
    for (int32_t row = cells->y0; row < cells->y1; row++) {
        sweep_row(by, cells, row);
    }
}

// A long step leaves little unchanged, and tiny tiles take longer to sweep than to repaint.
static bool is_worth_sweeping(const sweep *by, pg_point moved) {
    const pg_tilemap *map = by->map;
    return (uint32_t)moved.x + 32 <= 64 && (uint32_t)moved.y + 32 <= 64 &&
           by->width + by->height >= 8 && (map->plain_count || map->gaps || map->blanks);
}

// Marks what the move changed, or returns false if the pixels on show cannot be relied on.
static bool sweep_move(sweep *by, const pg_rect *cells) {
    pg_tilemap *map = by->map;
    memset(by->contents, UNREAD, sizeof by->contents);
    sweep_cells(by, cells);
    if (!map->spoiled) {
        return true;
    }
    pg_tiles_forget(map);
    pg_journal_note_all(&map->journal, &map->layer); // for its other places
    return false;
}

// Widens the edited cells [from, to) of a repeating axis to all their copies among those in sight.
static PG_NOINLINE void spread(int32_t *from, int32_t *to, int32_t first, int32_t end,
                               int32_t count) {
    int32_t start = *from - pg_floor_div(*to - 1 - first, count) * count;
    *to += pg_floor_div(end - 1 - *from, count) * count;
    *from = start;
}

PG_ONCE bool pg_tilemap_report(pg_layer *layer, const pg_change *change, pg_damage *damage) {
    pg_tilemap *map = (pg_tilemap *)layer;
    const pg_tilemap_desc *desc = &map->desc;
    pg_point moved = change->moved;
    sweep by;
    by.map = map;
    by.damage = damage;
    by.width = desc->tileset->width;
    by.height = desc->tileset->height;
    int32_t news = pg_journal_news(&map->journal, layer, change->revision);
    bool moves = moved.x || moved.y;
    if (moves && !map->moved) {
        map->moved = true;
        news = map->painted_unread ? -1 : news;
    }
    if (news < 0 || (moves && !is_worth_sweeping(&by, moved))) {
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
    if (moves && !sweep_move(&by, &cells)) {
        return false;
    }
    // The cells of tiles with a new frame are found by a sweep in which only those are textured.
    bool new_frames = false;
    for (int32_t i = 0; i < news; i++) {
        const pg_edit *edit = &map->edits[i];
        pg_rect edited = {edit->x0, edit->y0, edit->x1, edit->y1};
        // In a full journal, an edit may have grown to hold both tiles and cells.
        if (PG_MAPS && edited.y1 > PG_FRAMES_ROW) {
            if (!new_frames) {
                memset(by.contents, EMPTY, sizeof by.contents);
            }
            new_frames = true;
            memset(by.contents + edited.x0, TEXTURED,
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
    return true;
}
