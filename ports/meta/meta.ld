/* The bootloader keeps the first 16 KB. */
MEMORY {
    FLASH (rx) : ORIGIN = 0x4000, LENGTH = 240K
    RAM (rw) : ORIGIN = 0x20000000, LENGTH = 32K
}
STACK = 4K;
/* The last 4 KB are left to the bootloader, in case that keeps anything there. */
PROVIDE(pg_saves = 236K);
INCLUDE sections.ld
