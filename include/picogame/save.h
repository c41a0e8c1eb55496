// Saves by name in flash memory. After a power cut at any moment, a name has its old bytes or its
// new ones, and the other names are whole. On a board of board.h, just call pg_board_save.
#ifndef PICOGAME_SAVE_H
#define PICOGAME_SAVE_H

#include "base.h"

PG_BEGIN_DECLS

enum {
    PG_SAVE_FORMAT = 1,
    PG_FLASH_PAGE = 64,
    PG_FLASH_BANK = 8192,
    PG_FLASH_SIZE = 2 * PG_FLASH_BANK,
    PG_SAVE_NAME_MAX = 32,
    PG_SAVE_MAX = 8000, // bytes of one save. All of them together must fit in a bank
};

// Two banks of flash, which may hold anything at first. Each call returns once `bytes` shows it.
typedef struct pg_flash pg_flash;
struct pg_flash {
    const uint8_t *bytes;
    // Sets the bank that starts at `offset` to 0xFF.
    void (*erase)(const pg_flash *flash, size_t offset);
    // Writes the page that starts at `offset`, which is erased. `page` lies in RAM.
    void (*program)(const pg_flash *flash, size_t offset, const uint8_t page[PG_FLASH_PAGE]);
};

// Whether it is 1 to PG_SAVE_NAME_MAX of the letters A to Z and a to z, digits, `_`, `-` and `.`.
bool pg_is_save_name(const char *name);

// Copies up to `size` bytes of the save, and leaves the rest of `data` as it is. Returns the size
// that was saved, or 0 if there is none.
size_t pg_save_read(const pg_flash *flash, const char *name, void *data, size_t size);

// A size of 0 deletes the save. Bytes that are saved already are not written again.
//
// PG_ERR_RANGE for a bad name or size. PG_ERR_FULL if the other saves leave no room. PG_ERR_BUS if
// the flash does not keep what is written. PG_ERR_UNSUPPORTED if it holds a later format.
PG_MUST_USE pg_result pg_save_write(const pg_flash *flash, const char *name, const void *data,
                                    size_t size);

PG_END_DECLS

#endif
