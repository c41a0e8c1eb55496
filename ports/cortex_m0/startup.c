// The vector table, and the way from reset to main.
#include <string.h>

#include "cortex_m0.h"

// From sections.ld.
extern char pg_data_image[], pg_data_start[], pg_data_end[], pg_bss_end[], pg_stack_top[];
extern void (*const pg_constructors_start[])(void), (*const pg_constructors_end[])(void);

int main(void);
void pg_reset(void);

void pg_halt(void) {
    for (;;) {
        __asm__ volatile("bkpt");
    }
}

static void ignore(void) {}

void pg_systick(void) __attribute__((weak, alias("ignore")));

void pg_reset(void) {
    VTOR = (uintptr_t)&pg_vectors_at_reset; // a bootloader may have left its own
    memcpy(pg_data_start, pg_data_image, (uintptr_t)pg_data_end - (uintptr_t)pg_data_start);
    memset(pg_data_end, 0, (uintptr_t)pg_bss_end - (uintptr_t)pg_data_end);
    for (void (*const *construct)(void) = pg_constructors_start;
         (uintptr_t)construct < (uintptr_t)pg_constructors_end; construct++) {
        (*construct)();
    }
    main();
    pg_halt();
}

__attribute__((section(".vectors"))) const pg_vectors pg_vectors_at_reset = {
    pg_stack_top, pg_reset, {[0 ... 12] = pg_halt}, pg_systick, {[0 ... 31] = ignore}};
