#include "rig.h"

enum { TOP_FOUR_BITS = 0xF79E };

static pg_point any_size(trial *run, const rig *self, pg_point most) {
    if (self->roomy) {
        int32_t width = between(run, 100, 140);
        return (pg_point){pg_min(width, most.x), pg_min(between(run, 48, 72), most.y)};
    }
    static const pg_point usual[] = {{48, 40},  {110, 90}, {100, 70},
                                     {4096, 3}, {5, 4096}, {12, 12}};
    pg_point limit = one_in(run, 64) ? (pg_point){320, 240} : usual[below(run, COUNT(usual))];
    int32_t width = pg_min(limit.x, most.x);
    int32_t height = pg_min(limit.y, most.y);
    width -= below(run, width);
    return (pg_point){width, height - below(run, height)};
}

static void open_framebuffer(trial *run, rig *self) {
    pg_point size = any_size(run, self, (pg_point){PG_TARGET_MAX, PG_TARGET_MAX});
    self->format = (pg_framebuffer_format)below(run, 3);
    size_t bytes =
        (size_t)size.x * (size_t)size.y * (self->format == PG_FRAMEBUFFER_RGB332 ? 1 : 2);
    int32_t shift = below(run, 4) & (self->format == PG_FRAMEBUFFER_RGB332 ? 3 : 2);
    uint8_t *pixels = (uint8_t *)allocate(run, bytes + (size_t)shift) + shift;
    for (size_t i = 0; i < bytes; i++) {
        pixels[i] = (uint8_t)noise(run);
    }
    pg_framebuffer_desc desc = {pixels, size.x, size.y, self->format};
    EXPECT(run, pg_framebuffer_init(&self->framebuffer, &desc) == PG_OK);
    self->target = &self->framebuffer.target;
    narrate(run, "framebuffer %dx%d, format %d", size.x, size.y, self->format);
}

static pg_bus *through_esp32(trial *run, rig *self) {
    static const size_t limits[] = {0, 64, ESP_TRANSFER_MAX};
    static const size_t memories[] = {4, 100, 100000};
    static const pg_virtual *on_spi2;
    on_spi2 = on_spi2 ? on_spi2 : self->glass;
    esp_host_desc host = {.glass = self->glass, .max_transfer = limits[below(run, COUNT(limits))]};
    host.out_of_reach = one_in(run, 2);
    host.dma_memory = memories[below(run, COUNT(memories))];
    pg_esp32_bus_desc desc = esp_wire(self->glass == on_spi2 ? SPI2_HOST : SPI3_HOST, &host);
    EXPECT(run, pg_esp32_bus_open(&self->esp32, &desc) == PG_OK);
    narrate(run, "on an ESP32");
    return &self->esp32.bus;
}

static void open_panel(trial *run, rig *self) {
    static const pg_panel_model *const models[] = {&pg_st7789,  &pg_st7789,  &pg_st7735,
                                                   &pg_ili9341, &pg_ssd1306, &pg_sh1106};
    pg_panel_desc *desc = &self->panel_desc;
    desc->bus = &self->glass->bus;
    desc->scroll = one_in(run, 3);
    desc->model = desc->scroll ? &pg_st7789 : models[below(run, COUNT(models))];
    desc->rotation = 90 * below(run, 4);
    pg_point size = any_size(run, self, (pg_point){desc->model->width, desc->model->height});
    if (desc->model->mono) {
        size.y = (size.y + 15) / 16 * 16;
        size.x = pg_max(size.x, size.y);
        desc->oled_memory = allocate(run, sizeof *desc->oled_memory);
    } else if (desc->scroll) {
        size = (pg_point){320, between(run, 1, 30)};
        desc->rotation = one_in(run, 2) ? 270 : 90;
    }
    desc->width = size.x;
    desc->height = size.y;
    desc->rgb444 = desc->model->rgb444 && one_in(run, 3);
    pg_virtual_desc glass = {.panel = *desc, .asynchronous = one_in(run, 2)};
    EXPECT(run, pg_virtual_init(self->glass, &glass) == PG_OK);
    static const int32_t prices[] = {24, 70, 0, 400};
    if (!desc->model->mono && one_in(run, 4)) {
        desc->bus = through_esp32(run, self);
    }
    desc->bus->window_price = prices[below(run, COUNT(prices))];
    EXPECT(run, pg_panel_open(&self->panel, desc) == PG_OK);
    self->target = &self->panel.target;
    narrate(run, "%s %dx%d, rotation %d, rgb444 %d, scroll %d, asynchronous %d", desc->model->name,
            self->target->width, self->target->height, desc->rotation, desc->rgb444, desc->scroll,
            glass.asynchronous);
}

void rig_open(trial *run, rig *self, pg_virtual *glass, bool roomy) {
    self->roomy = roomy;
    if (below(run, 4) == 0) {
        open_framebuffer(run, self);
    } else {
        self->glass = glass;
        open_panel(run, self);
    }
}

void rig_read(trial *run, rig *self, uint16_t *picture) {
    int32_t count = self->target->width * self->target->height;
    if (!self->glass) {
        const void *pixels = self->framebuffer.pixels;
        for (int32_t i = 0; i < count; i++) {
            picture[i] = self->format == PG_FRAMEBUFFER_RGB332 ? ((const uint8_t *)pixels)[i]
                                                               : ((const uint16_t *)pixels)[i];
        }
        return;
    }
    expect(run, !self->glass->fault, "the panel says: %s", self->glass->fault);
    EXPECT(run, !self->glass->selected);
    const uint16_t *shown = pg_virtual_picture(self->glass);
    for (int32_t i = 0; i < count; i++) {
        picture[i] = self->panel_desc.model->mono ? shown[i] != 0
                     : self->panel_desc.rgb444    ? shown[i] & TOP_FOUR_BITS
                                                  : shown[i];
    }
}

uint16_t rig_encode(const rig *self, pg_color color) {
    int native = color % 256 * 256 + color / 256;
    int red = native / 2048;
    int green = native / 32 % 64;
    int blue = native % 32;
    if (self->glass) {
        return (uint16_t)(self->panel_desc.model->mono ? red >= 16 || green >= 32 || blue >= 16
                          : self->panel_desc.rgb444    ? native & TOP_FOUR_BITS
                                                       : native);
    }
    if (self->format == PG_FRAMEBUFFER_RGB332) {
        return (uint16_t)((red / 4 * 32 + green / 8 * 4 + blue / 8) ^ (self->inverted ? 0xFF : 0));
    }
    return (uint16_t)((self->format == PG_FRAMEBUFFER_WIRE ? color : native) ^
                      (self->inverted ? 0xFFFF : 0));
}
