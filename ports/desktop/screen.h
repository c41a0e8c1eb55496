// The virtual panel behind both desktop boards.
#ifndef PICOGAME_DESKTOP_SCREEN_H
#define PICOGAME_DESKTOP_SCREEN_H

#include <stdlib.h>
#include <string.h>

#include "../board/common.h"
#include "picogame/virtual.h"

static inline pg_result open_screen(pg_virtual *glass, pg_scene_desc *scene) {
    _Static_assert(PICOPAD_SCREEN_WIDTH >= GAMEBUINO_SCREEN_WIDTH, "the strips must suit both");
    static _Alignas(4) pg_color strips[2 * PICOPAD_SCREEN_WIDTH * STRIP_ROWS];
    const char *board = getenv("PICOGAME_BOARD");
    pg_panel_desc desc = board && strcmp(board, "meta") == 0 ? (pg_panel_desc){SCREEN_OF(GAMEBUINO)}
                                                             : (pg_panel_desc){SCREEN_OF(PICOPAD)};
    desc.bus = &glass->bus;
    pg_result result =
        pg_virtual_init(glass, &(pg_virtual_desc){.panel = desc, .asynchronous = true});
    return result == PG_OK ? attach_panel(scene, &desc, strips) : result;
}

#endif
