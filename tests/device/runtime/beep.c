// Holds an A for ten frames.
#include "picogame/board.h"

int main(void) {
    static pg_scene_desc desc;
    if (pg_board_open(&desc) != PG_OK) {
        return 1;
    }
    pg_mixer_play(pg_board_sound(), 0, &(pg_sound){.pitch = PG_NOTE(69), .volume = 100});
    for (int frame = 0; frame < 10 && pg_board_next_frame(33); frame++) {
    }
    return 0;
}
