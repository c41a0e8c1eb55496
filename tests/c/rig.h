// A random target, and a way to see what it shows.
#ifndef TESTS_RIG_H
#define TESTS_RIG_H

#include "esp_idf.h"
#include "picogame/picogame.h"
#include "picogame/virtual.h"
#include "trial.h"

typedef struct rig {
    pg_target *target;
    pg_virtual *glass;  // NULL for a framebuffer
    pg_esp32_bus esp32; // some panels are driven through it
    pg_panel panel;
    pg_panel_desc panel_desc;
    pg_framebuffer framebuffer;
    pg_framebuffer_format format;
    bool roomy;
    bool inverted; // a framebuffer's state
} rig;

// `glass` is memory for it to use. At most two rigs are open at a time. A `roomy` one has space
// for large sprites to move about.
void rig_open(trial *run, rig *self, pg_virtual *glass, bool roomy);

// Every pixel on show, reduced to what the target can tell apart.
void rig_read(trial *run, rig *self, uint16_t *picture);

// What rig_read gives for a pixel of this colour.
uint16_t rig_encode(const rig *self, pg_color color);

#endif
