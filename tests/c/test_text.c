#include <string.h>

#include "unit.h"

enum { CELLS = 4, WIDTH = 6 * CELLS, HEIGHT = 12, PAPER = 7 };

typedef struct label {
    uint8_t pixels[HEIGHT][WIDTH];
} label;

// 1 for ink, 0 for the background, and PAPER where nothing was drawn.
static label drawn(const char *text, size_t length) {
    pg_color pixels[HEIGHT * WIDTH];
    pg_surface surface = {pixels, WIDTH, HEIGHT, WIDTH, NULL};
    pg_clear(&surface, PAPER);
    pg_text(&surface, (pg_point){0, 0}, text, length, &(pg_text_style){.color = 1, .opaque = true});
    label result;
    for (int i = 0; i < HEIGHT * WIDTH; i++) {
        result.pixels[i / WIDTH][i % WIDTH] = (uint8_t)pixels[i];
    }
    return result;
}

static label indexed(const char *text) {
    label result;
    memset(&result, PAPER, sizeof result);
    pg_text_indices(result.pixels[0], (pg_point){WIDTH, HEIGHT}, text, strlen(text), NULL);
    return result;
}

static bool same(label a, label b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

#define DRAWN(text) drawn(text, sizeof(text) - 1)

static void each_letter_of_each_language_looks_different(void **state) {
    (void)state;
    static const char accented[] = "áčďéěíňóřšťúůýžÁČĎÉĚÍŇÓŘŠŤÚŮÝŽäĺľôŕÄĹĽÔŔ" // Czech, Slovak
                                   "àâæçèêëîïœùûüÿÀÂÆÇÈÊËÎÏŒÙÛÜŸ«»ìòÌÒ"       // French, Italian
                                   "ößÖẞñÑ¿¡ąćęłńśźżĄĆĘŁŃŚŹŻ€"; // German, Spanish, Polish
    static label seen[256];
    size_t count = 0;
    for (int code = ' '; code <= '~'; code++) {
        seen[count++] = drawn(&(char){(char)code}, 1);
    }
    for (const char *letter = accented; *letter;) {
        size_t length = (uint8_t)*letter >= 0xE0 ? 3 : 2;
        seen[count++] = drawn(letter, length);
        letter += length;
    }
    for (size_t i = 0; i < count; i++) {
        for (int y = 0; y < HEIGHT; y++) {
            assert_int_equal(seen[i].pixels[y][5], 0); // the gap to the next letter
            assert_int_equal(seen[i].pixels[y][6], PAPER);
        }
        for (size_t j = 0; j < i; j++) {
            assert_false(same(seen[i], seen[j]));
        }
    }
}

static void an_accent_sits_above_its_letter(void **state) {
    (void)state;
    static const char wanted[HEIGHT][WIDTH + 1] = {
        ".#.#....................", "..#.....................", ".......#.#.....#........",
        "#####...#.....#.....#...", "#.......................", "#......###...##....##...",
        "####..#...#...#.....#...", "#.....#####...#.....#...", "#.....#.......#.....#...",
        "#####..####..###...###..", "........................", "........................"};
    label text = DRAWN("Ěěíi");
    for (int i = 0; i < HEIGHT * WIDTH; i++) {
        assert_int_equal(text.pixels[i / WIDTH][i % WIDTH], wanted[i / WIDTH][i % WIDTH] == '#');
    }
}

static void only_a_missing_glyph_shows_the_substitute(void **state) {
    (void)state;
    for (unsigned code = 0x80; code < 0x800; code++) {
        pg_glyph glyph;
        label text = drawn((char[]){(char)(0xC0 | code >> 6), (char)(0x80 | (code & 63))}, 2);
        assert_int_equal(!same(text, DRAWN("\uFFFD")),
                         pg_font_6x12.find(&pg_font_6x12, code, &glyph));
    }
}

static void a_control_character_leaves_its_cell(void **state) {
    (void)state;
    label text = DRAWN("\0\n\tA");
    label spaced = DRAWN("   A");
    for (int y = 0; y < HEIGHT; y++) {
        memset(spaced.pixels[y], PAPER, WIDTH - 6);
    }
    assert_true(same(text, spaced));
}

static void curly_quotes_and_dashes_look_plain(void **state) {
    (void)state;
    assert_true(same(DRAWN("“’–\u00A0"), DRAWN("\"'- ")));
}

static void broken_utf8_takes_one_cell_and_spares_the_rest(void **state) {
    (void)state;
    assert_true(same(DRAWN("\xE9x\x80y"), DRAWN("\uFFFDx\uFFFDy")));
    assert_true(same(DRAWN("x\xE2\x82"), DRAWN("x\uFFFD")));
}

static void indices_equal_the_drawn_text_and_show_what_is_missing(void **state) {
    (void)state;
    assert_true(same(indexed("gÅ,ę and more"), DRAWN("gÅ,ę")));
    assert_true(same(indexed("жA"), DRAWN("\uFFFDA  ")));
    assert_true(same(indexed("A\nB"), DRAWN("A   ")));
    assert_true(same(indexed(""), DRAWN("    ")));
}

static bool find_only_x(const pg_font *font, uint32_t code_point, pg_glyph *glyph) {
    (void)font;
    return code_point == 'x' && pg_font_6x12.find(&pg_font_6x12, 'X', glyph);
}

static void indices_fill_the_gaps_of_another_6x12_font(void **state) {
    (void)state;
    label text;
    pg_font font = {6, 12, find_only_x};
    pg_text_indices(text.pixels[0], (pg_point){WIDTH, HEIGHT}, "xéж", 5, &font);
    assert_true(same(text, DRAWN("Xé\uFFFD ")));
    font.width = 5;
    pg_text_indices(text.pixels[0], (pg_point){WIDTH, HEIGHT}, "é", 2, &font);
    assert_true(same(text, DRAWN("    ")));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_letter_of_each_language_looks_different),
        cmocka_unit_test(an_accent_sits_above_its_letter),
        cmocka_unit_test(only_a_missing_glyph_shows_the_substitute),
        cmocka_unit_test(a_control_character_leaves_its_cell),
        cmocka_unit_test(curly_quotes_and_dashes_look_plain),
        cmocka_unit_test(broken_utf8_takes_one_cell_and_spares_the_rest),
        cmocka_unit_test(indices_equal_the_drawn_text_and_show_what_is_missing),
        cmocka_unit_test(indices_fill_the_gaps_of_another_6x12_font),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
