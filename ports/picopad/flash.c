// Saves in the PicoPad's flash, through the boot ROM. While that writes, nothing can run from the
// flash, so interrupts are off and the calls are made from RAM. DMA goes on, as it reads only RAM.
#include <string.h>

#include "../cortex_m0/flash.h"
#include "picopad.h"

#define SSI_ENABLE REG32(0x18000008)
#define SSI_DIVIDER REG32(0x18000014)

enum { FLASH = 0x10000000, SECTOR = 4096, ROM_PAGE = 256, ERASE_SECTOR = 0x20 };

typedef struct job {
    void (*connect)(void), (*leave_xip)(void), (*flush_cache)(void), (*enter_xip)(void);
    // Erases (offset, count, block size, block command), or programs (offset, bytes, count).
    void (*work)(uintptr_t, uintptr_t, uintptr_t, uintptr_t);
    uintptr_t arguments[4];
} job;

typedef void rom_function(void);

// NOLINTBEGIN(performance-no-int-to-ptr): the ROM starts with the addresses of its tables
static rom_function *in_rom(const char code[2]) {
    const volatile uint16_t *volatile pointers = (const volatile uint16_t *)0x14;
    rom_function *(*look_up)(uintptr_t table, uint32_t code) =
        (rom_function * (*)(uintptr_t, uint32_t))(uintptr_t)pointers[2];
    return look_up(pointers[0], (uint32_t)(code[0] | code[1] << 8));
}
// NOLINTEND(performance-no-int-to-ptr)

// The ROM maps the flash again as boot2.S does, but for the clock.
static PG_NOINLINE __attribute__((section(".data_code"))) void run_from_ram(const job *todo) {
    uint32_t divider = SSI_DIVIDER;
    todo->connect();
    todo->leave_xip();
    todo->work(todo->arguments[0], todo->arguments[1], todo->arguments[2], todo->arguments[3]);
    todo->flush_cache();
    todo->enter_xip();
    SSI_ENABLE = 0;
    SSI_DIVIDER = divider;
    SSI_ENABLE = 1;
}

static void run(const char code[2], job *todo) {
    todo->connect = in_rom("IF");
    todo->leave_xip = in_rom("EX");
    todo->flush_cache = in_rom("FC");
    todo->enter_xip = in_rom("CX");
    todo->work = (void (*)(uintptr_t, uintptr_t, uintptr_t, uintptr_t))in_rom(code);
    uint32_t masked;
    __asm__ volatile("mrs %0, primask\n cpsid i" : "=r"(masked)::"memory");
    run_from_ram(todo);
    __asm__ volatile("msr primask, %0" ::"r"(masked) : "memory");
}

static void erase(const pg_flash *flash, size_t offset) {
    uintptr_t start = (uintptr_t)flash->bytes - FLASH + offset;
    for (uintptr_t at = start; at < start + PG_FLASH_BANK; at += SECTOR) {
        run("RE", &(job){.arguments = {at, SECTOR, SECTOR, ERASE_SECTOR}});
    }
}

// The ROM writes four of our pages at once, and 0xFF leaves a byte as it is.
static void program(const pg_flash *flash, size_t offset, const uint8_t page[PG_FLASH_PAGE]) {
    uint8_t padded[ROM_PAGE];
    memset(padded, 0xFF, sizeof padded);
    memcpy(padded + offset % ROM_PAGE, page, PG_FLASH_PAGE);
    uintptr_t at = (uintptr_t)flash->bytes - FLASH + offset - offset % ROM_PAGE;
    run("RP", &(job){.arguments = {at, (uintptr_t)padded, sizeof padded}});
}

const pg_flash pg_board_flash = {pg_saves, erase, program};
