// The vector table, and the way from reset to main.
#include <string.h>

#include "cortex_m0.h"

// From sections.ld.
extern char pg_data_image[], pg_data_start[], pg_data_end[], pg_bss_end[], pg_stack_top[];

int main(void);
void pg_reset(void);

// Stops a debugger or an emulator. Without one it is a fault, which ends here again and locks up.
static void halt(void) {
    for (;;) {
        __asm__ volatile("bkpt");
    }
}

static void ignore(void) {}

void pg_systick(void) __attribute__((weak, alias("ignore")));

void pg_reset(void) {
    memcpy(pg_data_start, pg_data_image, (uintptr_t)pg_data_end - (uintptr_t)pg_data_start);
    memset(pg_data_end, 0, (uintptr_t)pg_bss_end - (uintptr_t)pg_data_end);
    main();
    halt();
}

__attribute__((section(".vectors"), used)) static const struct {
    void *stack;
    void (*reset)(void);
    void (*exceptions[13])(void);
    void (*systick)(void);
    void (*interrupts[32])(void);
} vectors = {pg_stack_top, pg_reset, {[0 ... 12] = halt}, pg_systick, {[0 ... 31] = ignore}};
