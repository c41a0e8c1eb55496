// Marble: one source for the desktop, the Gamebuino META and the PicoPad.
//
// The arrows tilt the floor. MENU starts again, as A does after a win.
// marble.h and tiles.h are made from the pictures of those names, as assets.toml says.
#include <string.h>

#include "marble.h"
#include "rules.h"
#include "sounds.h"
#include "tiles.h"

enum { BAR_HEIGHT = 14, LAYERS = 4 };

static game state;
static int32_t best_ticks; // of any win on this console, or 0
static pg_scene scene;
static pg_sprite marble, shadow;
static pg_stripdraw bar;

// What the bar shows. It is repainted only when this changes.
static struct status { char task[20], clock[8]; } status;

static pg_result paint_bar(void *user, pg_surface *view, pg_point at) {
    (void)user;
    int32_t width = scene.desc.target->width;
    size_t clock_length = strlen(status.clock);
    pg_clear(view, PG_RGB(32, 26, 56));
    pg_fill_rect(view, pg_rect_at(0, BAR_HEIGHT - 1 - at.y, width, 1), PG_RGB(12, 10, 24));
    pg_text(view, (pg_point){4 - at.x, -at.y}, status.task, strlen(status.task),
            &(pg_text_style){.color = PG_RGB(255, 214, 96)});
    pg_text(view, (pg_point){width - 4 - 6 * (int32_t)clock_length - at.x, -at.y}, status.clock,
            clock_length, &(pg_text_style){.color = PG_RGB(226, 222, 244)});
    return PG_OK;
}

// Writes M:SS, without the flash that snprintf would take.
static void write_time(char *text, int32_t ticks) {
    int32_t seconds = pg_clamp(ticks / TICKS_A_SECOND, 0, 9 * 60 + 59);
    text[0] = (char)('0' + seconds / 60);
    text[1] = ':';
    text[2] = (char)('0' + seconds % 60 / 10);
    text[3] = (char)('0' + seconds % 10);
}

static void update_bar(void) {
    struct status now = {0};
    write_time(now.clock, state.ticks);
    if (!state.ticks && best_ticks) {
        strcpy(now.task, "Best time: ");
        write_time(now.task + strlen(now.task), best_ticks);
    } else if (state.gems_left) {
        strcpy(now.task, "Gems left: ");
        now.task[strlen(now.task)] = (char)('0' + state.gems_left);
    } else if (!state.won) {
        strcpy(now.task, "To the goal!");
    } else {
        strcpy(now.task, state.ticks == best_ticks ? "Record! A: again" : "Done! A: again");
    }
    if (memcmp(&now, &status, sizeof now) != 0) {
        status = now;
        pg_stripdraw_invalidate(&bar, NULL);
    }
}

static void update_marble_and_camera(void) {
    int32_t x = state.at.x / PG_UNIT, y = state.at.y / PG_UNIT;
    pg_sprite_move(&marble, x, y);
    pg_sprite_move(&shadow, x + 2, y + 2);
    // The pattern repeats after four steps of three pixels, on each axis.
    pg_sprite_set_frame(&marble, x / 3 % 4 + y / 3 % 4 * 4);
    pg_sprite_set_scale(&marble, state.falling ? PG_UNIT * state.falling / FALL_TICKS : PG_UNIT);
    pg_sprite_set_visible(&shadow, !state.falling);

    int32_t width = scene.desc.target->width, height = scene.desc.target->height - BAR_HEIGHT;
    pg_scene_set_view(&scene, -pg_clamp(x - width / 2, 0, COLS * TILE - width),
                      BAR_HEIGHT - pg_clamp(y - height / 2, 0, ROWS * TILE - height));
}

static void add_sprite(pg_sprite *sprite) {
    PG_CHECK(pg_sprite_init(sprite, &marble_bitmap));
    pg_sprite_set_anchor(sprite, PG_UNIT / 2, PG_UNIT / 2);
    PG_CHECK(pg_scene_add(&scene, &sprite->layer));
}

static void start(const pg_scene_desc *desc) {
    game_start(&state, labyrinth, &tiles_bitmap);
    PG_CHECK(pg_scene_init(&scene, desc));
    PG_CHECK(pg_scene_add(&scene, &state.map.layer));
    add_sprite(&shadow);
    pg_sprite_set_effect(&shadow, PG_EFFECT_SHADOW, 0);
    add_sprite(&marble);
    PG_CHECK(pg_stripdraw_init(&bar, &(pg_stripdraw_desc){.callback = paint_bar,
                                                          .size = {desc->target->width, BAR_HEIGHT},
                                                          .on_demand = true}));
    PG_CHECK(pg_scene_add(&scene, &bar.layer));
}

static void keep_best_time(void) {
    if (!best_ticks || state.ticks < best_ticks) {
        best_ticks = state.ticks;
        // If this fails, the record still stands until the console is switched off.
        (void)!pg_board_save("marble", &best_ticks, sizeof best_ticks);
    }
}

int main(void) {
    static pg_entry entries[LAYERS];
    pg_scene_desc desc = {.entries = entries, .capacity = LAYERS};
    if (pg_board_open(&desc) != PG_OK) {
        return 1;
    }
    pg_board_load("marble", &best_ticks, sizeof best_ticks);
    start(&desc);
    while (pg_board_next_frame(1000 / TICKS_A_SECOND)) {
        unsigned buttons = pg_board_buttons();
        if (buttons & PG_BUTTON_MENU || (state.won && buttons & PG_BUTTON_A)) {
            start(&desc);
        }
        event happened = game_tick(&state, buttons);
        play_sounds(&state, happened);
        if (happened == WON) {
            keep_best_time();
        }
        update_marble_and_camera();
        update_bar();
        if (pg_scene_refresh(&scene) != PG_OK) {
            return 1;
        }
    }
    return 0;
}
