// Each name has a file, which is the image of a flash. Without a folder, saves last for one run.
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <io.h>
#define fsync _commit
#else
#include <unistd.h>
#endif

#ifdef PICOGAME_WINDOW
#define SDL_MAIN_HANDLED
#include <SDL.h>
#endif

#include "picogame/board.h"

static uint8_t image[PG_FLASH_SIZE];
static FILE *file; // that `image` is a copy of, if any

static const char *folder(void) {
    const char *chosen = getenv("PICOGAME_SAVES");
    if (chosen && *chosen) {
        return chosen;
    }
#ifdef PICOGAME_WINDOW
    static const char *usual;
    usual = usual ? usual : SDL_GetPrefPath("picogame", "saves");
    return usual ? usual : ".";
#else
    return NULL;
#endif
}

// The image shows the bytes only once the disk has them, so the caller finds out about a failure.
static void store(size_t offset, const uint8_t *bytes, size_t count) {
    if (!file || (fseek(file, (long)offset, SEEK_SET) == 0 && fwrite(bytes, count, 1, file) == 1 &&
                  fflush(file) == 0 && fsync(fileno(file)) == 0)) {
        memcpy(image + offset, bytes, count);
    }
}

static void erase(const pg_flash *flash, size_t offset) {
    (void)flash;
    uint8_t erased[PG_FLASH_BANK];
    store(offset, memset(erased, 0xFF, sizeof erased), sizeof erased);
}

static void program(const pg_flash *flash, size_t offset, const uint8_t page[PG_FLASH_PAGE]) {
    (void)flash;
    store(offset, page, PG_FLASH_PAGE);
}

static const pg_flash flash = {image, erase, program};

static void close_file(void) {
    if (file) {
        fclose(file);
        file = NULL;
    }
}

// Returns false, and tells the player why, unless `image` is then what the file holds.
static bool open_file(const char *name, bool writing) {
    if (!folder() || !pg_is_save_name(name)) {
        return true;
    }
    char path[FILENAME_MAX];
    if (snprintf(path, sizeof path, "%s/%s.save", folder(), name) >= (int)sizeof path) {
        errno = ENAMETOOLONG;
    } else if (!(file = fopen(path, writing ? "r+b" : "rb")) && errno == ENOENT && writing) {
        file = fopen(path, "w+bx");
    }
    memset(image, 0, sizeof image);
    if (file && (fread(image, sizeof image, 1, file) == 1 || !ferror(file))) {
        return true;
    }
    if (writing || errno != ENOENT) {
        perror(path);
    }
    close_file();
    return false;
}

size_t pg_board_load(const char *name, void *data, size_t size) {
    size_t saved = open_file(name, false) ? pg_save_read(&flash, name, data, size) : 0;
    close_file();
    return saved;
}

pg_result pg_board_save(const char *name, const void *data, size_t size) {
    pg_result result = open_file(name, true) ? pg_save_write(&flash, name, data, size) : PG_ERR_BUS;
    close_file();
    return result;
}
