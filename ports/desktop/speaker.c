// SDL's sound. Without a device, a game plays on in silence.
#define SDL_MAIN_HANDLED
#include <SDL.h>

#include "picogame/board.h"

static SDL_AudioDeviceID device;

static void SDLCALL fill(void *mixer, Uint8 *bytes, int count) {
    pg_mixer_fill(mixer, (int16_t *)(void *)bytes, (size_t)count / 2);
}

static void lock(void *unused, bool locked) {
    static bool held; // SDL's lock nests, and the mixer's does not
    (void)unused;
    if (locked != held) {
        held = locked;
        (locked ? SDL_LockAudioDevice : SDL_UnlockAudioDevice)(device);
    }
}

pg_mixer *pg_board_sound(void) {
    static pg_mixer mixer;
    if (!mixer.lock) {
        pg_mixer_init(&mixer);
        mixer.lock = lock;
        SDL_AudioSpec wanted = {.freq = PG_SOUND_RATE,
                                .format = AUDIO_S16SYS,
                                .channels = 1,
                                .samples = 8 * PG_SOUND_BLOCK,
                                .callback = fill,
                                .userdata = &mixer};
        if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) {
            device = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
        }
        if (!device) {
            SDL_Log("There is no sound: %s", SDL_GetError());
        }
        SDL_PauseAudioDevice(device, 0);
    }
    return &mixer;
}
