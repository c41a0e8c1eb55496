// The kernels that follow a path through the bitmap, for scaling, rotation, packed pixels and the
// effects that a palette cannot give. Common cases get their own copy of one template.
#include "blit.h"

enum { ANY = -1, PACKED = -2 }; // in place of a format or an effect

// `depth` is the log of the bits in a pixel.
PG_INLINE uint32_t unpack(const uint8_t *row, uint32_t u, uint32_t depth) {
    uint32_t bit = u << depth;
    return (uint32_t)row[bit >> 3] << 24 << (bit & 7) >> (32 - (1U << depth));
}

PG_INLINE uint32_t depth_of(const pg_painter *painter) {
    return painter->bitmap->format == PG_PAL4 ? 2 : 0;
}

uint32_t pg_painter_texel(const pg_painter *painter, uint32_t u, uint32_t v) {
    const uint8_t *row = pg_painter_row(painter, (int32_t)v);
    if (painter->bitmap->format == PG_RGB565) {
        row += (size_t)u * 2;
        return (uint32_t)(row[0] | row[1] << 8);
    }
    return pg_is_packed(painter->bitmap) ? unpack(row, u, depth_of(painter)) : row[u];
}

// What a pixel that is not clear becomes, in any format and with any effect but dither.
static PG_NOINLINE pg_color blend(const pg_painter *painter, uint32_t value, pg_color under) {
    uint32_t effect = pg_style_effect(painter->style);
    if (effect == PG_EFFECT_SHADOW) {
        return pg_shade(under);
    }
    if (painter->bitmap->format != PG_RGB565) {
        return painter->palette[value];
    }
    if (effect == PG_EFFECT_TINT) {
        return pg_tint((pg_color)value, pg_style_value(painter->style));
    }
    return (pg_color)(effect == PG_EFFECT_FLASH ? pg_style_value(painter->style) : value);
}

// `level` says that the path stays in one row of the bitmap.
PG_INLINE void walk(const pg_painter *painter, pg_color *to, const pg_color *end,
                    const pg_path *path, int format, int effect, bool level) {
    uint32_t u = path->u;
    uint32_t v = path->v;
    uint32_t du = path->du;
    uint32_t dv = path->dv;
    uint32_t pitch = (uint32_t)painter->pitch;
    uint32_t depth = depth_of(painter);
    uint32_t key = painter->key;
    uint32_t dither = painter->dither;
    const pg_color *palette = painter->palette;
    const uint8_t *data = level ? painter->row : painter->data;
    do {
        if ((effect != PG_EFFECT_DITHER && effect != ANY) || dither & 1) {
            const uint8_t *row = level ? data : data + (size_t)(v >> 16) * pitch;
            uint32_t value = format == PG_PAL8     ? row[u >> 16]
                             : format == PG_RGB565 ? ((const pg_color *)(const void *)row)[u >> 16]
                             : format == PACKED    ? unpack(row, u >> 16, depth)
                                                   : pg_painter_texel(painter, u >> 16, v >> 16);
            if (value != key) {
                *to = effect == ANY                ? blend(painter, value, *to)
                      : effect == PG_EFFECT_SHADOW ? pg_shade(*to)
                      : format == PG_RGB565        ? (pg_color)value
                                                   : palette[value];
            }
        }
        dither = dither >> 1 | dither << 31;
        u += du;
        v += dv;
    } while (++to != end);
}

#define WALKER(name, format, effect, level)                                                        \
    static void name(const pg_painter *painter, pg_color *to, const pg_color *end,                 \
                     const pg_path *path) {                                                        \
        walk(painter, to, end, path, format, effect, level);                                       \
    }

WALKER(pal8_level, PG_PAL8, PG_EFFECT_NONE, true)
WALKER(pal8_tilted, PG_PAL8, PG_EFFECT_NONE, false)
WALKER(pal8_shadow, PG_PAL8, PG_EFFECT_SHADOW, true)
WALKER(pal8_dither, PG_PAL8, PG_EFFECT_DITHER, true)
WALKER(packed_level, PACKED, PG_EFFECT_NONE, true)
WALKER(rgb565_tilted, PG_RGB565, PG_EFFECT_NONE, false)
WALKER(rgb565_effect, PG_RGB565, ANY, true)
WALKER(anything, ANY, ANY, false)

pg_walker *pg_choose_walker(const pg_painter *painter, bool level) {
    uint32_t format = painter->bitmap->format;
    if (painter->pixel_bytes && pg_palette_suffices(painter->style)) {
        return format == PG_RGB565 ? rgb565_tilted : level ? pal8_level : pal8_tilted;
    }
    if (!level) {
        return anything;
    }
    if (format == PG_PAL8 && pg_style_effect(painter->style) == PG_EFFECT_DITHER) {
        return pal8_dither;
    }
    if (!PG_MORE_KERNELS) {
        return anything;
    }
    if (format == PG_PAL8) {
        return pal8_shadow;
    }
    if (format == PG_RGB565) {
        return (uintptr_t)painter->data & 1 ? anything : rgb565_effect;
    }
    return PG_SMALL_FORMATS && pg_palette_suffices(painter->style) ? packed_level : anything;
}

PG_INLINE void start_dither(pg_painter *painter, int32_t x, int32_t y) {
    // The rows of the Bayer matrix, a byte an entry from the lowest up.
    static const uint32_t bayer[4] = {0x0A020800, 0x060E040C, 0x09010B03, 0x050D070F};
    // Bit 4 of each byte stays set where the entry is at least the level. The product gathers them.
    uint32_t drawn = (bayer[(painter->at.y + y) & 3] +
                      (16 - (uint32_t)pg_style_value(painter->style)) * 0x01010101) >>
                         4 &
                     0x01010101;
    uint32_t mask = (drawn * 0x10204080 >> 28) * 0x11111111;
    uint32_t phase = (uint32_t)(painter->at.x + x) & 3;
    painter->dither = mask >> phase | mask << (4 - phase);
}

pg_color *pg_start_row(pg_painter *painter, int32_t x, int32_t y) {
    if (pg_style_effect(painter->style) == PG_EFFECT_DITHER) {
        start_dither(painter, x, y);
    }
    return painter->surface.pixels + y * painter->surface.stride + x;
}

void pg_paint_rows(pg_painter *painter, const pg_rect *area, pg_path *path, const pg_point *down) {
    pg_walker *walker = pg_choose_walker(painter, path->dv == 0);
    for (int32_t y = area->y0; y < area->y1; y++) {
        painter->row = pg_painter_row(painter, (int32_t)(path->v >> 16));
        pg_color *to = pg_start_row(painter, area->x0, y);
        walker(painter, to, to + (area->x1 - area->x0), path);
        path->u += (uint32_t)down->x;
        path->v += (uint32_t)down->y;
    }
}
