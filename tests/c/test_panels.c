// Panels opened by name, as the virtual glass shows them.
#include "picogame/virtual.h"
#include "unit.h"

static pg_virtual glass;
static pg_panel panel;
static pg_oled_memory oled_memory;
static pg_scene scene;
static pg_sprite hero;
static uint32_t slept;

static const uint8_t hero_rows[] = {0xFF, 0x81, 0xBD, 0x81, 0x81, 0x81, 0x81, 0xF1};
static const pg_bitmap hero_bitmap = {
    .data = hero_rows, .width = 8, .height = 8, .format = PG_MONO};

static void count_sleep(uint32_t ms) {
    slept += ms;
}

// Mounts the glass as `mounted` says, and opens the panel as `desc` says.
static void open_on(pg_panel_desc mounted, pg_panel_desc desc) {
    static pg_color strips[2][320 * 8];
    static pg_entry entry;
    pg_virtual_desc bus = {.panel = mounted, .asynchronous = true};
    assert_int_equal(pg_virtual_init(&glass, &bus), PG_OK);
    desc.bus = &glass.bus;
    desc.oled_memory = &oled_memory;
    desc.sleep_ms = count_sleep;
    assert_int_equal(pg_panel_open(&panel, &desc), PG_OK);
    assert_int_equal(pg_scene_init(&scene, &(pg_scene_desc){.target = &panel.target,
                                                            .strips = {strips[0], strips[1]},
                                                            .strip_pixels = 320 * 8,
                                                            .entries = &entry,
                                                            .capacity = 1}),
                     PG_OK);
    PG_CHECK(pg_sprite_init(&hero, &hero_bitmap));
    PG_CHECK(pg_scene_add(&scene, &hero.layer));
}

// Returns the bytes that were sent.
static uint64_t show_hero(int32_t x, int32_t y) {
    pg_sprite_move(&hero, x, y);
    glass.bytes_sent = glass.windows = 0;
    assert_int_equal(pg_scene_refresh(&scene), PG_OK);
    return glass.bytes_sent;
}

static uint16_t hero_at(int32_t x, int32_t y) {
    x -= pg_sprite_x(&hero);
    y -= pg_sprite_y(&hero);
    return x >= 0 && x < 8 && y >= 0 && y < 8 && hero_rows[y] << x & 0x80 ? 0xFFFF : 0;
}

// The picture is turned clockwise on the glass by this many quarters.
static void assert_only_hero(int quarters) {
    const uint16_t *picture = pg_virtual_picture(&glass);
    int32_t right = glass.layout.width - 1, bottom = glass.layout.height - 1;
    for (int32_t y = 0; y <= bottom; y++) {
        for (int32_t x = 0; x <= right; x++) {
            pg_point from[] = {{x, y}, {y, right - x}, {right - x, bottom - y}, {bottom - y, x}};
            assert_int_equal(*picture++, hero_at(from[quarters].x, from[quarters].y));
        }
    }
}

static void every_module_turns_four_ways(void **state) {
    (void)state;
    const pg_panel_desc modules[] = {
        {.model = &pg_st7789},
        {.model = &pg_st7789, .width = 240, .height = 240},
        {.model = &pg_st7789, .width = 135, .height = 240},
        {.model = &pg_st7735},
        {.model = &pg_st7735, .width = 80, .height = 160},
        {.model = &pg_ili9341},
        {.model = &pg_gc9107, .width = 128, .height = 128},
        {.model = &pg_ssd1306},
        {.model = &pg_ssd1306, .width = 128, .height = 32},
        {.model = &pg_ssd1306, .width = 72, .height = 40},
        {.model = &pg_sh1106},
    };
    for (size_t i = 0; i < sizeof modules / sizeof modules[0]; i++) {
        for (int quarters = 0; quarters < 4; quarters++) {
            pg_panel_desc turned = modules[i];
            turned.rotation = 90 * quarters;
            open_on(modules[i], turned);
            pg_sprite_move(&hero, -8, -8);
            assert_only_hero(quarters); // black before any frame
            show_hero(0, 0);
            assert_only_hero(quarters);
            show_hero(panel.target.width - 8, panel.target.height - 9);
            assert_only_hero(quarters);
        }
    }
}

static void defaults_suit_the_common_modules(void **state) {
    (void)state;
    const struct {
        const pg_panel_model *model;
        int32_t width, height, rotation;
        pg_point size, offset;
        uint8_t madctl;
    } cases[] = {
        {&pg_st7789, 0, 0, 0, {240, 320}, {0, 0}, 0x00},
        {&pg_st7789, 320, 240, 0, {320, 240}, {0, 0}, 0x60},
        {&pg_st7789, 240, 320, 90, {320, 240}, {0, 0}, 0x60},
        {&pg_st7789, 320, 240, 180, {320, 240}, {0, 0}, 0xA0},
        {&pg_st7789, 240, 240, 90, {240, 240}, {0, 0}, 0x60},
        {&pg_st7789, 240, 240, 180, {240, 240}, {0, 80}, 0xC0},
        {&pg_st7789, 240, 240, 270, {240, 240}, {80, 0}, 0xA0},
        {&pg_st7789, 135, 240, 0, {135, 240}, {52, 40}, 0x00},
        {&pg_st7789, 135, 240, 90, {240, 135}, {40, 53}, 0x60},
        {&pg_st7789, 135, 240, 180, {135, 240}, {53, 40}, 0xC0},
        {&pg_st7789, 135, 240, 270, {240, 135}, {40, 52}, 0xA0},
        {&pg_st7735, 160, 128, 0, {160, 128}, {0, 0}, 0x60},
        {&pg_ili9341, 0, 0, 0, {240, 320}, {0, 0}, 0x48},
        {&pg_ili9341, 0, 0, 90, {320, 240}, {0, 0}, 0x28},
        {&pg_ssd1306, 64, 48, 0, {64, 48}, {32, 0}, 0xC0},
        {&pg_ssd1306, 72, 40, 180, {72, 40}, {28, 0}, 0x00},
        {&pg_sh1106, 0, 0, 0, {128, 64}, {2, 0}, 0xC0},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        pg_panel_layout layout;
        pg_panel_desc desc = {.model = cases[i].model,
                              .width = cases[i].width,
                              .height = cases[i].height,
                              .rotation = cases[i].rotation};
        assert_int_equal(pg_panel_lay_out(&desc, &layout), PG_OK);
        assert_int_equal(layout.width, cases[i].size.x);
        assert_int_equal(layout.height, cases[i].size.y);
        assert_memory_equal(&layout.offset, &cases[i].offset, sizeof(pg_point));
        assert_int_equal(layout.madctl, cases[i].madctl);
    }
}

static void given_settings_replace_the_defaults(void **state) {
    (void)state;
    pg_panel_desc odd = {.model = &pg_st7789,
                         .width = 100,
                         .height = 120,
                         .x_offset = PG_GIVEN(0),
                         .y_offset = PG_GIVEN(7),
                         .inverted = PG_GIVEN(false),
                         .bgr = PG_GIVEN(true)};
    slept = 0;
    open_on(odd, odd);
    assert_true(slept >= 120);
    assert_false(glass.inverted);
    assert_int_equal(glass.madctl, PG_MADCTL_BGR);
    show_hero(3, 4);
    assert_int_equal(glass.window.x0, 0);
    assert_int_equal(glass.window.y0, 7);
    assert_only_hero(0);
}

static void given_offsets_lie_along_the_turned_picture(void **state) {
    (void)state;
    pg_panel_desc upright = {.model = &pg_st7789,
                             .width = 200,
                             .height = 220,
                             .x_offset = PG_GIVEN(20),
                             .y_offset = PG_GIVEN(50)};
    for (int quarters = 1; quarters < 4; quarters += 2) {
        pg_panel_desc turned = upright;
        turned.rotation = 90 * quarters;
        turned.x_offset = upright.y_offset;
        turned.y_offset = upright.x_offset;
        open_on(upright, turned);
        show_hero(3, 4);
        assert_only_hero(quarters);
    }
}

static void colour_panels_get_both_gamma_tables(void **state) {
    (void)state;
    const pg_panel_model *models[] = {&pg_st7789, &pg_ili9341, &pg_st7735};
    for (size_t i = 0; i < 3; i++) {
        size_t lengths[256] = {0}, at = 0;
        for (const uint8_t *start = models[i]->start; at < models[i]->start_size;) {
            at += 2 + (lengths[start[at]] = start[at + 1] % PG_PANEL_WAIT);
        }
        assert_int_equal(at, models[i]->start_size);
        assert_int_equal(lengths[0xE0], 14 + i);
        assert_int_equal(lengths[0xE1], 14 + i);
    }
}

static void bad_descriptions_send_nothing(void **state) {
    (void)state;
    pg_bus *bus = &glass.bus;
    const struct {
        pg_panel_desc desc;
        pg_result result;
    } cases[] = {
        {{.bus = bus}, PG_ERR_BUFFER},
        {{.model = &pg_st7789}, PG_ERR_BUFFER},
        {{.model = &pg_ssd1306, .bus = bus}, PG_ERR_BUFFER},
        {{.model = &pg_st7789, .bus = bus, .rotation = 45}, PG_ERR_RANGE},
        {{.model = &pg_st7789, .bus = bus, .rotation = 360}, PG_ERR_RANGE},
        {{.model = &pg_st7789, .bus = bus, .rotation = -90}, PG_ERR_RANGE},
        {{.model = &pg_st7789, .bus = bus, .width = INT32_MIN}, PG_ERR_RANGE},
        {{.model = &pg_st7735, .bus = bus, .width = 320, .height = 240}, PG_ERR_RANGE},
        {{.model = &pg_ili9341, .bus = bus, .rgb444 = true}, PG_ERR_UNSUPPORTED},
    };
    PG_CHECK(pg_virtual_init(&glass, &(pg_virtual_desc){.panel = {.model = &pg_st7789}}));
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        assert_int_equal(pg_panel_open(&panel, &cases[i].desc), cases[i].result);
    }
    assert_int_equal(glass.transactions, 0);
}

static void a_failing_bus_fails_the_opening(void **state) {
    (void)state;
    const char *names[] = {"st7735", "sh1106"};
    for (int i = 0; i < 4; i++) {
        pg_panel_desc desc = {
            .model = pg_panel_find(names[i / 2]), .bus = &glass.bus, .oled_memory = &oled_memory};
        PG_CHECK(pg_virtual_init(&glass, &(pg_virtual_desc){.panel = desc}));
        *(i % 2 ? &glass.begin_result : &glass.end_result) = PG_ERR_BUS;
        assert_int_equal(pg_panel_open(&panel, &desc), PG_ERR_BUS);
        assert_false(glass.selected);
        assert_null(glass.fault);
    }
    assert_null(pg_panel_find("st77"));
}

static void an_oled_sends_only_changed_columns(void **state) {
    (void)state;
    enum { ADDRESSING = 3 };
    pg_panel_desc desc = {.model = &pg_ssd1306};
    open_on(desc, desc);
    assert_int_equal(show_hero(16, 8), 8 * (ADDRESSING + 128));
    assert_int_equal(show_hero(24, 8), ADDRESSING + 16);
    assert_int_equal(show_hero(100, 8), 2 * (ADDRESSING + 8));
    assert_only_hero(0);
    pg_sprite_touch(&hero);
    assert_int_equal(show_hero(100, 8), 0);
    pg_scene_invalidate(&scene);
    assert_int_equal(show_hero(100, 8), 8 * (ADDRESSING + 128));
}

static void an_oled_recovers_from_a_lost_frame_and_inverts(void **state) {
    (void)state;
    pg_panel_desc desc = {.model = &pg_sh1106};
    open_on(desc, desc);
    show_hero(5, 5);
    glass.begin_result = PG_ERR_BUS;
    pg_sprite_move(&hero, 60, 30);
    assert_int_equal(pg_scene_refresh(&scene), PG_ERR_BUS);
    assert_int_equal(pg_invert(&panel.target, true), PG_ERR_BUS);
    glass.begin_result = PG_OK;
    show_hero(60, 30);
    assert_only_hero(0);
    assert_int_equal(pg_invert(&panel.target, true), PG_OK);
    assert_int_equal(pg_virtual_picture(&glass)[0], 0xFFFF);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_module_turns_four_ways),
        cmocka_unit_test(defaults_suit_the_common_modules),
        cmocka_unit_test(given_settings_replace_the_defaults),
        cmocka_unit_test(given_offsets_lie_along_the_turned_picture),
        cmocka_unit_test(colour_panels_get_both_gamma_tables),
        cmocka_unit_test(bad_descriptions_send_nothing),
        cmocka_unit_test(a_failing_bus_fails_the_opening),
        cmocka_unit_test(an_oled_sends_only_changed_columns),
        cmocka_unit_test(an_oled_recovers_from_a_lost_frame_and_inverts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
