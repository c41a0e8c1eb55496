// A mixer for effects and a song, which fills a buffer with sound. docs/reference/sound.md is
// the guide.
//
//   pg_mixer *mixer = pg_board_sound();
//   pg_sound beep = {.pitch = PG_NOTE(69), .volume = 100, .ms = 200};
//   pg_mixer_play(mixer, PG_ANY_VOICE, &beep);
//
// Samples and songs are read as they play, so they must outlive that. No bytes in them can do harm.
#ifndef PICOGAME_SOUND_H
#define PICOGAME_SOUND_H

#include "base.h"

PG_BEGIN_DECLS

enum {
    PG_SOUND_RATE = 22050, // samples a second, in mono
    PG_SOUND_BLOCK = 64,   // samples between two steps of an envelope, a slide or a song
    PG_VOICES = 8,         // for effects
    PG_SONG_VOICES = 8,    // for the song, besides those
    PG_ANY_VOICE = -1,
    PG_SAMPLE_RATE_MAX = 96000,
    PG_LEVEL_MAX = 1023,
};

// Pitches count in 1/256 of a semitone from middle C. This gives a MIDI note's: 69 is 440 Hz.
#define PG_NOTE(midi) (((midi)-60) * PG_UNIT)

typedef enum pg_wave {
    PG_WAVE_SQUARE,
    PG_WAVE_PULSE, // high for a quarter of the time
    PG_WAVE_TRIANGLE,
    PG_WAVE_SAW,
    PG_WAVE_SINE,
    PG_WAVE_NOISE, // brighter at a higher pitch
} pg_wave;

// An instrument. All zero is a square wave that starts and stops at once.
typedef struct pg_tone {
    uint8_t wave;
    uint8_t muffle;  // a low-pass filter: 128 turns at 2.4 kHz, 192 at 1 kHz, 240 at 230 Hz
    uint8_t repeats; // nonzero: the bend starts again whenever it ends
    // The envelope rises in `attack_ms`, and then falls to `sustain`/255 in `decay_ms`, unless
    // that is 0. It fades in `release_ms` once the note is released. At zero the note is over.
    uint8_t sustain;
    uint16_t attack_ms, decay_ms, release_ms;
    // In `bend_ms` the pitch moves by `slide`, and swings up and down once by `wobble`.
    uint16_t bend_ms;
    int16_t slide, wobble;
} pg_tone;

// Mono PCM as in a WAV file, at any alignment. At pitch 0 it sounds as it was recorded.
typedef struct pg_sample {
    const void *data;
    uint32_t size; // in bytes
    uint32_t rate; // up to PG_SAMPLE_RATE_MAX
    uint8_t bits;  // 8, unsigned; or 16, signed with the low byte first
    bool loop;
} pg_sample;

typedef struct pg_sound {
    pg_tone tone;
    const pg_sample *sample; // if there is one, it takes the place of the tone's wave
    int32_t pitch;
    int32_t volume; // 0 to PG_UNIT, which is all that the output can give
    uint32_t ms;    // until it releases itself, up to half an hour; 0 is never
} pg_sound;

// The bytes of a song are PG_SONG_FORMAT, a count of tones, those pg_tones of 16 bytes each with
// low bytes first, and then events. An event is one of these bytes and a number, which is written
// as in MIDI: seven bits a byte, highest first, with bit 7 set in all but the last.
enum {
    PG_SONG_FORMAT = 1,
    PG_SONG_NOTE = 0x00,  // plus a MIDI note: starts it, to be released after that many ticks
    PG_SONG_TONE = 0x80,  // plus a tone's index: later notes have it, at that volume, 0 to 127
    PG_SONG_WAIT = 0xFD,  // for that many ticks
    PG_SONG_TEMPO = 0xFE, // from now on, a tick lasts that many microseconds
    PG_SONG_LOOP = 0xFF,  // a looping song returns here, and not to its start; the number is 0
};

typedef struct pg_song {
    const uint8_t *data;
    uint32_t size;
    const pg_sample *sample; // if there is one, it takes the place of every tone's wave
} pg_song;

// Private.
typedef struct pg_voice {
    uint8_t stage;
    pg_sound sound;
    int32_t held_us, level, gain, filtered;
    uint32_t position, phase, bend;
} pg_voice;

typedef struct pg_mixer {
    // 0 to PG_UNIT. They may be set at any time.
    volatile uint16_t effects_volume, song_volume;
    // An output that fills from an interrupt or a thread sets this, to be kept out during a change.
    void (*lock)(void *output, bool locked);
    void *output;

    // Private.
    bool looping;
    const pg_song *volatile song;
    uint32_t at, loop_at, tick_us;
    int32_t wait_us, bias;
    pg_sound note;
    pg_voice voices[PG_VOICES + PG_SONG_VOICES];
} pg_mixer;

// Effects start at full volume, and the song at 40 %, which leaves room for its chords.
void pg_mixer_init(pg_mixer *mixer);

// Starts a copy of `sound` on a voice from 0 to PG_VOICES - 1, and returns that. PG_ANY_VOICE takes
// the highest free one, or else the one that will be missed least.
int pg_mixer_play(pg_mixer *mixer, int voice, const pg_sound *sound);

// Changes a sound as it plays.
void pg_mixer_steer(pg_mixer *mixer, int voice, int32_t pitch, int32_t volume);

void pg_mixer_release(pg_mixer *mixer, int voice);

// Takes the place of the last song; NULL only ends that. PG_ERR_RANGE for another format.
pg_result pg_mixer_play_song(pg_mixer *mixer, const pg_song *song, bool loop);

// Ends the song and every effect at once, without a click.
void pg_mixer_stop(pg_mixer *mixer);

// Bit n is set while voice n sounds, and bit PG_VOICES while the song does.
unsigned pg_mixer_playing(const pg_mixer *mixer);

// Keeps the output out while you change a pg_sample or a pg_song that is playing. It does not nest:
// the calls above that change the mixer unlock it.
void pg_mixer_lock(pg_mixer *mixer, bool locked);

// For outputs: the next `count` samples, a multiple of PG_SOUND_BLOCK.
void pg_mixer_fill(pg_mixer *mixer, int16_t *samples, size_t count);

// The same for a PWM pin or a DAC, from 0 to PG_LEVEL_MAX. Sound swings about the middle. Silence
// glides to 0, so that no current flows in the speaker. Returns false if all are that 0.
bool pg_mixer_fill_levels(pg_mixer *mixer, uint16_t *levels, size_t count);

PG_END_DECLS

#endif
