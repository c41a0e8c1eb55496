// A target in RAM. It only ever receives finished pixels, so it may be on show all the time.
#ifndef PICOGAME_FRAMEBUFFER_H
#define PICOGAME_FRAMEBUFFER_H

#include "target.h"

PG_BEGIN_DECLS

typedef enum pg_framebuffer_format {
    PG_FRAMEBUFFER_WIRE,   // a pg_color a pixel
    PG_FRAMEBUFFER_NATIVE, // a uint16_t a pixel, 2048 R + 32 G + B
    PG_FRAMEBUFFER_RGB332, // a byte a pixel
} pg_framebuffer_format;

typedef struct pg_framebuffer_desc {
    void *pixels;          // packed rows, aligned to a pixel's size
    int32_t width, height; // 1..PG_TARGET_MAX
    pg_framebuffer_format format;
} pg_framebuffer_desc;

typedef struct pg_framebuffer {
    pg_target target;
    void *pixels;
    pg_framebuffer_format format;
    bool inverted;
} pg_framebuffer;

// Writes no pixels.
PG_MUST_USE pg_result pg_framebuffer_init(pg_framebuffer *framebuffer,
                                          const pg_framebuffer_desc *desc);

PG_END_DECLS

#endif
