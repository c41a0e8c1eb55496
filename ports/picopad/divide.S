// The compiler's division routines, on the RP2040's divider.
//
// The divider is dirty from the first operand until the quotient is read. A division that finds it
// so has interrupted another, whose state it puts back afterwards.
    .syntax unified

    .equ SIO, 0xD0000000
    .equ DIVIDEND, 0x60
    .equ DIVISOR, 0x64
    .equ SIGNED, 8 // added to those two
    .equ QUOTIENT, 0x70
    .equ REMAINDER, 0x74
    .equ STATUS, 0x78

    .macro divide sign
    str r0, [r3, #DIVIDEND + \sign]
    str r1, [r3, #DIVISOR + \sign]
    .rept 4 // the result takes eight cycles, which is less than entering an interrupt does
    b . + 2
    .endr
    ldr r1, [r3, #REMAINDER]
    ldr r0, [r3, #QUOTIENT]
    .endm

    .macro division name, sign
    .section .text.\name, "ax"
    .global \name, \name\()mod
    .type \name, %function
    .type \name\()mod, %function
\name:
\name\()mod:
    ldr r3, =SIO
    ldr r2, [r3, #STATUS]
    lsrs r2, #2 // the dirty bit, into the carry
    bcs 1f
    divide \sign
    bx lr
1:  push {r4-r6, lr}
    ldr r2, [r3, #DIVIDEND]
    ldr r4, [r3, #DIVISOR]
    ldr r5, [r3, #REMAINDER]
    ldr r6, [r3, #QUOTIENT]
    divide \sign
    str r2, [r3, #DIVIDEND]
    str r4, [r3, #DIVISOR]
    str r5, [r3, #REMAINDER] // writing a result ends the division that the operands began
    str r6, [r3, #QUOTIENT]
    pop {r4-r6, pc}
    .ltorg
    .endm

    division __aeabi_uidiv, 0
    division __aeabi_idiv, SIGNED
