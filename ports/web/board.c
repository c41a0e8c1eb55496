// A page as the console. web/player/worker/compiled.ts is the other side.
#include <time.h>

#include "../desktop/screen.h"

#ifdef __wasm__
#define FROM_PAGE(name) __attribute__((import_module("page"), import_name(#name))) page_##name
#else
#define FROM_PAGE(name) page_##name
#endif

void FROM_PAGE(open)(int width, int height);
void FROM_PAGE(show)(const void *pixels, size_t size);
void FROM_PAGE(sound)(const void *samples, size_t size, int rate);
int FROM_PAGE(wait)(uint32_t period_ms); // gives the buttons, or -1 to end
void FROM_PAGE(load)(const char *name, size_t length, void *image, size_t size);
void FROM_PAGE(save)(const char *name, size_t length, const void *image, size_t size);

enum { MOST_BLOCKS = PG_SOUND_RATE / PG_SOUND_BLOCK / 4 }; // a longer gap was a pause

static pg_virtual glass;
static pg_mixer mixer;
static bool has_sound;
static int64_t blocks_sent;
static int held;
static uint8_t image[PG_FLASH_SIZE];

static int64_t blocks_due(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    int64_t ms = (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
    return ms * PG_SOUND_RATE / 1000 / PG_SOUND_BLOCK;
}

static void send_sound(void) {
    static int16_t samples[MOST_BLOCKS * PG_SOUND_BLOCK];
    int64_t blocks = blocks_due() - blocks_sent;
    size_t count = (size_t)(blocks < MOST_BLOCKS ? blocks : MOST_BLOCKS) * PG_SOUND_BLOCK;
    blocks_sent += blocks;
    pg_mixer_fill(&mixer, samples, count);
    page_sound(samples, count * sizeof *samples, PG_SOUND_RATE);
}

pg_result pg_board_open(pg_scene_desc *desc) {
    pg_result result = open_screen(&glass, desc);
    if (result == PG_OK) {
        page_open(glass.layout.width, glass.layout.height);
    }
    return result;
}

bool pg_board_next_frame(uint32_t period_ms) {
    page_show(pg_virtual_picture(&glass), (size_t)2 * glass.layout.width * glass.layout.height);
    if (has_sound) {
        send_sound();
    }
    held = held < 0 ? held : page_wait(period_ms);
    return held >= 0;
}

unsigned pg_board_buttons(void) {
    return held < 0 ? 0 : (unsigned)held;
}

pg_mixer *pg_board_sound(void) {
    if (!has_sound) {
        pg_mixer_init(&mixer);
        has_sound = true;
        blocks_sent = blocks_due();
    }
    return &mixer;
}

static void erase(const pg_flash *flash, size_t offset) {
    (void)flash;
    memset(image + offset, 0xFF, PG_FLASH_BANK);
}

static void program(const pg_flash *flash, size_t offset, const uint8_t page[PG_FLASH_PAGE]) {
    (void)flash;
    memcpy(image + offset, page, PG_FLASH_PAGE);
}

// As on a desktop, each name has the image of a flash to itself.
static const pg_flash *flash_of(const char *name) {
    static const pg_flash flash = {image, erase, program};
    memset(image, 0, sizeof image);
    if (pg_is_save_name(name)) {
        page_load(name, strlen(name), image, sizeof image);
    }
    return &flash;
}

size_t pg_board_load(const char *name, void *data, size_t size) {
    return pg_save_read(flash_of(name), name, data, size);
}

pg_result pg_board_save(const char *name, const void *data, size_t size) {
    pg_result result = pg_save_write(flash_of(name), name, data, size);
    if (result == PG_OK) {
        page_save(name, strlen(name), image, sizeof image);
    }
    return result;
}
