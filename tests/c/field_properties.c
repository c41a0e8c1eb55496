#include <stdlib.h>

#include "crowd_properties.h"

enum { SIDE_MAX = 12, FAR = 1000 };

typedef struct world {
    pg_tilemap *map;
    pg_field field;
    pg_point tile, body, span, size;
} world;

static void any_world(trial *run, world *it) {
    static const uint8_t only_ones[] = {0, 1};
    it->map = any_maze(run, between(run, 3, 14));
    const pg_tilemap_desc *desc = &it->map->desc;
    it->tile = (pg_point){desc->tileset->width, desc->tileset->height};
    it->size = (pg_point){desc->cols * it->tile.x, desc->rows * it->tile.y};
    int32_t most = between(run, 1, 3);
    it->body.x = between(run, 1, pg_min(most * it->tile.x, it->size.x));
    it->body.y = between(run, 1, pg_min(most * it->tile.y, it->size.y));
    it->span = (pg_point){(it->body.x - 1) / it->tile.x + 1, (it->body.y - 1) / it->tile.y + 1};
    size_t words = (size_t)PG_FIELD_WORDS(desc->cols, desc->rows);
    pg_field_desc field = {it->map, allocate(run, words * sizeof(uint16_t)), it->body, {NULL, 0}};
    field.solids = (pg_solids){one_in(run, 2) ? NULL : only_ones, sizeof only_ones};
    EXPECT(run, pg_field_init(&it->field, &field) == PG_OK);
}

static bool is_wall(const world *it, int32_t col, int32_t row) {
    return pg_solids_hold(&it->field.desc.solids, pg_tilemap_get(it->map, col, row));
}

// Whether this many pixels, from the map's corner, are inside it and clear of walls.
static bool fits(const world *it, int32_t x, int32_t y, pg_point size) {
    if (x < 0 || y < 0 || x + size.x > it->size.x || y + size.y > it->size.y) {
        return false;
    }
    for (int32_t row = y / it->tile.y; row <= (y + size.y - 1) / it->tile.y; row++) {
        for (int32_t col = x / it->tile.x; col <= (x + size.x - 1) / it->tile.x; col++) {
            if (is_wall(it, col, row)) {
                return false;
            }
        }
    }
    return true;
}

static pg_rect in_scene(const world *it, pg_point at, pg_point size) {
    return pg_rect_at(at.x + it->map->position.x, at.y + it->map->position.y, size.x, size.y);
}

static pg_point any_pixel(trial *run, const world *it) {
    int32_t x = roll(run, 0, it->size.x - 1);
    return (pg_point){x, roll(run, 0, it->size.y - 1)};
}

// Lowers each block's distance to its neighbours' plus one, until nothing changes.
static void check_distances(trial *run, const world *it, pg_point target) {
    pg_point block = {it->span.x * it->tile.x, it->span.y * it->tile.y};
    int32_t distances[SIDE_MAX + 2][SIDE_MAX + 2];
    for (int32_t i = 0; i < (SIDE_MAX + 2) * (SIDE_MAX + 2); i++) {
        distances[i / (SIDE_MAX + 2)][i % (SIDE_MAX + 2)] = FAR;
    }
    for (bool changed = true, last = false; !last;) {
        last = !changed;
        changed = false;
        for (int32_t i = 0; i < SIDE_MAX * SIDE_MAX; i++) {
            int32_t col = i % SIDE_MAX + 1;
            int32_t row = i / SIDE_MAX + 1;
            pg_rect area =
                pg_rect_at((col - 1) * it->tile.x, (row - 1) * it->tile.y, block.x, block.y);
            int32_t best = 1 + pg_min(pg_min(distances[row][col - 1], distances[row][col + 1]),
                                      pg_min(distances[row - 1][col], distances[row + 1][col]));
            best = within(&area, target.x, target.y) ? 0 : best;
            if (best < distances[row][col] && fits(it, area.x0, area.y0, block)) {
                distances[row][col] = best;
                changed = true;
            }
            if (last && area.x1 <= it->size.x && area.y1 <= it->size.y) {
                pg_rect middle = in_scene(
                    it, (pg_point){area.x0 + block.x / 2, area.y0 + block.y / 2}, (pg_point){0, 0});
                int32_t wanted = distances[row][col] == FAR ? PG_NO_WAY : distances[row][col];
                EXPECT(run, pg_field_distance(&it->field, &middle) == wanted);
            }
        }
    }
}

// From any place where it fits, a chaser arrives in good time, and never jumps or enters a wall.
static void check_walk(trial *run, const world *it, pg_point target) {
    pg_point at = any_pixel(run, it);
    int32_t head = roll(run, 0, 9);
    int32_t speed = roll(run, 0, 3) ? roll(run, 100, 700) : roll(run, 1, 40) * PG_UNIT;
    if (!fits(it, at.x, at.y, it->body)) {
        return;
    }
    pg_bitmap picture = {.data = "", .width = (uint16_t)it->body.x};
    picture.height = (uint16_t)(it->body.y + head);
    pg_sprite sprite;
    EXPECT(run, pg_sprite_init(&sprite, &picture) == PG_OK);
    pg_point corner = {it->map->position.x, it->map->position.y - head};
    pg_sprite_move(&sprite, corner.x + at.x, corner.y + at.y);
    pg_rect box = pg_sprite_box(&sprite);
    int32_t distance = pg_field_distance(&it->field, &box);
    narrate(run, "from (%d, %d) at %d, %d away", at.x, at.y, speed, distance);
    int32_t calls = (distance + 4) * (2 * (it->tile.x + it->tile.y) * PG_UNIT / speed + 4);
    for (; calls > 0; calls--) {
        int32_t heading = pg_field_chase(&it->field, &sprite, speed);
        EXPECT(run, (heading == PG_NO_WAY) == (distance == PG_NO_WAY));
        pg_point now = {pg_sprite_x(&sprite) - corner.x, pg_sprite_y(&sprite) - corner.y};
        int32_t most = heading > 0 ? speed / PG_UNIT + 1 : 0;
        EXPECT(run, abs(now.x - at.x) <= most && abs(now.y - at.y) <= most);
        EXPECT(run, fits(it, now.x, now.y, it->body));
        EXPECT(run, now.x == at.x || !(heading & (now.x < at.x ? PG_HIT_RIGHT : PG_HIT_LEFT)));
        EXPECT(run, now.y == at.y || !(heading & (now.y < at.y ? PG_HIT_BOTTOM : PG_HIT_TOP)));
        at = now;
        box = pg_sprite_box(&sprite);
        int32_t nearer = pg_field_distance(&it->field, &box);
        EXPECT(run, nearer <= distance);
        distance = nearer;
    }
    EXPECT(run, distance <= 0);
    // In the open, it ends with its middle on the very pixel.
    pg_point wide = {2 * it->body.x + it->tile.x, 2 * it->body.y + it->tile.y};
    if (distance == 0 && fits(it, target.x - wide.x / 2, target.y - wide.y / 2, wide)) {
        EXPECT(run, at.x + it->body.x / 2 == target.x && at.y + it->body.y / 2 == target.y);
        EXPECT(run, pg_field_chase(&it->field, &sprite, speed) == 0);
    }
}

void check_fields(trial *run) {
    world it;
    any_world(run, &it);
    for (int round = 0; round < 2; round++) {
        pg_point target = any_pixel(run, &it);
        narrate(run, "to (%d, %d)", target.x, target.y);
        pg_rect box = in_scene(&it, target, (pg_point){0, 0});
        pg_field_aim(&it.field, &box);
        check_distances(run, &it, target);
        for (int i = 0; i < 4; i++) {
            check_walk(run, &it, target);
        }
        pg_point cell = {target.x / it.tile.x, roll(run, 0, SIDE_MAX)};
        EXPECT(run, pg_tilemap_set(it.map, cell, (uint8_t)roll(run, 0, 1), 0) == PG_OK);
    }
}

// In half pixels, where the ends are the middles of theirs. A corner is enough.
static bool line_touches(pg_point a, pg_point b, pg_rect cell) {
    a = (pg_point){2 * a.x + 1, 2 * a.y + 1};
    b = (pg_point){2 * b.x + 1, 2 * b.y + 1};
    cell = (pg_rect){2 * cell.x0, 2 * cell.y0, 2 * cell.x1, 2 * cell.y1};
    pg_rect around = {pg_min(a.x, b.x), pg_min(a.y, b.y), pg_max(a.x, b.x), pg_max(a.y, b.y)};
    int left = 0;
    int right = 0;
    for (int i = 0; i < 4; i++) {
        int32_t side = ((i & 1 ? cell.x1 : cell.x0) - a.x) * (b.y - a.y) -
                       ((i & 2 ? cell.y1 : cell.y0) - a.y) * (b.x - a.x);
        left += side < 0;
        right += side > 0;
    }
    return pg_rects_touch(&around, &cell) && left < 4 && right < 4;
}

void check_sight(trial *run) {
    world it;
    any_world(run, &it);
    for (int round = 0; round < 20; round++) {
        pg_point a = any_pixel(run, &it);
        pg_point b = any_pixel(run, &it);
        bool clear = true;
        for (int32_t i = 0; i < SIDE_MAX * SIDE_MAX; i++) {
            int32_t col = i % SIDE_MAX;
            int32_t row = i / SIDE_MAX;
            pg_rect cell = pg_rect_at(col * it.tile.x, row * it.tile.y, it.tile.x, it.tile.y);
            clear &= !is_wall(&it, col, row) || within(&cell, a.x, a.y) ||
                     within(&cell, b.x, b.y) || !line_touches(a, b, cell);
        }
        narrate(run, "(%d, %d) to (%d, %d)", a.x, a.y, b.x, b.y);
        pg_rect from = in_scene(&it, a, (pg_point){0, 0});
        pg_rect to = in_scene(&it, b, (pg_point){0, 0});
        EXPECT(run, pg_field_sees(&it.field, &from, &to) == clear);
        EXPECT(run, pg_field_sees(&it.field, &to, &from) == clear);
    }
}
