#include "picogame/rp2040.h"

#include "dma.h"

// Where the two chips differ.
#if defined(PICO_RP2350) && PICO_RP2350
#define SPI_ADDRESS(n) (0x40080000U + (n)*0x8000U)
#define GPIO_SET(pin) (0xD0000018U + (pin) / 32 * 4)
#define GPIO_CLEAR(pin) (0xD0000020U + (pin) / 32 * 4)
#define DMA_ABORT 0x50000464U
enum { DMA_CHAIN_SHIFT = 13, DMA_REQUEST_SHIFT = 17, SPI0_TX_REQUEST = 24 };
enum { DMA_BYTE_SWAP = 1 << 24, DMA_BUSY = 1 << 26 };
#else
#define SPI_ADDRESS(n) (0x4003C000U + (n)*0x4000U)
#define GPIO_SET(pin) 0xD0000014U
#define GPIO_CLEAR(pin) 0xD0000018U
#define DMA_ABORT 0x50000444U
enum { DMA_CHAIN_SHIFT = 11, DMA_REQUEST_SHIFT = 15, SPI0_TX_REQUEST = 16 };
enum { DMA_BYTE_SWAP = 1 << 22, DMA_BUSY = 1 << 24 };
#endif

#define SRAM_START 0x20000000U

struct pg_rp2040_spi {
    volatile uint32_t format, control, data, status, prescale, unused[3], clear, requests;
};

enum {
    SPI_8_BITS = 0x07,
    SPI_16_BITS = 0x0F,
    SPI_MODE_3 = 0xC0,
    SPI_ENABLE = 2,
    SPI_TX_REQUESTS = 2
};
enum { SPI_HAS_ROOM = 2, SPI_HAS_INPUT = 4, SPI_BUSY = 16, SPI_OVERRUN = 1 };
enum { DMA_QUIET = DMA_BYTE_SWAP >> 1 };

PG_INLINE void drain(const struct pg_rp2040_spi *spi) {
    while (spi->status & SPI_BUSY) {
    }
}

// A finished DMA has only filled the FIFO; DC, CS and the format must wait for the wire. False if
// the program has switched the SPI block off in the middle of a frame.
PG_INLINE bool finish(const pg_rp2040_bus *self) {
    if (!(self->spi->control & SPI_ENABLE)) {
        return false;
    }
    while (self->dma->control & DMA_BUSY) {
    }
    drain(self->spi);
    return true;
}

static PG_IN_RAM PG_NOINLINE void wait(pg_bus *bus) {
    finish((pg_rp2040_bus *)bus);
}

static void set_format(struct pg_rp2040_spi *spi, uint32_t format) {
    uint32_t control = spi->control;
    spi->control = control & ~(uint32_t)SPI_ENABLE;
    spi->format = format;
    spi->control = control;
}

// For arguments other than a window's, and for data that DMA cannot take.
static PG_FAR void send_bytes(pg_rp2040_bus *self, const uint8_t *bytes, size_t count) {
    struct pg_rp2040_spi *spi = self->spi;
    uint32_t format = spi->format;
    self->bus.ops->wait(&self->bus);
    if (!(spi->control & SPI_ENABLE)) {
        return;
    }
    self->commanding = false;
    *self->dc.high = self->dc.mask;
    set_format(spi, (format & ~(uint32_t)SPI_16_BITS) | SPI_8_BITS);
    for (size_t i = 0; i < count; i++) {
        while (!(spi->status & SPI_HAS_ROOM)) {
        }
        spi->data = bytes[i];
    }
    drain(spi);
    set_format(spi, format);
}

static PG_IN_RAM pg_result begin(pg_bus *bus) {
    pg_rp2040_bus *self = (pg_rp2040_bus *)bus;
    struct pg_rp2040_spi *spi = self->spi;
    self->saved_format = spi->format;
    self->saved_requests = spi->requests;
    // A change of polarity is a clock edge, so the panel must not be listening.
    *self->cs.high = self->cs.mask;
    set_format(spi, self->saved_format | SPI_16_BITS | (self->mode3 ? SPI_MODE_3 : 0));
    spi->requests = SPI_TX_REQUESTS;
    self->dma->to = (uint32_t)(uintptr_t)&spi->data;
    self->dma->control = self->dma_control;
    *self->cs.low = self->cs.mask;
    return PG_OK;
}

// Each step is prepared while the one before is on the wire.
static PG_IN_RAM void command(pg_bus *bus, uint8_t code, const uint8_t *arguments, size_t count) {
    pg_rp2040_bus *self = (pg_rp2040_bus *)bus;
    struct pg_rp2040_spi *spi = self->spi;
    if (!finish(self)) {
        return;
    }
    *self->dc.low = self->dc.mask;
    // The frame's first byte is 0, the panel's NOP, which is quicker than a change of format.
    spi->data = code;
    self->commanding = !count;
    if (count == 4) {
        uint32_t first = (uint32_t)arguments[0] << 8 | arguments[1];
        uint32_t second = (uint32_t)arguments[2] << 8 | arguments[3];
        drain(spi);
        *self->dc.high = self->dc.mask;
        spi->data = first;
        spi->data = second;
    } else if (count) {
        send_bytes(self, arguments, count);
    }
}

static PG_IN_RAM void data(pg_bus *bus, const void *bytes, size_t count) {
    pg_rp2040_bus *self = (pg_rp2040_bus *)bus;
    struct pg_rp2040_dma *dma = self->dma;
    // PSRAM and flash lie below SRAM. Reading them by DMA faults while the flash is being written.
    if (count & 1 || (uintptr_t)bytes < SRAM_START) {
        send_bytes(self, bytes, count);
        return;
    }
    while (dma->control & DMA_BUSY) {
        if (!(self->spi->control & SPI_ENABLE)) {
            return;
        }
    }
    __asm__ volatile("" ::: "memory"); // the pixels are in memory before DMA reads them
    dma->from = (uint32_t)(uintptr_t)bytes;
    // More data may follow the last without waiting for the wire.
    if (self->commanding) {
        self->commanding = false;
        drain(self->spi);
        *self->dc.high = self->dc.mask;
    }
    dma->count_trigger = count / 2;
}

static PG_IN_RAM pg_result end(pg_bus *bus) {
    pg_rp2040_bus *self = (pg_rp2040_bus *)bus;
    struct pg_rp2040_spi *spi = self->spi;
    wait(bus);
    *self->cs.high = self->cs.mask;
    if (!(spi->control & SPI_ENABLE)) {
        *(volatile uint32_t *)REGISTERS(DMA_ABORT) = 1U
                                                     << (self->dma_control >> DMA_CHAIN_SHIFT & 15);
        return PG_ERR_BUS;
    }
    // Input left in the FIFO would make the next user's write return early.
    while (spi->status & SPI_HAS_INPUT) {
        (void)spi->data;
    }
    spi->clear = SPI_OVERRUN;
    spi->requests = self->saved_requests;
    set_format(spi, self->saved_format);
    return PG_OK;
}

static PG_NOINLINE void init_pin(struct pg_rp2040_pin *pin, uint32_t number) {
    bool absent = number == PG_RP2040_NO_PIN;
    number = absent ? 0 : number;
    pin->high = REGISTERS(GPIO_SET(number));
    pin->low = REGISTERS(GPIO_CLEAR(number));
    pin->mask = absent ? 0 : 1U << number % 32;
}

void pg_rp2040_bus_init(pg_rp2040_bus *bus, const pg_rp2040_bus_desc *desc) {
    static const pg_bus_ops ops = {
        .begin = begin, .command = command, .data = data, .end = end, .wait = wait};
    bus->bus.ops = &ops;
    bus->bus.window_price = PG_DMA_WINDOW_PRICE;
    bus->spi = REGISTERS(SPI_ADDRESS(desc->spi));
    bus->dma = REGISTERS(DMA_ADDRESS(desc->dma_channel));
    // A channel that chains to itself does not chain.
    bus->dma_control = DMA_ENABLE | DMA_HALFWORDS | DMA_READ_ON | DMA_BYTE_SWAP | DMA_QUIET |
                       (uint32_t)desc->dma_channel << DMA_CHAIN_SHIFT |
                       (SPI0_TX_REQUEST + 2U * desc->spi) << DMA_REQUEST_SHIFT;
    bus->mode3 = desc->mode3;
    bus->commanding = false;
    init_pin(&bus->dc, desc->dc_pin);
    init_pin(&bus->cs, desc->cs_pin);
}
