// The controllers, as data. Values are those that the common modules are driven with.
#include "picogame/panel.h"

#include <string.h>

#define START(bytes) .start = (bytes), .start_size = sizeof(bytes)

// clang-format off
#define RESET_AND_WAKE 0x01, PG_PANEL_WAIT, 0x11, PG_PANEL_WAIT

static const uint8_t st7789_start[] = {RESET_AND_WAKE};

static const uint8_t st7735_start[] = {
    RESET_AND_WAKE,
    0xB1, 3, 0x01, 0x2C, 0x2D, // frame rate
    0xB4, 1, 0x07,             // column inversion
    0xC0, 3, 0xA2, 0x02, 0x84, // power
    0xC1, 1, 0xC5,
    0xC2, 2, 0x0A, 0x00,
    0xC5, 1, 0x0E,             // VCOM
};

static const uint8_t ili9341_start[] = {
    RESET_AND_WAKE,
    0xC0, 1, 0x23,       // power
    0xC1, 1, 0x10,
    0xC5, 2, 0x3E, 0x28, // VCOM
    0xC7, 1, 0x86,
    0xB1, 2, 0x00, 0x18, // frame rate
};

#define OLED_START                                                                                 \
    0xAE,       /* off */                                                                          \
    0x40,       /* start at line 0 */                                                              \
    0xD5, 0x80, /* clock */                                                                        \
    0xDB, 0x30, /* VCOM */                                                                         \
    0x81, 0xFF, /* contrast */                                                                     \
    0xA4        /* show the memory */

static const uint8_t ssd1306_start[] = {
    OLED_START,
    0x20, 0x02, // page mode
    0xD9, 0xF1, // precharge
    0xAD, 0x30, // internal reference current, which 72x40 modules need
    0x8D, 0x14, // charge pump
};

static const uint8_t sh1106_start[] = {
    OLED_START,
    0xAD, 0x8B, // converter on
};
// clang-format on

const pg_panel_model pg_st7789 = {
    .name = "st7789",
    .open = pg_panel_open_mipi,
    START(st7789_start),
    .width = 240,
    .height = 320,
    .inverted = true,
    .rgb444 = true,
};

const pg_panel_model pg_st7735 = {
    .name = "st7735",
    .open = pg_panel_open_mipi,
    START(st7735_start),
    .width = 128,
    .height = 160,
    .rgb444 = true,
};

const pg_panel_model pg_ili9341 = {
    .name = "ili9341",
    .open = pg_panel_open_mipi,
    START(ili9341_start),
    .madctl = PG_MADCTL_MX | PG_MADCTL_BGR,
    .width = 240,
    .height = 320,
};

const pg_panel_model pg_ssd1306 = {
    .name = "ssd1306",
    .open = pg_panel_open_oled,
    START(ssd1306_start),
    .madctl = PG_MADCTL_MX | PG_MADCTL_MY,
    .width = 128,
    .height = 64,
    .mono = true,
};

const pg_panel_model pg_sh1106 = {
    .name = "sh1106",
    .open = pg_panel_open_oled,
    START(sh1106_start),
    .madctl = PG_MADCTL_MX | PG_MADCTL_MY,
    .width = 128,
    .height = 64,
    .hidden_columns = 2,
    .mono = true,
};

const pg_panel_model *pg_panel_find(const char *name) {
    static const pg_panel_model *const models[] = {&pg_st7789, &pg_st7735, &pg_ili9341, &pg_ssd1306,
                                                   &pg_sh1106};
    for (size_t i = 0; i < sizeof models / sizeof models[0]; i++) {
        if (strcmp(models[i]->name, name) == 0) {
            return models[i];
        }
    }
    return NULL;
}
