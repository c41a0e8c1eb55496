// The mixer, for the libraries of an interpreter that has no sound of its own.
#include <string.h>

#include "binding.h"

#if PG_SOUND
#if HOST_PWM_SOUND
#include "picogame/rp2040_sound.h"
#endif

// Each voice borrows a buffer of samples, and so does the song, which also borrows its bytes.
enum { SONG = PG_VOICES, SONG_BYTES, BUFFERS };

typedef struct py_mixer {
    HOST_OBJECT_HEAD
    struct py_mixer *owner; // itself, or in a sentinel the mixer that it closes
    struct pg_rp2040_sound *output;
    pg_song song;
    pg_sample samples[BUFFERS];
    pg_mixer core;
    py_obj buffers[BUFFERS], output_block, channels[2], sentinel;
} py_mixer;

// Python may have resized any buffer since the last block. None runs until the next is mixed.
static void find_buffers(py_mixer *self) {
    unsigned playing = pg_mixer_playing(&self->core);
    for (int i = 0; i < BUFFERS; i++) {
        void *data = NULL;
        if (!(playing >> pg_min(i, SONG) & 1)) {
            py_hold(&self->buffers[i], NULL);
        }
        ptrdiff_t size = self->buffers[i] ? host_buffer(self->buffers[i], false, &data) : 0;
        self->samples[i].data = data;
        self->samples[i].size = size < 0 ? 0 : (uint32_t)size;
    }
    self->song.data = self->samples[SONG_BYTES].data;
    self->song.size = self->samples[SONG_BYTES].size;
}

PY_FUNCTION(py_mixer_new, SELF(OBJECT)) {
    py_mixer *self = a->self.object;
    self->owner = self;
    pg_mixer_init(&self->core);
    return host_none();
}

// On the voice SONG, `sound` is a song, which may loop. On the others it is a tone.
PY_FUNCTION(py_mixer_play, SELF(MIXER), ARG(voice, VOICE), ARG(sound, OBJECT), ARG(pitch, INT),
            ARG(volume, INT), ARG(loop, FLAG), OPT(samples, OBJECT, None), OPT(rate, COUNT, 0),
            OPT(bits, BYTE, 16)) {
    py_mixer *self = a->self.object;
    int voice = a->voice.i;
    size_t size;
    const uint8_t *bytes = py_buffer(a->sound.object, 1, sizeof(pg_tone), &size);
    pg_sample *sample = NULL;
    if (a->samples.object) {
        py_buffer(a->samples.object, 1, 0, NULL);
        sample = &self->samples[voice];
    }
    RETURN_IF_FAILED(NULL);
    if (voice == SONG && bytes[0] != PG_SONG_FORMAT) {
        return py_check(PG_ERR_RANGE);
    }
    pg_mixer_lock(&self->core, true);
    if (a->samples.object) {
        py_hold(&self->buffers[voice], a->samples.object);
        sample->rate = (uint32_t)a->rate.i;
        sample->bits = (uint8_t)a->bits.i;
        sample->loop = a->loop.i || voice == SONG;
    }
    if (voice == SONG) {
        py_hold(&self->buffers[SONG_BYTES], a->sound.object);
        self->song = (pg_song){bytes, (uint32_t)size, sample};
        return py_check(pg_mixer_play_song(&self->core, &self->song, a->loop.i));
    }
    pg_sound sound;
    memcpy(&sound.tone, bytes, sizeof sound.tone);
    sound.sample = sample;
    sound.pitch = a->pitch.i;
    sound.volume = a->volume.i;
    sound.ms = 0;
    pg_mixer_play(&self->core, voice, &sound);
    return host_none();
}

PY_FUNCTION(py_mixer_steer, SELF(MIXER), ARG(voice, VOICE), ARG(pitch, INT), ARG(volume, WORD)) {
    pg_mixer *core = &((py_mixer *)a->self.object)->core;
    if (a->voice.i == SONG) {
        core->song_volume = (uint16_t)a->volume.i;
    } else {
        pg_mixer_steer(core, a->voice.i, a->pitch.i, a->volume.i);
    }
    return host_none();
}

PY_FUNCTION(py_mixer_release, SELF(MIXER), ARG(voice, VOICE)) {
    pg_mixer *core = &((py_mixer *)a->self.object)->core;
    if (a->voice.i == SONG) {
        pg_mixer_play_song(core, NULL, false);
    } else {
        pg_mixer_release(core, a->voice.i);
    }
    return host_none();
}

#if HOST_PWM_SOUND
// Also the finaliser of the sentinel, which has only an owner.
PY_FUNCTION(py_mixer_close, SELF(MIXER)) {
    py_mixer *self = ((py_mixer *)a->self.object)->owner;
    pg_rp2040_sound *output = self->output;
    if (output) {
        self->output = self->output_block = NULL;
        pg_rp2040_sound_close(output);
        host_call_method(self->channels[0], HOST_NAME(close), NULL);
        host_call_method(self->channels[1], HOST_NAME(close), NULL);
    }
    return host_none();
}

// The handler of both channels' hard interrupt, where nothing may allocate or raise.
PY_FUNCTION(py_mixer_refill, SELF(MIXER), ARG(channel, OBJECT)) {
    py_mixer *self = a->self.object;
    if (self->core.lock) {
        bool ended = host_program_has_ended();
        if (ended) {
            pg_mixer_stop(&self->core);
        }
        find_buffers(self);
        if (self->output && !pg_rp2040_sound_refill(self->output) && ended) {
            py_mixer_close_entry(&a->self);
        }
    }
    return host_none();
}

// Takes over two new rp2.DMA objects. Only the firmware's own objects are finalised at a soft
// reset, so a third, which no program can reach, becomes the sentinel that leaves the pin low then.
PY_FUNCTION(py_mixer_open, SELF(MIXER), ARG(pin, BYTE), ARG(hz, COUNT), ARG(first, OBJECT),
            ARG(second, OBJECT)) {
    py_mixer *self = a->self.object;
    py_mixer_close_entry(&a->self);
    pg_rp2040_sound_desc desc = {&self->core, (uint32_t)a->hz.i, (uint8_t)a->pin.i, {0}};
    for (int i = 0; i < 2; i++) {
        py_obj channel = self->channels[i] = (&a->first)[i].object;
        desc.dma_channels[i] = host_small_value(host_get(channel, HOST_NAME(channel))) & 15;
    }
    if (!self->sentinel) {
        py_mixer *sentinel = host_new_finalised(a->first.object);
        sentinel->owner = self;
        sentinel->base.type = &py_mixer_type;
        self->sentinel = sentinel;
    }
    self->output = host_block(sizeof *self->output, &self->output_block);
    pg_rp2040_sound_open(self->output, &desc);
    return host_none();
}

#define OUTPUT_MEMBERS(GET, METHOD)                                                                \
    GET(is_open, host_bool(self->output))                                                          \
    METHOD(open, py_mixer_open)                                                                    \
    METHOD(refill, py_mixer_refill)                                                                \
    METHOD(__del__, py_mixer_close)
#else
PY_FUNCTION(py_mixer_fill, SELF(MIXER), ARG(buffer, OBJECT)) {
    py_mixer *self = a->self.object;
    size_t size;
    find_buffers(self);
    int16_t *samples = py_buffer(a->buffer.object, 2 | PY_WRITABLE, 0, &size);
    RETURN_IF_FAILED(NULL);
    if (size % (PG_SOUND_BLOCK * sizeof *samples)) {
        return py_check(PG_ERR_BUFFER);
    }
    pg_mixer_fill(&self->core, samples, size / sizeof *samples);
    return host_none();
}

#define OUTPUT_MEMBERS(GET, METHOD) METHOD(fill, py_mixer_fill)
#endif

#define MEMBERS(GET, SET, METHOD)                                                                  \
    GET(playing, host_new_small((int32_t)pg_mixer_playing(&self->core)))                           \
    METHOD(play, py_mixer_play)                                                                    \
    METHOD(steer, py_mixer_steer)                                                                  \
    METHOD(release, py_mixer_release)                                                              \
    OUTPUT_MEMBERS(GET, METHOD)

HOST_CLASS(mixer, Mixer, MEMBERS, .constructor = &py_mixer_new,
           .held = offsetof(py_mixer, buffers));
#endif
