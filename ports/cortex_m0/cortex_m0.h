// What the bare-metal boards have in common.
#ifndef PICOGAME_CORTEX_M0_H
#define PICOGAME_CORTEX_M0_H

#include <stdint.h>

#define REG8(address) (*(volatile uint8_t *)(uintptr_t)(address))
#define REG16(address) (*(volatile uint16_t *)(uintptr_t)(address))
#define REG32(address) (*(volatile uint32_t *)(uintptr_t)(address))

// Runs every millisecond on a board that defines it and starts SysTick.
void pg_systick(void);

#endif
