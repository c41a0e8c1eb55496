#include "kit.h"

#include <string.h>

enum { STRIP_PIXELS = W * 8, MOST_LAYERS = 2048, MOST_MOVERS = 150 };

#define COLOR(i) PG_RGB((i)*53 % 256, (i)*97 % 256, (i)*151 % 256)
#define FOUR_COLORS(i) COLOR(i), COLOR((i) + 1), COLOR((i) + 2), COLOR((i) + 3)
const pg_color palette[16] = {FOUR_COLORS(0), FOUR_COLORS(4), FOUR_COLORS(8), FOUR_COLORS(12)};

pg_scene scene;

static uint32_t arena[236 * 1024 / 4];
static size_t words_taken;
static uint32_t random_state;
static mover *all_movers;
static int32_t mover_count;

void *take(size_t size) {
    uint32_t *start = arena + words_taken;
    words_taken += (size + 3) / 4;
    check(words_taken <= sizeof arena / 4 ? PG_OK : PG_ERR_FULL);
    return memset(start, 0, size);
}

void start_scene(pg_target *target) {
    words_taken = 0;
    mover_count = 0;
    all_movers = take(MOST_MOVERS * sizeof(mover));
    pg_color *strips = take(2 * sizeof(pg_color) * STRIP_PIXELS);
    check(pg_scene_init(&scene, &(pg_scene_desc){.target = target,
                                                 .strips = {strips, strips + STRIP_PIXELS},
                                                 .strip_pixels = STRIP_PIXELS,
                                                 .entries = take(MOST_LAYERS * sizeof(pg_entry)),
                                                 .capacity = MOST_LAYERS,
                                                 .memo = take(sizeof(pg_memo)),
                                                 .background = PG_RGB(20, 24, 40)}));
}

void seed(uint32_t state) {
    random_state = state;
}

int32_t below(int32_t limit) {
    random_state = (random_state * 75 + 74) % 65537;
    return (int32_t)random_state % limit;
}

pg_bitmap *blank(pg_format format, pg_point size, int32_t frames, uint8_t **pixels) {
    pg_bitmap *bitmap = take(sizeof *bitmap);
    *bitmap = (pg_bitmap){.format = format,
                          .width = size.x,
                          .height = size.y,
                          .frames = frames,
                          .palette = palette,
                          .palette_size = 16};
    bitmap->data = *pixels = take(pg_bitmap_pitch(bitmap) * size.y);
    return bitmap;
}

pg_bitmap *disc(int32_t size, int32_t frames) {
    uint8_t *pixel;
    pg_bitmap *bitmap = blank(PG_PAL8, (pg_point){size, size}, frames, &pixel);
    for (int32_t y = 0; y < size; y++) {
        for (int32_t f = 0; f < frames; f++) {
            for (int32_t x = 0; x < size; x++) {
                int32_t dx = 2 * x + 1 - size, dy = 2 * y + 1 - size;
                *pixel++ = dx * dx + dy * dy <= size * size ? 1 + (x + 2 * y + 5 * f) % 15 : 0;
            }
        }
    }
    bitmap->keyed = true;
    return bitmap;
}

pg_bitmap *tileset(int32_t size, bool keyed) {
    uint8_t *pixel;
    pg_bitmap *bitmap = blank(PG_PAL8, (pg_point){size, size}, 8, &pixel);
    for (int32_t y = 0; y < size; y++) {
        for (int32_t f = 0; f < 8; f++) {
            bool empty = keyed && (f == 0 || (f == 1 && y < size / 2));
            for (int32_t x = 0; x < size; x++) {
                *pixel++ = empty ? 0 : 1 + (x * (f + 1) + 3 * y + (x ^ y)) % 15;
            }
        }
    }
    bitmap->keyed = keyed;
    return bitmap;
}

pg_sprite *new_sprite(const pg_bitmap *bitmap, int32_t x, int32_t y) {
    pg_sprite *sprite = take(sizeof *sprite);
    check(pg_sprite_init(sprite, bitmap));
    pg_sprite_move(sprite, x, y);
    return sprite;
}

pg_canvas *new_canvas(int32_t width, int32_t height) {
    pg_canvas *canvas = take(sizeof *canvas);
    pg_color *pixels = take(sizeof(pg_color) * width * height);
    check(pg_canvas_init(canvas,
                         &(pg_canvas_desc){.pixels = pixels, .width = width, .height = height}));
    return canvas;
}

pg_tilemap *new_tilemap(pg_tilemap_desc desc) {
    pg_tilemap *map = take(sizeof *map);
    desc.cells = take((size_t)desc.cols * desc.rows);
    check(pg_tilemap_init(map, &desc));
    return map;
}

void set_tile(pg_tilemap *map, int32_t col, int32_t row, int32_t tile) {
    check(pg_tilemap_set(map, (pg_point){col, row}, tile, 0));
}

pg_tilemap *scattered(const pg_bitmap *art, int32_t cols, int32_t rows) {
    pg_tilemap *map = new_tilemap((pg_tilemap_desc){.tileset = art, .cols = cols, .rows = rows});
    for (int32_t y = 0; y < rows; y++) {
        for (int32_t x = 0; x < cols; x++) {
            set_tile(map, x, y, below(art->frames));
        }
    }
    return map;
}

pg_tilemap *ground(int32_t cols, int32_t rows, int32_t size) {
    return scattered(tileset(size, false), cols, rows);
}

pg_tilemap *platforms(int32_t cols) {
    pg_tilemap *map =
        new_tilemap((pg_tilemap_desc){.tileset = tileset(16, true), .cols = cols, .rows = 15});
    for (int32_t y = 4; y < 15; y++) {
        for (int32_t x = 0; x < cols; x++) {
            if (y >= 13 || below(8) == 0) {
                set_tile(map, x, y, 1 + below(7));
            }
        }
    }
    return map;
}

void add(pg_layer *layer) {
    check(pg_scene_add(&scene, layer));
}

void add_fixed(pg_layer *layer) {
    check(pg_scene_add_fixed(&scene, layer));
}

static int32_t random_speed(void) {
    int32_t size = 1 + below(3);
    return below(2) ? size : -size;
}

mover *movers(const pg_bitmap *bitmap, int32_t count, int32_t width, int32_t height) {
    mover *first = all_movers + mover_count;
    mover_count += count;
    check(mover_count <= MOST_MOVERS ? PG_OK : PG_ERR_FULL);
    for (mover *one = first; one < first + count; one++) {
        one->limit = (pg_point){width - bitmap->width, height - bitmap->height};
        int32_t x = below(one->limit.x);
        one->sprite = new_sprite(bitmap, x, below(one->limit.y));
        one->speed.x = random_speed();
        one->speed.y = random_speed();
        add(&one->sprite->layer);
    }
    return first;
}

static int32_t bounce(int32_t at, int32_t *speed, int32_t limit) {
    if (at + *speed < 0 || at + *speed > limit) {
        *speed = -*speed;
    }
    return at + *speed;
}

void move(int32_t frame) {
    for (mover *one = all_movers; one < all_movers + mover_count; one++) {
        pg_sprite *sprite = one->sprite;
        pg_sprite_move(sprite, bounce(pg_sprite_x(sprite), &one->speed.x, one->limit.x),
                       bounce(pg_sprite_y(sprite), &one->speed.y, one->limit.y));
        pg_sprite_set_frame(sprite, frame / 4 % pg_bitmap_frames(sprite->bitmap));
    }
}
