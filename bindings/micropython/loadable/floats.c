#include "arithmetic.h"

enum { FRACTION_BITS = 23, BIAS = 127 };
#define SIGN 0x80000000U

// The float nearest to `digits` times two to the `exponent`; a tie goes to the even one.
static uint32_t nearest(uint32_t sign, uint64_t digits, int32_t exponent) {
    // Bits that are shifted out leave a trace in the last, so that they can still break a tie.
    for (; digits >> 32; exponent++) {
        digits = digits >> 1 | (digits & 1);
    }
    uint32_t top = (uint32_t)digits;
    if (!top) {
        return sign;
    }
    for (int32_t step = 16; step > 0; step /= 2) {
        if (!(top >> (32 - step))) {
            top <<= step;
            exponent -= step;
        }
    }
    uint32_t kept = top >> 8;
    kept += (top & 0xFF) + (kept & 1) > 0x80;
    // The leading one of `kept` adds itself to the exponent, as does a carry from the rounding.
    return sign + ((uint32_t)(exponent + 31 + BIAS - 1) << FRACTION_BITS) + kept;
}

static uint32_t digits_of(uint32_t bits) {
    uint32_t one = 1U << FRACTION_BITS;
    return bits & ~SIGN ? one | (bits & (one - 1)) : 0;
}

static int32_t exponent_of(uint32_t bits) {
    return (int32_t)((bits & ~SIGN) >> FRACTION_BITS) - BIAS - FRACTION_BITS;
}

uint32_t __aeabi_l2f(int64_t value) {
    return value < 0 ? nearest(SIGN, 0 - (uint64_t)value, 0) : nearest(0, (uint64_t)value, 0);
}

uint32_t __aeabi_i2f(int32_t value) {
    return __aeabi_l2f(value);
}

uint32_t __aeabi_fmul(uint32_t a, uint32_t b) {
    if (digits_of(a) && digits_of(b) == 1U << FRACTION_BITS) {
        return a + b - (BIAS << FRACTION_BITS); // by a power of two, as most are
    }
    return nearest((a ^ b) & SIGN, (uint64_t)digits_of(a) * digits_of(b),
                   exponent_of(a) + exponent_of(b));
}

uint32_t __aeabi_fdiv(uint32_t a, uint32_t b) {
    enum { STEPS = FRACTION_BITS + 5 };
    uint32_t rest = digits_of(a), divisor = digits_of(b), quotient = 0;
    for (int step = 0; step < STEPS; step++, rest += rest) {
        quotient += quotient;
        if (rest >= divisor) {
            rest -= divisor;
            quotient++;
        }
    }
    return nearest((a ^ b) & SIGN, quotient | (rest != 0),
                   exponent_of(a) - exponent_of(b) - (STEPS - 1));
}
