#include "flash.h"
#include "picogame/board.h"

// From sections.ld. The image ends with the first values of the variables.
extern uint8_t pg_data_image[], pg_data_start[], pg_data_end[];

const uint8_t *pg_room_for_saves_below(uintptr_t limit) {
    uintptr_t end = (uintptr_t)pg_data_image + ((uintptr_t)pg_data_end - (uintptr_t)pg_data_start);
    uintptr_t start = limit - PG_FLASH_SIZE;
    return end <= start ? (const uint8_t *)start : NULL; // NOLINT(performance-no-int-to-ptr)
}

size_t pg_board_load(const char *name, void *data, size_t size) {
    pg_flash flash = pg_board_flash();
    return flash.bytes ? pg_save_read(&flash, name, data, size) : 0;
}

pg_result pg_board_save(const char *name, const void *data, size_t size) {
    pg_flash flash = pg_board_flash();
    return flash.bytes ? pg_save_write(&flash, name, data, size) : PG_ERR_FULL;
}
