// What the files of the mixer share.
#ifndef PICOGAME_VOICE_H
#define PICOGAME_VOICE_H

#include "picogame/sound.h"

enum { BLOCK_US = 1000000 * PG_SOUND_BLOCK / PG_SOUND_RATE };

// In the order in which a voice is taken for another note.
enum { VOICE_FREE, VOICE_RELEASE, VOICE_DECAY, VOICE_ATTACK };

// The one of `count` voices that will be missed least.
pg_voice *pg_voice_choose(pg_voice *voices, int count);

// `held_us` is 0 for a note that waits for its release.
void pg_voice_start(pg_voice *voice, const pg_sound *sound, uint32_t held_us);

PG_INLINE void pg_voice_release(pg_voice *voice) {
    if (voice->stage != VOICE_FREE) {
        voice->stage = VOICE_RELEASE;
    }
}

// Adds a block to `sums`. `scratch` has room for one.
void pg_voice_mix(pg_voice *voice, int32_t *sums, int16_t *scratch, int32_t volume);

// Starts the notes that are due in the next block.
void pg_song_advance(pg_mixer *mixer);

#endif
