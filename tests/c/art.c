#include "art.h"

#include <string.h>

enum { FLAT, CLEAR, ONE_SPECK, RIMMED, RING, FLAT_DISC, PATCH, SLASH, PLAIN_TEXTURES };
enum { NOISY = PLAIN_TEXTURES, SOLID, STRIPED, ROUND, TEXTURES };

static const int32_t depths[] = {[PG_PAL8] = 8, [PG_RGB565] = 16, [PG_PAL4] = 4, [PG_MONO] = 1};

static uint8_t *noisy_bytes(trial *run, size_t count, bool odd) {
    uint8_t *bytes = (uint8_t *)allocate(run, count + odd) + odd;
    for (size_t i = 0; i < count; i++) {
        bytes[i] = (uint8_t)noise(run);
    }
    return bytes;
}

static void store(uint8_t *row, int32_t column, int32_t depth, uint32_t value) {
    uint8_t *at = row + column * depth / 8;
    if (depth == 16) {
        memcpy(at, &(uint16_t){(uint16_t)value}, 2);
    } else {
        int32_t shift = 8 - depth - column * depth % 8;
        uint32_t mask = ((1U << depth) - 1) << shift;
        *at = (uint8_t)((*at & ~mask) | (value << shift & mask));
    }
}

static void paint_frame(trial *run, const pg_bitmap *bitmap, int32_t frame, int32_t texture) {
    int32_t depth = depths[bitmap->format];
    int32_t width = bitmap->width;
    int32_t height = bitmap->height;
    uint32_t flat = depth == 16 ? any_color(run) : (uint32_t)below(run, 4);
    uint32_t speck = noise(run) % (uint32_t)(width * height);
    pg_rect patch =
        pg_rect_at((int32_t)speck % width, (int32_t)speck / width, width / 2, height / 3);
    for (int32_t y = 0; y < height; y++) {
        uint8_t *row = (uint8_t *)bitmap->data + (size_t)y * pg_bitmap_pitch(bitmap);
        for (int32_t x = 0; x < width; x++) {
            uint32_t any = depth == 16 || noise(run) % 16 == 0 ? noise(run) : noise(run) % 8;
            bool in_disc = ref_ellipse((pg_point){width, height}, 2 * x - width, 2 * y - height);
            bool in_hole = ref_ellipse((pg_point){width * 3 / 4, height * 3 / 4}, 2 * x - width,
                                       2 * y - height);
            bool in_rim = !within(&(pg_rect){2, 1, width - 1, height - 3}, x, y);
            uint32_t values[TEXTURES] = {
                [FLAT] = flat,
                [CLEAR] = bitmap->key,
                [NOISY] = noise(run) % 4 ? any : bitmap->key,
                [SOLID] = bitmap->key ^ (any | 1),
                [STRIPED] = flat + (uint32_t)y / 2,
                [ROUND] = in_disc ? any : bitmap->key,
                [ONE_SPECK] = (uint32_t)(y * width + x) == speck ? any : flat,
                [RIMMED] = in_rim ? any : flat,
                [RING] = in_disc && !in_hole ? any : bitmap->key,
                [FLAT_DISC] = in_disc ? flat : bitmap->key,
                [PATCH] = within(&patch, x, y) ? any : flat,
                [SLASH] = (uint32_t)(x + y) % 64 - speck % 32 < 6 ? any : bitmap->key,
            };
            store(row, frame * width + x, depth, values[texture]);
        }
    }
}

static pg_bitmap *make_bitmap(trial *run, int32_t width, int32_t height, int32_t textures) {
    static const uint8_t formats[] = {PG_PAL8, PG_RGB565, PG_PAL4, PG_MONO};
    int32_t format = below(run, COUNT(formats));
    int32_t depth = depths[formats[format]];
    int32_t odd_odds = textures == TEXTURES ? 3 : 8;
    pg_bitmap *bitmap = allocate(run, sizeof *bitmap);
    *bitmap = (pg_bitmap){
        .width = (uint16_t)width, .height = (uint16_t)height, .format = formats[format]};
    bitmap->frames = (uint8_t)below(run, 7);
    int32_t frames = pg_max(bitmap->frames, 1);
    int32_t stride = width * frames;
    if (one_in(run, 3)) {
        stride += below(run, 10);
        bitmap->stride = (uint16_t)stride;
    }
    bitmap->keyed = !one_in(run, 3);
    bitmap->key = depth == 16 ? any_color(run) : (uint16_t)below(run, one_in(run, 8) ? 256 : 2);
    if (depth < 16 && !(depth == 1 && one_in(run, 2))) {
        bitmap->palette_size = (uint16_t)between(run, 1, one_in(run, 4) ? 300 : 17);
        uint8_t *palette = noisy_bytes(run, 2 * (size_t)bitmap->palette_size, one_in(run, 3));
        for (int32_t i = 0; i < pg_min(bitmap->palette_size, 3); i++) {
            store(palette, i, 16, any_color(run));
        }
        bitmap->palette = palette;
    }
    bitmap->data =
        noisy_bytes(run, (size_t)(stride * depth + 7) / 8 * (size_t)height, one_in(run, odd_odds));
    for (int32_t frame = 0; frame < frames; frame++) {
        paint_frame(run, bitmap, frame, below(run, textures));
    }
    narrate(run, "  bitmap %dx%dx%d, %d bits, key %d, %d colours", width, height, frames, depth,
            bitmap->keyed ? bitmap->key : -1, bitmap->palette_size);
    return bitmap;
}

pg_bitmap *any_bitmap(trial *run, int32_t width, int32_t height) {
    return make_bitmap(run, width, height, TEXTURES);
}

pg_bitmap *any_plain_bitmap(trial *run, int32_t width, int32_t height) {
    return make_bitmap(run, width, height, PLAIN_TEXTURES);
}

void repaint(trial *run, const pg_bitmap *bitmap) {
    for (int32_t frame = 0; frame < pg_bitmap_frames(bitmap); frame++) {
        paint_frame(run, bitmap, frame, below(run, PLAIN_TEXTURES));
    }
}

void scribble(trial *run, const pg_bitmap *bitmap) {
    bool palette = bitmap->palette && one_in(run, 2);
    uint8_t *bytes = (uint8_t *)(palette ? bitmap->palette : bitmap->data);
    uint32_t size = palette ? 2U * (uint32_t)pg_min(bitmap->palette_size, 4)
                            : pg_bitmap_pitch(bitmap) * bitmap->height;
    for (int i = 0; i < 4; i++) {
        uint32_t place = noise(run) % size;
        bytes[place] = (uint8_t)(i % 2 ? noise(run) : bitmap->key);
    }
}

pg_mesh any_mesh(trial *run, pg_point screen) {
    size_t count = (size_t)below(run, 5);
    pg_mesh mesh = {allocate(run, count * 6 * sizeof(int16_t)),
                    allocate(run, count * sizeof(pg_color)), (int32_t)count};
    reshape(run, &mesh, screen);
    return mesh;
}

void reshape(trial *run, const pg_mesh *mesh, pg_point screen) {
    for (int32_t i = 0; i < 6 * mesh->count; i++) {
        ((int16_t *)mesh->corners)[i] = (int16_t)wild(run, -10, (i % 2 ? screen.y : screen.x) + 10);
        ((pg_color *)mesh->colors)[i / 6] = (pg_color)noise(run);
    }
}

const char *const font_characters[] = {"A", "?", "é", "€", "😀", "\n", "ж"};

static bool find_glyph(const pg_font *font, uint32_t code_point, pg_glyph *glyph) {
    static const uint32_t code_points[FONT_GLYPHS] = {'A', '?', 0xE9, 0x20AC, 0x1F600};
    const test_font *self = (const test_font *)font;
    for (int32_t i = 0; i < FONT_GLYPHS; i++) {
        if (code_points[i] == code_point) {
            glyph->bits = self->sheet;
            glyph->pitch = (uint32_t)self->pitch;
            glyph->first_bit = (uint32_t)(i * font->width);
            return true;
        }
    }
    return false;
}

const test_font *any_font(trial *run) {
    test_font *font = allocate(run, sizeof *font);
    font->font.width = between(run, 1, 19);
    font->font.height = between(run, 1, 14);
    font->font.find = find_glyph;
    font->pitch = (FONT_GLYPHS * font->font.width + 7) / 8;
    font->sheet = noisy_bytes(run, (size_t)font->pitch * (size_t)font->font.height, false);
    return font;
}

bool font_ink(const test_font *font, int64_t glyph, int64_t x, int64_t y) {
    int64_t column = glyph * font->font.width + x;
    return font->sheet[y * font->pitch + column / 8] >> (7 - column % 8) & 1;
}
