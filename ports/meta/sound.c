// The META's DAC. A timer's interrupt gives it each level. The mixer runs in a second interrupt, of
// the lowest priority, which the first one raises.
#include "../samd21/registers.h"
#include "board_facts.h"
#include "picogame/board.h"
#include "picogame/interrupts.h"

#define TC5_CTRLA REG16(0x42003400)
#define TC5_INTENSET REG8(0x4200340D)
#define TC5_INTFLAG REG8(0x4200340E)
#define TC5_STATUS REG8(0x4200340F)
#define TC5_CC0 REG16(0x42003418)
#define DAC_CTRLA REG8(0x42004800)
#define DAC_CTRLB REG8(0x42004801)
#define DAC_STATUS REG8(0x42004807)
#define DAC_DATA REG16(0x42004808)

enum { TC5_IRQ = 20, MIXER_IRQ = 25 }; // the second is the DAC's, which raises none itself
enum { OVERFLOW = 1, SYNCHRONISING = 1 << 7 };
enum { HALF = 2 * PG_SOUND_BLOCK };

static pg_mixer mixer;
static uint16_t levels[2 * HALF];
static volatile unsigned position;

static void send_level(void) {
    TC5_INTFLAG = OVERFLOW;
    DAC_DATA = levels[position];
    position = (position + 1) % (2 * HALF);
    if (position % HALF == 0) {
        NVIC_RAISE = 1U << MIXER_IRQ;
    }
}

static void refill(void) {
    pg_mixer_fill_levels(&mixer, position < HALF ? levels + HALF : levels, HALF);
}

static void lock(void *unused, bool locked) {
    (void)unused;
    *(locked ? &NVIC_DISABLE : &NVIC_ENABLE) = 1U << MIXER_IRQ;
    __asm__ volatile("dsb\n isb" ::: "memory");
}

static void await_registers(void) {
    while ((GCLK_STATUS | TC5_STATUS | DAC_STATUS) & SYNCHRONISING) {
    }
}

static void start_dac(void) {
    enum { TC5_CLOCK = 0x1C, DAC_CLOCK = 0x21, CLOCK_ON = 1 << 14, ENABLE = 2 };
    enum { ALTERNATIVE_ANALOGUE = 1, MULTIPLEXED = 1 };
    enum { TO_THE_PIN = 1, FULL_SCALE_IS_SUPPLY = 1 << 6, WRAP_AT_CC0 = 1 << 5 };
    PM_APBCMASK |= 1 << 13 | 1 << 18; // TC5 and the DAC
    GCLK_CLKCTRL = CLOCK_ON | TC5_CLOCK;
    await_registers();
    GCLK_CLKCTRL = CLOCK_ON | DAC_CLOCK;
    await_registers();

    PORT_PMUX(GAMEBUINO_SOUND_PIN) = ALTERNATIVE_ANALOGUE;
    PORT_PINCFG(GAMEBUINO_SOUND_PIN) = MULTIPLEXED;
    DAC_CTRLB = TO_THE_PIN | FULL_SCALE_IS_SUPPLY;
    DAC_CTRLA = ENABLE;

    TC5_CTRLA = WRAP_AT_CC0;
    TC5_CC0 = (GAMEBUINO_CPU_HZ + PG_SOUND_RATE / 2) / PG_SOUND_RATE - 1;
    TC5_INTENSET = OVERFLOW;
    await_registers();
    TC5_CTRLA = WRAP_AT_CC0 | ENABLE;
    await_registers();
}

pg_mixer *pg_board_sound(void) {
    if (!mixer.lock) {
        pg_mixer_init(&mixer);
        mixer.lock = lock;
        start_dac();
        NVIC_PRIORITIES(MIXER_IRQ) |= 0xC0U << MIXER_IRQ % 4 * 8;
        pg_interrupt_set(MIXER_IRQ, refill);
        pg_interrupt_set(TC5_IRQ, send_level);
    }
    return &mixer;
}
