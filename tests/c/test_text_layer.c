// What the random scenes do not reach: damaged fonts, limits, and drawing outside a scene.
#include <stdlib.h>
#include <string.h>

#include "properties.h"
#include "unit.h"

enum { WIDTH = 64, HEIGHT = 32 };

typedef struct picture {
    pg_color pixels[WIDTH * HEIGHT];
} picture;

#define SURFACE(picture) (&(pg_surface){(picture).pixels, WIDTH, HEIGHT, WIDTH, NULL})

static void a_font_is_checked_when_it_is_opened(void **state) {
    (void)state;
    size_t size = pg_font_sans.size;
    uint8_t *bytes = memcpy(malloc(size), pg_font_sans.bytes, size);
    pg_packed_font font;
    assert_int_equal(pg_packed_font_init(&font, bytes, size), PG_OK);
    assert_true(font.size == size && font.pitch == pg_font_sans.pitch);
    assert_int_equal(pg_packed_font_init(&font, bytes, size - 1), PG_ERR_BUFFER);
    assert_int_equal(pg_packed_font_init(&font, bytes, 11), PG_ERR_RANGE);
    bytes[3] = PG_FONT_FORMAT + 1;
    assert_int_equal(pg_packed_font_init(&font, bytes, size), PG_ERR_RANGE);
    free(bytes);
}

static void no_font_or_text_does_harm(void **state) {
    (void)state;
    assert_true(seeds_pass(check_damaged_text, 600, 400));
}

static void a_layer_draws_on_a_surface_as_pg_text_does(void **state) {
    (void)state;
    static picture by_layer;
    static picture by_call;
    pg_text_desc desc = {.font = &pg_font_sans.font, .color = 1, .background = 2, .opaque = true};
    pg_text_layer layer;
    pg_text_layer_init(&layer, &desc);
    assert_int_equal(pg_text_layer_set(&layer, "Will", 4), PG_OK);
    pg_text_layer_move(&layer, 3, 20);
    pg_text_layer_draw(&layer, SURFACE(by_layer), -5, 4);
    pg_text(SURFACE(by_call), (pg_point){-2, 24}, "Will", 4,
            &(pg_text_style){desc.font, 1, 2, true});
    assert_memory_equal(&by_layer, &by_call, sizeof by_call);
    assert_int_equal(layer.size.x, 8 + 2 + 3 + 3);
    assert_int_equal(pg_text_width(desc.font, "Will", 4), layer.size.x);
    assert_int_equal(pg_text_width(NULL, "kůň", 5), 18);
}

static void too_long_a_text_changes_nothing(void **state) {
    (void)state;
    static char text[PG_TEXT_MAX + 1];
    pg_text_layer layer;
    pg_text_layer_init(&layer, &(pg_text_desc){0});
    assert_int_equal(pg_text_layer_set(&layer, text, PG_TEXT_MAX), PG_OK);
    assert_int_equal(pg_text_layer_set(&layer, text, sizeof text), PG_ERR_RANGE);
    assert_int_equal(layer.size.x, 6 * PG_TEXT_MAX);
}

static void our_fonts_have_the_same_characters(void **state) {
    (void)state;
    for (uint32_t code = ' '; code < 0x10000; code++) {
        pg_glyph glyph;
        bool in_sans = !pg_font_6x12.find(&pg_font_6x12, code, &glyph);
        for (size_t i = 0; i < pg_font_sans.count && !in_sans; i++) {
            const uint8_t *entry = pg_font_sans.bytes + 12 + 8 * i;
            in_sans = (uint32_t)(entry[0] | entry[1] << 8) == code;
        }
        assert_int_equal(in_sans ? 0 : code, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_font_is_checked_when_it_is_opened),
        cmocka_unit_test(no_font_or_text_does_harm),
        cmocka_unit_test(a_layer_draws_on_a_surface_as_pg_text_does),
        cmocka_unit_test(too_long_a_text_changes_nothing),
        cmocka_unit_test(our_fonts_have_the_same_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
