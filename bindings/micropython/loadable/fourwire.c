// DMA for CircuitPython's FourWire on the RP2040 and RP2350.
//
// A FourWire has no getters. Its SPI bus and its pins are recognised by their types, and the
// finding is put to a test: a command sent by the public call must pull that very DC pin low.
#include "loadable.h"

#if HOST_CIRCUITPYTHON
enum { WORDS_SEARCHED = 20 };
enum { FLASH_START = 0x10000000, PSRAM_START = 0x11000000, SRAM_START = 0x20000000 };

// In a FourWire: its SPI bus, and the room for one that the board made.
enum { SPI_WORD = 1, OWN_SPI_WORD = 2 };

// These follow further on.
typedef struct wiring {
    py_obj dc, cs, reset; // each a DigitalInOut, or None
    uint32_t frequency, mode;
} wiring;

typedef struct spi_registers {
    volatile uint32_t format, control, data, status, prescale;
} spi_registers;

#define GPIO_OUT(pin) (((volatile uint32_t *)0xD0000010)[(pin) / 32] >> (pin) % 32 & 1)
#define DMA_CONTROL(channel) (*(volatile uint32_t *)(0x50000010 + 0x40 * (channel)))
// A busio.SPI has its lock behind its registers, if `tested.plain_lock`.
#define LOCKED(spi) (*(volatile uint8_t *)((py_obj *)(spi) + 2))
enum { DMA_ENABLED = 1, SPI_ENABLED = 2 };

static const host_type *wire_class, *spi_class, *line_class, *pin_class;
static py_obj try_lock, unlock;
static unsigned wiring_word; // 0 until a FourWire has shown it

// The last wiring that passed the test, and how the firmware then set the bus up.
static struct {
    const spi_registers *block;
    uint32_t dc, frequency, mode, format, prescale;
    bool plain_lock;
} tested;

void host_start_fourwire(void) {
    spi_class = host_find_class(NAME_busio, NAME_SPI);
    line_class = host_find_class(NAME_digitalio, NAME_DigitalInOut);
    pin_class = host_find_class(NAME_microcontroller, NAME_Pin);
    if (host_this_chip != HOST_OTHER_CHIP && spi_class && line_class && pin_class) {
        wire_class = host_find_class(NAME_fourwire, NAME_FourWire);
    }
}

// As host_is, for a word that may be no object at all.
static bool points_at(py_obj word, const host_type *type) {
    uintptr_t address = (uintptr_t)word;
    bool older = host_this_chip == HOST_RP2040;
    return (address - SRAM_START < (older ? 0x42000 : 0x82000) ||
            address - FLASH_START < 0x200000 || (!older && address - PSRAM_START < 0x1000000)) &&
           host_is(word, type);
}

// A DigitalInOut starts with its pin, and a pin with its number.
static unsigned pin_number(py_obj line) {
    py_obj pin = points_at(line, line_class) ? ((py_obj *)line)[1] : NULL;
    unsigned number = points_at(pin, pin_class) ? *(uint8_t *)((py_obj *)pin + 1) : UINT8_MAX;
    return number < (host_this_chip == HOST_RP2040 ? 30 : 48) ? number : PG_RP2040_NO_PIN;
}

static bool is_line_or_none(py_obj word) {
    return word == mp_const_none || points_at(word, line_class);
}

static wiring *find_wiring(py_obj *wire) {
    for (unsigned word = OWN_SPI_WORD; !wiring_word && word < WORDS_SEARCHED; word++) {
        const wiring *found = (wiring *)&wire[word];
        if (points_at(found->dc, line_class) && is_line_or_none(found->cs) &&
            is_line_or_none(found->reset)) {
            wiring_word = word;
        }
    }
    return wiring_word ? (wiring *)&wire[wiring_word] : NULL;
}

// A busio.SPI starts with its registers. One that the board made lacks its type, and gets it here
// so that its methods can be called.
static py_obj *find_spi(py_obj *wire) {
    py_obj *spi = wire[SPI_WORD];
    if (spi == &wire[OWN_SPI_WORD] && !spi[0] && host_spi_block_at((uintptr_t)spi[1]) >= 0) {
        spi[0] = (py_obj)spi_class;
    }
    return points_at(spi, spi_class) ? spi : NULL;
}

static void lock(py_obj spi) {
    if (!try_lock) {
        py_obj method[2];
        mp_load_method(spi, QSTR(unlock), method);
        unlock = method[0];
        mp_load_method(spi, QSTR(try_lock), method);
        try_lock = method[0];
    }
    if (host_call_1(try_lock, spi) != mp_const_true) {
        py_raise(PG_ERR_BUS);
    }
}

static void call_unlock(void *spi) {
    host_call_1(unlock, spi);
}

static bool is_tested(const spi_registers *block, const wiring *pins, unsigned dc) {
    return tested.block == block && tested.dc == dc && tested.frequency == pins->frequency &&
           tested.mode == pins->mode && tested.format == block->format &&
           tested.prescale == block->prescale;
}

// The command is a NOP. It also makes the firmware set the speed and mode, which another user of
// the bus may have changed.
static PG_NOINLINE bool test(const host_bus *storage, py_obj wire, const wiring *pins,
                             unsigned dc) {
    const spi_registers *block = (spi_registers *)storage->dma.spi;
    lock(storage->spi);
    *storage->dma.dc.high = storage->dma.dc.mask;
    bool plain_lock = LOCKED(storage->spi) == 1;
    call_unlock(storage->spi);
    plain_lock &= LOCKED(storage->spi) == 0;
    bool was_high = GPIO_OUT(dc);
    host_call_with_bytes(wire, NAME_send, host_new_small(0), (const uint8_t *)"", 0);
    if (!was_high || GPIO_OUT(dc) || !(block->control & SPI_ENABLED)) {
        wire_class = NULL; // this firmware is not as we thought
        return false;
    }
    tested = (__typeof__(tested)){
        block, dc, pins->frequency, pins->mode, block->format, block->prescale, plain_lock};
    return true;
}

// Python cannot claim a channel. The firmware hands them out from the lowest up.
PG_INLINE unsigned top_channel(void) {
    return host_this_chip == HOST_RP2040 ? 11 : 15;
}

pg_bus *host_fourwire_take(host_bus *storage, py_obj wire, bool fast, bool mode3) {
    py_obj *spi = storage->spi = wire_class && host_is(wire, wire_class) ? find_spi(wire) : NULL;
    if (!spi) {
        return NULL;
    }
    wiring *pins = fast ? find_wiring(wire) : NULL;
    int block = host_spi_block_at((uintptr_t)spi[1]);
    unsigned dc = pins ? pin_number(pins->dc) : PG_RP2040_NO_PIN;
    unsigned cs = pins ? pin_number(pins->cs) : PG_RP2040_NO_PIN;
    if (block < 0 || dc == PG_RP2040_NO_PIN ||
        (cs == PG_RP2040_NO_PIN && pins->cs != mp_const_none) ||
        DMA_CONTROL(top_channel()) & DMA_ENABLED) {
        lock(spi); // send() would wait for ever on a bus that the program holds
        call_unlock(spi);
        return NULL;
    }
    pg_rp2040_bus_desc desc = {(uint8_t)block, (uint8_t)top_channel(), (uint8_t)dc, (uint8_t)cs,
                               mode3};
    pg_bus *bus = host_open_dma_bus(storage, &desc);
    if (!is_tested(spi[1], pins, dc) && !test(storage, wire, pins, dc)) {
        return NULL;
    }
    lock(spi);
    // The pins are ours for the frame. Were a strip callback to release the display, the firmware
    // would let them float while pixels are on the wire, and those would be taken for commands.
    storage->wire = wire;
    storage->pins[0] = pins->dc;
    storage->pins[1] = pins->cs;
    pins->dc = pins->cs = mp_const_none;
    return bus;
}

static void rely_on_line(const py_obj *line) {
    if (line != mp_const_none) {
        py_frame_rely_on(&line[0]);
        py_frame_rely_on(&line[1]);
    }
}

bool host_fourwire_rely(const host_bus *storage) {
    if (!storage->wire || !tested.plain_lock) {
        return false;
    }
    const wiring *pins = (wiring *)&storage->wire[wiring_word];
    const py_obj *spi = storage->spi;
    py_frame_rely_on(storage->wire);
    py_frame_rely_on(&storage->wire[SPI_WORD]);
    py_frame_rely_on(&pins->frequency);
    py_frame_rely_on(&pins->mode);
    py_frame_rely_on(&spi[0]);
    py_frame_rely_on(&spi[1]);
    py_frame_rely_on(&spi[3]); // its clock pin, which deinit() clears
    py_frame_rely_on(&tested.block->format);
    py_frame_rely_on(&tested.block->prescale);
    py_frame_rely_on(&DMA_CONTROL(top_channel()));
    rely_on_line(storage->pins[0]);
    rely_on_line(storage->pins[1]);
    return true;
}

bool host_bus_retake(host_bus *storage) {
    wiring *pins = (wiring *)&storage->wire[wiring_word];
    if (LOCKED(storage->spi) || pins->dc != storage->pins[0] || pins->cs != storage->pins[1]) {
        return false;
    }
    LOCKED(storage->spi) = 1;
    pins->dc = pins->cs = mp_const_none;
    return true;
}

static void call_deinit(void *line) {
    host_call_method(line, NAME_deinit, NULL);
}

void host_bus_release(host_bus *storage) {
    if (!storage->wire) {
        return;
    }
    DMA_CONTROL(top_channel()) = 0;
    wiring *pins = (wiring *)&storage->wire[wiring_word];
    if (host_is(storage->wire, wire_class) && pins->dc == mp_const_none) {
        pins->dc = storage->pins[0];
        pins->cs = storage->pins[1];
        if (tested.plain_lock) {
            LOCKED(storage->spi) = 0;
            return;
        }
    } else {
        host_attempt(call_deinit, storage->pins[0]);
        host_attempt(call_deinit, storage->pins[1]);
    }
    if (points_at(storage->spi, spi_class)) {
        host_attempt(call_unlock, storage->spi);
    }
}
#endif
