#include <string.h>

#include "voice.h"

enum { ALL_VOICES = PG_VOICES + PG_SONG_VOICES };

void pg_mixer_init(pg_mixer *mixer) {
    memset(mixer, 0, sizeof *mixer);
    mixer->effects_volume = PG_UNIT;
    mixer->song_volume = PG_UNIT * 2 / 5;
}

PG_NOINLINE void pg_mixer_lock(pg_mixer *mixer, bool locked) {
    if (mixer->lock) {
        mixer->lock(mixer->output, locked);
    }
}

PG_INLINE pg_voice *effect(pg_mixer *mixer, int voice) {
    PG_ASSERT(voice >= 0 && voice < PG_VOICES);
    return &mixer->voices[(unsigned)voice % PG_VOICES];
}

int pg_mixer_play(pg_mixer *mixer, int voice, const pg_sound *sound) {
    pg_mixer_lock(mixer, true);
    pg_voice *chosen =
        voice == PG_ANY_VOICE ? pg_voice_choose(mixer->voices, PG_VOICES) : effect(mixer, voice);
    pg_voice_start(chosen, sound, sound->ms * 1000);
    pg_mixer_lock(mixer, false);
    return (int)(chosen - mixer->voices);
}

void pg_mixer_steer(pg_mixer *mixer, int voice, int32_t pitch, int32_t volume) {
    pg_mixer_lock(mixer, true);
    pg_sound *sound = &effect(mixer, voice)->sound;
    sound->pitch = pitch;
    sound->volume = volume;
    pg_mixer_lock(mixer, false);
}

// A note that has not been mixed yet still gets its first block.
void pg_mixer_release(pg_mixer *mixer, int voice) {
    pg_mixer_lock(mixer, true);
    effect(mixer, voice)->held_us = 1;
    pg_mixer_lock(mixer, false);
}

void pg_mixer_stop(pg_mixer *mixer) {
    pg_mixer_lock(mixer, true);
    mixer->song = NULL;
    for (pg_voice *voice = mixer->voices; voice < mixer->voices + ALL_VOICES; voice++) {
        voice->sound.tone.release_ms = 0;
        pg_voice_release(voice);
    }
    pg_mixer_lock(mixer, false);
}

unsigned pg_mixer_playing(const pg_mixer *mixer) {
    unsigned playing = mixer->song ? 1U << PG_VOICES : 0;
    const volatile pg_voice *voice = mixer->voices;
    for (int i = 0; i < ALL_VOICES; i++, voice++) {
        if (voice->stage != VOICE_FREE) {
            playing |= 1U << pg_min(i, PG_VOICES);
        }
    }
    return playing;
}

void pg_mixer_fill(pg_mixer *mixer, int16_t *samples, size_t count) {
    PG_ASSERT(count % PG_SOUND_BLOCK == 0);
    for (; count >= PG_SOUND_BLOCK; count -= PG_SOUND_BLOCK) {
        int32_t sums[PG_SOUND_BLOCK];
        memset(sums, 0, sizeof sums);
        if (mixer->song) {
            pg_song_advance(mixer);
        }
        for (int i = 0; i < ALL_VOICES; i++) {
            if (mixer->voices[i].stage != VOICE_FREE) {
                int32_t volume = i < PG_VOICES ? mixer->effects_volume : mixer->song_volume;
                pg_voice_mix(&mixer->voices[i], sums, samples, pg_min(volume, PG_UNIT));
            }
        }
        for (int i = 0; i < PG_SOUND_BLOCK; i++) {
            int32_t sum = sums[i];
            *samples++ = (int16_t)(sum == (int16_t)sum ? sum : sum >> 31 ^ INT16_MAX);
        }
    }
}

bool pg_mixer_fill_levels(pg_mixer *mixer, uint16_t *levels, size_t count) {
    enum { MIDDLE = 1 << 15, TO_LEVELS = 6, GLIDE = 1 << TO_LEVELS };
    int32_t bias = mixer->bias, goal = pg_mixer_playing(mixer) ? MIDDLE : 0;
    if (!(bias | goal)) {
        memset(levels, 0, count * sizeof *levels);
        return false;
    }
    pg_mixer_fill(mixer, (int16_t *)levels, count);
    for (; count > 0; count--, levels++) {
        if (bias != goal) {
            bias += goal ? GLIDE : -GLIDE;
        }
        *levels = (uint16_t)(pg_max((int16_t)*levels + bias, 0) >> TO_LEVELS);
    }
    mixer->bias = bias;
    return true;
}
