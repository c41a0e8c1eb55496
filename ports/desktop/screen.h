// The virtual panel behind both desktop boards.
#ifndef PICOGAME_DESKTOP_SCREEN_H
#define PICOGAME_DESKTOP_SCREEN_H

#include <stdlib.h>
#include <string.h>

#include "../board/common.h"
#include "picogame/virtual.h"

static inline pg_result open_screen(pg_virtual *glass, pg_scene_desc *scene) {
    static _Alignas(4) pg_color strips[2 * 320 * STRIP_ROWS];
    const char *board = getenv("PICOGAME_BOARD");
    bool meta = board && strcmp(board, "meta") == 0;
    pg_panel_desc desc = {
        .model = meta ? &pg_st7735 : &pg_st7789, .bus = &glass->bus, .rotation = 90};
    pg_result result =
        pg_virtual_init(glass, &(pg_virtual_desc){.panel = desc, .asynchronous = true});
    return result == PG_OK ? attach_panel(scene, &desc, strips) : result;
}

#endif
