// The vector table moves to RAM for the first handler, so a game without any does not pay for it.
#include "picogame/interrupts.h"

#include "cortex_m0.h"

void pg_interrupt_set(unsigned number, void (*handler)(void)) {
    static _Alignas(256) volatile pg_vectors vectors;
    PG_ASSERT(number < 32);
    if (!handler) {
        NVIC_DISABLE = 1U << number;
        return;
    }
    if (VTOR != (uintptr_t)&vectors) {
        vectors = pg_vectors_at_reset;
        VTOR = (uintptr_t)&vectors;
    }
    vectors.interrupts[number] = handler;
    __asm__ volatile("dsb" ::: "memory");
    NVIC_ENABLE = 1U << number;
}
