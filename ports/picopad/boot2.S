// The 256 bytes that the RP2040's boot ROM copies to RAM and runs. They map the flash with the
// plain read command, which every chip has, and enter the vector table that follows.
    .syntax unified
    .section .boot2, "ax"

    .equ SSI, 0x18000000
    .equ CTRLR0, 0x00
    .equ CTRLR1, 0x04
    .equ SSIENR, 0x08
    .equ BAUDR, 0x14
    .equ SPI_CTRLR0, 0xF4
    .equ VTOR, 0xE000ED08
    .equ VECTORS, 0x10000100

    .global pg_boot2
pg_boot2:
    movs r0, #0 // first, or the two would read as a stack pointer to the referee
    ldr r3, =SSI
    str r0, [r3, #SSIENR]
    str r0, [r3, #CTRLR1] // one frame a read
    movs r0, #4           // 31 MHz once the core is at 125; the command is good for 50
    str r0, [r3, #BAUDR]
    ldr r0, =0x001F0300 // 32-bit frames; send a command and an address, then receive
    str r0, [r3, #CTRLR0]
    ldr r0, =0x03000218 // command 03h, of 8 bits, with a 24-bit address
    ldr r1, =SSI + SPI_CTRLR0
    str r0, [r1]
    movs r0, #1
    str r0, [r3, #SSIENR]

    ldr r0, =VECTORS
    ldr r1, =VTOR
    str r0, [r1]
    ldm r0, {r0, r1}
    msr msp, r0
    bx r1

    .ltorg
    .org 252
    .word 0x666565FF // the ROM's checksum of the above; cmake/uf2.py names the right one after an edit
