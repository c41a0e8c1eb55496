// The kernels that follow a path through the bitmap, for scaling, rotation, packed pixels and the
// effects that a palette cannot give. Common cases get their own copy of one template.
#include "blit.h"

enum { ANY = -1 }; // in place of a format or an effect

typedef void walker(const pg_painter *painter, pg_color *to, int32_t count, const pg_path *path);

uint32_t pg_painter_texel(const pg_painter *painter, uint32_t u, uint32_t v) {
    const uint8_t *row = painter->data + (size_t)v * painter->pitch;
    switch (painter->bitmap->format) {
    case PG_PAL8:
        return row[u];
    case PG_PAL4:
        return row[u >> 1] >> (~u << 2 & 4) & 15;
    case PG_MONO:
        return row[u >> 3] >> (~u & 7) & 1;
    default:
        row += (size_t)u * 2;
        return (uint32_t)(row[0] | row[1] << 8);
    }
}

PG_INLINE uint32_t fetch(const pg_painter *painter, const uint8_t *row, uint32_t u, uint32_t v,
                         int format) {
    switch (format) {
    case PG_PAL8:
        return row[u >> 16];
    case PG_PAL4:
        return row[u >> 17] >> (~u >> 14 & 4) & 15;
    case PG_MONO:
        return row[u >> 19] >> (~u >> 16 & 7) & 1;
    case PG_RGB565:
        return ((const pg_color *)(const void *)row)[u >> 16];
    default:
        return pg_painter_texel(painter, u >> 16, v >> 16);
    }
}

PG_INLINE pg_color shade(pg_color color) {
    return pg_color_swap(pg_color_swap(color) >> 1 & 0x7BEF);
}

// What a pixel that is not clear becomes, in any format and with any effect but dither.
PG_INLINE pg_color blend(const pg_painter *painter, uint32_t value, pg_color under) {
    uint32_t effect = painter->look >> 16;
    if (effect == PG_EFFECT_SHADOW) {
        return shade(under);
    }
    if (painter->bitmap->format != PG_RGB565) {
        return painter->palette[value];
    }
    if (effect == PG_EFFECT_TINT) {
        return pg_tint((pg_color)value, (pg_color)painter->look);
    }
    return (pg_color)(effect == PG_EFFECT_FLASH ? painter->look : value);
}

// `level` says that the path stays in one row of the bitmap.
PG_INLINE void walk(const pg_painter *painter, pg_color *to, int32_t count, const pg_path *path,
                    int format, int effect, bool level) {
    uint32_t u = path->u;
    uint32_t v = path->v;
    uint32_t du = path->du;
    uint32_t dv = path->dv;
    uint32_t pitch = painter->pitch;
    uint32_t key = painter->key;
    uint32_t dither = painter->dither;
    const pg_color *palette = painter->palette;
    const uint8_t *data = painter->data + (level ? (size_t)(v >> 16) * pitch : 0);
    const pg_color *end = to + count;
    do {
        if ((effect != PG_EFFECT_DITHER && effect != ANY) || dither & 1) {
            const uint8_t *row = level ? data : data + (size_t)(v >> 16) * pitch;
            uint32_t value = fetch(painter, row, u, v, format);
            if (value != key) {
                *to = effect == ANY                ? blend(painter, value, *to)
                      : effect == PG_EFFECT_SHADOW ? shade(*to)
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
    static void name(const pg_painter *painter, pg_color *to, int32_t count,                       \
                     const pg_path *path) {                                                        \
        walk(painter, to, count, path, format, effect, level);                                     \
    }

WALKER(pal8_level, PG_PAL8, PG_EFFECT_NONE, true)
WALKER(pal8_tilted, PG_PAL8, PG_EFFECT_NONE, false)
WALKER(pal8_shadow, PG_PAL8, PG_EFFECT_SHADOW, true)
WALKER(pal8_dither, PG_PAL8, PG_EFFECT_DITHER, true)
WALKER(pal4_level, PG_PAL4, PG_EFFECT_NONE, true)
WALKER(mono_level, PG_MONO, PG_EFFECT_NONE, true)
WALKER(rgb565_tilted, PG_RGB565, PG_EFFECT_NONE, false)
WALKER(rgb565_effect, PG_RGB565, ANY, true)
WALKER(anything, ANY, ANY, false)

static walker *choose_walker(const pg_painter *painter, bool level) {
    uint32_t effect = painter->look >> 16;
    uint32_t format = painter->bitmap->format;
    if (painter->pixel_bytes) {
        return format == PG_RGB565 ? rgb565_tilted : level ? pal8_level : pal8_tilted;
    }
    if (!level) {
        return anything;
    }
    if (format == PG_PAL8) {
        return effect == PG_EFFECT_SHADOW ? pal8_shadow : pal8_dither;
    }
    if (format == PG_RGB565) {
        return (uintptr_t)painter->data & 1 ? anything : rgb565_effect;
    }
    if (effect == PG_EFFECT_SHADOW || effect == PG_EFFECT_DITHER) {
        return anything;
    }
    return format == PG_PAL4 ? pal4_level : mono_level;
}

static uint32_t dither_mask(int32_t level, int32_t x, int32_t y) {
    static const uint8_t bayer[4][4] = {
        {0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    uint32_t mask = 0;
    for (int32_t i = 0; i < 4; i++) {
        if (bayer[y & 3][(x + i) & 3] >= level) {
            mask |= 0x11111111U << i;
        }
    }
    return mask;
}

void pg_paint_row(pg_painter *painter, const pg_path *path, int32_t x0, int32_t x1, int32_t y) {
    painter->dither =
        painter->look >> 16 == PG_EFFECT_DITHER
            ? dither_mask((uint16_t)painter->look, painter->at.x + x0, painter->at.y + y)
            : UINT32_MAX;
    pg_color *to = painter->surface.pixels + y * painter->surface.stride + x0;
    choose_walker(painter, path->dv == 0)(painter, to, x1 - x0, path);
}
