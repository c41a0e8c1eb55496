#include "blit.h"

pg_color pg_tint(pg_color color, pg_color tint) {
    // Multiplying by these reciprocals divides exactly, by 31 and 63, over the whole range.
    uint32_t a = pg_color_swap(color);
    uint32_t b = pg_color_swap(tint);
    uint32_t red = (a >> 11) * (b >> 11) * 2115 >> 16;
    uint32_t green = (a >> 5 & 63) * (b >> 5 & 63) * 16645 >> 20;
    uint32_t blue = (a & 31) * (b & 31) * 2115 >> 16;
    return pg_color_swap((uint16_t)(red << 11 | green << 5 | blue));
}

// A palette that is short, unaligned or altered by an effect is copied, so that no kernel has to
// check an index or know of tint and flash.
static void load_palette(pg_painter *painter, const pg_bitmap *bitmap, pg_style style) {
    _Alignas(pg_color) static const uint8_t black_and_white[] = {0, 0, 0xFF, 0xFF};
    bool has_palette = !PG_SMALL_FORMATS || bitmap->palette;
    const uint8_t *bytes = has_palette ? bitmap->palette : black_and_white;
    int32_t count = has_palette ? pg_min(bitmap->palette_size, 256) : 2;
    uint32_t effect = pg_style_effect(style);
    bool aligned = ((uintptr_t)bytes & 1) == 0;
    pg_color *scratch = painter->scratch;
    painter->palette = scratch;
    if (effect == PG_EFFECT_FLASH) {
        count = 256;
        pg_fill_span(scratch, count, pg_style_value(style));
    } else if (effect == PG_EFFECT_TINT || !aligned) {
        for (int32_t i = 0; i < count; i++, bytes += 2) {
            pg_color color = (pg_color)(bytes[0] | bytes[1] << 8);
            scratch[i] = effect == PG_EFFECT_TINT ? pg_tint(color, pg_style_value(style)) : color;
        }
    } else if (count == 256) {
        painter->palette = (const void *)bytes;
        return;
    } else {
        pg_copy_span(scratch, (const void *)bytes, count);
    }
    if (painter->scratch_used > count) {
        pg_fill_span(scratch + count, painter->scratch_used - count, 0);
    }
    painter->scratch_used = count;
}

PG_USUAL void pg_painter_reload(pg_painter *painter, const pg_bitmap *bitmap, pg_style style) {
    uint32_t effect = pg_style_effect(style);
    painter->bitmap = bitmap;
    painter->style = style;
    painter->data = bitmap->data;
    painter->pitch = (int32_t)pg_bitmap_pitch(bitmap);
    painter->dither = UINT32_MAX;
    if (bitmap->format == PG_RGB565) {
        painter->key = bitmap->keyed ? bitmap->key : PG_NO_KEY;
        painter->pixel_bytes = effect || (uintptr_t)bitmap->data & 1 ? 0 : 2;
    } else {
        painter->key = bitmap->keyed ? (uint8_t)bitmap->key : PG_NO_KEY;
        painter->pixel_bytes = !pg_is_packed(bitmap) && effect != PG_EFFECT_DITHER;
        load_palette(painter, bitmap, style);
    }
    pg_aim_columns(painter, painter->pixel_bytes, painter->pitch);
}

PG_USUAL int32_t pg_frame_start(const pg_bitmap *bitmap, int32_t frame) {
    int32_t frames = pg_bitmap_frames(bitmap);
    if ((uint32_t)frame >= (uint32_t)frames) {
        frame = pg_floor_mod(frame, frames);
    }
    return frame * bitmap->width;
}

// The part of a frame that is on the surface. Its rows are the painter's.
typedef struct cutout {
    int32_t within[2]; // its corner, in the turned frame
    pg_point at;       // and on the surface
    int32_t width;
} cutout;

// Any turn, format and effect.
static PG_NOINLINE void paint_slowly(pg_painter *painter, const cutout *part,
                                     pg_turned_frame frame) {
    int32_t transposed = frame & PG_TRANSPOSE ? 1 : 0;
    pg_point source = {part->within[transposed], part->within[1 - transposed]};
    pg_point way = {1, 1};
    if (frame & PG_FLIP_X) {
        source.x = painter->bitmap->width - 1 - source.x;
        way.x = -1;
    }
    if (frame & PG_FLIP_Y) {
        source.y = painter->bitmap->height - 1 - source.y;
        way.y = -1;
    }
    source.x += (int32_t)(frame >> PG_TURN_BITS);
    pg_color *to = pg_start_row(painter, part->at.x, part->at.y);
    int32_t bytes = painter->pixel_bytes;
    const int32_t steps[2] = {way.x * bytes, way.y * painter->pitch};
    if (bytes) {
        pg_aim_columns(painter, steps[transposed], steps[1 - transposed]);
        pg_paint_columns(painter, to,
                         pg_painter_row(painter, source.y) + (ptrdiff_t)source.x * bytes,
                         part->width);
        pg_aim_columns(painter, bytes, painter->pitch);
    } else if (pg_is_packed(painter->bitmap) && !transposed &&
               pg_palette_suffices(painter->style)) {
        painter->from_step = way.x;
        painter->from_pitch = steps[1];
        pg_paint_packed(painter, to, &source, part->width);
    } else {
        pg_path path = {(uint32_t)source.x << 16, (uint32_t)source.y << 16,
                        (uint32_t)(way.x * (1 - transposed)) << 16,
                        (uint32_t)(way.y * transposed) << 16};
        pg_point down = {way.x * transposed * 65536, way.y * (1 - transposed) * 65536};
        pg_paint_rows(painter,
                      &(pg_rect){part->at.x, part->at.y, part->at.x + part->width,
                                 part->at.y + painter->rows},
                      &path, &down);
    }
}

// Long rows of plain colours go faster a word at a time than by columns.
static PG_NOINLINE void copy_rows(const pg_painter *painter, pg_color *to, const uint8_t *from,
                                  int32_t width) {
    for (ptrdiff_t y = 0; y < painter->rows; y++) {
        pg_copy_span(to + y * painter->surface.stride, (const void *)(from + y * painter->pitch),
                     width);
    }
}

PG_USUAL void pg_paint_frame(pg_painter *painter, int32_t x, int32_t y, pg_turned_frame frame) {
    int32_t right = painter->bitmap->width;
    int32_t bottom = painter->bitmap->height;
    if (frame & PG_TRANSPOSE) {
        right = bottom;
        bottom = painter->bitmap->width;
    }
    int32_t top = pg_max(y, 0);
    painter->rows = pg_min(bottom + y, painter->surface.height) - top;
    int32_t left = pg_max(x, 0);
    int32_t width = pg_min(right + x, painter->surface.width) - left;
    if (width <= 0 || painter->rows <= 0) {
        return;
    }
    if (frame & PG_ANY_TURN || !painter->pixel_bytes) {
        paint_slowly(painter, &(cutout){{left - x, top - y}, {left, top}, width}, frame);
        return;
    }
    const uint8_t *from = pg_painter_row(painter, top - y) +
                          ((int32_t)(frame >> PG_TURN_BITS) + left - x) * painter->pixel_bytes;
    pg_color *to = painter->surface.pixels + top * painter->surface.stride + left;
    if (width >= 32 && painter->pixel_bytes == 2 && painter->key == PG_NO_KEY) {
        copy_rows(painter, to, from, width);
    } else {
        pg_paint_columns(painter, to, from, width);
    }
}
