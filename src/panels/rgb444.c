#include "rgb444.h"

#include "../raster/fill.h"

PG_INLINE uint32_t reverse_bytes(uint32_t word) {
    return word << 24 | (word & 0xFF00) << 8 | (word >> 8 & 0xFF00) | word >> 24;
}

#define NIBBLES 0xF000F000

// Turns two pixels, as they lie in memory, into 0xRGB0RGB0. The mask is NIBBLES.
PG_INLINE uint32_t top_bits(uint32_t pair, uint32_t mask) {
    uint32_t native = reverse_bytes(pair);
    return (native & mask) | (native << 5 & mask) >> 4 | (native << 11 & mask) >> 8;
}

// Four words into three, with few enough values alive to stay in registers.
static PG_NOINLINE void pack_eights(pg_word *to, const pg_word *from, const pg_word *end) {
    uint32_t mask = NIBBLES;
    PG_FORGET(mask);
    do {
        uint32_t two = top_bits(from[0], mask);
        uint32_t rest = two >> 16 << 16 | two << 16 >> 12;
        two = top_bits(from[1], mask);
        to[0] = reverse_bytes(rest | two >> 24);
        rest = two >> 20 << 28 | two << 16 >> 4;
        two = top_bits(from[2], mask);
        to[1] = reverse_bytes(rest | two >> 16 | two << 16 >> 28);
        rest = two << 20;
        two = top_bits(from[3], mask);
        to[2] = reverse_bytes(rest | two >> 20 << 12 | two << 16 >> 20);
        to += 3;
        from += 4;
    } while (from != end);
}

void pg_pack_444(void *to, const pg_color *from, int32_t count) {
    int32_t done = ((uintptr_t)to | (uintptr_t)from) & 3 ? 0 : count & ~7;
    if (done) {
        pack_eights(to, (const void *)from, (const void *)(from + done));
    }
    for (uint8_t *byte = (uint8_t *)to + (done >> 1) * 3; done < count; done += 2, byte += 3) {
        uint32_t two = top_bits(from[done] | (uint32_t)from[done + 1] << 16, NIBBLES);
        byte[0] = (uint8_t)(two >> 24);
        byte[1] = (uint8_t)(two >> 16 | two << 16 >> 28);
        byte[2] = (uint8_t)(two >> 4);
    }
}
