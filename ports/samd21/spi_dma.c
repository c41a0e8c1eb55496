#include "picogame/samd21.h"

#include "registers.h"

enum { MOST_BEATS = 0xFFFF };
enum { CHANNEL_ENABLE = 2, TRANSFER_ERROR = 1, TRANSFER_COMPLETE = 2 };
enum { DESCRIPTOR_VALID = 1, SOURCE_INCREMENTS = 1 << 10, BEAT_A_TRIGGER = 2 << 22 };

static void bus_wait(pg_bus *bus) {
    pg_samd21_bus *spi = (pg_samd21_bus *)bus;
    if (!spi->sending) {
        return;
    }
    uint8_t flags;
    do {
        DMAC_CHID = spi->desc.dma_channel;
        flags = DMAC_CHINTFLAG & (TRANSFER_ERROR | TRANSFER_COMPLETE);
    } while (!flags);
    DMAC_CHINTFLAG = flags;
    spi->failed |= flags & TRANSFER_ERROR;
    spi->sending = false;
    if (!spi->failed) {
        // The channel finishes while its last bytes are still to be shifted out.
        samd21_await_spi(spi->desc.sercom, SPI_ALL_SENT);
    }
}

static pg_result bus_begin(pg_bus *bus) {
    pg_samd21_bus *spi = (pg_samd21_bus *)bus;
    spi->failed = false;
    samd21_set(spi->desc.cs_pin, false);
    return PG_OK;
}

static void write_blocking(unsigned sercom, const uint8_t *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        samd21_await_spi(sercom, SPI_HAS_ROOM);
        SPI_DATA(sercom) = bytes[i];
    }
    samd21_await_spi(sercom, SPI_ALL_SENT);
}

static void bus_command(pg_bus *bus, uint8_t command, const uint8_t *arguments, size_t count) {
    const pg_samd21_bus_desc *desc = &((pg_samd21_bus *)bus)->desc;
    bus_wait(bus);
    samd21_set(desc->dc_pin, false);
    write_blocking(desc->sercom, &command, 1);
    samd21_set(desc->dc_pin, true);
    write_blocking(desc->sercom, arguments, count);
}

static void bus_data(pg_bus *bus, const void *bytes, size_t count) {
    pg_samd21_bus *spi = (pg_samd21_bus *)bus;
    const pg_samd21_bus_desc *desc = &spi->desc;
    volatile pg_samd21_descriptor *descriptor = &desc->descriptors[desc->dma_channel];
    bus_wait(bus);
    for (uintptr_t at = (uintptr_t)bytes, end = at + count; at < end;) {
        uint16_t beats = end - at < MOST_BEATS ? (uint16_t)(end - at) : MOST_BEATS;
        at += beats;
        bus_wait(bus);
        descriptor->control = DESCRIPTOR_VALID | SOURCE_INCREMENTS;
        descriptor->count = beats;
        descriptor->source = at; // the controller wants the end
        descriptor->destination = (uintptr_t)&SPI_DATA(desc->sercom);
        descriptor->next = 0;
        DMAC_CHID = desc->dma_channel;
        DMAC_CHCTRLA = CHANNEL_ENABLE;
        spi->sending = true;
    }
}

static pg_result bus_end(pg_bus *bus) {
    pg_samd21_bus *spi = (pg_samd21_bus *)bus;
    bus_wait(bus);
    samd21_set(spi->desc.cs_pin, true);
    return spi->failed ? PG_ERR_BUS : PG_OK;
}

void pg_samd21_bus_init(pg_samd21_bus *bus, const pg_samd21_bus_desc *desc) {
    static const pg_bus_ops ops = {bus_begin, bus_command, bus_data, bus_end, bus_wait};
    *bus = (pg_samd21_bus){.bus = {&ops, PG_DMA_WINDOW_PRICE}, .desc = *desc};
    uint32_t transmit_trigger = 2 + 2U * desc->sercom;
    DMAC_CHID = desc->dma_channel;
    DMAC_CHCTRLB = BEAT_A_TRIGGER | transmit_trigger << 8;
    DMAC_CHINTFLAG = TRANSFER_ERROR | TRANSFER_COMPLETE;
}
