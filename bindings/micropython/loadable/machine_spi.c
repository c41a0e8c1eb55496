// DMA for MicroPython's machine.SPI on the RP2040 and RP2350, found out by public calls alone.
#include "loadable.h"

#if !HOST_CIRCUITPYTHON
enum { PINS = 48 };

// The last bus and pins that were asked about, and the answer.
static struct {
    py_obj spi, dc, cs;
    bool usable;
    pg_rp2040_bus_desc desc;
} last;

static py_obj channel; // an rp2.DMA, which the firmware frees when the program ends

// Pin(n) gives the one object of that pin, and leaves its mode alone. It raises past the last.
static int pin_number(const host_type *pin_class, py_obj pin) {
    for (int number = 0; pin && number < PINS && host_is(pin, pin_class); number++) {
        if (host_call_1((py_obj)pin_class, host_new_small(number)) == pin) {
            return number;
        }
    }
    return PG_RP2040_NO_PIN;
}

static void look_into(void *unused) {
    (void)unused;
    const host_type *pin_class = host_find_class(NAME_machine, NAME_Pin);
    if (!host_is(last.spi, host_find_class(NAME_machine, NAME_SPI))) {
        return;
    }
    size_t length;
    const char *text = host_text(host_call_1(host_builtins[BUILTIN_repr], last.spi), &length);
    last.desc.spi = length > 6 && text[3] == '(' && text[5] == ',' ? text[4] - '0' : UINT8_MAX;
    last.desc.dc_pin = (uint8_t)pin_number(pin_class, last.dc);
    last.desc.cs_pin = (uint8_t)pin_number(pin_class, last.cs);
    if (last.desc.spi > 1 || last.desc.dc_pin == PG_RP2040_NO_PIN ||
        (last.cs && last.desc.cs_pin == PG_RP2040_NO_PIN)) {
        return;
    }
    if (!channel) {
        channel = host_keep_alive(host_call_method(host_import(NAME_rp2), NAME_DMA, NULL));
    }
    last.desc.dma_channel = (uint8_t)PY_CONVERT(host_get(channel, NAME_channel), channel, BYTE).i;
    last.usable = true;
}

// The firmware's buses and pins are never freed, so their addresses identify them.
pg_bus *host_spi_take(host_bus *storage, py_obj spi, py_obj dc, py_obj cs) {
    if (host_this_chip != HOST_OTHER_CHIP && (spi != last.spi || dc != last.dc || cs != last.cs)) {
        last.spi = spi;
        last.dc = dc;
        last.cs = cs;
        last.usable = false;
        host_attempt(look_into, NULL);
    }
    return last.usable ? host_open_dma_bus(storage, &last.desc) : NULL;
}
#endif
