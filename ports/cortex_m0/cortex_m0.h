// What the bare-metal boards have in common.
#ifndef PICOGAME_CORTEX_M0_H
#define PICOGAME_CORTEX_M0_H

#include <stdint.h>

#define REG8(address) (*(volatile uint8_t *)(uintptr_t)(address))
#define REG16(address) (*(volatile uint16_t *)(uintptr_t)(address))
#define REG32(address) (*(volatile uint32_t *)(uintptr_t)(address))

#define VTOR REG32(0xE000ED08)
#define NVIC_ENABLE REG32(0xE000E100)
#define NVIC_DISABLE REG32(0xE000E180)
#define NVIC_RAISE REG32(0xE000E200)
#define NVIC_PRIORITIES(number) REG32(0xE000E400 + (number) / 4 * 4) // a byte each

typedef struct pg_vectors {
    void *stack;
    void (*reset)(void);
    void (*exceptions[13])(void);
    void (*systick)(void);
    void (*interrupts[32])(void);
} pg_vectors;

extern const pg_vectors pg_vectors_at_reset;

// Stops a debugger or an emulator. Without one it is a fault, which ends here again and locks up.
_Noreturn void pg_halt(void);

// Runs every millisecond on a board that defines it and starts SysTick.
void pg_systick(void);

#endif
