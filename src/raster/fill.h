// Fills and copies: the bottom of every shape and of the background.
#ifndef PICOGAME_FILL_H
#define PICOGAME_FILL_H

#include "picogame/draw.h"

#ifdef __GNUC__
#define PG_MAY_ALIAS __attribute__((may_alias))
#else
#define PG_MAY_ALIAS
#endif

// Two pixels, for aligned access to memory of any declared type.
typedef uint32_t PG_MAY_ALIAS pg_word;

// Hides a value's history from the compiler, which would otherwise trade the short instructions
// that the code spells out for longer ones: offsets for store-multiples, masks for shifts.
#if defined(__GNUC__) && defined(__ARM_ARCH_6M__)
#define PG_FORGET(value) __asm__("" : "+l"(value))
#else
#define PG_FORGET(value) ((void)0)
#endif

// Through a union, as the compiler would turn shifts into a call for a 64-bit product.
PG_INLINE uint64_t pg_quad_of(uint32_t pair) {
    union {
        uint32_t pairs[2];
        uint64_t four;
    } both = {{pair, pair}};
    return both.four;
}

// `count` is a constant. On a Cortex-M0+ each store is one store-multiple.
PG_INLINE pg_word *pg_store_quads(pg_word *to, int count, uint64_t four_pixels) {
#pragma GCC unroll 16
    for (int i = 0; i < count; i++) {
#if defined(__GNUC__) && defined(__ARM_ARCH_6M__)
        __asm__ volatile("stmia %0!, {%Q1, %R1}" : "+l"(to) : "l"(four_pixels) : "memory");
#else
        *to++ = (uint32_t)four_pixels;
        *to++ = (uint32_t)four_pixels;
#endif
    }
    return to;
}

PG_INLINE int32_t pg_surface_stride(const pg_surface *surface) {
    PG_ASSERT(surface->pixels && (!surface->stride || surface->stride >= surface->width));
    return surface->stride ? surface->stride : surface->width;
}

// `count` is not negative.
void pg_fill_span(pg_color *pixels, int32_t count, pg_color color);

// Copies from the first pixel to the last.
void pg_copy_span(pg_color *to, const pg_color *from, int32_t count);

// `area` is inside the surface and not empty. The surface's owner is not told.
void pg_fill_area(const pg_surface *surface, const pg_rect *area, pg_color color);

// Cuts `area` to the surface. If any is left, tells the surface's owner and returns true.
bool pg_surface_claim(pg_surface *surface, pg_rect *area);

#endif
