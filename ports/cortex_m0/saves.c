#include "flash.h"
#include "picogame/board.h"

size_t pg_board_load(const char *name, void *data, size_t size) {
    return pg_save_read(&pg_board_flash, name, data, size);
}

pg_result pg_board_save(const char *name, const void *data, size_t size) {
    return pg_save_write(&pg_board_flash, name, data, size);
}
