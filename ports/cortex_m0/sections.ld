/* Included by a board's script, which gives FLASH, RAM, the stack's least size, STACK, and pg_saves. */
ENTRY(pg_reset)
EXTERN(_fini) /* brings in system.c ahead of the C library, which needs it */

SECTIONS {
    .text : {
        KEEP(*(.boot2))
        KEEP(*(.vectors))
        /* What a refresh runs lies in one piece, so that it does not evict itself from the cache. */
        *libpicogame*.a:divide.S.*(.text*)
        *:*-memcpy*(.text*) *:*-memset*(.text*) *:_muldi3.o(.text*)
        INCLUDE frame_path.ld
        /* This runs in every refresh too, and here it shares the cache with rare kernels. */
        *libpicogame*.a:refresh.c.*(.text* .rodata*)
        /* What comes next competes with its busiest part, and most of this runs seldom. */
        *libpicogame*.a:*(.text* .rodata*)
        *(.text* .rodata*)
    } > FLASH
    .init_array : ALIGN(4) {
        pg_constructors_start = .;
        KEEP(*(.preinit_array))
        KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*)))
        KEEP(*(.init_array))
        pg_constructors_end = .;
    } > FLASH
    .ARM.extab : { *(.ARM.extab*) } > FLASH
    .ARM.exidx : {
        __exidx_start = .;
        *(.ARM.exidx*)
        __exidx_end = .;
    } > FLASH
    /DISCARD/ : { *(.fini_array*) } /* a console is switched off, and never exits */
    .data : ALIGN(8) {
        pg_data_start = .;
        *(.data*)
        pg_data_end = .;
    } > RAM AT > FLASH
    pg_data_image = LOADADDR(.data);
    .bss (NOLOAD) : {
        *(.bss* COMMON)
        pg_bss_end = .;
    } > RAM AT > RAM
    pg_stack_top = ORIGIN(RAM) + LENGTH(RAM);
    pg_heap_start = ALIGN(pg_bss_end, 8);
    pg_heap_end = pg_stack_top - STACK;
    ASSERT(pg_heap_start <= pg_heap_end, "too little RAM is left for the stack")
    ASSERT(DEFINED(pg_board_flash) ? pg_data_image + SIZEOF(.data) <= pg_saves : 1,
        "the game is so large that it would overwrite its saves: see docs/c-games.md")
    ASSERT(DEFINED(pg_board_flash) ?
        pg_saves % 4K == 0 && pg_saves + 16K <= ORIGIN(FLASH) + LENGTH(FLASH) : 1,
        "pg_saves must be a multiple of 4 KB, with 16 KB of flash from there on")
}
