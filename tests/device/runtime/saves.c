// While A is held, it counts frames and saves the count with each. A note sounds all the time.
#include "picogame/board.h"

#ifdef BALLAST
static const volatile uint8_t ballast[BALLAST] __attribute__((section(".rodata.ballast"))) = {1};
#endif

int main(void) {
    pg_scene_desc desc = {0};
    pg_scene scene;
    if (pg_board_open(&desc) != PG_OK) {
        return 1;
    }
    pg_mixer_play(pg_board_sound(), 0, &(pg_sound){.volume = 100});
    static uint16_t copies[1000]; // so that a few saves fill a bank
#ifdef BALLAST
    (void)ballast[0];
#endif
    pg_board_load("count", copies, sizeof copies);
    while (pg_board_next_frame(25)) {
        if (pg_board_buttons() & PG_BUTTON_A) {
            uint16_t count = copies[0] + 1;
            for (size_t i = 0; i < sizeof copies / sizeof *copies; i++) {
                copies[i] = count;
            }
            if (pg_board_save("count", copies, sizeof copies) != PG_OK) {
                return 1;
            }
        }
        // The count shows as the screen's blue.
        desc.background = copies[0] == copies[999] ? pg_color_swap(copies[0]) : 0xFFFF;
        if (pg_scene_init(&scene, &desc) != PG_OK || pg_scene_refresh(&scene) != PG_OK) {
            return 1;
        }
    }
    return 0;
}
