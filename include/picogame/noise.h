// Smooth value noise. Numbers are Q16: 65536 stands for 1.
#ifndef PICOGAME_NOISE_H
#define PICOGAME_NOISE_H

#include "base.h"

PG_BEGIN_DECLS

#define PG_OCTAVES_MAX 64

// 0..65535. For one dimension, pass y = 0.
int32_t pg_value_noise(int32_t x, int32_t y, int32_t seed);

typedef struct pg_fbm_desc {
    int32_t octaves; // cut to PG_OCTAVES_MAX; 0 means 4
    int32_t seed;
    int32_t lacunarity; // each octave's frequency over the last one's; 0 means 2 * 65536
    int32_t gain;       // the same for its weight; 0 means 65536 / 2
} pg_fbm_desc;

// The noise is total / weight, or 0 if the weight is 0.
typedef struct pg_fbm_sum {
    int64_t total, weight;
} pg_fbm_sum;

// Takes a zero in the description as it stands.
pg_fbm_sum pg_fbm_noise_as_given(int32_t x, int32_t y, const pg_fbm_desc *desc);

PG_INLINE pg_fbm_sum pg_fbm_noise(int32_t x, int32_t y, const pg_fbm_desc *desc) {
    pg_fbm_desc whole = {desc->octaves ? desc->octaves : 4, desc->seed,
                         desc->lacunarity ? desc->lacunarity : 2 * 65536,
                         desc->gain ? desc->gain : 65536 / 2};
    return pg_fbm_noise_as_given(x, y, &whole);
}

PG_END_DECLS

#endif
