// Tells flat and empty tiles from textured ones.
#include "../raster/fill.h"
#include "tiles.h"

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
    uint32_t depth = PG_SMALL_FORMATS ? depths[tileset->format] : 16U >> tileset->format;
    uint32_t bits = tileset->width * depth;
    uint32_t frame = pg_tilemap_frame(map, (uint8_t)tile);
    pg_tile_kind kind = frame == tile ? PG_TILE_TEXTURED : PG_TILE_BORROWED;
    if (PG_MAPS && (int32_t)frame >= pg_bitmap_frames(tileset)) {
        kind = PG_TILE_EMPTY;
    } else if (!PG_SMALL_FORMATS || bits % 8 == 0) {
        const uint8_t *first = (const uint8_t *)tileset->data + (size_t)frame * (bits / 8);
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
