// A colour is *spread* over a word, with green in the upper half. That leaves room above each
// channel, so one multiplication scales all three.
#include "blend.h"

#if PG_BLEND

#define CHANNELS 0x07E0F81FU
#define CARRIES 0x08010020U // the bit above each channel
#define HALVES 0x02008010U  // half of PG_FULL_LEVEL in each
#define BOTH_HALVES 0x10001U

// One instruction on a Cortex-M0+. It takes two pixels from wire order to their values, and back.
PG_INLINE uint32_t reverse(uint32_t word) {
    return word << 24 | (word & 0xFF00) << 8 | (word >> 8 & 0xFF00) | word >> 24;
}

PG_INLINE uint32_t exchange_halves(uint32_t word) {
    return word << 16 | word >> 16;
}

PG_INLINE uint32_t spread(uint32_t color) {
    return reverse(color * BOTH_HALVES) & CHANNELS;
}

PG_INLINE uint32_t saturate(uint32_t sum) {
    uint32_t carries = sum & CARRIES;
    return (sum | (carries - (carries >> 5)) | carries >> 6) & CHANNELS;
}

PG_NOINLINE void pg_blend_span(pg_color *to, const pg_color *from, int32_t count,
                               const pg_blend *how) {
    uint32_t level = how->level;
    uint32_t adds = -(uint32_t)how->adds;
    do {
        count--;
        uint32_t under = to[count];
        uint32_t over = from[count];
        if (over == (under & ~adds)) {
            continue;
        }
        under = spread(under);
        over = spread(over);
        if (adds) {
            over = saturate(over + under);
        }
        uint32_t mixed = (over - under) * level + (under << PG_LEVEL_BITS) + HALVES;
        to[count] = (pg_color)reverse((mixed >> PG_LEVEL_BITS & CHANNELS) * BOTH_HALVES);
    } while (count);
}

// A pair of pixels is two spread colours as it stands: each has the green of the other.
static PG_NOINLINE void veil_pairs(pg_word *to, const pg_word *end, uint32_t kept, uint32_t added) {
    do {
        uint32_t pair = reverse(*to);
        uint32_t first = ((pair & CHANNELS) * kept + added) >> PG_LEVEL_BITS & CHANNELS;
        uint32_t second =
            ((exchange_halves(pair) & CHANNELS) * kept + added) >> PG_LEVEL_BITS & CHANNELS;
        *to++ = reverse(first | exchange_halves(second));
    } while (to != end);
}

void pg_veil_span(pg_color *to, const pg_color *color, int32_t count, const pg_blend *how) {
    pg_color *end = to + count;
    if ((uintptr_t)to & 2) {
        pg_blend_span(to++, color, 1, how);
    }
    if ((uintptr_t)end & 2) {
        pg_blend_span(--end, color, 1, how);
    }
    if (to != end) {
        veil_pairs((void *)to, (void *)end, PG_FULL_LEVEL - how->level,
                   spread(*color) * how->level + HALVES);
    }
}

#endif
