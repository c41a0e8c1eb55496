// What the parts of the tilemap share.
//
// A map remembers what kind each frame of its tileset was when it was painted. Nothing is assumed
// of a textured one. A plain one has one ink, its ground, outside a box of detail. Programs edit
// tilesets in place without telling, so each refresh that relies on that reads the frame again.
#ifndef PICOGAME_TILES_H
#define PICOGAME_TILES_H

#include "../raster/alike.h"
#include "picogame/tilemap.h"

// The values in `kinds`. The others are places in the map's `plain`.
enum {
    PG_TILE_BLANK, // the first place, for all frames past the tileset
    PG_TILE_TEXTURED = PG_PLAIN_TILES,
    PG_TILE_UNKNOWN, // it has not been painted
};

// Sets of kinds are words with these bits.
PG_INLINE uint32_t pg_kind_bit(uint32_t kind) {
    return 1U << kind;
}

PG_INLINE bool pg_kinds_hold(uint32_t kinds, uint32_t kind) {
    return kinds >> kind & 1;
}

// In the journal, a tile's change of frame is an edit in this row, at the column of its number.
#define PG_FRAMES_ROW (UINT16_MAX - 1)

PG_INLINE bool pg_repeats_x(const pg_tilemap_desc *desc) {
    return PG_PARALLAX && desc->repeat_x;
}

PG_INLINE bool pg_repeats_y(const pg_tilemap_desc *desc) {
    return PG_PARALLAX && desc->repeat_y;
}

// Starts a refresh, in which no frame has been read yet.
PG_INLINE void pg_tiles_doubt(pg_tilemap *map) {
    map->checked = pg_kind_bit(PG_TILE_TEXTURED) | pg_kind_bit(PG_TILE_BLANK);
    map->detailed = pg_kind_bit(PG_TILE_TEXTURED);
}

// Reads the frame's pixels and returns its kind. If it was edited, the map is `spoiled`.
uint32_t pg_tile_check(pg_tilemap *map, uint32_t frame);

PG_INLINE uint32_t pg_tile_kind(pg_tilemap *map, uint32_t frame) {
    uint32_t kind = map->kinds[frame];
    return pg_kinds_hold(map->checked, kind) ? kind : pg_tile_check(map, frame);
}

// For a map of which no target shows anything that will stay.
void pg_tiles_forget(pg_tilemap *map);

// Whether the cell's turn, on an oblong tile, leaves some of it unpainted.
PG_INLINE bool pg_tile_is_cut(const pg_bitmap *tileset, unsigned turn) {
    return turn & PG_TRANSPOSE && tileset->width != tileset->height;
}

pg_result pg_tilemap_draw(pg_layer *layer, pg_painter *painter, int32_t x, int32_t y);
bool pg_tilemap_report(pg_layer *layer, const pg_change *change, pg_damage *damage);

#endif
