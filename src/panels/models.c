// The controllers, as data. Values are those that the common modules are driven with.
#include "picogame/panel.h"

#include <string.h>

#define START(bytes) .start = (bytes), .start_size = sizeof(bytes)

// clang-format off
#define RESET_AND_WAKE 0x01, PG_PANEL_WAIT, 0x11, PG_PANEL_WAIT

// 0xE0 and 0xE1 are the gamma tables, which belong with the voltages before them.
static const uint8_t st7789_start[] = {
    RESET_AND_WAKE,
    0xB7, 1, 0x14, // gate voltages
    0xBB, 1, 0x37, // VCOM
    0xC3, 1, 0x12, // the range of the gamma voltages
    0xE0, 14, 0xD0, 0x04, 0x0D, 0x11, 0x13, 0x2B, 0x3F, 0x54, 0x4C, 0x18, 0x0D, 0x0B, 0x1F, 0x23,
    0xE1, 14, 0xD0, 0x04, 0x0C, 0x11, 0x13, 0x2C, 0x3F, 0x44, 0x51, 0x2F, 0x1F, 0x1F, 0x20, 0x23,
};

static const uint8_t st7735_start[] = {
    RESET_AND_WAKE,
    0xB1, 3, 0x01, 0x2C, 0x2D, // frame rate
    0xB4, 1, 0x07,             // column inversion
    0xC0, 3, 0xA2, 0x02, 0x84, // power
    0xC1, 1, 0xC5,
    0xC2, 2, 0x0A, 0x00,
    0xC5, 1, 0x0E,             // VCOM
    0xE0, 16, 0x02, 0x1C, 0x07, 0x12, 0x37, 0x32, 0x29, 0x2D,
              0x29, 0x25, 0x2B, 0x39, 0x00, 0x01, 0x03, 0x10,
    0xE1, 16, 0x03, 0x1D, 0x07, 0x06, 0x2E, 0x2C, 0x29, 0x2D,
              0x2E, 0x2E, 0x37, 0x3F, 0x00, 0x00, 0x02, 0x10,
};

static const uint8_t ili9341_start[] = {
    RESET_AND_WAKE,
    0xC0, 1, 0x23,       // power
    0xC1, 1, 0x10,
    0xC5, 2, 0x3E, 0x28, // VCOM
    0xC7, 1, 0x86,
    0xB1, 2, 0x00, 0x18, // frame rate
    0xF2, 1, 0x00,       // one gamma curve for all three colours
    0x26, 1, 0x01,
    0xE0, 15, 0x0F, 0x31, 0x2B, 0x0C, 0x0E, 0x08, 0x4E, 0xF1,
              0x37, 0x07, 0x10, 0x03, 0x0E, 0x09, 0x00,
    0xE1, 15, 0x00, 0x0E, 0x14, 0x03, 0x11, 0x07, 0x31, 0xC1,
              0x48, 0x08, 0x0F, 0x0C, 0x31, 0x36, 0x0F,
};

static const uint8_t gc9107_start[] = {
    0xFE, 0, 0xEF, 0, // unlock the maker's registers
    0xB0, 1, 0xC0, 0xB1, 1, 0x80, 0xB2, 1, 0x2F, 0xB3, 1, 0x03, 0xB7, 1, 0x01, 0xB6, 1, 0x19,
    0xAC, 1, 0xC8, 0xAB, 1, 0x0F, 0xB4, 1, 0x04,
    0xA8, 1, 0x07, // frame rate
    0xB8, 1, 0x08,
    0xE7, 1, 0x5A, 0xE8, 1, 0x23, 0xE9, 1, 0x47, 0xEA, 1, 0x99, // voltages
    0xC6, 1, 0x30, 0xC7, 1, 0x1F,
    // Its gamma tables.
    0xF0, 14, 0x05, 0x1D, 0x51, 0x2F, 0x85, 0x2A, 0x11, 0x62, 0x00, 0x07, 0x07, 0x0F, 0x08, 0x1F,
    0xF1, 14, 0x2E, 0x41, 0x62, 0x56, 0xA5, 0x3A, 0x3F, 0x60, 0x0F, 0x07, 0x0A, 0x18, 0x18, 0x1D,
    0x11, PG_PANEL_WAIT, // wake up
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

const pg_panel_model pg_gc9107 = {
    .name = "gc9107",
    .open = pg_panel_open_mipi,
    START(gc9107_start),
    .width = 128,
    .height = 160,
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

PG_NOINLINE const pg_panel_model *pg_panel_find(const char *name) {
    static const pg_panel_model *const models[] = {&pg_st7789, &pg_st7735,  &pg_ili9341,
                                                   &pg_gc9107, &pg_ssd1306, &pg_sh1106};
    for (size_t i = 0; i < sizeof models / sizeof models[0]; i++) {
        if (strcmp(models[i]->name, name) == 0) {
            return models[i];
        }
    }
    return NULL;
}
