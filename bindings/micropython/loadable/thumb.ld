/* The image that the interpreter loads, and the code that runs where it lies. Their addresses here
   only tell pointers to the two apart. */
SECTIONS {
    .image 0 : {
        host_image = .;
        KEEP(*(.entry))
        *entry.c.o(.text* .rodata*)
        *(.time_critical*)
        . = ALIGN(4);
        host_offsets_start = .;
        *(.got.plt) *(.got)
        host_offsets_end = .;
        *(.data*)
        . = ALIGN(4);
        host_types_start = .;
        KEEP(*(.types))
        host_types_end = .;
        *(.bss*) *(COMMON)
        . = ALIGN(4);
    }
    .code 0x10000000 : {
        LONG(0) LONG(0) /* the code_header of entry.c */
        *(SORT(.flashdata*))
        *(.text* .rodata*) /* file by file, so that the frame path stays in one piece */
        . = ALIGN(4);
    }
    /DISCARD/ : { *(.ARM.exidx*) }
}
