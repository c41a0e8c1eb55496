// Tilemaps: a grid of frames from one bitmap. A repeating map of one cell is a backdrop.
#ifndef PICOGAME_TILEMAP_H
#define PICOGAME_TILEMAP_H

#include "journal.h"
#include "layer.h"

PG_BEGIN_DECLS

#define PG_TILEMAP_MAX 1024
#define PG_TILE_NUMBERS 256

typedef struct pg_tilemap_desc {
    const pg_bitmap *tileset;
    bool repeat_x, repeat_y; // without end, in both directions
    int32_t cols, rows;      // 1..PG_TILEMAP_MAX
    // One of these two: cols * rows frame numbers, row by row. They are used as they stand. A
    // number past the last frame draws nothing. After an edit in place, invalidate the scene.
    uint8_t *cells;
    const uint8_t *const_cells; // for a map that is never edited, such as one in flash
    uint8_t *turns;             // optional: PG_FLIP_X, PG_FLIP_Y and PG_TRANSPOSE for each cell
    uint8_t *frames;            // optional: PG_TILE_NUMBERS bytes for pg_tilemap_set_frame to use
} pg_tilemap_desc;

// The engine's own: a frame that has one ink, its ground, outside a box.
typedef struct pg_plain_tile {
    uint32_t ground;
    uint32_t box; // x0, y0, x1 and y1, from the lowest byte up
} pg_plain_tile;

#define PG_PLAIN_TILES 21

// Read `desc` and `position` freely. A zeroed `desc.turns` or `desc.frames` may be attached at any
// time.
typedef struct pg_tilemap {
    pg_layer layer;
    pg_tilemap_desc desc;
    pg_point position; // of cell (0, 0)
    uint32_t gaps;     // cells that leave some of their area unpainted, whatever the key
    uint8_t blanks;    // tiles of the tileset that were set to a frame past its last
    // Set it to promise that no cell is edited in place, which spares a full repaint reading all.
    bool sealed;
    // The rest is the engine's own: see tiles.h.
    bool moved, spoiled;
    bool painted_unread; // before its first move, some plain tile was painted without a check
    uint8_t plain_count;
    uint32_t checked, detailed; // the kinds that this refresh has read, and those with a pattern
    pg_journal journal;
    pg_plain_tile plain[PG_PLAIN_TILES];
    uint8_t kinds[PG_TILE_NUMBERS]; // of each frame
    pg_edit edits[30];
} pg_tilemap;

PG_MUST_USE pg_result pg_tilemap_init(pg_tilemap *map, const pg_tilemap_desc *desc);

void pg_tilemap_move(pg_tilemap *map, int32_t x, int32_t y);

// 0 outside the map.
PG_INLINE uint8_t pg_tilemap_get(const pg_tilemap *map, int32_t col, int32_t row) {
    const pg_tilemap_desc *desc = &map->desc;
    bool inside = (uint32_t)col < (uint32_t)desc->cols && (uint32_t)row < (uint32_t)desc->rows;
    return inside ? desc->const_cells[row * desc->cols + col] : 0;
}

// Ignored outside the map. PG_ERR_BUFFER without `cells`, or for a turn without `turns`.
PG_MUST_USE pg_result pg_tilemap_set(pg_tilemap *map, pg_point cell, uint8_t tile, unsigned turn);

// These set every cell and clear every turn. `tiles` holds cols * rows numbers.
PG_MUST_USE pg_result pg_tilemap_fill(pg_tilemap *map, uint8_t tile);
PG_MUST_USE pg_result pg_tilemap_load(pg_tilemap *map, const uint8_t *tiles);

// Has every cell that holds `tile` show `frame`, and repaints just those. The cells keep their
// number. PG_ERR_BUFFER without `frames`.
PG_MUST_USE pg_result pg_tilemap_set_frame(pg_tilemap *map, uint8_t tile, uint8_t frame);

// The frame that a tile shows: its own number, unless another was set.
PG_INLINE uint8_t pg_tilemap_frame(const pg_tilemap *map, uint8_t tile) {
    // The table holds the bits that differ, so that a zeroed one changes nothing.
    return PG_MAPS && map->desc.frames ? map->desc.frames[tile] ^ tile : tile;
}

// Which tiles stop a box: those with a nonzero entry. Without `table`, every tile but 0.
typedef struct pg_solids {
    const uint8_t *table;
    size_t count;
} pg_solids;

PG_INLINE bool pg_solids_hold(const pg_solids *solids, uint8_t tile) {
    return solids->table ? tile < solids->count && solids->table[tile] : tile != 0;
}

typedef struct pg_ground {
    pg_solids solids;
    // These stop only what comes down on them, whatever `solids` says. None without a table.
    pg_solids platforms;
} pg_ground;

PG_INLINE bool pg_ground_stops(const pg_ground *ground, uint8_t tile, bool falling) {
    if (ground->platforms.table && pg_solids_hold(&ground->platforms, tile)) {
        return falling;
    }
    return pg_solids_hold(&ground->solids, tile);
}

enum { PG_HIT_TOP = 1, PG_HIT_BOTTOM = 2, PG_HIT_LEFT = 4, PG_HIT_RIGHT = 8 };

// Moves `box`, in scene coordinates, by step.x and then by step.y, stopping at the first solid
// cell in its way at any speed. Returns the sides of the box that were stopped. Cells that the box
// already overlaps do not hold it, and outside the map nothing is solid.
unsigned pg_tilemap_move_over(const pg_tilemap *map, pg_rect *box, pg_point step,
                              const pg_ground *ground);

// The same without platforms.
PG_INLINE unsigned pg_tilemap_move_box(const pg_tilemap *map, pg_rect *box, pg_point step,
                                       pg_solids solids) {
    const pg_ground ground = {solids, {NULL, 0}};
    return pg_tilemap_move_over(map, box, step, &ground);
}

PG_END_DECLS

#endif
