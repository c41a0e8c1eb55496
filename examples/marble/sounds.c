#include "sounds.h"

#include <stdlib.h>

enum { ROLLING_VOICE = 0 };

static const pg_sound rolling = {.tone = {.wave = PG_WAVE_NOISE, .muffle = 220}};

static const pg_sound effects[] = {
    [BUMPED] = {.tone = {.wave = PG_WAVE_TRIANGLE, .decay_ms = 70},
                .pitch = PG_NOTE(52),
                .volume = 140},
    [TOOK_GEM] =
        {.tone = {.wave = PG_WAVE_PULSE, .decay_ms = 150, .bend_ms = 80, .slide = 5 * PG_UNIT},
         .pitch = PG_NOTE(83),
         .volume = 70},
    [FELL] =
        {.tone = {.wave = PG_WAVE_SINE, .decay_ms = 500, .bend_ms = 500, .slide = -24 * PG_UNIT},
         .pitch = PG_NOTE(79),
         .volume = 140},
    [WON] = {.tone = {.wave = PG_WAVE_SQUARE,
                      .decay_ms = 900,
                      .bend_ms = 150,
                      .slide = 12 * PG_UNIT,
                      .repeats = true},
             .pitch = PG_NOTE(72),
             .volume = 70},
};

// The faster the marble, the louder and brighter it rumbles.
static void rumble(pg_mixer *mixer, int32_t speed) {
    bool sounding = pg_mixer_playing(mixer) & 1U << ROLLING_VOICE;
    if (!speed) {
        pg_mixer_release(mixer, ROLLING_VOICE);
        return;
    }
    if (!sounding) {
        pg_mixer_play(mixer, ROLLING_VOICE, &rolling);
    }
    pg_mixer_steer(mixer, ROLLING_VOICE, PG_NOTE(48) + 4 * speed, speed / 16);
}

void play_sounds(const game *state, event happened) {
    pg_mixer *mixer = pg_board_sound();
    rumble(mixer, abs(state->speed.x) + abs(state->speed.y));
    if (happened != NOTHING) {
        pg_mixer_play(mixer, PG_ANY_VOICE, &effects[happened]);
    }
}
