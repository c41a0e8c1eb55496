#include "reference.h"
#include "trial.h"
#include "unit.h"

static int64_t lattice(int64_t i, int64_t j, int64_t seed) {
    uint64_t a = (uint64_t)floor_mod(374761393 * i + 668265263 * j + 362437 * seed, 1LL << 32);
    uint64_t b = (a ^ a / 8192) * 1274126177 % (1ULL << 32);
    return (int64_t)((b ^ b / 65536) % 65536);
}

static int64_t mix(int64_t from, int64_t to, int64_t coordinate) {
    int64_t t = floor_mod(coordinate, 65536);
    return from + floor_div((to - from) * (t * t / 65536 * (196608 - 2 * t) / 65536), 65536);
}

static int64_t value_noise(int64_t x, int64_t y, int64_t seed) {
    int64_t i = floor_div(x, 65536);
    int64_t j = floor_div(y, 65536);
    return mix(mix(lattice(i, j, seed), lattice(i + 1, j, seed), x),
               mix(lattice(i, j + 1, seed), lattice(i + 1, j + 1, seed), x), y);
}

static int64_t wrapped_product(int64_t a, int64_t b) {
    return floor_mod(floor_div(a * b, 65536) - INT32_MIN, 1LL << 32) + INT32_MIN;
}

static void check_noise(trial *run) {
    int32_t x = wild(run, -500000, 500000);
    int32_t y = any_int(run);
    pg_fbm_desc desc;
    desc.octaves = wild(run, -1, 8);
    desc.seed = any_int(run);
    desc.lacunarity = wild(run, -200000, 200000);
    desc.gain = wild(run, -70000, 70000);
    EXPECT(run, pg_value_noise(x, y, desc.seed) == value_noise(x, y, desc.seed));
    pg_fbm_sum wanted = {0, 0};
    int64_t weight = 65536;
    int64_t frequency = 65536;
    for (int32_t i = 0; i < desc.octaves && i < PG_OCTAVES_MAX; i++) {
        int64_t value =
            value_noise(wrapped_product(x, frequency), wrapped_product(y, frequency), desc.seed);
        wanted.total += floor_div(weight * value, 65536);
        wanted.weight += weight;
        weight = wrapped_product(weight, desc.gain);
        frequency = wrapped_product(frequency, desc.lacunarity);
    }
    pg_fbm_sum sum = pg_fbm_noise_as_given(x, y, &desc);
    EXPECT(run, sum.total == wanted.total && sum.weight == wanted.weight);
}

static void noise_follows_its_formulas(void **state) {
    (void)state;
    assert_true(seeds_pass(check_noise, 10000, 48));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(noise_follows_its_formulas)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
