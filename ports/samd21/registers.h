// The SAMD21's registers, as far as the bus and the META need them.
#ifndef PICOGAME_SAMD21_REGISTERS_H
#define PICOGAME_SAMD21_REGISTERS_H

#include <stdbool.h>

#include "../cortex_m0/cortex_m0.h"

#define PM_APBCMASK REG32(0x40000420)
#define GCLK_STATUS REG8(0x40000C01)
#define GCLK_CLKCTRL REG16(0x40000C02)

#define PORT(pin) (0x41004400U + 0x80U * ((pin) / 32))
#define PORT_DIRSET(pin) REG32(PORT(pin) + 0x08)
#define PORT_OUTCLR(pin) REG32(PORT(pin) + 0x14)
#define PORT_OUTSET(pin) REG32(PORT(pin) + 0x18)
#define PORT_PMUX(pin) REG8(PORT(pin) + 0x30 + (pin) % 32 / 2)
#define PORT_PINCFG(pin) REG8(PORT(pin) + 0x40 + (pin) % 32)

#define SERCOM(number) (0x42000800U + 0x400U * (number))
#define SPI_CTRLA(number) REG32(SERCOM(number))
#define SPI_CTRLB(number) REG32(SERCOM(number) + 0x04)
#define SPI_BAUD(number) REG8(SERCOM(number) + 0x0C)
#define SPI_INTFLAG(number) REG8(SERCOM(number) + 0x18)
#define SPI_SYNCBUSY(number) REG32(SERCOM(number) + 0x1C)
#define SPI_DATA(number) REG32(SERCOM(number) + 0x28)
enum { SPI_HAS_ROOM = 1, SPI_ALL_SENT = 2, SPI_RECEIVED = 4 };

#define DMAC_CTRL REG16(0x41004800)
#define DMAC_BASEADDR REG32(0x41004834)
#define DMAC_WRBADDR REG32(0x41004838)
#define DMAC_CHID REG8(0x4100483F)
#define DMAC_CHCTRLA REG8(0x41004840)
#define DMAC_CHCTRLB REG32(0x41004844)
#define DMAC_CHINTFLAG REG8(0x4100484E)

static inline void samd21_set(unsigned pin, bool high) {
    *(high ? &PORT_OUTSET(pin) : &PORT_OUTCLR(pin)) = 1U << pin % 32;
}

static inline void samd21_await_spi(unsigned sercom, unsigned flag) {
    while (!(SPI_INTFLAG(sercom) & flag)) {
    }
}

#endif
