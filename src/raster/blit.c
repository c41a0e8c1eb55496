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
static void load_palette(pg_painter *painter, const pg_bitmap *bitmap, uint32_t look) {
    static const pg_color black_and_white[] = {0, 0xFFFF};
    const uint8_t *bytes = bitmap->palette ? bitmap->palette : black_and_white;
    int32_t count = bitmap->palette ? pg_min(bitmap->palette_size, 256) : 2;
    uint32_t effect = look >> 16;
    bool aligned = ((uintptr_t)bytes & 1) == 0;
    pg_color *scratch = painter->scratch;
    painter->palette = scratch;
    if (effect == PG_EFFECT_FLASH) {
        count = 256;
        pg_fill_span(scratch, count, (pg_color)look);
    } else if (effect == PG_EFFECT_TINT || !aligned) {
        for (int32_t i = 0; i < count; i++, bytes += 2) {
            pg_color color = (pg_color)(bytes[0] | bytes[1] << 8);
            scratch[i] = effect == PG_EFFECT_TINT ? pg_tint(color, (pg_color)look) : color;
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

void pg_painter_reload(pg_painter *painter, const pg_bitmap *bitmap, uint32_t look) {
    uint32_t effect = look >> 16;
    painter->bitmap = bitmap;
    painter->look = look;
    painter->data = bitmap->data;
    painter->pitch = pg_bitmap_pitch(bitmap);
    if (bitmap->format == PG_RGB565) {
        painter->key = bitmap->keyed ? bitmap->key : PG_NO_KEY;
        painter->pixel_bytes = effect || (uintptr_t)bitmap->data & 1 ? 0 : 2;
    } else {
        painter->key = bitmap->keyed ? (uint8_t)bitmap->key : PG_NO_KEY;
        painter->pixel_bytes =
            bitmap->format == PG_PAL8 && effect != PG_EFFECT_SHADOW && effect != PG_EFFECT_DITHER;
        load_palette(painter, bitmap, look);
    }
}

int32_t pg_frame_start(const pg_bitmap *bitmap, int32_t frame) {
    int32_t frames = pg_bitmap_frames(bitmap);
    if ((uint32_t)frame >= (uint32_t)frames) {
        frame =
            (int32_t)((uint32_t)frame - (uint32_t)pg_floor_div(frame, frames) * (uint32_t)frames);
    }
    return frame * bitmap->width;
}

bool pg_stamp_fit(pg_stamp *stamp, const pg_bitmap *bitmap, const pg_surface *surface) {
    bool transposed = stamp->turn & PG_TRANSPOSE;
    pg_rect *area = &stamp->area;
    area->x0 = pg_max(stamp->at.x, 0);
    area->y0 = pg_max(stamp->at.y, 0);
    area->x1 = pg_min(stamp->at.x + (transposed ? bitmap->height : bitmap->width), surface->width);
    area->y1 = pg_min(stamp->at.y + (transposed ? bitmap->width : bitmap->height), surface->height);
    return !pg_rect_empty(area);
}

// Any turn, format and effect.
static PG_NOINLINE void paint_turned(pg_painter *painter, const pg_stamp *stamp, pg_color *to) {
    const pg_rect *area = &stamp->area;
    bool transposed = stamp->turn & PG_TRANSPOSE;
    int32_t i = area->x0 - stamp->at.x;
    int32_t j = area->y0 - stamp->at.y;
    pg_point source = {transposed ? j : i, transposed ? i : j};
    pg_point way = {1, 1};
    if (stamp->turn & PG_FLIP_X) {
        source.x = painter->bitmap->width - 1 - source.x;
        way.x = -1;
    }
    if (stamp->turn & PG_FLIP_Y) {
        source.y = painter->bitmap->height - 1 - source.y;
        way.y = -1;
    }
    source.x += stamp->start;
    if (painter->pixel_bytes) {
        int32_t along_u = way.x * painter->pixel_bytes;
        int32_t along_v = way.y * (int32_t)painter->pitch;
        painter->block.from_step = transposed ? along_v : along_u;
        painter->block.from_pitch = transposed ? along_u : along_v;
        const uint8_t *row = painter->data + (size_t)source.y * painter->pitch;
        pg_paint_columns(painter, to, row + source.x * painter->pixel_bytes, area->x1 - area->x0);
        return;
    }
    uint32_t du = (uint32_t)way.x << 16;
    uint32_t dv = (uint32_t)way.y << 16;
    pg_path path = {(uint32_t)source.x << 16, (uint32_t)source.y << 16, transposed ? 0 : du,
                    transposed ? dv : 0};
    for (int32_t y = area->y0; y < area->y1; y++) {
        pg_paint_row(painter, &path, area->x0, area->x1, y);
        path.u += du - path.du;
        path.v += dv - path.dv;
    }
}

void pg_paint_stamp(pg_painter *painter, const pg_stamp *stamp) {
    const pg_rect *area = &stamp->area;
    pg_color *to = painter->surface.pixels + area->y0 * painter->surface.stride + area->x0;
    painter->block.rows = area->y1 - area->y0;
    if (stamp->turn || !painter->pixel_bytes) {
        paint_turned(painter, stamp, to);
        return;
    }
    painter->block.from_step = painter->pixel_bytes;
    painter->block.from_pitch = (int32_t)painter->pitch;
    const uint8_t *row = painter->data + (size_t)(area->y0 - stamp->at.y) * painter->pitch;
    int32_t u = stamp->start + area->x0 - stamp->at.x;
    pg_paint_columns(painter, to, row + u * painter->pixel_bytes, area->x1 - area->x0);
}

void pg_blit(pg_surface *surface, const pg_bitmap *bitmap, pg_point at, int32_t frame,
             unsigned turn) {
    pg_stamp stamp;
    stamp.at = (pg_point){pg_clamp_coord(at.x), pg_clamp_coord(at.y)};
    stamp.start = pg_frame_start(bitmap, frame);
    stamp.turn = turn;
    if (pg_stamp_fit(&stamp, bitmap, surface) && pg_surface_claim(surface, &stamp.area)) {
        pg_painter painter;
        painter.surface = *surface;
        pg_painter_init(&painter);
        pg_painter_reload(&painter, bitmap, 0);
        pg_paint_stamp(&painter, &stamp);
    }
}
