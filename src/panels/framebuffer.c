#include "picogame/framebuffer.h"

#include "../raster/fill.h"

static pg_result begin(pg_target *target, bool whole) {
    (void)target;
    (void)whole;
    return PG_OK;
}

static pg_result end(pg_target *target) {
    (void)target;
    return PG_OK;
}

static void write(pg_target *target, const pg_rect *area, pg_color *pixels) {
    const pg_framebuffer *self = (const pg_framebuffer *)target;
    int32_t width = area->x1 - area->x0;
    uint16_t flip = self->inverted ? UINT16_MAX : 0;
    for (int32_t y = area->y0; y < area->y1; y++, pixels += width) {
        int32_t start = y * target->width + area->x0;
        if (self->format == PG_FRAMEBUFFER_RGB332) {
            uint8_t *to = (uint8_t *)self->pixels + start;
            for (int32_t x = 0; x < width; x++) {
                uint32_t color = pixels[x] ^ flip;
                to[x] = (uint8_t)((color & 0xE0) | (color & 7) << 2 | (color >> 11 & 3));
            }
            continue;
        }
        uint16_t *to = (uint16_t *)self->pixels + start;
        bool native = self->format == PG_FRAMEBUFFER_NATIVE;
        if (!native && !flip) {
            pg_copy_span(to, pixels, width);
            continue;
        }
        for (int32_t x = 0; x < width; x++) {
            to[x] = (native ? pg_color_swap(pixels[x]) : pixels[x]) ^ flip;
        }
    }
}

static pg_result invert(pg_target *target, bool on) {
    pg_framebuffer *self = (pg_framebuffer *)target;
    target->epoch += self->inverted != on;
    self->inverted = on;
    return PG_OK;
}

pg_result pg_framebuffer_init(pg_framebuffer *framebuffer, const pg_framebuffer_desc *desc) {
    static const pg_target_ops ops = {.begin = begin, .write = write, .end = end, .invert = invert};
    if (desc->width < 1 || desc->width > PG_TARGET_MAX || desc->height < 1 ||
        desc->height > PG_TARGET_MAX || (unsigned)desc->format > PG_FRAMEBUFFER_RGB332) {
        return PG_ERR_RANGE;
    }
    if (!desc->pixels || (desc->format != PG_FRAMEBUFFER_RGB332 && (uintptr_t)desc->pixels & 1)) {
        return PG_ERR_BUFFER;
    }
    *framebuffer = (pg_framebuffer){
        .target = {.ops = &ops, .width = desc->width, .height = desc->height, .window_price = 48},
        .pixels = desc->pixels,
        .format = desc->format,
    };
    return PG_OK;
}
