#include "picogame/noise.h"

#include "fixed.h"

#define X_FACTOR 374761393U
#define Y_FACTOR 668265263U
#define SEED_FACTOR 362437U
#define MIX_FACTOR 1274126177U

PG_INLINE uint32_t lattice(uint32_t key) {
    uint32_t mixed = (key ^ key >> 13) * MIX_FACTOR;
    return (uint16_t)(mixed ^ mixed >> 16);
}

// Smoothstep of a coordinate's fraction.
PG_INLINE uint32_t ease(int32_t coordinate) {
    uint32_t t = (uint16_t)coordinate;
    return (t * t >> 16) * (3 * PG_Q16_ONE - 2 * t) >> 16;
}

PG_INLINE uint32_t mix(uint32_t from, uint32_t to, uint32_t t) {
    return ((from << 16) + (to - from) * t) >> 16;
}

int32_t pg_value_noise(int32_t x, int32_t y, int32_t seed) {
    uint32_t key = (uint32_t)(x >> 16) * X_FACTOR + (uint32_t)(y >> 16) * Y_FACTOR +
                   (uint32_t)seed * SEED_FACTOR;
    uint32_t across = ease(x);
    uint32_t upper = mix(lattice(key), lattice(key + X_FACTOR), across);
    key += Y_FACTOR;
    uint32_t lower = mix(lattice(key), lattice(key + X_FACTOR), across);
    return (int32_t)mix(upper, lower, ease(y));
}

pg_fbm_sum pg_fbm_noise_as_given(int32_t x, int32_t y, const pg_fbm_desc *desc) {
    int64_t total = 0;
    int64_t weights = 0;
    int32_t weight = PG_Q16_ONE;
    int32_t frequency = PG_Q16_ONE;
    for (int32_t left = pg_min(desc->octaves, PG_OCTAVES_MAX); left > 0;) {
        int32_t noise =
            pg_value_noise(pg_mul_q16(x, frequency), pg_mul_q16(y, frequency), desc->seed);
        total += pg_mul_q16(weight, noise);
        weights += weight;
        if (--left == 0) {
            break;
        }
        weight = pg_mul_q16(weight, desc->gain);
        frequency = pg_mul_q16(frequency, desc->lacunarity);
    }
    return (pg_fbm_sum){total, weights};
}
