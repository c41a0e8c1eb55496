// The virtual glass against byte sequences written from the datasheets, without the engine.
#include "picogame/virtual.h"
#include "unit.h"

enum { RED = 0xF800, GREEN = 0x07E0, BLUE = 0x001F };

static pg_virtual glass;

#define FEED(is_data, ...)                                                                         \
    pg_virtual_feed(&glass, is_data, (uint8_t[]){__VA_ARGS__}, sizeof((uint8_t[]){__VA_ARGS__}))
#define SEND(command, ...) (FEED(false, command), FEED(true, __VA_ARGS__))

static void mount(const pg_panel_model *model, int32_t rotation) {
    pg_virtual_desc desc = {{.model = model, .rotation = rotation}, true, .asynchronous = true};
    assert_int_equal(pg_virtual_init(&glass, &desc), PG_OK);
}

static uint16_t pixel(int32_t x, int32_t y) {
    return pg_virtual_picture(&glass)[y * glass.layout.width + x];
}

static void pixels_fill_the_window_in_any_pieces(void **state) {
    (void)state;
    mount(&pg_st7789, 90);
    SEND(0x2A, 0x01, 0x3F, 0x01, 0x40); // the last column and one past it
    SEND(0x2B, 0, 5, 0, 6);
    SEND(0x2C, 0xF8);
    FEED(true, 0x00, 0xFF, 0xFF, 0x07);
    FEED(true, 0xE0, 0xFF, 0xFF);
    assert_int_equal(pixel(319, 5), RED);
    assert_int_equal(pixel(319, 6), GREEN);
    assert_int_equal(pixel(0, 6), 0);
    SEND(0x3C, 0x00, 0x1F); // goes on, at the window's start
    assert_int_equal(pixel(319, 5), BLUE);
    assert_int_equal(glass.bytes_sent, 22);
    assert_int_equal(glass.windows, 1);
}

static void twelve_bits_pack_two_pixels_in_three_bytes(void **state) {
    (void)state;
    mount(&pg_st7735, 0);
    SEND(0x3A, 0x53);
    SEND(0x2C, 0xF0, 0x00, 0xF0, 0x00);
    FEED(true, 0xF8, 0x88);
    assert_memory_equal(pg_virtual_picture(&glass), ((uint16_t[]){RED, GREEN, BLUE, 0x8C51}), 8);
}

static void the_glass_has_a_resting_inversion_and_colour_order(void **state) {
    (void)state;
    mount(&pg_st7789, 90);
    SEND(0x2C, 0xF8, 0x00);
    FEED(false, 0x20);
    assert_int_equal(pixel(0, 0), GREEN | BLUE);
    FEED(false, 0x21);
    SEND(0x36, 0x68);
    assert_int_equal(pixel(0, 0), BLUE);
    FEED(false, 0x28);
    assert_int_equal(pixel(0, 0), 0);
}

static void scrolling_follows_the_orientation(void **state) {
    (void)state;
    // Where the pixel at address (0, 0) shows with a start line of 10.
    const pg_point shown[] = {{0, 310}, {310, 0}, {0, 10}, {10, 0}};
    for (int quarters = 0; quarters < 4; quarters++) {
        mount(&pg_st7789, 90 * quarters);
        SEND(0x2C, 0xF8, 0x00);
        SEND(0x37, 0, 10);
        assert_int_equal(pixel(shown[quarters].x, shown[quarters].y), RED);
        assert_int_equal(pixel(0, 0), 0);
    }
    mount(&pg_st7789, 90);
    SEND(0x2C, 0xF8, 0x00, 0x07, 0xE0);
    SEND(0x33, 0, 1, 0, 100, 0, 219);
    SEND(0x37, 0, 2);
    assert_int_equal(pixel(0, 0), RED);
    assert_int_equal(pixel(100, 0), GREEN);
}

static void an_ssd1306_has_windows_and_an_sh1106_hidden_columns(void **state) {
    (void)state;
    mount(&pg_ssd1306, 0);
    FEED(false, 0x81, 0xA7, 0x20, 0x00, 0x21, 10, 11, 0x22, 1, 2); // A7 is only a contrast here
    FEED(true, 0x01, 0x00, 0x80);
    assert_int_equal(pixel(10, 8), 0xFFFF);
    assert_int_equal(pixel(11, 8), 0);
    assert_int_equal(pixel(10, 23), 0xFFFF);
    mount(&pg_sh1106, 0);
    FEED(false, 0xB7, 0x01, 0x18);
    FEED(true, 0x80);
    assert_int_equal(pixel(127, 63), 0xFFFF);
}

static void a_strip_written_while_it_is_sent_is_a_fault(void **state) {
    (void)state;
    for (int waits = 0; waits < 2; waits++) {
        pg_color strip[4] = {0};
        pg_bus *bus = &glass.bus;
        mount(&pg_st7789, 0);
        bus->ops->begin(bus);
        bus->ops->command(bus, 0x2C, NULL, 0);
        bus->ops->data(bus, strip, sizeof strip);
        if (waits) {
            bus->ops->wait(bus);
        }
        strip[3] = 1;
        assert_int_equal(bus->ops->end(bus), waits ? PG_OK : PG_ERR_BUS);
    }
}

static void other_misuse_is_named(void **state) {
    (void)state;
    mount(&pg_st7789, 0);
    glass.bus.ops->command(&glass.bus, 0x29, NULL, 0);
    assert_string_equal(glass.fault, "the bus was used outside begin and end");
    mount(&pg_st7789, 0);
    SEND(0x2A, 0, 9, 0, 8);
    assert_string_equal(glass.fault, "a window ends before it starts");
    mount(&pg_st7789, 0);
    SEND(0x33, 0, 0, 0, 240, 0, 0);
    assert_string_equal(glass.fault, "the scrolling areas do not add up to the memory's lines");
    mount(&pg_ili9341, 0);
    SEND(0x3A, 0x53);
    SEND(0x2C, 0, 0, 0);
    assert_string_equal(glass.fault, "pixels came at a colour depth that the panel lacks");
}

// The sanitizers are the judge of memory here.
static void any_bytes_are_safe(void **state) {
    (void)state;
    static const uint8_t likely[] = {0x2A, 0x2B, 0x2C, 0x33, 0x36, 0x37, 0x3A, 0x3C};
    const pg_panel_model *models[] = {&pg_st7789, &pg_st7735, &pg_ssd1306, &pg_sh1106};
    uint32_t random = 1;
    for (int trial = 0; trial < 16; trial++) {
        mount(models[trial % 4], trial / 4 * 90);
        for (int i = 0; i < 2000; i++) {
            uint8_t bytes[32];
            for (size_t k = 0; k < sizeof bytes; k++) {
                random = random * 1664525 + 1013904223;
                bytes[k] = random >> 24 >> (random >> 16) % 9;
            }
            FEED(false, i % 4 && trial % 4 < 2 ? likely[random >> 8 & 7] : random >> 8 & 255);
            pg_virtual_feed(&glass, true, bytes, random >> 11 & 31);
            if (i % 500 == 499) {
                assert_ptr_equal(pg_virtual_picture(&glass), glass.picture);
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pixels_fill_the_window_in_any_pieces),
        cmocka_unit_test(twelve_bits_pack_two_pixels_in_three_bytes),
        cmocka_unit_test(the_glass_has_a_resting_inversion_and_colour_order),
        cmocka_unit_test(scrolling_follows_the_orientation),
        cmocka_unit_test(an_ssd1306_has_windows_and_an_sh1106_hidden_columns),
        cmocka_unit_test(a_strip_written_while_it_is_sent_is_a_fault),
        cmocka_unit_test(other_misuse_is_named),
        cmocka_unit_test(any_bytes_are_safe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
