// Colours, collisions and noise.
#include "binding.h"

PY_QUICK_FUNCTION(py_module_rgb565, ARG(r, INT), ARG(g, INT), ARG(b, INT)) {
    return host_new_small(PG_RGB(a->r.i, a->g.i, a->b.i));
}

PY_FUNCTION(py_module_collide, ARG(x1, INT), ARG(y1, INT), ARG(x2, INT), ARG(y2, INT), ARG(a1, INT),
            ARG(b1, INT), OPT(a2, OBJECT, None), OPT(b2, OBJECT, None)) {
    if (!a->a2.object != !a->b2.object) {
        py_raise_missing(HOST_NAME(b2));
        return NULL;
    }
    int32_t at[8] = {a->x1.i, a->y1.i, a->x2.i, a->y2.i, a->a1.i, a->b1.i, a->a1.i, a->b1.i};
    if (a->a2.object) {
        at[6] = py_convert(a->a2.object, HOST_NAME(a2), PY_INT).i;
        at[7] = py_convert(a->b2.object, HOST_NAME(b2), PY_INT).i;
    }
    for (size_t i = 0; i < 8; i++) {
        at[i] = pg_clamp_coord(at[i]);
    }
    return host_bool(pg_rects_touch(&(pg_rect){at[0], at[1], at[2], at[3]},
                                    &(pg_rect){at[4], at[5], at[6], at[7]}));
}

static PG_NOINLINE py_obj value_noise(int32_t x, int32_t y, int32_t seed) {
    return host_new_float((py_real)pg_value_noise(x, y, seed) / 65536);
}

PY_FUNCTION(py_module_value2d, ARG(x, Q16), ARG(y, Q16), KEY(seed, INT, 0)) {
    return value_noise(a->x.i, a->y.i, a->seed.i);
}

PY_FUNCTION(py_module_value1d, ARG(x, Q16), KEY(seed, INT, 0)) {
    return value_noise(a->x.i, 0, a->seed.i);
}

#define FBM_KEYS                                                                                   \
    KEY(octaves, OCTAVES, 4), KEY(seed, INT, 0), KEY(lacunarity, OBJECT, 2.0),                     \
        KEY(gain, OBJECT, 0.5)

PY_FUNCTION(py_module_fbm2d, ARG(x, Q16), ARG(y, Q16), FBM_KEYS) {
    pg_fbm_desc desc = {a->octaves.i, a->seed.i,
                        a->lacunarity.object ? PY_CONVERT(a->lacunarity.object, lacunarity, Q16).i
                                             : 2 * 65536,
                        a->gain.object ? PY_CONVERT(a->gain.object, gain, Q16).i : 65536 / 2};
    pg_fbm_sum sum = pg_fbm_noise_as_given(a->x.i, a->y.i, &desc);
    return host_new_float(sum.weight ? (py_real)sum.total / (py_real)sum.weight : 0);
}

PY_FUNCTION(py_module_fbm1d, ARG(x, Q16), FBM_KEYS) {
    return py_module_fbm2d_entry(
        (py_arg[]){a->x, {.i = 0}, a->octaves, a->seed, a->lacunarity, a->gain});
}
