#include "../board/common.h"
#include "picogame/rp2040.h"
#include "picopad.h"

enum { WIDTH = 320, SPEAKER = 15 };

static const uint8_t button_pins[] = {4, 5, 3, 2, 7, 6, 8}; // MENU is the Y button

pg_result pg_board_open(pg_scene_desc *desc) {
    static pg_rp2040_bus spi;
    static _Alignas(4) pg_color strips[2 * WIDTH * STRIP_ROWS];
    picopad_start();
    for (size_t i = 0; i < sizeof button_pins; i++) {
        picopad_make_input(button_pins[i]);
    }
    picopad_make_output(SPEAKER, false);
    picopad_make_output(PICOPAD_RESET, false);
    picopad_sleep_ms(1);
    picopad_set(PICOPAD_RESET, true);
    picopad_sleep_ms(120);

    pg_rp2040_bus_init(&spi, &(pg_rp2040_bus_desc){.dc_pin = PICOPAD_DC, .cs_pin = PICOPAD_CS});
    pg_panel_desc panel = {
        .model = &pg_st7789, .bus = &spi.bus, .rotation = 90, .sleep_ms = picopad_sleep_ms};
    pg_result result = attach_panel(desc, &panel, strips);
    picopad_make_output(PICOPAD_BACKLIGHT, true);
    return result;
}

bool pg_board_next_frame(uint32_t period_ms) {
    picopad_sleep_us(time_to_next_frame(picopad_microseconds(), 1000 * period_ms));
    return true;
}

unsigned pg_board_buttons(void) {
    return buttons_low_in(SIO(SIO_IN), button_pins);
}
