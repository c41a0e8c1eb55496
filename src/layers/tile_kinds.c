// Tells plain tiles from textured ones.
#include <string.h>

#include "tiles.h"

// A tile with detail is plain if a quarter of it, and this many pixels more, are outside the box.
enum { MARKING_PRICE = 32 };

// It leaves the last places to flat ones, which gain more.
enum { DETAILED_MAX = PG_PLAIN_TILES * 2 / 3 };

// The ground is the ink of the first pixel or of the last, whichever leaves the smaller box.
// Returns the area of that.
static int32_t find_ground(const pg_bitmap *tileset, const pg_frame_bytes *bytes,
                           pg_plain_tile *tile) {
    const uint8_t *last = pg_row_of(bytes, bytes->rows - 1) + bytes->size - 1;
    int32_t least = INT32_MAX;
    for (uint32_t value = pg_value_at(bytes, bytes->first), other = pg_value_at(bytes, last);;
         value = other) {
        pg_rect box;
        pg_find_box(bytes, pg_pattern_of(bytes, value), &box);
        int32_t area = (box.x1 - box.x0) * (box.y1 - box.y0);
        if (area < least) {
            least = area;
            tile->ground = pg_ink_of(tileset, value);
            tile->box = (uint32_t)((box.y1 << 8 | box.x1) << 8 | box.y0) << 8 | (uint32_t)box.x0;
        }
        if (value == other) {
            return least;
        }
    }
}

static bool has_place_for(const pg_tilemap *map, int32_t detail) {
    int32_t area = map->desc.tileset->width * map->desc.tileset->height;
    return detail ? map->plain_count < DETAILED_MAX && 4 * (detail + MARKING_PRICE) <= 3 * area
                  : map->plain_count < PG_PLAIN_TILES - 1;
}

uint32_t pg_tile_check(pg_tilemap *map, uint32_t frame) {
    const pg_bitmap *tileset = map->desc.tileset;
    uint32_t kind = map->kinds[frame];
    pg_frame_bytes bytes;
    if ((tileset->width | tileset->height) > UINT8_MAX ||
        !pg_find_frame_bytes(tileset, (int32_t)frame, &bytes)) {
        return map->kinds[frame] = PG_TILE_TEXTURED;
    }
    pg_plain_tile now = {0};
    int32_t detail = find_ground(tileset, &bytes, &now);
    if (kind != PG_TILE_UNKNOWN) {
        if (map->plain[kind].ground != now.ground || map->plain[kind].box != now.box) {
            map->spoiled = true;
        }
    } else if (has_place_for(map, detail)) {
        kind = map->kinds[frame] = ++map->plain_count;
    } else {
        return map->kinds[frame] = PG_TILE_TEXTURED;
    }
    map->plain[kind] = now;
    map->checked |= pg_kind_bit(kind);
    if (detail) {
        map->detailed |= pg_kind_bit(kind);
    }
    return kind;
}

void pg_tiles_forget(pg_tilemap *map) {
    memset(map->kinds, PG_TILE_BLANK, sizeof map->kinds);
    memset(map->kinds, PG_TILE_UNKNOWN, (size_t)pg_bitmap_frames(map->desc.tileset));
    map->plain[PG_TILE_BLANK].ground = PG_CLEAR_INK;
    map->plain_count = 0;
    map->spoiled = false;
    pg_tiles_doubt(map);
}
