// The ESP32's bus, on the stand-in for its driver.
#include "esp_idf.h"
#include "unit.h"

enum { WIDTH = 320, HEIGHT = 240, STRIP = WIDTH * 8 };

static pg_virtual glass;
static pg_esp32_bus bus;
static pg_panel panel;
static pg_scene scene;
static pg_stripdraw pattern;
static bool pauses;

static pg_color color_at(int32_t x, int32_t y) {
    return (pg_color)(x * 197 + y * 1021);
}

static pg_result draw(void *user, pg_surface *view, pg_point at) {
    (void)user;
    if (pauses) {
        pg_esp32_bus_pause(&bus.bus);
        assert_false(bus.device->acquired || glass.selected);
    }
    for (int32_t i = 0; i < view->width * view->height; i++) {
        pg_point in = {i % view->width, i / view->width};
        pg_pixel(view, in, color_at(at.x + in.x, at.y + in.y));
    }
    return PG_OK;
}

static void start(esp_host_desc host) {
    static _Alignas(4) pg_color strips[2][STRIP];
    static pg_entry entry;
    pg_panel_desc desc = {.model = &pg_ili9341, .width = WIDTH, .height = HEIGHT, .rotation = 90};
    assert_int_equal(pg_virtual_init(&glass, &(pg_virtual_desc){.panel = desc}), PG_OK);
    host.glass = &glass;
    pg_esp32_bus_desc wiring = esp_wire(SPI2_HOST, &host);
    assert_int_equal(pg_esp32_bus_open(&bus, &wiring), PG_OK);
    desc.bus = &bus.bus;
    assert_int_equal(pg_panel_open(&panel, &desc), PG_OK);
    pg_scene_desc storage = {.target = &panel.target,
                             .strips = {strips[0], strips[1]},
                             .strip_pixels = STRIP,
                             .entries = &entry,
                             .capacity = 1};
    assert_int_equal(pg_scene_init(&scene, &storage), PG_OK);
    pg_stripdraw_desc layer = {.callback = draw, .size = {WIDTH, HEIGHT}};
    assert_int_equal(pg_stripdraw_init(&pattern, &layer), PG_OK);
    assert_int_equal(pg_scene_add(&scene, &pattern.layer), PG_OK);
    pauses = false;
}

static void shows_the_pattern(void) {
    assert_int_equal(pg_scene_refresh(&scene), PG_OK);
    assert_null(glass.fault);
    const uint16_t *picture = pg_virtual_picture(&glass);
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
        pg_color wire = color_at(i % WIDTH, i / WIDTH);
        assert_int_equal(picture[i], (uint16_t)(wire << 8 | wire >> 8));
    }
}

static void strips_are_cut_to_the_largest_transfer(void **state) {
    (void)state;
    static const size_t limits[][2] = {{0, 2}, {2 * STRIP, 1}, {63, PG_ESP32_QUEUE}};
    for (size_t i = 0; i < 3; i++) {
        start((esp_host_desc){.max_transfer = limits[i][0]});
        shows_the_pattern();
        assert_int_equal(bus.device->most_in_flight, limits[i][1]);
        pg_esp32_bus_close(&bus);
        assert_null(glass.fault);
    }
}

static void strips_out_of_reach_need_little_memory(void **state) {
    (void)state;
    static const size_t memories[] = {100000, 5000, 300, 4};
    for (size_t i = 0; i < 4; i++) {
        start((esp_host_desc){.out_of_reach = true, .dma_memory = memories[i]});
        shows_the_pattern();
    }
}

static void a_failed_frame_lets_go_and_the_next_is_right(void **state) {
    (void)state;
    start((esp_host_desc){0});
    bus.device->desc.out_of_reach = true;
    assert_int_equal(pg_scene_refresh(&scene), PG_ERR_BUS);
    assert_false(bus.device->acquired || glass.selected);
    bus.device->desc.dma_memory = 4092;
    shows_the_pattern();
}

static void a_callback_can_have_the_host(void **state) {
    (void)state;
    start((esp_host_desc){0});
    pauses = true;
    shows_the_pattern();
    pg_esp32_bus_pause(&glass.bus);
}

static void a_refused_device_is_an_error(void **state) {
    (void)state;
    pg_esp32_bus_desc wiring = esp_wire(SPI2_HOST, &(esp_host_desc){.glass = &glass});
    wiring.mode = 4;
    assert_int_equal(pg_esp32_bus_open(&bus, &wiring), PG_ERR_BUS);
}

static void the_stand_in_notices_a_strip_that_is_written_too_soon(void **state) {
    (void)state;
    static _Alignas(4) pg_color strip[8];
    start((esp_host_desc){0});
    assert_int_equal(bus.bus.ops->begin(&bus.bus), PG_OK);
    bus.bus.ops->command(&bus.bus, PG_MIPI_RAMWR, NULL, 0);
    bus.bus.ops->data(&bus.bus, strip, sizeof strip);
    strip[7]++;
    assert_int_equal(bus.bus.ops->end(&bus.bus), PG_OK);
    assert_string_equal(glass.fault, "a buffer was written while it was being sent");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(strips_are_cut_to_the_largest_transfer),
        cmocka_unit_test(strips_out_of_reach_need_little_memory),
        cmocka_unit_test(a_failed_frame_lets_go_and_the_next_is_right),
        cmocka_unit_test(a_callback_can_have_the_host),
        cmocka_unit_test(a_refused_device_is_an_error),
        cmocka_unit_test(the_stand_in_notices_a_strip_that_is_written_too_soon),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
