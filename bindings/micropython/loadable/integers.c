#include "arithmetic.h"
#include "chip.h"
#include "picogame/base.h"

// The RP2040's divider.
typedef struct divider {
    volatile uint32_t dividend, divisor, signed_operands[2], quotient, remainder, status;
} divider;
#define DIVIDER ((divider *)0xD0000060)
enum { DIVIDER_READY = 1, DIVIDER_IN_USE = 2 };

PG_INLINE uint64_t pair(uint32_t low, uint32_t high) {
    return (uint64_t)high << 32 | low;
}

static PG_NOINLINE uint64_t shift_and_subtract(uint64_t dividend, uint64_t divisor,
                                               uint64_t *remainder) {
    int steps = 1;
    for (; divisor < dividend && (int64_t)divisor > 0; steps++) {
        divisor += divisor;
    }
    uint64_t quotient = 0;
    for (; steps > 0; steps--, divisor >>= 1) {
        quotient += quotient;
        if (dividend >= divisor) {
            dividend -= divisor;
            quotient++;
        }
    }
    *remainder = dividend;
    return quotient;
}

static PG_NOINLINE uint64_t divide_without_divider(uint32_t dividend, uint32_t divisor) {
#ifdef __thumb__
    if (host_this_chip == HOST_RP2350) {
        register uint32_t quotient __asm__("r0") = dividend;
        register uint32_t by __asm__("r1") = divisor;
        __asm__(".inst.w 0xFBB0F0F1" : "+r"(quotient) : "r"(by)); // udiv r0, r0, r1
        return pair(quotient, dividend - quotient * divisor);
    }
#endif
    uint64_t remainder;
    uint32_t quotient = (uint32_t)shift_and_subtract(dividend, divisor, &remainder);
    return pair(quotient, (uint32_t)remainder);
}

// The divider is in use if we have interrupted a division.
uint64_t __aeabi_uidivmod(uint32_t dividend, uint32_t divisor) {
    if (host_this_chip != HOST_RP2040 || DIVIDER->status & DIVIDER_IN_USE) {
        return divide_without_divider(dividend, divisor);
    }
    DIVIDER->dividend = dividend;
    DIVIDER->divisor = divisor;
    while (!(DIVIDER->status & DIVIDER_READY)) {
    }
    uint32_t remainder = DIVIDER->remainder; // reading the quotient ends the use
    return pair(DIVIDER->quotient, remainder);
}

#define NEGATED_IF(condition, value) ((condition) ? 0 - (value) : (value))

uint64_t __aeabi_idivmod(int32_t dividend, int32_t divisor) {
    uint64_t both = __aeabi_uidivmod(NEGATED_IF(dividend < 0, (uint32_t)dividend),
                                     NEGATED_IF(divisor < 0, (uint32_t)divisor));
    return pair(NEGATED_IF((dividend ^ divisor) < 0, (uint32_t)both),
                NEGATED_IF(dividend < 0, (uint32_t)(both >> 32)));
}

uint64_t __aeabi_uidiv(uint32_t dividend, uint32_t divisor)
    __attribute__((alias("__aeabi_uidivmod")));
uint64_t __aeabi_idiv(int32_t dividend, int32_t divisor) __attribute__((alias("__aeabi_idivmod")));

uint64_t host_long_divide(uint64_t dividend, uint64_t divisor, uint64_t *remainder) {
    if ((dividend | divisor) >> 32) {
        return shift_and_subtract(dividend, divisor, remainder);
    }
    uint64_t both = __aeabi_uidivmod((uint32_t)dividend, (uint32_t)divisor);
    *remainder = both >> 32;
    return (uint32_t)both;
}

int64_t host_signed_long_divide(int64_t dividend, int64_t divisor, int64_t *remainder) {
    uint64_t rest;
    uint64_t quotient = host_long_divide(NEGATED_IF(dividend < 0, (uint64_t)dividend),
                                         NEGATED_IF(divisor < 0, (uint64_t)divisor), &rest);
    *remainder = (int64_t)NEGATED_IF(dividend < 0, rest);
    return (int64_t)NEGATED_IF((dividend ^ divisor) < 0, quotient);
}

// The chip keeps only the low 32 bits of a product, so the low words go in halves.
uint64_t __aeabi_lmul(uint64_t a, uint64_t b) {
    uint32_t a0 = (uint16_t)a, a1 = (uint32_t)a >> 16, b0 = (uint16_t)b, b1 = (uint32_t)b >> 16;
    uint32_t low = a0 * b0;
    uint32_t first = a1 * b0 + (low >> 16);
    uint32_t second = a0 * b1 + (uint16_t)first;
    uint32_t high = a1 * b1 + (first >> 16) + (second >> 16) + (uint32_t)(a >> 32) * (uint32_t)b +
                    (uint32_t)a * (uint32_t)(b >> 32);
    return pair(second << 16 | (uint16_t)low, high);
}
