// What the virtual bus needs of each family of controllers.
#ifndef PICOGAME_VIRTUAL_DECODER_H
#define PICOGAME_VIRTUAL_DECODER_H

#include "picogame/virtual.h"

typedef struct pg_decoder {
    void (*power_up)(pg_virtual *panel);
    void (*command)(pg_virtual *panel, uint8_t byte);
    void (*data)(pg_virtual *panel, const uint8_t *bytes, size_t count);
    void (*show)(pg_virtual *panel); // fills `picture`
} pg_decoder;

extern const pg_decoder pg_mipi_decoder, pg_oled_decoder;

static inline void pg_virtual_expect(pg_virtual *panel, bool holds, const char *fault) {
    if (!holds && !panel->fault) {
        panel->fault = fault;
    }
}

#endif
