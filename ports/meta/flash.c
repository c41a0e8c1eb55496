// Saves in the META's flash. The core stalls whenever it reads the flash while that is busy, so all
// this can run from there.
#include "../cortex_m0/flash.h"
#include "../cortex_m0/cortex_m0.h"

#define NVM_COMMAND REG16(0x41004000)
#define NVM_INTFLAG REG8(0x41004014)
#define NVM_ADDRESS REG32(0x4100401C)

enum { ERASE_ROW = 0x02, WRITE_PAGE = 0x04, CLEAR_PAGE_BUFFER = 0x44, DROP_CACHE = 0x46 };
enum { KEY = 0xA500, READY = 1, ROW = 4 * PG_FLASH_PAGE };

static void command(unsigned code, uintptr_t address) {
    NVM_ADDRESS = address / 2;
    NVM_COMMAND = (uint16_t)(KEY | code);
    while (!(NVM_INTFLAG & READY)) {
    }
}

static void erase(const pg_flash *flash, size_t offset) {
    uintptr_t start = (uintptr_t)flash->bytes + offset;
    for (uintptr_t row = start; row < start + PG_FLASH_BANK; row += ROW) {
        command(ERASE_ROW, row);
    }
    command(DROP_CACHE, start);
}

// What is stored to the flash goes to a buffer, which takes no single bytes.
static void program(const pg_flash *flash, size_t offset, const uint8_t page[PG_FLASH_PAGE]) {
    uintptr_t start = (uintptr_t)flash->bytes + offset;
    command(CLEAR_PAGE_BUFFER, start);
    for (size_t i = 0; i < PG_FLASH_PAGE; i += 2) {
        REG16(start + i) = (uint16_t)(page[i] | page[i + 1] << 8);
    }
    command(WRITE_PAGE, start);
    command(DROP_CACHE, start);
}

const pg_flash pg_board_flash = {pg_saves, erase, program};
