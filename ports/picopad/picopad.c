#include "picopad.h"

#define RESETS(offset) REG32(0x4000C000 + (offset))
#define XOSC(offset) REG32(0x40024000 + (offset))
#define CLOCKS(offset) REG32(0x40008000 + (offset))
#define PLL_SYS(offset) REG32(0x40028000 + (offset))
#define WATCHDOG_TICK REG32(0x4005802C)
#define TIMER_LOW REG32(0x40054028)
#define PIN_FUNCTION(pin) REG32(0x40014004 + 8 * (pin))
#define PIN_PAD(pin) REG32(0x4001C004 + 4 * (pin))

// Added to a register's address, these set or clear the bits written.
enum { SET = 0x2000, CLEAR = 0x3000 };

enum { RESET = 0x00, RESET_DONE = 0x08 };
enum { DMA = 1 << 2, PINS = 1 << 5, PADS = 1 << 8, PLL = 1 << 12 };
enum { PWM = 1 << 14, SPI = 1 << 16, TIMER = 1 << 21 };
enum { XOSC_CTRL = 0x00, XOSC_STATUS = 0x04, XOSC_STARTUP = 0x0C };
enum {
    REF_CTRL = 0x30,
    REF_SELECTED = 0x38,
    SYS_CTRL = 0x3C,
    SYS_SELECTED = 0x44,
    PERI_CTRL = 0x48
};
enum { PLL_CS = 0x00, PLL_POWER = 0x04, PLL_FBDIV = 0x08, PLL_PRIM = 0x0C };
enum { FUNCTION_SPI = 1, FUNCTION_PWM = 4, FUNCTION_SIO = 5, PAD_PULLED_UP = 0x5A };

_Static_assert(PICOPAD_SCREEN_SCK / 8 % 2 == 0, "the panel must be on SPI0");

static void wait_for(const volatile uint32_t *status, uint32_t bits) {
    while ((*status & bits) != bits) {
    }
}

static void restart(uint32_t blocks) {
    RESETS(RESET + SET) = blocks;
    RESETS(RESET + CLEAR) = blocks;
    wait_for(&RESETS(RESET_DONE), blocks);
}

static void start_clocks(void) {
    XOSC(XOSC_STARTUP) = 282;   // 6 ms
    XOSC(XOSC_CTRL) = 0xFABAA0; // on, 1 to 15 MHz
    wait_for(&XOSC(XOSC_STATUS), 1U << 31);
    CLOCKS(SYS_CTRL + CLEAR) = 1; // from the reference clock
    wait_for(&CLOCKS(SYS_SELECTED), 1);
    CLOCKS(REF_CTRL) = 2; // from the crystal
    wait_for(&CLOCKS(REF_SELECTED), 4);

    restart(PLL); // 12 MHz * FBDIV / 6 / 2
    PLL_SYS(PLL_CS) = 1;
    PLL_SYS(PLL_FBDIV) = PICOPAD_CPU_HZ / 1000000;
    PLL_SYS(PLL_POWER + CLEAR) = 0x21;
    wait_for(&PLL_SYS(PLL_CS), 1U << 31);
    PLL_SYS(PLL_PRIM) = 0x62000;
    PLL_SYS(PLL_POWER + CLEAR) = 0x08;

    CLOCKS(SYS_CTRL) = 1; // from the PLL
    wait_for(&CLOCKS(SYS_SELECTED), 2);
    CLOCKS(PERI_CTRL) = 0x800;
    WATCHDOG_TICK = 0x200 | 12; // a tick each microsecond
}

void picopad_make_output(unsigned pin, bool high) {
    picopad_set(pin, high);
    SIO(SIO_ENABLE_SET) = 1U << pin;
    PIN_FUNCTION(pin) = FUNCTION_SIO;
}

void picopad_make_input(unsigned pin) {
    PIN_PAD(pin) = PAD_PULLED_UP;
    PIN_FUNCTION(pin) = FUNCTION_SIO;
}

void picopad_make_pwm(unsigned pin) {
    PIN_FUNCTION(pin) = FUNCTION_PWM;
}

void picopad_start(void) {
    start_clocks();
    restart(DMA | PINS | PADS | PWM | SPI | TIMER);
    picopad_make_output(PICOPAD_SCREEN_CS, true);
    picopad_make_output(PICOPAD_SCREEN_DC, true);
    PIN_FUNCTION(PICOPAD_SCREEN_SCK) = FUNCTION_SPI;
    PIN_FUNCTION(PICOPAD_SCREEN_MOSI) = FUNCTION_SPI;
    SPI0(SPI_CPSR) = PICOPAD_CPU_HZ / PICOPAD_SCREEN_HZ;
    SPI0(SPI_CR0) = 7;
    SPI0(SPI_CR1) = 2;
}

uint32_t picopad_microseconds(void) {
    return TIMER_LOW;
}

void picopad_sleep_us(uint32_t us) {
    for (uint32_t start = TIMER_LOW; TIMER_LOW - start < us;) {
    }
}

void picopad_sleep_ms(uint32_t ms) {
    picopad_sleep_us(1000 * ms);
}
