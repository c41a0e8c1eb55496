/* Included by a board's script, which gives FLASH, RAM and the stack's least size, STACK. */
ENTRY(pg_reset)

SECTIONS {
    .text : {
        KEEP(*(.boot2))
        KEEP(*(.vectors))
        *(.text* .rodata*)
    } > FLASH
    .ARM.exidx : { *(.ARM.exidx*) } > FLASH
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
    ASSERT(pg_bss_end + STACK <= pg_stack_top, "too little RAM is left for the stack")
}
