// The Gamebuino META without its library. The panel, the buttons and the SD card share one SPI.
#include "../board/common.h"
#include "../samd21/registers.h"
#include "picogame/samd21.h"

#define NVM_CTRLB REG32(0x41004004)
#define NVM_CALIBRATION REG32(0x00806024)
#define PM_AHBMASK REG32(0x40000414)
#define PM_APBBMASK REG32(0x4000041C)
#define SYSCTRL_PCLKSR REG32(0x4000080C)
#define SYSCTRL_DFLLCTRL REG16(0x40000824)
#define SYSCTRL_DFLLVAL REG32(0x40000828)
#define GCLK_GENCTRL REG32(0x40000C04)
#define GCLK_GENDIV REG32(0x40000C08)
#define SYSTICK_CONTROL REG32(0xE000E010)
#define SYSTICK_RELOAD REG32(0xE000E014)
#define SYSTICK_COUNT REG32(0xE000E018)

enum { SPI = 4, CYCLES_A_MS = GAMEBUINO_CPU_HZ / 1000 };
enum {
    SCK = GAMEBUINO_SCREEN_SCK,
    MOSI = GAMEBUINO_SCREEN_MOSI,
    MISO = GAMEBUINO_SHIFT_REGISTER_MISO,
    PANEL_CS = GAMEBUINO_SCREEN_CS,
    PANEL_DC = GAMEBUINO_SCREEN_DC,
    BUTTONS_CS = GAMEBUINO_SHIFT_REGISTER_CS,
    SD_CS = GAMEBUINO_PINS_SD_CS,
};

static volatile uint32_t milliseconds;

void pg_systick(void) {
    milliseconds++;
}

static void sleep_ms(uint32_t ms) {
    for (uint32_t start = milliseconds; milliseconds - start < ms;) {
    }
}

static void await_clocks(void) {
    enum { DFLL_READY = 1 << 4, SYNCHRONISING = 1 << 7 };
    while (!(SYSCTRL_PCLKSR & DFLL_READY) || GCLK_STATUS & SYNCHRONISING) {
    }
}

// 48 MHz from the DFLL alone, as trimmed at the factory.
static void start_clocks(void) {
    NVM_CTRLB = 1 << 7 | 1 << 1; // no automatic writes; one wait state
    SYSCTRL_DFLLCTRL = 1 << 1;   // on; it takes no other setting while it runs only on demand
    await_clocks();
    uint32_t coarse = NVM_CALIBRATION >> 26;
    SYSCTRL_DFLLVAL = (coarse == 63 ? 31 : coarse) << 10 | 512; // some chips left it blank
    GCLK_GENDIV = 0;
    await_clocks();
    GCLK_GENCTRL = 1 << 16 | 7 << 8; // generator 0 on, from the DFLL
    await_clocks();
    GCLK_CLKCTRL = 1 << 14 | (0x14 + SPI); // the SERCOM's clock on, from generator 0
    await_clocks();
    PM_APBCMASK |= 4 << SPI;
    PM_AHBMASK |= 1 << 5; // the DMA controller, on both of its buses
    PM_APBBMASK |= 1 << 4;

    SYSTICK_RELOAD = CYCLES_A_MS - 1;
    SYSTICK_COUNT = 0;
    SYSTICK_CONTROL = 7; // on, with its interrupt, from the core's clock
}

static void start_pins(void) {
    enum { ALTERNATIVE_SERCOM = 3, MULTIPLEXED = 1 };
    static const uint8_t outputs[] = {SD_CS, BUTTONS_CS, PANEL_CS, PANEL_DC};
    for (size_t i = 0; i < sizeof outputs; i++) {
        samd21_set(outputs[i], true);
        PORT_DIRSET(outputs[i]) = 1U << outputs[i] % 32;
    }
    PORT_PMUX(MISO) = ALTERNATIVE_SERCOM;
    PORT_PMUX(MOSI) = ALTERNATIVE_SERCOM << 4 | ALTERNATIVE_SERCOM; // and its neighbour, SCK
    PORT_PINCFG(MISO) = PORT_PINCFG(MOSI) = PORT_PINCFG(SCK) = MULTIPLEXED;
}

static void set_spi_control(uint32_t value) {
    SPI_CTRLA(SPI) = value;
    while (SPI_SYNCBUSY(SPI)) {
    }
}

// The panel sends nothing back. The buttons need a slower clock, and the receiver.
static void set_up_spi(bool for_buttons) {
    enum { RESET = 1, ENABLE = 2, MASTER = 3 << 2, OUT_ON_PADS_2_AND_3 = 1 << 16 };
    enum { RECEIVER = 1 << 17, BUTTONS_HZ = 12000000 };
    set_spi_control(RESET);
    set_spi_control(MASTER | OUT_ON_PADS_2_AND_3);
    SPI_BAUD(SPI) = GAMEBUINO_CPU_HZ / 2 / (for_buttons ? BUTTONS_HZ : GAMEBUINO_SCREEN_HZ) - 1;
    SPI_CTRLB(SPI) = for_buttons ? RECEIVER : 0;
    set_spi_control(MASTER | OUT_ON_PADS_2_AND_3 | ENABLE);
}

pg_result pg_board_open(pg_scene_desc *desc) {
    static _Alignas(16) pg_samd21_descriptor descriptor, write_back;
    static _Alignas(4) pg_color strips[2 * GAMEBUINO_SCREEN_WIDTH * STRIP_ROWS];
    static pg_samd21_bus spi;
    start_clocks();
    start_pins();
    set_up_spi(false);
    DMAC_CTRL = 0;
    DMAC_BASEADDR = (uintptr_t)&descriptor;
    DMAC_WRBADDR = (uintptr_t)&write_back;
    DMAC_CTRL = 1 << 8 | 1 << 1; // on, for priority level 0

    pg_samd21_bus_init(&spi, &(pg_samd21_bus_desc){.sercom = SPI,
                                                   .descriptors = &descriptor,
                                                   .dc_pin = PANEL_DC,
                                                   .cs_pin = PANEL_CS});
    pg_panel_desc panel = {SCREEN_OF(GAMEBUINO), .bus = &spi.bus, .sleep_ms = sleep_ms};
    return attach_panel(desc, &panel, strips);
}

bool pg_board_next_frame(uint32_t period_ms) {
    sleep_ms(time_to_next_frame(milliseconds, period_ms));
    return true;
}

unsigned pg_board_buttons(void) {
    static const uint8_t bits[] = {GAMEBUINO_SHIFT_REGISTER_UP,   GAMEBUINO_SHIFT_REGISTER_DOWN,
                                   GAMEBUINO_SHIFT_REGISTER_LEFT, GAMEBUINO_SHIFT_REGISTER_RIGHT,
                                   GAMEBUINO_SHIFT_REGISTER_A,    GAMEBUINO_SHIFT_REGISTER_B,
                                   GAMEBUINO_SHIFT_REGISTER_START};
    set_up_spi(true);
    samd21_set(BUTTONS_CS, false);
    // The shift register needs a microsecond, which is fewer turns than these.
    for (volatile int turn = 0; turn < 12; turn++) {
    }
    SPI_DATA(SPI) = 0xFF;
    samd21_await_spi(SPI, SPI_RECEIVED);
    uint32_t state = SPI_DATA(SPI);
    samd21_set(BUTTONS_CS, true);
    set_up_spi(false);
    return buttons_low_in(state, bits);
}
