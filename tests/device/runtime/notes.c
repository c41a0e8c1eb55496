// Repaints the whole screen as fast as it can, over a note, then a silence, and then four voices.
// The marker pin is high during equal amounts of plain work, without sound and with those voices.
#include "../../../ports/picopad/picopad.h"
#include "picogame/board.h"

enum { MARKER = 22 };

static pg_scene scene;

static void repaint_for(uint32_t ms) {
    for (uint32_t start = picopad_microseconds(); picopad_microseconds() - start < 1000 * ms;) {
        pg_scene_invalidate(&scene);
        PG_CHECK(pg_scene_refresh(&scene));
    }
}

static void work(void) {
    picopad_set(MARKER, true);
    for (volatile int32_t turn = 0; turn < 1000000; turn++) {
    }
    picopad_set(MARKER, false);
    picopad_sleep_ms(1);
}

int main(void) {
    static pg_scene_desc desc;
    PG_CHECK(pg_board_open(&desc));
    PG_CHECK(pg_scene_init(&scene, &desc));
    picopad_make_output(MARKER, false);
    work();

    pg_mixer *mixer = pg_board_sound();
    pg_sound note = {.tone.wave = PG_WAVE_SINE, .pitch = PG_NOTE(69), .volume = 128, .ms = 500};
    pg_mixer_play(mixer, PG_ANY_VOICE, &note);
    repaint_for(700);

    // The four dearest sources. Any bytes will do for the sample.
    pg_sample sample = {.data = &pg_vectors_at_reset, 4000, 16000, 16, true};
    note.volume = 50;
    for (int i = 0; i < 4; i++) {
        note.tone.wave = i % 2 ? PG_WAVE_NOISE : PG_WAVE_SINE;
        note.sample = i < 2 ? &sample : NULL;
        pg_mixer_play(mixer, PG_ANY_VOICE, &note);
    }
    work();
    return 0;
}
