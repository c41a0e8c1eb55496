// Pictures small enough to read. They hold the reference renderer to account too, through
// test_properties.c.
#include "unit.h"

enum { WIDTH = 9, HEIGHT = 7 };

static pg_color pixels[WIDTH * HEIGHT];
static pg_surface surface = {pixels, WIDTH, HEIGHT, WIDTH, NULL};

// Also clears the surface for the next.
static void assert_picture(const char *wanted) {
    char text[WIDTH * HEIGHT + 1] = "";
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        text[i] = ".#o"[pixels[i]];
        pixels[i] = 0;
    }
    assert_string_equal(text, wanted);
}

static void a_line_depends_on_its_direction(void **state) {
    (void)state;
    pg_line(&surface, (pg_point){0, 0}, (pg_point){4, 1}, 1);
    pg_line(&surface, (pg_point){4, 3}, (pg_point){0, 2}, 1);
    pg_line(&surface, (pg_point){INT32_MIN, 5}, (pg_point){INT32_MAX, 6}, 2);
    assert_picture("###......"
                   "...##...."
                   "##......."
                   "..###...."
                   "........."
                   "o........"
                   ".oooooooo");
}

static void an_outline_is_the_edge_of_the_filled_ellipse(void **state) {
    (void)state;
    pg_fill_ellipse(&surface, (pg_point){4, 3}, (pg_point){4, 3}, 2);
    pg_ellipse(&surface, (pg_point){4, 3}, (pg_point){4, 3}, 1);
    assert_picture("....#...."
                   "..##o##.."
                   ".#ooooo#."
                   "#ooooooo#"
                   ".#ooooo#."
                   "..##o##.."
                   "....#....");
}

static void a_ring_never_holds_its_centre(void **state) {
    (void)state;
    pg_ring(&surface, (pg_point){2, 2}, 2, 99, 1);
    pg_fill_circle(&surface, (pg_point){7, 5}, 0, 2);
    pg_circle(&surface, (pg_point){7, 1}, 0, 2);
    assert_picture("..#......"
                   ".###....."
                   "##.##...."
                   ".###....."
                   "..#......"
                   ".......o."
                   ".........");
}

static void rectangles_keep_within_their_area(void **state) {
    (void)state;
    pg_fill_round_rect(&surface, pg_rect_at(1, 0, 7, 4), 4, 1);
    pg_frame3d(&surface, pg_rect_at(0, 4, 4, 3), 1, 2);
    pg_outline_rect(&surface, pg_rect_at(7, 5, 0, 2), 1);
    assert_picture("..#####.."
                   ".#######."
                   ".#######."
                   "..#####.."
                   "###o....."
                   "#..o....."
                   "oooo.....");
}

static void a_level_triangle_fills_its_row(void **state) {
    (void)state;
    pg_fill_triangle(&surface, (pg_point[]){{1, 0}, {2, 0}, {7, 0}}, 1);
    pg_fill_triangle(&surface, (pg_point[]){{4, 2}, {0, 6}, {8, 4}}, 2);
    assert_picture(".#######."
                   "........."
                   "....o...."
                   "...oooo.."
                   "..ooooooo"
                   ".oooo...."
                   "o........");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_depends_on_its_direction),
        cmocka_unit_test(an_outline_is_the_edge_of_the_filled_ellipse),
        cmocka_unit_test(a_ring_never_holds_its_centre),
        cmocka_unit_test(rectangles_keep_within_their_area),
        cmocka_unit_test(a_level_triangle_fills_its_row),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
