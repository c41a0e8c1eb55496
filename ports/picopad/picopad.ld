MEMORY {
    FLASH (rx) : ORIGIN = 0x10000000, LENGTH = 2M
    RAM (rw) : ORIGIN = 0x20000000, LENGTH = 264K
}
STACK = 8K;
EXTERN(pg_boot2 __aeabi_idiv)
INCLUDE sections.ld
