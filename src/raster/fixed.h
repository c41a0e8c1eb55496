// Wide arithmetic that stays within 32 bits where it can: on a Cortex-M0+ the rest is slow calls.
#ifndef PICOGAME_FIXED_H
#define PICOGAME_FIXED_H

#include "picogame/base.h"

#define PG_Q16_ONE 65536

// floor(a * b / 65536), wrapped to 32 bits.
PG_INLINE int32_t pg_inline_mul_q16(int32_t a, int32_t b) {
    uint32_t a_low = (uint16_t)a;
    uint32_t b_low = (uint16_t)b;
    return (int32_t)((uint32_t)(a >> 16) * (uint32_t)b + a_low * (uint32_t)(b >> 16) +
                     (a_low * b_low >> 16));
}

// The same, where size counts for more than a call.
int32_t pg_mul_q16(int32_t a, int32_t b);

// floor((a * b + bias) / divisor), which must fit. `bias` is below 2^31.
uint32_t pg_mul_div(uint32_t a, uint32_t b, uint32_t bias, uint32_t divisor);

PG_INLINE uint32_t pg_magnitude(int32_t value) {
    return value < 0 ? 0U - (uint32_t)value : (uint32_t)value;
}

#endif
