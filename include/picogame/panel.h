// Panels by name: describe the module that you have, and get a target.
//
//     pg_panel panel;
//     PG_CHECK(pg_panel_open(&panel, &(pg_panel_desc){.model = &pg_st7789, .bus = &spi.bus,
//                                                     .rotation = 90, .sleep_ms = sleep_ms}));
//     ... (pg_scene_desc){.target = &panel.target, ...
#ifndef PICOGAME_PANEL_H
#define PICOGAME_PANEL_H

#include "mipi.h"
#include "oled.h"

PG_BEGIN_DECLS

typedef struct pg_panel_model pg_panel_model;

extern const pg_panel_model pg_st7789, pg_st7735, pg_ili9341, pg_gc9107, pg_ssd1306, pg_sh1106;

// The model called "st7789" and so on, or NULL.
const pg_panel_model *pg_panel_find(const char *name);

// A setting whose default is not zero. Leave it out, or write `.inverted = PG_GIVEN(false)`.
typedef struct pg_option {
    bool given;
    uint8_t value;
} pg_option;

#define PG_GIVEN(value)                                                                            \
    { true, (value) }

typedef struct pg_panel_desc {
    const pg_panel_model *model;
    pg_bus *bus;
    // Of the glass, in either order; 0 means the model's own.
    int32_t width, height;
    // 0, 90, 180 or 270 degrees clockwise from the model's own way up, which is portrait for colour
    // panels and landscape for OLEDs. A size that lies the other way turns 0 and 180 by 90 more.
    int32_t rotation;
    // Of the picture in the controller's memory, along the picture's own axes: a module that needs
    // (2, 1) upright needs (1, 2) at 90 and 270 degrees. The defaults turn by themselves, and suit
    // the common modules: a small glass is centred, and a square one starts at the first line.
    pg_option x_offset, y_offset;
    pg_option inverted;  // the glass shows true colours with inversion on, as most ST7789s do
    pg_option bgr;       // the glass has blue and red exchanged, as most ILI9341s do
    bool rgb444, scroll; // see pg_mipi_desc
    pg_oled_memory *oled_memory;   // for OLEDs only
    void (*sleep_ms)(uint32_t ms); // optional only where the panel is not a real one
} pg_panel_desc;

typedef union pg_panel {
    pg_target target;
    pg_mipi mipi; // unless the model is `mono`
    pg_oled oled;
} pg_panel;

// Starts the controller and shows black. Pulse its reset pin first, if it has one. PG_ERR_RANGE for
// a size or rotation, PG_ERR_UNSUPPORTED for `rgb444`, PG_ERR_BUFFER for a missing pointer.
PG_MUST_USE pg_result pg_panel_open(pg_panel *panel, const pg_panel_desc *desc);

// The rest is for adding a model.

// A description with its defaults filled in.
typedef struct pg_panel_layout {
    int32_t width, height; // of the picture
    pg_point offset;
    uint8_t madctl; // the orientation and colour order, for OLEDs too
    bool inverted;
} pg_panel_layout;

PG_MUST_USE pg_result pg_panel_lay_out(const pg_panel_desc *desc, pg_panel_layout *layout);

// In a model's `start`, added to a count: wait 150 ms after this command.
#define PG_PANEL_WAIT 0x80

#define PG_PANEL_SIDE_MAX 480

struct pg_panel_model {
    const char *name;
    // pg_panel_open_mipi or pg_panel_open_oled.
    pg_result (*open)(pg_panel *panel, const pg_panel_desc *desc, const pg_panel_layout *layout);
    // For MIPI panels: a command, the count of its arguments, the arguments, and so on. For OLEDs:
    // the bytes as they are sent. Orientation, depth, inversion and switching on follow by rule.
    const uint8_t *start;
    uint8_t start_size;
    uint8_t madctl;         // at rotation 0
    uint16_t width, height; // at rotation 0; up to PG_PANEL_SIDE_MAX
    uint8_t hidden_columns; // of memory, on each side of the full glass
    bool inverted, rgb444, mono;
};

PG_MUST_USE pg_result pg_panel_open_mipi(pg_panel *panel, const pg_panel_desc *desc,
                                         const pg_panel_layout *layout);
PG_MUST_USE pg_result pg_panel_open_oled(pg_panel *panel, const pg_panel_desc *desc,
                                         const pg_panel_layout *layout);

PG_END_DECLS

#endif
