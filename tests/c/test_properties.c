#include "properties.h"
#include "unit.h"

static void drawing_equals_the_reference(void **state) {
    (void)state;
    assert_true(seeds_pass(check_strokes, 1500, 300));
}

static void scenes_equal_the_reference(void **state) {
    (void)state;
    assert_true(seeds_pass(check_scenes, 700, 700));
}

static void plain_scenes_equal_the_reference(void **state) {
    (void)state;
    assert_true(seeds_pass(check_plain_scenes, 250, 500));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(drawing_equals_the_reference),
        cmocka_unit_test(scenes_equal_the_reference),
        cmocka_unit_test(plain_scenes_equal_the_reference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
