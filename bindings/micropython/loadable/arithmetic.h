// What the compiler calls for arithmetic that a Cortex-M0+ lacks, under the names of the ARM ABI.
// Its own library is not position independent, and is not ours to ship.
#ifndef PICOGAME_ARITHMETIC_H
#define PICOGAME_ARITHMETIC_H

#include <stdint.h>

// The remainder comes back in the high half.
uint64_t __aeabi_uidivmod(uint32_t dividend, uint32_t divisor);
uint64_t __aeabi_idivmod(int32_t dividend, int32_t divisor);
uint64_t __aeabi_lmul(uint64_t a, uint64_t b);

// helpers.S gives these the ABI's four result registers.
uint64_t host_long_divide(uint64_t dividend, uint64_t divisor, uint64_t *remainder);
int64_t host_signed_long_divide(int64_t dividend, int64_t divisor, int64_t *remainder);

// On the bits of floats. The binding only turns fixed point into floats, so these take and give
// nothing but zero and normal numbers.
uint32_t __aeabi_i2f(int32_t value);
uint32_t __aeabi_l2f(int64_t value);
uint32_t __aeabi_fmul(uint32_t a, uint32_t b);
uint32_t __aeabi_fdiv(uint32_t a, uint32_t b);

#endif
