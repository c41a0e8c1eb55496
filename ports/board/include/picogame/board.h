// A whole console in six calls, so that one game source builds for each. Link one of these:
//
//   picogame::picopad   320x240; a UF2 that needs no SDK
//   picogame::meta      160x128; the Gamebuino META
//   picogame::web       320x240; a page, which `picogame export` makes with emscripten
//   picogame::desktop   an SDL2 window: arrows, A or Space, B, and Enter for MENU
//   picogame::headless  for tests: plays a script such as "20 - 5 RA" from standard input, in which
//                       each pair is a count of frames and the buttons held (UDLRABM), then writes
//                       the picture to standard output as a PPM. Its sound goes to the file that
//                       PICOGAME_SOUND names, if any, as samples of 16 bits
//
// The last two show a PicoPad's screen, or a META's when PICOGAME_BOARD is "meta".
#ifndef PICOGAME_BOARD_H
#define PICOGAME_BOARD_H

#include "picogame/save.h"
#include "picogame/scene.h"
#include "picogame/sound.h"

PG_BEGIN_DECLS

enum {
    PG_BUTTON_UP = 1 << 0,
    PG_BUTTON_DOWN = 1 << 1,
    PG_BUTTON_LEFT = 1 << 2,
    PG_BUTTON_RIGHT = 1 << 3,
    PG_BUTTON_A = 1 << 4,
    PG_BUTTON_B = 1 << 5,
    PG_BUTTON_MENU = 1 << 6,
};

// Starts the board, once, and fills in the target and the strips of `desc`.
PG_MUST_USE pg_result pg_board_open(pg_scene_desc *desc);

// Waits until `period_ms` after the last frame began. False when the game should end.
bool pg_board_next_frame(uint32_t period_ms);

// The buttons that are held. Ask once a frame, outside a refresh.
unsigned pg_board_buttons(void);

// The speaker's mixer, which plays by itself from the first call on. Call pg_board_open first. A
// game that never calls this has no code or buffers for sound.
pg_mixer *pg_board_sound(void);

// pg_save_read and pg_save_write, on the console's flash, which all its games share. Call them
// after pg_board_open and outside a refresh. A desktop keeps files, in the folder that
// PICOGAME_SAVES names if it is set; without that, the headless board forgets its saves when it
// ends.
size_t pg_board_load(const char *name, void *data, size_t size);
PG_MUST_USE pg_result pg_board_save(const char *name, const void *data, size_t size);

PG_END_DECLS

#endif
