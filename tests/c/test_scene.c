// What a refresh sends, to the byte, and layers of a program's own.
#include "picogame/virtual.h"
#include "unit.h"

enum { SPRITES = 48, SIDE = 16, WINDOW_BYTES = 11 };

static pg_virtual glass;
static pg_panel panel;
static pg_scene scene;
static pg_color strip[320 * 8];
static pg_entry entries[SPRITES + 1];
static pg_sprite sprites[SPRITES];
static pg_color texels[SIDE * SIDE];
static const pg_bitmap square = {.data = texels, .width = SIDE, .height = SIDE};

static void open_scene(bool scroll, size_t capacity) {
    pg_panel_desc desc = {.model = &pg_st7789, .bus = &glass.bus, .rotation = 90, .scroll = scroll};
    PG_CHECK(pg_virtual_init(&glass, &(pg_virtual_desc){.panel = desc}));
    PG_CHECK(pg_panel_open(&panel, &desc));
    PG_CHECK(pg_scene_init(
        &scene, &(pg_scene_desc){&panel.target, {strip}, 320 * 8, entries, .capacity = capacity}));
    for (int i = 0; i < SIDE * SIDE; i++) {
        texels[i] = (pg_color)(i + 1);
    }
}

// On a grid that covers the screen, with wide gaps.
static void add_sprites(void) {
    for (int32_t i = 0; i < SPRITES; i++) {
        PG_CHECK(pg_sprite_init(&sprites[i], &square));
        pg_sprite_move(&sprites[i], i % 8 * 43, i / 8 * 44);
        PG_CHECK(pg_scene_add(&scene, &sprites[i].layer));
    }
}

// Returns the bytes that were sent.
static uint64_t refresh(void) {
    glass.bytes_sent = 0;
    assert_int_equal(pg_scene_refresh(&scene), PG_OK);
    return glass.bytes_sent;
}

static void assert_sends_squares(uint64_t count) {
    uint64_t pixel_bytes = count * sizeof texels;
    assert_in_range(refresh(), pixel_bytes, pixel_bytes + count * WINDOW_BYTES);
}

static void removed_layers_cost_their_own_pixels(void **state) {
    (void)state;
    for (int lazily = 0; lazily < 2; lazily++) {
        open_scene(false, SPRITES);
        add_sprites();
        refresh();
        for (int i = 0; i < SPRITES; i++) {
            const pg_layer *layer = &sprites[i * 7 % SPRITES].layer;
            PG_CHECK(lazily ? pg_scene_remove_lazily(&scene, layer)
                            : pg_scene_remove(&scene, layer));
        }
        assert_int_equal(scene.count, lazily ? SPRITES : 0);
        assert_sends_squares(SPRITES);
        assert_int_equal(scene.count, 0);
    }
}

static void also_when_others_take_their_entries(void **state) {
    (void)state;
    open_scene(false, SPRITES);
    add_sprites();
    refresh();
    for (int i = 0; i < SPRITES; i += SPRITES - 1) {
        PG_CHECK(pg_scene_remove_lazily(&scene, &sprites[i].layer));
        pg_sprite_move(&sprites[i], -99, 0);
        PG_CHECK(pg_scene_add(&scene, &sprites[i].layer));
    }
    assert_sends_squares(2);
    assert_int_equal(pg_virtual_picture(&glass)[0], 0);
}

static void a_new_z_costs_only_the_overlap(void **state) {
    (void)state;
    static pg_order orders[SPRITES];
    open_scene(false, SPRITES);
    add_sprites();
    assert_int_equal(pg_scene_set_z(&scene, &sprites->layer, 1), PG_ERR_BUFFER);
    scene.desc.orders = orders;
    pg_sprite_move(&sprites[1], SIDE / 2, 0);
    refresh();
    for (int i = 0; i < SPRITES; i++) {
        PG_CHECK(pg_scene_set_z(&scene, &sprites[i].layer, (int16_t)-i));
    }
    assert_int_equal(refresh(), sizeof texels / 2 + WINDOW_BYTES);
    assert_int_equal(refresh(), 0);
}

static void a_panel_scrolls_with_the_lowest_layer_whenever_it_was_added(void **state) {
    (void)state;
    static pg_order orders[2];
    static pg_tilemap backdrop;
    open_scene(true, 2);
    scene.desc.orders = orders;
    PG_CHECK(pg_sprite_init(sprites, &square));
    PG_CHECK(pg_scene_add_fixed(&scene, &sprites->layer));
    pg_tilemap_desc desc = {&square, true, true, 1, 1, .const_cells = (const uint8_t[]){0}};
    PG_CHECK(pg_tilemap_init(&backdrop, &desc));
    PG_CHECK(pg_scene_add_with(&scene, &backdrop.layer, &(pg_placement){.z = -1}));
    refresh();
    pg_scene_set_view(&scene, -2, 0);
    assert_in_range(refresh(), 1, 2000);
}

static void a_panel_goes_on_scrolling_when_a_layer_is_removed(void **state) {
    (void)state;
    static pg_tilemap backdrop;
    open_scene(true, SPRITES + 1);
    pg_tilemap_desc desc = {&square, true, true, 1, 1, .const_cells = (const uint8_t[]){0}};
    PG_CHECK(pg_tilemap_init(&backdrop, &desc));
    PG_CHECK(pg_scene_add(&scene, &backdrop.layer));
    PG_CHECK(pg_sprite_init(sprites, &square));
    pg_sprite_move(sprites, 100, 100);
    PG_CHECK(pg_scene_add(&scene, &sprites->layer));
    refresh();
    PG_CHECK(pg_scene_remove(&scene, &sprites->layer));
    pg_scene_set_view(&scene, -2, 0);
    assert_in_range(refresh(), 1, 2000);
    const uint16_t *row = pg_virtual_picture(&glass) + 100 * 320;
    assert_memory_equal(row + 96, row, SIDE * sizeof *row);
}

static pg_result hide_corners(void *user, pg_surface *view, pg_point at) {
    (void)user, (void)view, (void)at;
    pg_sprite_set_visible(&sprites[0], false);
    pg_sprite_set_visible(&sprites[SPRITES - 1], false);
    return PG_OK;
}

static void layers_that_a_callback_changed_cost_their_own_pixels(void **state) {
    (void)state;
    static pg_stripdraw meddler;
    open_scene(false, SPRITES + 1);
    add_sprites();
    PG_CHECK(pg_stripdraw_init(&meddler,
                               &(pg_stripdraw_desc){hide_corners, NULL, {20, 20}, {1, 1}, true}));
    PG_CHECK(pg_scene_add(&scene, &meddler.layer));
    refresh();
    assert_sends_squares(2);
}

static void locate_square(const pg_layer *layer, pg_extent *extent) {
    (void)layer;
    *extent = (pg_extent){.bounds = {0, 0, 64, 8}};
}

static int calls;

static pg_result count_call(pg_layer *layer, pg_painter *painter, int32_t x, int32_t y) {
    (void)layer, (void)painter, (void)x, (void)y;
    calls++;
    return PG_OK;
}

static void a_layer_that_calls_out_needs_no_prepare(void **state) {
    (void)state;
    static const pg_layer_ops ops = {locate_square, count_call, .calls_out = true};
    pg_layer own = {&ops, 0};
    open_scene(false, 3);
    PG_CHECK(pg_scene_add(&scene, &own));
    for (int i = 0; i < 2; i++) {
        PG_CHECK(pg_sprite_init(&sprites[i], &square));
        pg_sprite_move(&sprites[i], 48 * i, 0);
        PG_CHECK(pg_scene_add(&scene, &sprites[i].layer));
    }
    refresh();
    calls = 0;
    pg_sprite_touch(&sprites[0]);
    pg_sprite_touch(&sprites[1]);
    refresh();
    assert_int_equal(calls, 1); // one wide piece, and not one under each sprite
}

static void a_sprite_back_in_its_place_is_repainted_only_if_it_changed(void **state) {
    (void)state;
    open_scene(false, 1);
    PG_CHECK(pg_sprite_init(&sprites[0], &square));
    PG_CHECK(pg_scene_add(&scene, &sprites[0].layer));
    refresh();
    for (int trips = 1; trips < 40; trips++) {
        pg_sprite_touch(&sprites[0]);
        for (int i = 0; i < 2 * trips; i++) {
            pg_sprite_move(&sprites[0], 1 - i % 2, 0);
        }
        assert_int_not_equal(refresh(), 0);
        pg_sprite_set_visible(&sprites[0], false);
        pg_sprite_move(&sprites[0], 5, 5);
        pg_sprite_move(&sprites[0], 0, 0);
        pg_sprite_set_visible(&sprites[0], true);
        assert_int_equal(refresh(), 0);
    }
}

static void a_kind_may_give_its_moves_as_slack(void **state) {
    (void)state;
    static const pg_layer_ops ops = {locate_square, count_call, .slack = 3};
    pg_layer own = {&ops, 0};
    open_scene(false, 1);
    PG_CHECK(pg_scene_add(&scene, &own));
    refresh();
    own.revision += 3;
    assert_int_equal(refresh(), 0);
    own.revision += 4;
    assert_int_not_equal(refresh(), 0);
}

static void locate_as_sprite(const pg_layer *layer, pg_extent *extent) {
    (void)layer;
    sprites[0].layer.ops->locate(&sprites[0].layer, extent);
}

static void a_kind_that_wraps_a_sprite_does_not_inherit_its_moves(void **state) {
    (void)state;
    static const pg_layer_ops ops = {.locate = locate_as_sprite, .draw = count_call};
    pg_layer own = {&ops, 0};
    open_scene(false, 1);
    PG_CHECK(pg_sprite_init(&sprites[0], &square));
    pg_sprite_move(&sprites[0], 5, 5);
    PG_CHECK(pg_scene_add(&scene, &own));
    refresh();
    own.revision++;
    assert_sends_squares(1);
}

static pg_result step_aside(pg_watcher *watcher, const pg_rect *area) {
    (void)area;
    watcher->sent = NULL;
    pg_sprite_move(&sprites[0], 4, 0);
    return PG_OK;
}

static void a_layer_that_a_watcher_moves_is_repainted(void **state) {
    (void)state;
    pg_watcher watcher = {.sent = step_aside};
    open_scene(false, 1);
    panel.target.watcher = &watcher;
    PG_CHECK(pg_sprite_init(&sprites[0], &square));
    PG_CHECK(pg_scene_add(&scene, &sprites[0].layer));
    refresh(); // its lower half is drawn in the new place
    pg_sprite_move(&sprites[0], 0, 0);
    refresh();
    assert_int_equal(pg_virtual_picture(&glass)[15 * 320], pg_color_swap(texels[15 * SIDE]));
}

static void a_map_edited_outside_the_scene_is_right_when_it_joins(void **state) {
    (void)state;
    static pg_tilemap map;
    uint8_t cells[20] = {0};
    open_scene(false, 1);
    PG_CHECK(pg_tilemap_init(&map, &(pg_tilemap_desc){&square, .cols = 20, 1, cells}));
    refresh();
    cells[19] = 255;
    strip[319] = 0xFFFF;
    PG_CHECK(pg_scene_add(&scene, &map.layer));
    refresh();
    assert_int_equal(pg_virtual_picture(&glass)[319], 0);
}

static void a_particle_edited_onto_the_screen_shows_after_an_invalidate(void **state) {
    (void)state;
    static pg_particles sparks;
    pg_particle spark;
    open_scene(false, 1);
    PG_CHECK(pg_particles_init(&sparks, &(pg_particles_desc){&spark, .capacity = 1}));
    PG_CHECK(pg_particles_emit(&sparks, &(pg_burst){{1000, 0}, 1, .color = 0xFFFF}));
    PG_CHECK(pg_scene_add(&scene, &sparks.layer));
    refresh();
    spark.fx = 5 * PG_UNIT;
    pg_scene_invalidate(&scene);
    refresh();
    assert_int_equal(pg_virtual_picture(&glass)[5], 0xFFFF);
}

static void a_tile_that_its_set_has_lost_is_gone_after_an_invalidate(void **state) {
    (void)state;
    static pg_tilemap map;
    pg_bitmap tiles = {.data = texels, .width = 4, .height = 4, .frames = 2};
    uint8_t cells[] = {0, 1};
    open_scene(false, 1);
    PG_CHECK(pg_tilemap_init(&map, &(pg_tilemap_desc){&tiles, .cols = 2, 1, cells}));
    PG_CHECK(pg_scene_add(&scene, &map.layer));
    refresh();
    assert_int_not_equal(pg_virtual_picture(&glass)[4], 0);
    tiles.frames = 1;
    pg_scene_invalidate(&scene);
    refresh();
    assert_int_equal(pg_virtual_picture(&glass)[4], 0);
}

static void a_scene_without_its_memory_is_refused(void **state) {
    (void)state;
    open_scene(false, 1);
    const pg_scene_desc wrong[] = {{&panel.target, {NULL}, .strip_pixels = 320},
                                   {&panel.target, {strip}, .strip_pixels = 0},
                                   {&panel.target, {strip}, 320, NULL, .capacity = 1}};
    PG_CHECK(pg_sprite_init(sprites, &square));
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++) {
        assert_int_equal(pg_scene_init(&scene, &wrong[i]), PG_ERR_BUFFER);
        assert_int_equal(pg_scene_add(&scene, &sprites->layer), PG_ERR_FULL);
        assert_int_equal(pg_scene_refresh(&scene), i < 2 ? PG_ERR_BUFFER : PG_OK);
    }
}

static void a_veil_may_be_as_large_as_a_rectangle_can_be(void **state) {
    (void)state;
    open_scene(false, 1);
    pg_order order = {0};
    scene.desc.orders = &order;
    pg_veil veil;
    pg_veil_init(&veil, 0xFFFF, PG_OPAQUE);
    pg_veil_place(&veil, (pg_rect){INT32_MIN, INT32_MIN, INT32_MAX, INT32_MAX});
    const pg_group moved = {.position = {1, -1}};
    refresh();
    PG_CHECK(pg_scene_add_with(&scene, &veil.layer, &(pg_placement){.group = &moved}));
    assert_true(refresh() >= sizeof(pg_color) * 320 * 240);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(removed_layers_cost_their_own_pixels),
        cmocka_unit_test(also_when_others_take_their_entries),
        cmocka_unit_test(a_new_z_costs_only_the_overlap),
        cmocka_unit_test(a_panel_scrolls_with_the_lowest_layer_whenever_it_was_added),
        cmocka_unit_test(a_panel_goes_on_scrolling_when_a_layer_is_removed),
        cmocka_unit_test(layers_that_a_callback_changed_cost_their_own_pixels),
        cmocka_unit_test(a_layer_that_calls_out_needs_no_prepare),
        cmocka_unit_test(a_sprite_back_in_its_place_is_repainted_only_if_it_changed),
        cmocka_unit_test(a_kind_may_give_its_moves_as_slack),
        cmocka_unit_test(a_layer_that_a_watcher_moves_is_repainted),
        cmocka_unit_test(a_kind_that_wraps_a_sprite_does_not_inherit_its_moves),
        cmocka_unit_test(a_map_edited_outside_the_scene_is_right_when_it_joins),
        cmocka_unit_test(a_particle_edited_onto_the_screen_shows_after_an_invalidate),
        cmocka_unit_test(a_tile_that_its_set_has_lost_is_gone_after_an_invalidate),
        cmocka_unit_test(a_veil_may_be_as_large_as_a_rectangle_can_be),
        cmocka_unit_test(a_scene_without_its_memory_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
