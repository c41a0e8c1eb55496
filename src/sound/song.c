// Reads a song's events as they fall due.
#include <string.h>

#include "voice.h"

enum { HEADER_SIZE = 2 };

// So that a loop without a wait cannot hold the processor.
enum { EVENTS_A_BLOCK = 32 };

_Static_assert(sizeof(pg_tone) == 16, "songs hold tones as they are in memory");

// Zero past the end.
static PG_NOINLINE uint32_t next_byte(pg_mixer *mixer) {
    const pg_song *song = mixer->song;
    return mixer->at < song->size ? song->data[mixer->at++] : 0;
}

static uint32_t next_number(pg_mixer *mixer) {
    uint32_t number = 0, byte;
    int left = 4;
    do {
        byte = next_byte(mixer);
        number = number << 7 | (byte & 0x7F);
    } while (byte & 0x80 && --left);
    return number;
}

static void play_event(pg_mixer *mixer, const pg_song *song) {
    uint32_t kind = next_byte(mixer), number = next_number(mixer);
    uint32_t us = number * mixer->tick_us & INT32_MAX;
    uint32_t tone_at = HEADER_SIZE + (kind - PG_SONG_TONE) * (uint32_t)sizeof(pg_tone);
    if (kind < PG_SONG_TONE) {
        mixer->note.pitch = PG_NOTE((int32_t)kind);
        pg_voice_start(pg_voice_choose(mixer->voices + PG_VOICES, PG_SONG_VOICES), &mixer->note,
                       us | 1);
    } else if (kind == PG_SONG_WAIT) {
        mixer->wait_us += (int32_t)us;
    } else if (kind == PG_SONG_TEMPO) {
        mixer->tick_us = number;
    } else if (kind == PG_SONG_LOOP) {
        mixer->loop_at = mixer->at;
    } else if (tone_at + sizeof(pg_tone) <= song->size) {
        memcpy(&mixer->note.tone, song->data + tone_at, sizeof(pg_tone));
        mixer->note.volume = number & 0x7F;
    }
}

void pg_song_advance(pg_mixer *mixer) {
    const pg_song *song = mixer->song;
    for (int left = EVENTS_A_BLOCK; mixer->wait_us <= 0; left--) {
        if (!left) {
            return;
        }
        if (mixer->at < song->size) {
            play_event(mixer, song);
        } else if (mixer->looping) {
            mixer->at = mixer->loop_at;
        } else {
            mixer->song = NULL;
            return;
        }
    }
    mixer->wait_us -= BLOCK_US;
}

pg_result pg_mixer_play_song(pg_mixer *mixer, const pg_song *song, bool loop) {
    if (song && (song->size < HEADER_SIZE || song->data[0] != PG_SONG_FORMAT)) {
        return PG_ERR_RANGE;
    }
    pg_mixer_lock(mixer, true);
    for (int i = PG_VOICES; i < PG_VOICES + PG_SONG_VOICES; i++) {
        pg_voice_release(&mixer->voices[i]);
    }
    mixer->song = song;
    if (song) {
        mixer->looping = loop;
        mixer->at = mixer->loop_at = HEADER_SIZE + song->data[1] * (uint32_t)sizeof(pg_tone);
        mixer->wait_us = 0;
        mixer->note.sample = song->sample;
    }
    pg_mixer_lock(mixer, false);
    return PG_OK;
}
