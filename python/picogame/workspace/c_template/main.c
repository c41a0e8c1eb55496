// Catch the gems. LEFT and RIGHT walk; a missed gem starts the count again. The best count is
// saved.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <picogame/board.h>
#include <picogame/picogame.h>

#include "gem.h"
#include "hero.h"

enum { LAYERS = 3, LABEL_WIDTH = 150, LABEL_HEIGHT = 12 };

static const char save_name[] = "@NAME@";
static const pg_sound chime = {
    .tone = {.wave = PG_WAVE_PULSE, .decay_ms = 150}, .pitch = PG_NOTE(83), .volume = 80};

static pg_scene scene;
static pg_sprite player, prize;
static pg_canvas label;
static int32_t width, height;
static int score, best;

static void show_score(void) {
    char text[40];
    snprintf(text, sizeof text, "Gems: %d  Best: %d", score, best);
    pg_clear(&label.surface, scene.desc.background);
    pg_text(&label.surface, (pg_point){0, 0}, text, strlen(text),
            &(pg_text_style){.color = PG_RGB(255, 255, 255)});
}

static void start(void) {
    static pg_color pixels[LABEL_WIDTH * LABEL_HEIGHT];
    PG_CHECK(pg_canvas_init(
        &label, &(pg_canvas_desc){.pixels = pixels, .width = LABEL_WIDTH, .height = LABEL_HEIGHT}));
    pg_canvas_move(&label, 4, 4);
    PG_CHECK(pg_sprite_init(&player, &hero_bitmap));
    pg_sprite_move(&player, width / 2, height - HERO_HEIGHT);
    PG_CHECK(pg_sprite_init(&prize, &gem_bitmap));
    pg_sprite_move(&prize, width / 2, 0);
    PG_CHECK(pg_scene_add(&scene, &label.layer));
    PG_CHECK(pg_scene_add(&scene, &player.layer));
    PG_CHECK(pg_scene_add(&scene, &prize.layer));
    pg_board_load(save_name, &best, sizeof best);
    show_score();
}

static void walk(int32_t frame) {
    unsigned held = pg_board_buttons();
    int direction = !!(held & PG_BUTTON_RIGHT) - !!(held & PG_BUTTON_LEFT);
    if (direction) {
        int32_t x = pg_sprite_x(&player) + direction * width / 64;
        pg_sprite_move(&player, pg_clamp(x, 0, width - HERO_WIDTH), pg_sprite_y(&player));
        pg_sprite_set_turn(&player, direction < 0 ? PG_FLIP_X : 0);
        pg_sprite_set_frame(&player, frame / 4 % HERO_FRAMES);
    }
}

static void count_catch(void) {
    pg_mixer_play(pg_board_sound(), PG_ANY_VOICE, &chime);
    if (++score > best) {
        best = score;
        if (pg_board_save(save_name, &best, sizeof best) != PG_OK) {
            puts("The best count could not be saved");
        }
    }
}

static void fall(int32_t frame) {
    pg_sprite_move(&prize, pg_sprite_x(&prize), pg_sprite_y(&prize) + height / 120 + score / 5);
    pg_sprite_set_frame(&prize, frame / 4 % GEM_FRAMES);
    pg_rect box = pg_sprite_box(&prize);
    if (pg_sprite_overlaps(&player, &box, 0)) {
        count_catch();
    } else if (pg_sprite_y(&prize) > height) {
        score = 0;
    } else {
        return;
    }
    show_score();
    pg_sprite_move(&prize, rand() % (width - GEM_WIDTH), -GEM_HEIGHT);
}

int main(void) {
    static pg_entry entries[LAYERS];
    static pg_memo memo; // lets large sprites send only what changed
    pg_scene_desc desc = {
        .entries = entries, .capacity = LAYERS, .background = PG_RGB(32, 36, 72), .memo = &memo};
    if (pg_board_open(&desc) != PG_OK || pg_scene_init(&scene, &desc) != PG_OK) {
        return 1;
    }
    width = desc.target->width;
    height = desc.target->height;
    start();
    for (int32_t frame = 0; pg_board_next_frame(33); frame++) {
        walk(frame);
        fall(frame);
        if (pg_scene_refresh(&scene) != PG_OK) {
            return 1;
        }
    }
    return 0;
}
