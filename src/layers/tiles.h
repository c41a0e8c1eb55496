// What the parts of the tilemap share.
#ifndef PICOGAME_TILES_H
#define PICOGAME_TILES_H

#include "picogame/tilemap.h"

typedef enum pg_tile_kind {
    PG_TILE_UNKNOWN,
    PG_TILE_TEXTURED,
    PG_TILE_BORROWED, // textured, and showing another frame than its own
    PG_TILE_FLAT,     // one colour all over
    PG_TILE_EMPTY,
} pg_tile_kind;

// In the journal, a tile's change of frame is an edit in this row, at the column of its number.
#define PG_FRAMES_ROW (UINT16_MAX - 1)

// Whether its tiles may show other frames than their own.
PG_INLINE bool pg_tilemap_is_animated(const pg_tilemap *map) {
    return PG_MAPS && map->desc.frames;
}

PG_INLINE bool pg_repeats_x(const pg_tilemap_desc *desc) {
    return PG_PARALLAX && desc->repeat_x;
}

PG_INLINE bool pg_repeats_y(const pg_tilemap_desc *desc) {
    return PG_PARALLAX && desc->repeat_y;
}

// Reads the tile's pixels, and remembers the answer for this refresh only: programs edit tilesets
// in place without telling.
pg_tile_kind pg_tile_classify(pg_tilemap *map, uint32_t tile);

// Forgets those answers.
void pg_tiles_forget(pg_tilemap *map);

// Whether the cell's turn, on an oblong tile, leaves some of it unpainted.
PG_INLINE bool pg_tile_is_cut(const pg_bitmap *tileset, unsigned turn) {
    return turn & PG_TRANSPOSE && tileset->width != tileset->height;
}

pg_result pg_tilemap_draw(pg_layer *layer, pg_painter *painter, int32_t x, int32_t y);
bool pg_tilemap_report(pg_layer *layer, const pg_change *change, pg_damage *damage);

#endif
