#include "fill.h"

#ifdef __ARM_ARCH_6M__
// Compilers will not emit a store-multiple for a fill, and it is nearly twice as fast.
PG_INLINE pg_word *fill_blocks(pg_word *words, uint32_t blocks, uint32_t pair) {
    register uint32_t a __asm__("r2") = pair;
    register uint32_t b __asm__("r3") = pair;
    register uint32_t c __asm__("r4") = pair;
    register uint32_t d __asm__("r5") = pair;
#define STORE_BLOCK()                                                                              \
    __asm__ volatile("stmia %0!, {r2-r5}"                                                          \
                     : "+l"(words)                                                                 \
                     : "l"(a), "l"(b), "l"(c), "l"(d)                                              \
                     : "memor"                                                                     \
                       "y")
#else
PG_INLINE pg_word *fill_blocks(pg_word *words, uint32_t blocks, uint32_t pair) {
#define STORE_BLOCK() (words[0] = words[1] = words[2] = words[3] = pair, words += 4)
#endif
    if (blocks & 1) {
        STORE_BLOCK();
    }
    if (blocks & 2) {
        STORE_BLOCK();
        STORE_BLOCK();
    }
    blocks >>= 2;
    if (blocks) {
        do {
            STORE_BLOCK();
            STORE_BLOCK();
            STORE_BLOCK();
            STORE_BLOCK();
        } while (--blocks);
    }
    return words;
}

void pg_fill_span(pg_color *pixels, int32_t count, pg_color color) {
    if ((uintptr_t)pixels & 2) {
        if (--count < 0) {
            return;
        }
        *pixels++ = color;
    }
    uint32_t pair = (uint32_t)color << 16 | color;
    pg_word *words = fill_blocks((pg_word *)(void *)pixels, (uint32_t)count >> 3, pair);
    if (count & 4) {
        *words++ = pair;
        *words++ = pair;
    }
    if (count & 2) {
        *words++ = pair;
    }
    if (count & 1) {
        *(pg_color *)words = (pg_color)pair;
    }
}

void pg_copy_span(pg_color *to, const pg_color *from, int32_t count) {
    // Assigning a struct of three words is a load-multiple and a store-multiple.
    typedef struct PG_MAY_ALIAS {
        uint32_t words[6];
    } twelve_pixels;
    if (count >= 13 && (((uintptr_t)to ^ (uintptr_t)from) & 2) == 0) {
        if ((uintptr_t)to & 2) {
            *to++ = *from++;
            count--;
        }
        do {
            *(twelve_pixels *)(void *)to = *(const twelve_pixels *)(const void *)from;
            to += 12;
            from += 12;
            count -= 12;
        } while (count >= 12);
    }
    for (; count >= 4; count -= 4, to += 4, from += 4) {
        to[0] = from[0];
        to[1] = from[1];
        to[2] = from[2];
        to[3] = from[3];
    }
    while (--count >= 0) {
        to[count] = from[count];
    }
}

bool pg_surface_claim(pg_surface *surface, pg_rect *area) {
    area->x0 = pg_max(area->x0, 0);
    area->y0 = pg_max(area->y0, 0);
    area->x1 = pg_min(area->x1, surface->width);
    area->y1 = pg_min(area->y1, surface->height);
    if (pg_rect_empty(area)) {
        return false;
    }
    if (surface->on_draw) {
        surface->on_draw(surface, area);
    }
    return true;
}
