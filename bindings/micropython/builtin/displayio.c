// CircuitPython's own displays. This reads its internal structs, as of version 10.
#include "../../shared/frame.h"

#if HOST_HAS_DISPLAYS
#include "shared-bindings/busdisplay/BusDisplay.h"
#include "shared-module/displayio/__init__.h"
#if CIRCUITPY_FOURWIRE
#include "shared-bindings/busio/SPI.h"
#include "shared-bindings/fourwire/FourWire.h"
#endif

enum { WINDOW_PRICE = 70 };

MP_REGISTER_ROOT_POINTER(mp_obj_t picogame_scrollers[CIRCUITPY_DISPLAY_LIMIT]);

// release_displays() changes the type of the object, so a released display is none.
void *host_display(py_obj obj) {
    return host_native(obj, &busdisplay_busdisplay_type);
}

// An I2C bus has `data_as_commands`, and a QSPI bus frames every transfer in a way of its own.
static bool speaks_mipi(const busdisplay_busdisplay_obj_t *display) {
    const displayio_display_bus_t *bus = &display->bus;
#if defined(CIRCUITPY_QSPIBUS) && CIRCUITPY_QSPIBUS
    if (bus->flush) {
        return false;
    }
#endif
    return bus->column_command == PG_MIPI_CASET && bus->row_command == PG_MIPI_RASET &&
           display->write_ram_command == PG_MIPI_RAMWR && !bus->data_as_commands &&
           !bus->address_little_endian && bus->ram_width > UINT8_MAX;
}

PG_CALLBACK bool host_display_describe(void *native, pg_mipi_desc *desc) {
    const busdisplay_busdisplay_obj_t *display = native;
    const displayio_display_core_t *core = &display->core;
    desc->width = core->width;
    desc->height = core->height;
    desc->offset = (pg_point){display->bus.colstart, display->bus.rowstart};
    return display->base.type == &busdisplay_busdisplay_type && core->rotation == 0 &&
           core->colorspace.depth == 16 && !core->colorspace.grayscale &&
           core->colorspace.reverse_bytes_in_word && speaks_mipi(display);
}

py_obj *host_display_scroller(void *display) {
    return &MP_STATE_VM(picogame_scrollers)[(primary_display_t *)display - displays];
}

// NULL once the display has been released, which a strip callback can do.
static PG_NOINLINE displayio_display_bus_t *wire_of(pg_bus *bus) {
    busdisplay_busdisplay_obj_t *display = ((struct host_display_bus *)bus)->display;
    return display->base.type == &busdisplay_busdisplay_type ? &display->bus : NULL;
}

static pg_result begin(pg_bus *bus) {
    return displayio_display_bus_begin_transaction(wire_of(bus)) ? PG_OK : PG_ERR_BUS;
}

static void data(pg_bus *bus, const void *bytes, size_t count) {
    const displayio_display_bus_t *wire = wire_of(bus);
    if (wire && count > 0) {
        wire->send(wire->bus, DISPLAY_DATA, CHIP_SELECT_UNTOUCHED, bytes, count);
    }
}

static void command(pg_bus *bus, uint8_t code, const uint8_t *arguments, size_t count) {
    const displayio_display_bus_t *wire = wire_of(bus);
    if (wire) {
        wire->send(wire->bus, DISPLAY_COMMAND, CHIP_SELECT_UNTOUCHED, &code, 1);
    }
    data(bus, arguments, count);
}

static pg_result end(pg_bus *bus) {
    displayio_display_bus_t *wire = wire_of(bus);
    if (wire) {
        displayio_display_bus_end_transaction(wire);
    }
#if CIRCUITPY_FOURWIRE
    // The release took the pins, but an SPI bus that others share must not stay locked.
    if (!wire && ((host_bus *)bus)->locked) {
        common_hal_busio_spi_unlock(((host_bus *)bus)->locked);
    }
#endif
    return PG_OK;
}

pg_bus *host_display_take(host_bus *storage, void *native, bool fast, int32_t spi_mode) {
    static const pg_bus_ops ops = {begin, command, data, end, NULL};
    busdisplay_busdisplay_obj_t *display = native;
    pg_bus *dma = fast ? host_fourwire_take(storage, display->bus.bus, spi_mode) : NULL;
    if (dma) {
        return dma;
    }
#if CIRCUITPY_FOURWIRE
    fourwire_fourwire_obj_t *fourwire = display->bus.bus;
    storage->locked = host_is(fourwire, &fourwire_fourwire_type) ? fourwire->bus : NULL;
#endif
    storage->blocking = (struct host_display_bus){{&ops, WINDOW_PRICE}, display};
    return &storage->blocking.bus;
}

#if HOST_REPEATS_FRAMES
// All else changes only by release_displays(), which rp2.c hears of.
bool host_display_rely(const host_bus *storage, void *native) {
    const busdisplay_busdisplay_obj_t *display = native;
    if (storage->claim < 0) {
        return false;
    }
    py_frame_rely_on(&display->core.rotation);
    host_fourwire_rely(display->bus.bus);
    host_dma_rely(storage);
    return true;
}
#endif

// A Display in the slot is held by it, so this runs for it only when the program ends.
PY_FUNCTION(host_display_finalise, SELF(OBJECT)) {
#if HOST_REPEATS_FRAMES
    host_dma_let_go();
#endif
    for (size_t i = 0; i < CIRCUITPY_DISPLAY_LIMIT; i++) {
        py_display *scroller = MP_STATE_VM(picogame_scrollers)[i];
        if (scroller && scroller == a->self.object && !py_drawing) {
            MP_STATE_VM(picogame_scrollers)[i] = NULL;
            scroller->fast = false;
            if (py_display_find(scroller)) {
                displays[i].display.core.full_refresh = true;
                py_display_restore(scroller);
            }
        }
    }
    return host_none();
}
#endif
