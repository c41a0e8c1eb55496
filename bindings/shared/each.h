// PY_EACH(F, (a, b), (c, d)) is F(a, b) F(c, d), for up to PY_EACH_MAX lists.
#ifndef PICOGAME_EACH_H
#define PICOGAME_EACH_H

#define PY_EACH_MAX 19

// The lists push the numbers to the right, until their own count is in the place of `count`.
#define PY_EACH(F, ...)                                                                            \
    PY_EACH_OF(__VA_ARGS__, 19, 18, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0)  \
    (F, __VA_ARGS__)
#define PY_EACH_OF(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, count, ...)            \
    PY_EACH_##count

#define PY_EACH_1(F, first) F first
#define PY_EACH_2(F, first, ...) F first PY_EACH_1(F, __VA_ARGS__)
#define PY_EACH_3(F, first, ...) F first PY_EACH_2(F, __VA_ARGS__)
#define PY_EACH_4(F, first, ...) F first PY_EACH_3(F, __VA_ARGS__)
#define PY_EACH_5(F, first, ...) F first PY_EACH_4(F, __VA_ARGS__)
#define PY_EACH_6(F, first, ...) F first PY_EACH_5(F, __VA_ARGS__)
#define PY_EACH_7(F, first, ...) F first PY_EACH_6(F, __VA_ARGS__)
#define PY_EACH_8(F, first, ...) F first PY_EACH_7(F, __VA_ARGS__)
#define PY_EACH_9(F, first, ...) F first PY_EACH_8(F, __VA_ARGS__)
#define PY_EACH_10(F, first, ...) F first PY_EACH_9(F, __VA_ARGS__)
#define PY_EACH_11(F, first, ...) F first PY_EACH_10(F, __VA_ARGS__)
#define PY_EACH_12(F, first, ...) F first PY_EACH_11(F, __VA_ARGS__)
#define PY_EACH_13(F, first, ...) F first PY_EACH_12(F, __VA_ARGS__)
#define PY_EACH_14(F, first, ...) F first PY_EACH_13(F, __VA_ARGS__)
#define PY_EACH_15(F, first, ...) F first PY_EACH_14(F, __VA_ARGS__)
#define PY_EACH_16(F, first, ...) F first PY_EACH_15(F, __VA_ARGS__)
#define PY_EACH_17(F, first, ...) F first PY_EACH_16(F, __VA_ARGS__)
#define PY_EACH_18(F, first, ...) F first PY_EACH_17(F, __VA_ARGS__)
#define PY_EACH_19(F, first, ...) F first PY_EACH_18(F, __VA_ARGS__)

#endif
