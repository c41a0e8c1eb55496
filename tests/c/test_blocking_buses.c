// The callback buses, with their wires joined to the virtual glass.
#include <string.h>

#include "picogame/virtual.h"
#include "unit.h"

static pg_virtual glass;

typedef struct wires {
    bool dc, cs;
    int writes, failing_write;
    size_t bytes; // on I2C, with each transaction's address
} wires;

static void set_dc(void *user, bool high) {
    ((wires *)user)->dc = high;
}

static void set_cs(void *user, bool high) {
    ((wires *)user)->cs = high;
}

static bool spi_write(void *user, const uint8_t *bytes, size_t count) {
    wires *wire = user;
    assert_false(wire->cs);
    assert_true(count > 0);
    pg_virtual_feed(&glass, wire->dc, bytes, count);
    return ++wire->writes != wire->failing_write;
}

static bool i2c_write(void *user, const uint8_t *bytes, size_t count) {
    wires *wire = user;
    assert_in_range(count, 2, 1 + PG_I2C_PAYLOAD_MAX);
    assert_int_equal(bytes[0] & ~0x40, 0);
    pg_virtual_feed(&glass, bytes[0], bytes + 1, count - 1);
    wire->bytes += 1 + count;
    return ++wire->writes != wire->failing_write;
}

static pg_scene scene;
static pg_sprite block;

// Shows a white 8x8 block at the corner.
static void start(const pg_panel_model *model, pg_bus *bus) {
    static const uint8_t rows[8] = {255, 255, 255, 255, 255, 255, 255, 255};
    static const pg_bitmap bitmap = {.data = rows, .width = 8, .height = 8, .format = PG_MONO};
    static pg_panel panel;
    static pg_oled_memory memory;
    static pg_color strip[128 * 8];
    static pg_entry entry;
    pg_panel_desc desc = {.model = model, .bus = bus, .oled_memory = &memory};
    PG_CHECK(pg_virtual_init(&glass, &(pg_virtual_desc){.panel = desc}));
    assert_int_equal(pg_panel_open(&panel, &desc), PG_OK);
    PG_CHECK(pg_scene_init(
        &scene, &(pg_scene_desc){&panel.target, {strip}, 128 * 8, &entry, .capacity = 1}));
    PG_CHECK(pg_sprite_init(&block, &bitmap));
    PG_CHECK(pg_scene_add(&scene, &block.layer));
    assert_int_equal(pg_scene_refresh(&scene), PG_OK);
    assert_int_equal(pg_virtual_picture(&glass)[7 * 128 + 7], 0xFFFF);
    assert_int_equal(pg_virtual_picture(&glass)[7 * 128 + 8], 0);
    assert_null(glass.fault);
}

static void assert_failure_ends_the_frame(wires *wire) {
    wire->failing_write = wire->writes + 2;
    pg_scene_invalidate(&scene);
    assert_int_equal(pg_scene_refresh(&scene), PG_ERR_BUS);
    assert_int_equal(wire->writes, wire->failing_write);
    assert_int_equal(pg_scene_refresh(&scene), PG_OK);
}

static void spi_drives_both_families(void **state) {
    (void)state;
    const pg_panel_model *models[] = {&pg_st7735, &pg_ssd1306};
    for (int i = 0; i < 2; i++) {
        wires wire = {.cs = true};
        pg_spi_bus spi;
        pg_spi_bus_init(&spi, &(pg_spi_bus_desc){spi_write, set_dc, set_cs, &wire});
        start(models[i], &spi.bus);
        assert_failure_ends_the_frame(&wire);
        assert_true(wire.cs);
    }
}

static void spi_needs_no_chip_select(void **state) {
    (void)state;
    wires wire = {0};
    pg_spi_bus spi;
    pg_spi_bus_init(&spi, &(pg_spi_bus_desc){spi_write, set_dc, .user = &wire});
    start(&pg_st7735, &spi.bus);
}

static void a_step_over_i2c_takes_at_most_60_bytes(void **state) {
    (void)state;
    wires wire = {0};
    pg_i2c_bus i2c;
    memset(&i2c, 0xFF, sizeof i2c);
    pg_i2c_bus_init(&i2c, &(pg_i2c_bus_desc){i2c_write, &wire});
    start(&pg_ssd1306, &i2c.bus);
    const pg_point path[] = {{8, 0}, {8, 8}, {8, 11}, {16, 11}, {16, 19}};
    for (size_t i = 0; i < sizeof path / sizeof path[0]; i++) {
        wire.bytes = 0;
        pg_sprite_move(&block, path[i].x, path[i].y);
        assert_int_equal(pg_scene_refresh(&scene), PG_OK);
        assert_in_range(wire.bytes, 16, 60);
    }
    wire.bytes = 0;
    pg_scene_invalidate(&scene);
    PG_CHECK(pg_scene_refresh(&scene));
    assert_int_equal(wire.bytes, 1024 + 8 * 7);
    assert_failure_ends_the_frame(&wire);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spi_drives_both_families),
        cmocka_unit_test(spi_needs_no_chip_select),
        cmocka_unit_test(a_step_over_i2c_takes_at_most_60_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
