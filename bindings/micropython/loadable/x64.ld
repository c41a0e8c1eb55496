/* All in one image, whose first byte the interpreter calls. */
SECTIONS {
    .image 0 : {
        host_image = .;
        KEEP(*(.text.host_start))
        *(.text*) *(.rodata*) *(.data*) *(.got*)
        . = ALIGN(8);
        host_types_start = .;
        KEEP(*(.types))
        host_types_end = .;
        *(.bss*) *(COMMON)
        . = ALIGN(8);
    }
    /DISCARD/ : { *(.eh_frame*) *(.note*) }
}
