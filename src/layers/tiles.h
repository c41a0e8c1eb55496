// What the parts of the tilemap share.
#ifndef PICOGAME_TILES_H
#define PICOGAME_TILES_H

#include "picogame/tilemap.h"

typedef enum pg_tile_kind {
    PG_TILE_UNKNOWN,
    PG_TILE_TEXTURED,
    PG_TILE_FLAT, // one colour all over
    PG_TILE_EMPTY,
} pg_tile_kind;

// Reads the tile's pixels, and remembers the answer for this refresh only: programs edit tilesets
// in place without telling.
pg_tile_kind pg_tile_classify(pg_tilemap *map, uint32_t tile);

// Whether the cell's turn, on an oblong tile, leaves some of it unpainted.
PG_INLINE bool pg_tile_is_cut(const pg_bitmap *tileset, unsigned turn) {
    return turn & PG_TRANSPOSE && tileset->width != tileset->height;
}

pg_result pg_tilemap_draw(pg_layer *layer, pg_painter *painter, int32_t x, int32_t y);
bool pg_tilemap_report(pg_layer *layer, const pg_change *change, pg_damage *damage);

#endif
