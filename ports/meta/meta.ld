/* The bootloader keeps the first 16 KB. */
MEMORY {
    FLASH (rx) : ORIGIN = 0x4000, LENGTH = 240K
    RAM (rw) : ORIGIN = 0x20000000, LENGTH = 32K
}
STACK = 4K;
INCLUDE sections.ld
