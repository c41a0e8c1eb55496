// One voice. Its envelope and its pitch move once a block, and its gain glides from sample to
// sample in between, so that no change clicks.
#include "voice.h"

// An envelope's peak, and the end of a bend.
enum { WHOLE_BITS = 22, WHOLE = 1 << WHOLE_BITS };

// A wave is played as a sample with 256 values a cycle, at the rate that makes it middle C.
enum { WAVE_RATE = 66976 };

enum { OCTAVE = 12 * PG_UNIT, OCTAVES_DOWN = 10, OCTAVES_UP = 7 };

pg_voice *pg_voice_choose(pg_voice *voices, int count) {
    pg_voice *chosen = voices;
    int32_t least = INT32_MAX;
    for (; count > 0; count--, voices++) {
        int32_t worth = voices->stage << 16 | voices->gain;
        if (worth <= least) {
            least = worth;
            chosen = voices;
        }
    }
    return chosen;
}

// The gain and a wave's phase go on from the last note, which may still be sounding.
void pg_voice_start(pg_voice *voice, const pg_sound *sound, uint32_t held_us) {
    voice->sound = *sound;
    voice->stage = VOICE_ATTACK;
    voice->held_us = (int32_t)(held_us & INT32_MAX);
    voice->level = 0;
    voice->bend = 0;
    if (sound->sample) {
        voice->position = voice->phase = 0;
    }
}

// How far a block gets along a way of `span`/256 of WHOLE that takes `ms`.
static PG_NOINLINE int32_t stride(uint32_t ms, uint32_t span) {
    return (int32_t)((uint32_t)((uint64_t)WHOLE * BLOCK_US / 1000) / (ms ? ms : 1) * span / 256) +
           1;
}

static void follow_envelope(pg_voice *voice) {
    const pg_tone *tone = &voice->sound.tone;
    int32_t level = voice->level;
    if (voice->stage == VOICE_ATTACK) {
        level += stride(tone->attack_ms, 256);
        if (level >= WHOLE) {
            level = WHOLE;
            voice->stage = VOICE_DECAY;
        }
    } else if (voice->stage == VOICE_RELEASE) {
        level -= stride(tone->release_ms, tone->sustain && tone->release_ms ? tone->sustain : 256);
    } else if (tone->decay_ms) {
        level = pg_max(level - stride(tone->decay_ms, 256U - tone->sustain),
                       tone->sustain * (WHOLE / 256));
    }
    if (level <= 0) {
        level = 0;
        voice->stage = VOICE_FREE;
    }
    voice->level = level;
    if (voice->held_us > 0 && (voice->held_us -= BLOCK_US) <= 0) {
        pg_voice_release(voice);
    }
}

// Two parabolas, over the range of an int16_t.
PG_INLINE int32_t sine(int32_t x) {
    return x * (INT16_MAX - (x ^ x >> 15)) >> 13;
}

// How far the pitch is bent in the next block.
static int32_t follow_bend(pg_voice *voice) {
    const pg_tone *tone = &voice->sound.tone;
    uint32_t bend = voice->bend + (uint32_t)stride(tone->bend_ms, 256);
    voice->bend = bend = bend < WHOLE || tone->repeats ? bend % WHOLE : WHOLE;
    return (tone->slide * (int32_t)(bend >> (WHOLE_BITS - 15)) >> 15) +
           (tone->wobble * sine((int16_t)(bend >> (WHOLE_BITS - 16))) >> 15);
}

// The source's samples for each of ours, in 1/65536.
static uint32_t step_for(uint32_t pitch, uint32_t rate) {
    static const uint16_t semitones[] = {16384, 17358, 18390, 19484, 20643, 21870, 23170,
                                         24548, 26008, 27554, 29193, 30929, 32768};
    uint32_t height = (uint32_t)pg_clamp((int32_t)(pitch + OCTAVES_DOWN * OCTAVE), 0,
                                         (OCTAVES_DOWN + OCTAVES_UP) * OCTAVE);
    const uint16_t *below = &semitones[height % OCTAVE / PG_UNIT];
    uint32_t ratio = below[0] + (uint32_t)(below[1] - below[0]) * (height % PG_UNIT) / PG_UNIT;
    return ratio * ((rate << 14) / PG_SOUND_RATE) >> (12 + OCTAVES_DOWN - height / OCTAVE);
}

// `phase` counts 1 << 24 to a cycle.
PG_INLINE int32_t wave_at(unsigned wave, uint32_t phase) {
    int32_t saw = (int16_t)(phase >> 8);
    if (wave == PG_WAVE_SQUARE) {
        return saw >> 15 ^ INT16_MAX;
    }
    if (wave == PG_WAVE_TRIANGLE) {
        return 2 * (saw ^ saw >> 15) - INT16_MAX;
    }
    if (wave == PG_WAVE_PULSE) { // low by a third of its high, so that it has no offset
        return (uint16_t)saw >> 14 ? -INT16_MAX / 3 : INT16_MAX;
    }
    if (wave == PG_WAVE_SAW) {
        return saw;
    }
    if (wave == PG_WAVE_SINE) {
        return sine(saw);
    }
    uint32_t hash = (phase >> 19) * 0x9E3779B1U;
    return (int32_t)((hash ^ hash >> 15) * 0x9E3779B1U) >> 16;
}

static PG_NOINLINE void read_wave(pg_voice *voice, int16_t *values, uint32_t step) {
    uint32_t phase = voice->phase;
    unsigned wave = voice->sound.tone.wave;
    for (int left = PG_SOUND_BLOCK; left > 0; left--, phase += step) {
        *values++ = (int16_t)wave_at(wave, phase);
    }
    voice->phase = phase;
}

// Past its end, a sample starts again or frees the voice.
static PG_NOINLINE void read_sample(pg_voice *voice, int16_t *values, uint32_t step) {
    const pg_sample *sample = voice->sound.sample;
    unsigned wide = sample->bits > 8;
    uint32_t count = sample->size >> wide, position = voice->position, phase = voice->phase;
    for (int16_t *end = values + PG_SOUND_BLOCK; values < end; values++) {
        position += phase >> 16;
        phase = (uint16_t)phase + step;
        if (position >= count) {
            if (!sample->loop || !count) {
                voice->stage = VOICE_FREE;
                *values = 0;
                continue;
            }
            position %= count;
        }
        const uint8_t *at = (const uint8_t *)sample->data + (position << wide);
        *values = (int16_t)(wide ? at[0] | at[1] << 8 : (at[0] - 128) * 256);
    }
    voice->position = position;
    voice->phase = phase;
}

static PG_NOINLINE void add(pg_voice *voice, const int16_t *values, int32_t *sums, int32_t goal) {
    int32_t gain = voice->gain * PG_SOUND_BLOCK, glide = goal - voice->gain;
    int32_t value = voice->filtered, muffle = voice->sound.tone.muffle;
    for (int i = 0; i < PG_SOUND_BLOCK; i++) {
        value = values[i] + ((value - values[i]) * muffle >> 8);
        gain += glide;
        sums[i] += value * (gain >> 6) >> 14;
    }
    voice->filtered = value;
    voice->gain = voice->stage == VOICE_FREE ? 0 : goal;
}

void pg_voice_mix(pg_voice *voice, int32_t *sums, int16_t *scratch, int32_t volume) {
    const pg_sample *sample = voice->sound.sample;
    uint32_t pitch = (uint32_t)voice->sound.pitch + (uint32_t)follow_bend(voice);
    uint32_t step = step_for(pitch, sample ? sample->rate : WAVE_RATE);
    follow_envelope(voice);
    (sample ? read_sample : read_wave)(voice, scratch, step);
    volume *= pg_clamp(voice->sound.volume, 0, PG_UNIT);
    add(voice, scratch, sums, (voice->level >> (WHOLE_BITS - 14)) * volume >> 16);
}
