// The compiler's division routines, on the RP2040's divider. Not for use in interrupts.
    .syntax unified

    .equ SIO, 0xD0000000
    .equ QUOTIENT, 0x70
    .equ REMAINDER, 0x74

    .macro division name, operands
    .section .text.\name, "ax"
    .global \name, \name\()mod
    .type \name, %function
    .type \name\()mod, %function
\name:
\name\()mod:
    ldr r3, =SIO
    str r0, [r3, #\operands]
    str r1, [r3, #\operands + 4]
    .rept 4 // the result takes eight cycles
    b . + 2
    .endr
    ldr r1, [r3, #REMAINDER]
    ldr r0, [r3, #QUOTIENT]
    bx lr
    .ltorg
    .endm

    division __aeabi_uidiv, 0x60
    division __aeabi_idiv, 0x68
