// Divides in a timer's interrupt while the program divides too, and runs the heap dry. It prints
// "ok" or what failed.
#include <stdio.h>
#include <stdlib.h>

#include "../../../ports/cortex_m0/cortex_m0.h"
#include "picogame/interrupts.h"

#define UART_DATA REG32(0x40034000)
#define TIMER_ALARM REG32(0x40054010)
#define TIMER_NOW REG32(0x40054028)
#define TIMER_RAISED REG32(0x40054034)
#define TIMER_ENABLED REG32(0x40054038)

static volatile int32_t ticks, wrong;

int _write(int file, const char *bytes, int count);

int _write(int file, const char *bytes, int count) {
    (void)file;
    for (int i = 0; i < count; i++) {
        UART_DATA = (uint8_t)bytes[i];
    }
    return count;
}

static bool divides(int32_t quotient, int32_t by) {
    volatile int32_t divisor = by;
    volatile int32_t dividend = quotient * by + 2;
    return -dividend / divisor == -quotient && (uint32_t)dividend % (uint32_t)divisor == 2;
}

static void on_alarm(void) {
    TIMER_RAISED = 1;
    wrong += !divides(ticks, 1000);
    TIMER_ALARM = TIMER_NOW + 2 + ticks++ % 3;
}

static const char *try_interrupts(void) {
    pg_interrupt_set(0, on_alarm);
    TIMER_ENABLED = 1;
    TIMER_ALARM = TIMER_NOW + 2;
    bool right = true;
    for (int32_t i = 0; i < 20000; i++) {
        right &= divides(i, 3 + i % 7);
    }
    pg_interrupt_set(0, NULL);
    int32_t last = ticks;
    for (uint32_t start = TIMER_NOW; TIMER_NOW - start < 50;) {
    }
    return last < 1000       ? "the handler did not run"
           : !right || wrong ? "a division went wrong"
           : ticks != last   ? "the handler went on"
                             : NULL;
}

static const char *try_heap(void) {
    void **last = NULL;
    for (void **block; (block = malloc(1000)); last = block) {
        *block = last;
    }
    uintptr_t gap = (uintptr_t)&last - (uintptr_t)last;
    return gap > 4000 && gap < 16000 ? NULL : "the heap does not end below the stack";
}

int main(void) {
    const char *fault = try_interrupts();
    setvbuf(stdout, NULL, _IONBF, 0);
    fault = fault ? fault : try_heap();
    puts(fault ? fault : "ok");
    return 0;
}
