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
    pg_rect first = {pg_clamp_coord(a->x1.i), pg_clamp_coord(a->y1.i), pg_clamp_coord(a->x2.i),
                     pg_clamp_coord(a->y2.i)};
    pg_rect second;
    second.x0 = second.x1 = pg_clamp_coord(a->a1.i);
    second.y0 = second.y1 = pg_clamp_coord(a->b1.i);
    if (a->a2.object) {
        second.x1 = pg_clamp_coord(PY_CONVERT(a->a2.object, a2, INT).i);
        second.y1 = pg_clamp_coord(PY_CONVERT(a->b2.object, b2, INT).i);
    }
    return host_bool(pg_rects_touch(&first, &second));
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
