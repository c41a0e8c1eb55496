// Times the scenes under the referee, as ../run_scenes.py does. Settings, all optional:
//
//   BENCH_ONLY      scene names, separated by commas
//   BENCH_FRAMES    timed frames for each (30)
//   BENCH_RGB444, BENCH_SCROLL, BENCH_MODE3, BENCH_BLOCKING    1 to switch each on
#include <stdlib.h>
#include <string.h>

#include "kit.h"
#include "picogame/rp2040.h"
#include "picopad.h"

// Where the referee puts its --set pairs.
#define SETTINGS ((const char *)0x10181000)
#define UART0_DATA REG32(0x40034000)

enum { MARKER = 22, STACK_WORDS = 1536, UNTOUCHED = 0x5AC35AC3 };

static const char *setting(const char *name, const char *otherwise) {
    size_t length = strlen(name);
    // Without any, the flash is erased.
    for (const char *pair = SETTINGS; *pair && *pair != '\xFF'; pair += strlen(pair) + 1) {
        if (strncmp(pair, name, length) == 0 && pair[length] == '=') {
            return pair + length + 1;
        }
    }
    return otherwise;
}

static bool switched_on(const char *name) {
    return *setting(name, "0") == '1';
}

static bool chosen(const char *name) {
    const char *list = setting("BENCH_ONLY", name);
    for (size_t length; (length = strcspn(list, ",")); list += length + (list[length] == ',')) {
        if (length == strlen(name) && strncmp(list, name, length) == 0) {
            return true;
        }
    }
    return false;
}

static void print(const char *text) {
    while (*text) {
        UART0_DATA = (uint8_t)*text++;
    }
}

static void report(const char *tag, const char *name, const char *suffix, uint32_t number) {
    char text[] = "           \n", *digit = strchr(text, '\n');
    do {
        *--digit = (char)('0' + number % 10);
    } while (number /= 10);
    print(tag);
    print(name);
    print(suffix);
    print(digit - 1);
}

void check(pg_result result) {
    if (result != PG_OK) {
        print("Traceback: "); // the word by which the referee knows a failure
        print(pg_result_text(result));
        print("\n");
        __asm__ volatile("bkpt");
    }
}

static bool write_blocking(void *user, const uint8_t *bytes, size_t count) {
    enum { HAS_ROOM = 2, BUSY = 16 };
    (void)user;
    for (const uint8_t *end = bytes + count; bytes < end; bytes++) {
        while (!(SPI0(SPI_SR) & HAS_ROOM)) {
        }
        SPI0(SPI_DR) = *bytes;
    }
    while (SPI0(SPI_SR) & BUSY) {
    }
    return true;
}

static void set_dc(void *user, bool high) {
    (void)user;
    picopad_set(PICOPAD_SCREEN_DC, high);
}

static void set_cs(void *user, bool high) {
    (void)user;
    picopad_set(PICOPAD_SCREEN_CS, high);
}

static pg_bus *open_bus(void) {
    static pg_spi_bus blocking;
    static pg_rp2040_bus dma;
    if (switched_on("BENCH_BLOCKING")) {
        pg_spi_bus_init(&blocking, &(pg_spi_bus_desc){write_blocking, set_dc, set_cs, NULL});
        return &blocking.bus;
    }
    pg_rp2040_bus_init(&dma, &(pg_rp2040_bus_desc){.dc_pin = PICOPAD_SCREEN_DC,
                                                   .cs_pin = PICOPAD_SCREEN_CS,
                                                   .mode3 = switched_on("BENCH_MODE3")});
    return &dma.bus;
}

// Returns the bytes of stack that the refresh used.
static uint32_t timed_refresh(void) {
    volatile uint32_t *top;
    __asm__ volatile("mov %0, sp" : "=r"(top));
    volatile uint32_t *deepest = top - STACK_WORDS;
    for (volatile uint32_t *word = deepest; word < top; word++) {
        *word = UNTOUCHED;
    }
    SIO(SIO_OUT_SET) = 1U << MARKER;
    pg_result result = pg_scene_refresh(&scene);
    SIO(SIO_OUT_CLEAR) = 1U << MARKER;
    while (*deepest == UNTOUCHED) {
        deepest++;
    }
    check(result);
    return 4 * (top - deepest);
}

static void run(const workload *work, pg_mipi *panel) {
    int32_t frames = strtol(setting("BENCH_FRAMES", "30"), NULL, 10), stack = 0;
    start_scene(&panel->target);
    step_function *step = work->build();
    check(pg_scene_refresh(&scene));
    for (int32_t frame = 1; frame <= frames; frame++) {
        step(frame);
        stack = pg_max(stack, (int32_t)timed_refresh());
    }
    report("@ ", work->name, "", frames);
    // The last frame again, from nothing. Its CRC must equal the one above.
    pg_scene_invalidate(&scene);
    stack = pg_max(stack, (int32_t)timed_refresh());
    report("@ ", work->name, ".full", 1);
    report("stack ", work->name, "", stack);
    picopad_sleep_ms(1); // so that what follows does not count towards the last interval
    check(pg_mipi_restore(panel));
}

int main(void) {
    static pg_mipi panel;
    picopad_start();
    picopad_make_output(MARKER, false);
    check(pg_mipi_init(&panel, &(pg_mipi_desc){.bus = open_bus(),
                                               .width = W,
                                               .height = H,
                                               .rgb444 = switched_on("BENCH_RGB444"),
                                               .scroll = switched_on("BENCH_SCROLL"),
                                               .madctl = PG_MADCTL_MX | PG_MADCTL_MV}));
    const workload *const sets[] = {reference_workloads, play_workloads, wide_workloads};
    for (int set = 0; set < 3; set++) {
        for (const workload *work = sets[set]; work->name; work++) {
            if (chosen(work->name)) {
                run(work, &panel);
            }
        }
    }
    return 0;
}
