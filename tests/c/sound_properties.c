// Any calls on a mixer, with any bytes for its tones, samples and songs.
#include "picogame/sound.h"
#include "properties.h"

// Small numbers and the last few bytes mean most in a song.
static uint8_t *any_bytes(trial *run, uint8_t *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        bytes[i] = (uint8_t)(one_in(run, 3) ? between(run, -3, 5) : below(run, 256));
    }
    return bytes;
}

static const pg_sample *any_sample(trial *run) {
    if (!one_in(run, 3)) {
        return NULL;
    }
    pg_sample *sample = allocate(run, sizeof *sample);
    sample->size = (uint32_t)below(run, 20);
    sample->data = any_bytes(run, allocate(run, sample->size), sample->size);
    sample->rate = (uint32_t)wild(run, 0, PG_SAMPLE_RATE_MAX);
    sample->bits = (uint8_t)below(run, 32);
    sample->loop = one_in(run, 2);
    return sample;
}

static void play_effect(trial *run, pg_mixer *mixer) {
    pg_sound sound;
    any_bytes(run, (uint8_t *)&sound.tone, sizeof sound.tone);
    sound.sample = any_sample(run);
    sound.pitch = wild(run, PG_NOTE(0), PG_NOTE(127));
    sound.volume = wild(run, 0, PG_UNIT);
    sound.ms = (uint32_t)wild(run, 0, 20);
    int voice = pg_mixer_play(mixer, between(run, PG_ANY_VOICE, PG_VOICES - 1), &sound);
    EXPECT(run, voice >= 0 && voice < PG_VOICES && pg_mixer_playing(mixer) >> voice & 1);
}

static void play_song(trial *run, pg_mixer *mixer) {
    pg_song *song = allocate(run, sizeof *song);
    song->size = (uint32_t)between(run, 2, 80);
    uint8_t *bytes = any_bytes(run, allocate(run, song->size), song->size);
    bytes[0] = PG_SONG_FORMAT;
    bytes[1] %= 3;
    song->data = bytes;
    song->sample = any_sample(run);
    EXPECT(run, pg_mixer_play_song(mixer, song, one_in(run, 2)) == PG_OK);
}

// Returns whether the output has not come to rest.
static bool fill(trial *run, pg_mixer *mixer) {
    uint16_t levels[4 * PG_SOUND_BLOCK];
    bool moving = pg_mixer_fill_levels(mixer, levels, COUNT(levels));
    for (int32_t i = 0; i < COUNT(levels); i++) {
        EXPECT(run, levels[i] <= (moving ? PG_LEVEL_MAX : 0));
    }
    return moving;
}

void check_mixer(trial *run) {
    pg_mixer *mixer = allocate(run, sizeof *mixer);
    pg_mixer_init(mixer);
    while (trial_goes_on(run)) {
        int32_t action = below(run, 8);
        int voice = below(run, PG_VOICES);
        if (action < 2) {
            (action ? play_song : play_effect)(run, mixer);
        } else if (action == 2) {
            int32_t pitch = wild(run, PG_NOTE(0), PG_NOTE(127));
            pg_mixer_steer(mixer, voice, pitch, wild(run, 0, PG_UNIT));
        } else if (action == 3) {
            pg_mixer_release(mixer, voice);
        } else if (action == 4) {
            mixer->song_volume = mixer->effects_volume = (uint16_t)wild(run, 0, PG_UNIT);
        } else {
            fill(run, mixer);
        }
    }
    pg_mixer_stop(mixer);
    fill(run, mixer);
    EXPECT(run, pg_mixer_playing(mixer) == 0);
    // The glide to silence takes two more.
    fill(run, mixer);
    fill(run, mixer);
    EXPECT(run, !fill(run, mixer));
}
