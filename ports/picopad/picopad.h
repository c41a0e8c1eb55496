// The PicoPad without an SDK: clocks, pins and time.
#ifndef PICOGAME_PICOPAD_H
#define PICOGAME_PICOPAD_H

#include <stdbool.h>

#include "../cortex_m0/cortex_m0.h"
#include "board_facts.h"

// Starts the core's clock, and the panel's SPI with 8-bit frames in mode 0.
void picopad_start(void);

void picopad_make_output(unsigned pin, bool high);
void picopad_make_input(unsigned pin); // pulled up
void picopad_make_pwm(unsigned pin);

enum { SIO_IN = 0x04, SIO_OUT_SET = 0x14, SIO_OUT_CLEAR = 0x18, SIO_ENABLE_SET = 0x24 };
#define SIO(offset) REG32(0xD0000000 + (offset))

enum { SPI_CR0 = 0x00, SPI_CR1 = 0x04, SPI_DR = 0x08, SPI_SR = 0x0C, SPI_CPSR = 0x10 };
#define SPI0(offset) REG32(0x4003C000 + (offset))

static inline void picopad_set(unsigned pin, bool high) {
    SIO(high ? SIO_OUT_SET : SIO_OUT_CLEAR) = 1U << pin;
}

uint32_t picopad_microseconds(void);
void picopad_sleep_us(uint32_t us);
void picopad_sleep_ms(uint32_t ms);

#endif
