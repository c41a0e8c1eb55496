#include "fixed.h"

int32_t pg_mul_q16(int32_t a, int32_t b) {
    return pg_inline_mul_q16(a, b);
}

PG_CALLBACK uint32_t pg_mul_div(uint32_t a, uint32_t b, uint32_t bias, uint32_t divisor) {
    if ((a >> 16 | b >> 15) == 0) {
        return (a * b + bias) / divisor;
    }
    return (uint32_t)(((uint64_t)a * b + bias) / divisor);
}
