#include "../board/common.h"
#include "picogame/rp2040.h"
#include "picopad.h"

// MENU is the Y button.
static const uint8_t button_pins[] = {
    PICOPAD_BUTTONS_UP, PICOPAD_BUTTONS_DOWN, PICOPAD_BUTTONS_LEFT, PICOPAD_BUTTONS_RIGHT,
    PICOPAD_BUTTONS_A,  PICOPAD_BUTTONS_B,    PICOPAD_BUTTONS_Y};

pg_result pg_board_open(pg_scene_desc *desc) {
    static pg_rp2040_bus spi;
    static _Alignas(4) pg_color strips[2 * PICOPAD_SCREEN_WIDTH * STRIP_ROWS];
    picopad_start();
    for (size_t i = 0; i < sizeof button_pins; i++) {
        picopad_make_input(button_pins[i]);
    }
    picopad_make_output(PICOPAD_SOUND_PIN, false);
    picopad_make_output(PICOPAD_SCREEN_RESET, false);
    picopad_sleep_ms(1);
    picopad_set(PICOPAD_SCREEN_RESET, true);
    picopad_sleep_ms(120);

    pg_rp2040_bus_init(
        &spi, &(pg_rp2040_bus_desc){.dc_pin = PICOPAD_SCREEN_DC, .cs_pin = PICOPAD_SCREEN_CS});
    pg_panel_desc panel = {SCREEN_OF(PICOPAD), .bus = &spi.bus, .sleep_ms = picopad_sleep_ms};
    pg_result result = attach_panel(desc, &panel, strips);
    picopad_make_output(PICOPAD_SCREEN_BACKLIGHT, true);
    return result;
}

bool pg_board_next_frame(uint32_t period_ms) {
    picopad_sleep_us(time_to_next_frame(picopad_microseconds(), 1000 * period_ms));
    return true;
}

unsigned pg_board_buttons(void) {
    return buttons_low_in(SIO(SIO_IN), button_pins);
}
