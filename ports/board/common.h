// What the implementations of board.h share.
#ifndef PICOGAME_BOARD_COMMON_H
#define PICOGAME_BOARD_COMMON_H

#include "board_facts.h"
#include "picogame/board.h"
#include "picogame/panel.h"

enum { STRIP_ROWS = 8 };

// The fields of a pg_panel_desc for a board of the table, such as PICOPAD.
#define SCREEN_OF(board)                                                                           \
    .model = &MODEL(board##_SCREEN_CONTROLLER), .width = board##_SCREEN_WIDTH,                     \
    .height = board##_SCREEN_HEIGHT, .rotation = board##_SCREEN_ROTATION
#define MODEL(controller) MODEL_CALLED(controller)
#define MODEL_CALLED(name) pg_##name

// Opens the panel and hands it to the scene. `strips` holds two strips of the panel's width.
static inline pg_result attach_panel(pg_scene_desc *scene, const pg_panel_desc *desc,
                                     pg_color *strips) {
    static pg_panel panel;
    pg_result result = pg_panel_open(&panel, desc);
    scene->target = &panel.target;
    scene->strip_pixels = (size_t)panel.target.width * STRIP_ROWS;
    scene->strips[0] = strips;
    scene->strips[1] = strips + scene->strip_pixels;
    return result;
}

// How long to wait for the next frame, in the units of `now`. A late frame is not made up for.
static inline uint32_t time_to_next_frame(uint32_t now, uint32_t period) {
    static uint32_t began;
    uint32_t spent = now - began;
    uint32_t left = spent < period ? period - spent : 0;
    began = now + left;
    return left;
}

// Gathers the buttons from a word in which `bits` are low for UP, DOWN and so on.
static inline unsigned buttons_low_in(uint32_t word, const uint8_t bits[7]) {
    unsigned held = 0;
    for (unsigned i = 0; i < 7; i++) {
        held |= (~word >> bits[i] & 1) << i;
    }
    return held;
}

#endif
