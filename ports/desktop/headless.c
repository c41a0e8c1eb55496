#include <stdio.h>

#include "screen.h"

static pg_virtual glass;
static long frames_left;
static unsigned held;
static pg_mixer mixer;
static bool sounding;
static FILE *recording;

pg_result pg_board_open(pg_scene_desc *desc) {
    return open_screen(&glass, desc);
}

// Returns false at the end of the script.
static bool read_step(void) {
    static const char letters[] = "UDLRABM-";
    char count[16] = "", buttons[16] = "", *rest;
    if (scanf("%15s %15s", count, buttons) == EOF) {
        return false;
    }
    frames_left = strtol(count, &rest, 10);
    if (frames_left < 1 || *rest || !*buttons || buttons[strspn(buttons, letters)]) {
        fprintf(stderr, "'%s %s' is not a count of frames and some of %s\n", count, buttons,
                letters);
        exit(EXIT_FAILURE);
    }
    held = 0;
    for (unsigned i = 0; letters[i] != '-'; i++) {
        held |= strchr(buttons, letters[i]) ? 1U << i : 0;
    }
    return true;
}

static void write_picture(void) {
    const uint16_t *picture = pg_virtual_picture(&glass);
    printf("P6 %d %d 255\n", (int)glass.layout.width, (int)glass.layout.height);
    for (int32_t i = 0; i < glass.layout.width * glass.layout.height; i++) {
        int red = picture[i] >> 11, green = picture[i] >> 5 & 63, blue = picture[i] & 31;
        printf("%c%c%c", red << 3 | red >> 2, green << 2 | green >> 4, blue << 3 | blue >> 2);
    }
}

pg_mixer *pg_board_sound(void) {
    if (!sounding) {
        sounding = true;
        pg_mixer_init(&mixer);
        const char *path = getenv("PICOGAME_SOUND");
        recording = path ? fopen(path, "wb") : NULL;
        if (path && !recording) {
            perror(path);
            exit(EXIT_FAILURE);
        }
    }
    return &mixer;
}

static void play_for(uint32_t ms) {
    enum { BLOCK = 1000 * PG_SOUND_BLOCK };
    static uint64_t due; // in thousandths of a sample
    for (due += (uint64_t)ms * PG_SOUND_RATE; due >= BLOCK; due -= BLOCK) {
        int16_t samples[PG_SOUND_BLOCK];
        pg_mixer_fill(&mixer, samples, PG_SOUND_BLOCK);
        if (recording) {
            fwrite(samples, sizeof samples, 1, recording);
        }
    }
}

bool pg_board_next_frame(uint32_t period_ms) {
    if (frames_left == 0 && !read_step()) {
        write_picture();
        return false;
    }
    if (sounding) {
        play_for(period_ms);
    }
    frames_left--;
    return true;
}

unsigned pg_board_buttons(void) {
    return held;
}
