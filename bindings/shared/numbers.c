// Turns ints and floats into fixed point. It works on a float's bits, which is exact at any size,
// and several times faster than a chip without a floating-point unit can multiply.
#include <float.h>

#include "binding.h"

#if HOST_DOUBLE
typedef uint64_t real_bits;
enum { FRACTION_BITS = DBL_MANT_DIG - 1, EXPONENT_MAX = DBL_MAX_EXP };
#else
typedef uint32_t real_bits;
enum { FRACTION_BITS = FLT_MANT_DIG - 1, EXPONENT_MAX = FLT_MAX_EXP };
#endif

enum { WIDTH = 8 * sizeof(real_bits) };

// The size is `digits` times two to the `exponent`.
typedef struct number {
    real_bits digits;
    int32_t exponent;
    bool negative;
} number;

PG_INLINE number take_apart(py_obj value, py_name name) {
    if (!host_is_float(value)) {
        if (!host_is_int(value)) {
            py_raise_wrong_type(name, "a number");
            return (number){0};
        }
        int32_t whole = host_int_value(value);
        return (number){whole < 0 ? 0U - (uint32_t)whole : (uint32_t)whole, 0, whole < 0};
    }
    union {
        py_real real;
        real_bits bits;
    } as = {host_float_value(value)};
    int32_t exponent = (int32_t)(as.bits << 1 >> (FRACTION_BITS + 1)) - (EXPONENT_MAX - 1);
    if (exponent == EXPONENT_MAX) {
        host_raise(PY_VALUE_ERROR, "%s must be finite", host_name_text(name));
    }
    // Zero and denormals get a leading one too, and are still too small to count.
    real_bits one = (real_bits)1 << FRACTION_BITS;
    return (number){one | (as.bits & (one - 1)), exponent - FRACTION_BITS, as.bits >> (WIDTH - 1)};
}

int32_t py_convert_number(py_obj value, py_name name, unsigned kind) {
    // For each kind, from PY_FINE on: the bits of its fraction, and whether it is rounded.
    static const uint8_t fraction_bits[] = {8, 8, 16, 0};
    static const bool rounded[] = {true, false, false, true};
    number given = take_apart(value, name);
    real_bits size = given.digits;
    int32_t shift = given.exponent + fraction_bits[kind - PY_FINE];
    if (shift < 0) {
        real_bits halves = shift > -WIDTH ? size >> (-shift - 1) : 0;
        size = (halves + rounded[kind - PY_FINE]) >> 1;
        shift = 0;
    }
    if (kind == PY_Q16) {
        size = shift < 32 ? size << shift : 0;
    } else if (kind == PY_DEGREES) {
        for (size %= 360; shift > 0; shift--) {
            size = size * 2 % 360;
        }
    } else if (shift > 31 || size > (real_bits)INT32_MAX >> shift) {
        return given.negative ? INT32_MIN : INT32_MAX;
    } else {
        size <<= shift;
    }
    return (int32_t)(uint32_t)(given.negative ? 0 - size : size);
}
