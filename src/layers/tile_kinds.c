// Tells plain tiles from textured ones.
#include <string.h>

#include "../raster/alike.h"
#include "tiles.h"

// A tile with detail is plain if this many of its pixels, and eighths of it, are outside the box.
enum { LEAST_GROUND = 96, LEAST_GROUND_EIGHTHS = 3 };

// It leaves the last places to flat ones, which gain more.
enum { DETAILED_MAX = PG_PLAIN_TILES * 2 / 3 };

// Finds the box around all that differs from the pixel in byte `at` of row `y`. Returns its area.
static PG_NOINLINE int32_t find_box(const pg_frame_bytes *bytes, int32_t at, int32_t y,
                                    pg_rect *box) {
    uint32_t pattern = pg_pattern_of(bytes, pg_value_at(bytes, at, y));
    *box = (pg_rect){0};
    for (y = 0; y < bytes->bitmap->height; y++) {
        pg_stretch detail;
        pg_find_detail(bytes, y, pattern, &detail);
        if (detail.to) {
            pg_rect_include(box, &(pg_rect){detail.from, y, detail.to, y + 1});
        }
    }
    return (box->x1 - box->x0) * (box->y1 - box->y0);
}

// The ground is that of the first pixel or of the last, whichever leaves the smaller box. Returns
// its value.
static uint32_t find_ground(const pg_frame_bytes *bytes, pg_rect *box, int32_t *area) {
    int32_t last_row = bytes->bitmap->height - 1;
    uint32_t first = pg_value_at(bytes, 0, 0);
    uint32_t last = pg_value_at(bytes, bytes->size - 1, last_row);
    *area = find_box(bytes, 0, 0, box);
    if (last != first) {
        pg_rect other;
        int32_t other_area = find_box(bytes, bytes->size - 1, last_row, &other);
        if (other_area < *area) {
            *area = other_area;
            *box = other;
            return last;
        }
    }
    return first;
}

static bool has_place_for(const pg_tilemap *map, int32_t detail) {
    int32_t area = map->desc.tileset->width * map->desc.tileset->height;
    return detail ? map->plain_count < DETAILED_MAX && area - detail >= LEAST_GROUND &&
                        8 * (area - detail) >= LEAST_GROUND_EIGHTHS * area
                  : map->plain_count < PG_PLAIN_TILES;
}

uint32_t pg_tile_check(pg_tilemap *map, uint32_t frame) {
    const pg_bitmap *tileset = map->desc.tileset;
    uint32_t kind = map->kinds[frame];
    pg_frame_bytes bytes;
    if ((tileset->width | tileset->height) > UINT8_MAX ||
        !pg_find_frame_bytes(tileset, (int32_t)frame, &bytes)) {
        return map->kinds[frame] = PG_TILE_TEXTURED;
    }
    pg_rect box;
    int32_t detail;
    uint32_t ink = pg_ink_of(tileset, find_ground(&bytes, &box, &detail));
    const pg_plain_tile now = {(pg_color)ink, (uint8_t)box.x0, (uint8_t)box.y0, (uint8_t)box.x1,
                               (uint8_t)box.y1};
    bool is_new = kind == PG_TILE_UNKNOWN;
    if (is_new) {
        if (!has_place_for(map, detail)) {
            return map->kinds[frame] = PG_TILE_TEXTURED;
        }
        kind = map->kinds[frame] = (uint8_t)(PG_TILE_PLAIN + map->plain_count++);
    }
    pg_plain_tile *then = &map->plain[kind - PG_TILE_PLAIN];
    uint32_t bit = pg_kind_bit(kind);
    uint32_t clear = ink == PG_CLEAR_INK ? map->clear | bit : map->clear & ~bit;
    map->spoiled |= !is_new && (clear != map->clear || memcmp(then, &now, sizeof now) != 0);
    *then = now;
    map->clear = clear;
    map->checked |= bit;
    map->detailed |= detail ? bit : 0;
    return kind;
}

void pg_tiles_forget(pg_tilemap *map) {
    memset(map->kinds, PG_TILE_BLANK, sizeof map->kinds);
    memset(map->kinds, PG_TILE_UNKNOWN, (size_t)pg_bitmap_frames(map->desc.tileset));
    map->clear = pg_kind_bit(PG_TILE_BLANK);
    map->plain_count = 0;
    map->spoiled = false;
    pg_tiles_doubt(map);
}
