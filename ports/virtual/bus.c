// The bus's side of the virtual panel: its rules and its counters.
#include <string.h>

#include "decoder.h"

enum { ASYNCHRONOUS_PRICE = 24, BLOCKING_PRICE = 70, NOISE = 0x5A };

static const pg_decoder *decoder(const pg_virtual *panel) {
    return panel->model->mono ? &pg_oled_decoder : &pg_mipi_decoder;
}

void pg_virtual_feed(pg_virtual *panel, bool is_data, const void *bytes, size_t count) {
    panel->bytes_sent += count;
    if (is_data && count) {
        decoder(panel)->data(panel, bytes, count);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        decoder(panel)->command(panel, ((const uint8_t *)bytes)[i]);
    }
}

const uint16_t *pg_virtual_picture(pg_virtual *panel) {
    if (panel->awake && panel->on) {
        decoder(panel)->show(panel);
    } else {
        memset(panel->picture, 0, sizeof panel->picture);
    }
    return panel->picture;
}

static void bus_wait(pg_bus *bus) {
    pg_virtual *panel = (pg_virtual *)bus;
    pg_virtual_expect(panel, panel->selected, "the bus was used outside begin and end");
    if (panel->sending) {
        bool intact = memcmp(panel->sending, panel->snapshot, panel->sending_count) == 0;
        pg_virtual_expect(panel, intact, "a strip was written while it was being sent");
        panel->sending = NULL;
    }
}

static pg_result bus_begin(pg_bus *bus) {
    pg_virtual *panel = (pg_virtual *)bus;
    pg_virtual_expect(panel, !panel->selected, "the bus was taken twice");
    if (panel->begin_result == PG_OK) {
        panel->selected = true;
        panel->transactions++;
    }
    return panel->begin_result;
}

static void bus_command(pg_bus *bus, uint8_t command, const uint8_t *arguments, size_t count) {
    pg_virtual *panel = (pg_virtual *)bus;
    bus_wait(bus);
    pg_virtual_feed(panel, false, &command, 1);
    pg_virtual_feed(panel, !panel->model->mono, arguments, count);
}

static void bus_data(pg_bus *bus, const void *bytes, size_t count) {
    pg_virtual *panel = (pg_virtual *)bus;
    bus_wait(bus);
    pg_virtual_expect(panel, (uintptr_t)bytes % 2 == 0, "data was not aligned to two");
    pg_virtual_feed(panel, true, bytes, count);
    if (bus->ops->wait && count) {
        panel->sending = bytes;
        panel->sending_count = count < sizeof panel->snapshot ? count : sizeof panel->snapshot;
        memcpy(panel->snapshot, bytes, panel->sending_count);
    }
}

static pg_result bus_end(pg_bus *bus) {
    pg_virtual *panel = (pg_virtual *)bus;
    bus_wait(bus);
    panel->selected = false;
    return panel->fault ? PG_ERR_BUS : panel->end_result;
}

pg_result pg_virtual_init(pg_virtual *panel, const pg_virtual_desc *desc) {
    static const pg_bus_ops blocking = {bus_begin, bus_command, bus_data, bus_end, NULL};
    static const pg_bus_ops asynchronous = {bus_begin, bus_command, bus_data, bus_end, bus_wait};
    pg_panel_layout layout;
    pg_result result = pg_panel_lay_out(&desc->panel, &layout);
    if (result != PG_OK) {
        return result;
    }
    const pg_panel_model *model = desc->panel.model;
    int32_t columns = model->width + 2 * model->hidden_columns;
    pg_point extent = layout.madctl & PG_MADCTL_MV ? (pg_point){model->height, columns}
                                                   : (pg_point){columns, model->height};
    if (layout.offset.x + layout.width > extent.x || layout.offset.y + layout.height > extent.y ||
        extent.x * extent.y > PG_VIRTUAL_PIXELS) {
        return PG_ERR_RANGE;
    }

    memset(panel, 0, offsetof(pg_virtual, memory));
    memset(panel->memory, desc->started ? 0 : NOISE, sizeof(uint16_t) * extent.x * extent.y);
    panel->bus = desc->asynchronous ? (pg_bus){&asynchronous, ASYNCHRONOUS_PRICE}
                                    : (pg_bus){&blocking, BLOCKING_PRICE};
    panel->model = model;
    panel->layout = layout;
    panel->extent = extent;
    decoder(panel)->power_up(panel);
    if (desc->started) {
        panel->awake = panel->on = true;
        panel->inverted = layout.inverted;
        panel->madctl = layout.madctl;
        panel->depth = model->mono ? 1 : 16;
    }
    return PG_OK;
}
