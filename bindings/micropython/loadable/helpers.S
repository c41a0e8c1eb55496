// The compiler's helpers that C cannot express. See arithmetic.h.
    .syntax unified

    .macro function name
    .section .text.\name, "ax"
    .global \name
    .type \name, %function
\name:
    .endm

// The quotient goes back in r0 and r1, and the remainder in r2 and r3.
    .macro long_division name, worker
    function \name
    push {r4, lr}
    sub sp, #16
    add r4, sp, #8
    str r4, [sp]
    bl \worker
    ldr r2, [sp, #8]
    ldr r3, [sp, #12]
    add sp, #16
    pop {r4, pc}
    .endm

    long_division __aeabi_uldivmod, host_long_divide
    long_division __aeabi_ldivmod, host_signed_long_divide

// A switch: the call is followed by a table of distances in halfwords, and r0 picks one. Every
// register must survive, and lr has its Thumb bit set.
    .macro switch name, load, size
    function __gnu_thumb1_case_\name
    push {r0, r1}
    mov r1, lr
    subs r1, #1
    lsls r0, r0, #\size - 1
    \load r0, [r1, r0]
    adds r0, r0, r0
    add lr, r0
    pop {r0, r1}
    bx lr
    .endm

    switch uqi, ldrb, 1
    switch sqi, ldrsb, 1
    switch uhi, ldrh, 2
    switch shi, ldrsh, 2
