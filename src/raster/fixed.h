// Wide arithmetic that stays within 32 bits where it can: on a Cortex-M0+ the rest is slow calls.
#ifndef PICOGAME_FIXED_H
#define PICOGAME_FIXED_H

#include "picogame/base.h"

#define PG_Q16_ONE 65536

// floor(a * b / 65536), wrapped to 32 bits.
int32_t pg_mul_q16(int32_t a, int32_t b);

// floor((a * b + bias) / divisor). `bias` is below 2^31.
uint64_t pg_mul_div(uint32_t a, uint32_t b, uint32_t bias, uint32_t divisor);

PG_INLINE uint32_t pg_magnitude(int32_t value) {
    return value < 0 ? 0U - (uint32_t)value : (uint32_t)value;
}

#endif
