MEMORY {
    FLASH (rx) : ORIGIN = 0x10000000, LENGTH = 2M
    RAM (rw) : ORIGIN = 0x20000000, LENGTH = 264K
}
STACK = 8K;
/* Clear of MicroPython's files from 640 KB on, CircuitPython's, and the SD loader's settings. */
PROVIDE(pg_saves = ORIGIN(FLASH) + 624K);
EXTERN(pg_boot2 __aeabi_idiv)
INCLUDE sections.ld
