// Smooth value noise. Numbers are Q16: 65536 stands for 1.
#ifndef PICOGAME_NOISE_H
#define PICOGAME_NOISE_H

#include "base.h"

PG_BEGIN_DECLS

#define PG_OCTAVES_MAX 64

// 0..65535. For one dimension, pass y = 0.
int32_t pg_value_noise(int32_t x, int32_t y, int32_t seed);

typedef struct pg_fbm_desc {
    int32_t octaves; // cut to PG_OCTAVES_MAX
    int32_t seed;
    int32_t lacunarity; // each octave's frequency over the last one's; usually 2 * 65536
    int32_t gain;       // the same for its weight; usually 65536 / 2
} pg_fbm_desc;

// The noise is total / weight, or 0 if the weight is 0.
typedef struct pg_fbm_sum {
    int64_t total, weight;
} pg_fbm_sum;

pg_fbm_sum pg_fbm_noise(int32_t x, int32_t y, const pg_fbm_desc *desc);

PG_END_DECLS

#endif
