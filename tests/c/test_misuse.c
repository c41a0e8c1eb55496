// Each misuse runs in a process of its own, which an assertion must stop.
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "picogame/level.h"
#include "unit.h"

static pg_color pixels[4 * 4], strip[4];
static pg_framebuffer screen;
static pg_entry entry;
static pg_scene scene;

static void add_a_layer_that_is_not_initialised(void) {
    static pg_sprite sprite;
    (void)!pg_scene_add(&scene, &sprite.layer);
}

static void refresh_a_scene_that_is_not_initialised(void) {
    static pg_scene blank;
    (void)!pg_scene_refresh(&blank);
}

static void use_a_target_that_is_not_initialised(void) {
    static pg_panel panel;
    (void)!pg_scene_init(&scene, &(pg_scene_desc){&panel.target, {strip}, .strip_pixels = 4});
}

static void show_a_copy_of_a_canvas(void) {
    static pg_canvas canvas, copy;
    (void)!pg_canvas_init(&canvas, &(pg_canvas_desc){pixels, 4, .height = 4});
    copy = canvas;
    (void)!pg_scene_add(&scene, &copy.layer);
    (void)!pg_scene_refresh(&scene);
}

static void show_a_bitmap_without_pixels(void) {
    static const pg_bitmap bitmap = {.width = 2, .height = 2};
    static pg_sprite sprite;
    (void)!pg_sprite_init(&sprite, &bitmap);
    (void)!pg_scene_add(&scene, &sprite.layer);
    (void)!pg_scene_refresh(&scene);
}

static void draw_on_rows_that_overlap(void) {
    pg_clear(&(pg_surface){pixels, 4, 4, .stride = 3}, 0);
}

static void make_a_bus_without_its_functions(void) {
    static pg_spi_bus spi;
    pg_spi_bus_init(&spi, &(pg_spi_bus_desc){0});
}

static void tick_a_level_that_is_not_shown(void) {
    pg_level_tick(&(pg_level_view){.scene = &scene}, 1);
}

static void check_a_call_that_fails(void) {
    PG_CHECK(pg_bitmap_check(NULL));
}

static void is_stopped(void **misuse) {
    PG_CHECK(pg_framebuffer_init(&screen, &(pg_framebuffer_desc){pixels, 4, .height = 4}));
    PG_CHECK(
        pg_scene_init(&scene, &(pg_scene_desc){&screen.target, {strip}, 4, &entry, .capacity = 1}));
    fflush(stdout);
    if (fork() == 0) {
        ((void (*)(void)) * misuse)();
        _exit(0);
    }
    int status;
    wait(&status);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT);
}

#define MISUSE(function)                                                                           \
    { .name = #function, .test_func = is_stopped, .initial_state = (void *)(function) }

int main(void) {
    const struct CMUnitTest tests[] = {
        MISUSE(add_a_layer_that_is_not_initialised),
        MISUSE(refresh_a_scene_that_is_not_initialised),
        MISUSE(use_a_target_that_is_not_initialised),
        MISUSE(show_a_copy_of_a_canvas),
        MISUSE(show_a_bitmap_without_pixels),
        MISUSE(draw_on_rows_that_overlap),
        MISUSE(make_a_bus_without_its_functions),
        MISUSE(tick_a_level_that_is_not_shown),
        MISUSE(check_a_call_that_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
