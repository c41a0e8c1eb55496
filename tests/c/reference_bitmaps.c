#include <math.h>

#include "reference.h"

// Pixel (u, v) of a frame. False if it is clear, or outside the frame.
static bool texel(const pg_bitmap *bitmap, int64_t frame, unsigned flips, int64_t u, int64_t v,
                  pg_color *color) {
    if (u < 0 || u >= bitmap->width || v < 0 || v >= bitmap->height) {
        return false;
    }
    static const int depths[] = {[PG_RGB565] = 16, [PG_PAL8] = 8, [PG_PAL4] = 4, [PG_MONO] = 1};
    int depth = depths[bitmap->format];
    int64_t frames = bitmap->frames ? bitmap->frames : 1;
    int64_t stride = bitmap->stride ? bitmap->stride : bitmap->width * frames;
    int64_t column =
        floor_mod(frame, frames) * bitmap->width + (flips & PG_FLIP_X ? bitmap->width - 1 - u : u);
    int64_t row = flips & PG_FLIP_Y ? bitmap->height - 1 - v : v;
    const uint8_t *at =
        (const uint8_t *)bitmap->data + row * ((stride * depth + 7) / 8) + column * depth / 8;
    int value = depth == 16 ? at[0] + 256 * at[1]
                            : (*at >> (8 - depth - column * depth % 8)) % (1 << depth);
    if (bitmap->keyed && value == (depth == 16 ? bitmap->key : bitmap->key % 256)) {
        return false;
    }
    if (depth == 16) {
        *color = (pg_color)value;
    } else if (!bitmap->palette) {
        *color = value ? 0xFFFF : 0;
    } else if (value < bitmap->palette_size) {
        const uint8_t *entry = (const uint8_t *)bitmap->palette + 2 * (ptrdiff_t)value;
        *color = (pg_color)(entry[0] + 256 * entry[1]);
    } else {
        *color = 0;
    }
    return true;
}

void ref_frame(const pg_bitmap *bitmap, int64_t frame, unsigned turn, int64_t i, int64_t j,
               pg_color *pixel) {
    bool transposed = turn & PG_TRANSPOSE;
    texel(bitmap, frame, turn, transposed ? j : i, transposed ? i : j, pixel);
}

void ref_tilemap(const pg_tilemap_desc *map, int64_t x, int64_t y, pg_color *pixel) {
    const pg_bitmap *tiles = map->tileset;
    int64_t col = floor_div(x, tiles->width);
    int64_t row = floor_div(y, tiles->height);
    col = map->repeat_x ? floor_mod(col, map->cols) : col;
    row = map->repeat_y ? floor_mod(row, map->rows) : row;
    if (within(&(pg_rect){0, 0, map->cols, map->rows}, col, row)) {
        int64_t cell = row * map->cols + col;
        int frame = map->frames ? map->frames[map->cells[cell]] : map->cells[cell];
        if (frame < (tiles->frames ? tiles->frames : 1)) {
            ref_frame(tiles, frame, map->turns[cell], floor_mod(x, tiles->width),
                      floor_mod(y, tiles->height), pixel);
        }
    }
}

void ref_columns(const pg_columns_desc *walls, int64_t x, int64_t y, pg_color *pixel) {
    const pg_bitmap *texture = walls->texture;
    int64_t i = walls->column_width ? floor_div(x - walls->offset.x, walls->column_width) : -1;
    if (texture->format != PG_PAL8 || i < 0 || i >= walls->count || walls->kinds[i] < 2) {
        return;
    }
    int64_t distance = limited(walls->distances[i], 655, INT32_MAX);
    int64_t height = 65536LL * walls->screen_height / distance;
    int64_t down = y - coordinate(walls->offset.y) - (walls->screen_height / 2 - height / 2);
    int64_t row = (walls->kinds[i] / 2 - 1LL) * walls->rows_a_type +
                  (int64_t)walls->along[i] * walls->rows_a_type / 65536;
    if (down < 0 || down >= height || row >= texture->height) {
        return;
    }
    int64_t stride =
        texture->stride ? texture->stride : texture->width * limited(texture->frames, 1, 255);
    int64_t column = down * (65536LL * texture->width / height) / 65536;
    int64_t level =
        limited((distance >> walls->light_shift) + walls->kinds[i] % 2, 0, walls->levels - 1);
    uint8_t shaded =
        walls->lights[256 * level + ((const uint8_t *)texture->data)[row * stride + column]];
    pg_bitmap dot = {
        &shaded, texture->palette, 1, 1, .palette_size = texture->palette_size, .format = PG_PAL8};
    texel(&dot, 0, 0, 0, 0, pixel);
}

void ref_mode7(const pg_mode7_desc *floor, int64_t x, int64_t y, pg_color *pixel) {
    int64_t k = y + coordinate(floor->first_row) - coordinate(floor->horizon);
    k = floor->up ? -k : k;
    if (k > 0) {
        int64_t d = floor->height / k;
        int64_t u = floor->camera.x + floor_div(d * floor->ray.x, 65536) +
                    x * floor_div(d * floor->ray_step.x, 65536);
        int64_t v = floor->camera.y + floor_div(d * floor->ray.y, 65536) +
                    x * floor_div(d * floor->ray_step.y, 65536);
        texel(floor->texture, 0, 0, floor_mod(u, 65536) * floor->texture->width / 65536,
              floor_mod(v, 65536) * floor->texture->height / 65536, pixel);
    }
}

typedef struct channels {
    int red, green, blue;
} channels;

static channels split(pg_color color) {
    int native = color % 256 * 256 + color / 256;
    return (channels){native / 2048, native / 32 % 64, native % 32};
}

static pg_color joined(int red, int green, int blue) {
    int native = red * 2048 + green * 32 + blue;
    return (pg_color)(native % 256 * 256 + native / 256);
}

static pg_color multiplied(pg_color color, channels over, channels under) {
    channels c = split(color);
    return joined(c.red * over.red / under.red, c.green * over.green / under.green,
                  c.blue * over.blue / under.blue);
}

static pg_color added(pg_color first, pg_color second) {
    channels a = split(first), b = split(second);
    return joined(pg_min(a.red + b.red, 31), pg_min(a.green + b.green, 63),
                  pg_min(a.blue + b.blue, 31));
}

// So many parts of the first in the whole, and the rest of the second.
static pg_color mixed(pg_color first, pg_color second, int parts, int whole, int rounding) {
    channels a = split(first), b = split(second);
    int rest = whole - parts;
    return joined((a.red * parts + b.red * rest + rounding) / whole,
                  (a.green * parts + b.green * rest + rounding) / whole,
                  (a.blue * parts + b.blue * rest + rounding) / whole);
}

pg_color ref_faded_to(pg_color color, pg_color end, int32_t life, int32_t lifespan) {
    return mixed(color, end, 256 * life / lifespan, 256, 0);
}

pg_color ref_blended(pg_color under, pg_color over, int32_t alpha) {
    return mixed(over, under, (int)lround(alpha / 8.0), 32, 16);
}

pg_color ref_faded(pg_color color, int32_t life, int32_t lifespan) {
    return multiplied(color, (channels){life, life, life},
                      (channels){lifespan, lifespan, lifespan});
}

static bool is_transposed(const ref_sprite *sprite) {
    return sprite->turn & PG_TRANSPOSE && sprite->scale == 256;
}

static pg_point pivot(const ref_sprite *sprite) {
    return (pg_point){sprite->anchor_x * sprite->bitmap->width / 256,
                      sprite->anchor_y * sprite->bitmap->height / 256};
}

pg_rect ref_sprite_box(const ref_sprite *sprite) {
    int64_t x = floor_div(sprite->fx, 256);
    int64_t y = floor_div(sprite->fy, 256);
    int64_t w = sprite->bitmap->width;
    int64_t h = sprite->bitmap->height;
    if (sprite->angle == 0) {
        int64_t width = (is_transposed(sprite) ? h : w) * sprite->scale / 256;
        int64_t height = (is_transposed(sprite) ? w : h) * sprite->scale / 256;
        x -= sprite->anchor_x * width / 256;
        y -= sprite->anchor_y * height / 256;
        return (pg_rect){(int32_t)x, (int32_t)y, (int32_t)(x + width), (int32_t)(y + height)};
    }
    int64_t sine = ref_sine(sprite->angle);
    int64_t cosine = ref_sine(sprite->angle + 90);
    pg_rect box = {INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
    for (int corner = 0; corner < 4; corner++) {
        int64_t a = (corner & 1 ? w : 0) - pivot(sprite).x;
        int64_t b = (corner & 2 ? h : 0) - pivot(sprite).y;
        int32_t ex = (int32_t)(x + floor_div(sprite->scale * (a * cosine - b * sine), 1 << 23));
        int32_t ey = (int32_t)(y + floor_div(sprite->scale * (a * sine + b * cosine), 1 << 23));
        box = (pg_rect){pg_min(box.x0, ex - 1), pg_min(box.y0, ey - 1), pg_max(box.x1, ex + 2),
                        pg_max(box.y1, ey + 2)};
    }
    return box;
}

static int64_t turn_step(const ref_sprite *sprite, int64_t degrees) {
    int64_t sine = ref_sine(degrees);
    if (degrees % 90 == 0) {
        sine = sine / 32767 * 32768;
    }
    return llround(512.0 * (double)sine / sprite->scale);
}

static bool sprite_texel(const ref_sprite *sprite, int64_t x, int64_t y, pg_color *color) {
    int64_t u;
    int64_t v;
    if (sprite->angle == 0) {
        pg_rect box = ref_sprite_box(sprite);
        if (!within(&box, x, y)) {
            return false;
        }
        int64_t step = (1 << 24) / sprite->scale;
        u = (is_transposed(sprite) ? y - box.y0 : x - box.x0) * step / 65536;
        v = (is_transposed(sprite) ? x - box.x0 : y - box.y0) * step / 65536;
    } else {
        int64_t s = turn_step(sprite, sprite->angle);
        int64_t c = turn_step(sprite, sprite->angle + 90);
        int64_t twice_dx = 2 * (x - floor_div(sprite->fx, 256)) + (sprite->angle % 90 == 0);
        int64_t twice_dy = 2 * (y - floor_div(sprite->fy, 256)) + (sprite->angle % 90 == 0);
        u = pivot(sprite).x + floor_div(c * twice_dx + s * twice_dy, 131072);
        v = pivot(sprite).y + floor_div(c * twice_dy - s * twice_dx, 131072);
    }
    return texel(sprite->bitmap, sprite->frame, (unsigned)sprite->turn, u, v, color);
}

void ref_sprite_pixel(const ref_sprite *sprite, pg_point view, pg_point at, pg_color *pixel) {
    static const int bayer[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    pg_color color;
    if (!sprite->visible || !sprite_texel(sprite, at.x - view.x, at.y - view.y, &color)) {
        return;
    }
    pg_color under = *pixel;
    pg_color tinted = multiplied(color, split((pg_color)sprite->effect_value), split(0xFFFF));
    if (sprite->effect == PG_EFFECT_SHADOW) {
        *pixel = ref_faded(*pixel, 1, 2);
    } else if (sprite->effect == PG_EFFECT_FLASH) {
        *pixel = (pg_color)sprite->effect_value;
    } else if (sprite->effect == PG_EFFECT_TINT) {
        *pixel = tinted;
    } else if (sprite->effect == PG_EFFECT_ADD) {
        *pixel = added(under, tinted);
    } else if (sprite->effect == PG_EFFECT_NONE ||
               bayer[at.y % 4][at.x % 4] >= sprite->effect_value) {
        *pixel = color;
    }
    *pixel = ref_blended(under, *pixel, sprite->alpha);
}
