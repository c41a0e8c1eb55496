// Any bytes as a text, in a packed font that may be damaged before it is opened and after.
#include <string.h>

#include "picogame/text_layer.h"
#include "properties.h"

enum { WIDTH = 40, HEIGHT = 24 };

// The header, and the entries of the first few letters.
enum { HEADER_SIZE = 12, FIRST_ENTRIES = HEADER_SIZE + 8 * 8 };

static void damage(trial *run, uint8_t *bytes, int32_t size) {
    bytes[below(run, one_in(run, 4) ? size : pg_min(size, FIRST_ENTRIES))] =
        (uint8_t)below(run, 256);
}

static void write_anything(trial *run, pg_text_layer *layer, pg_surface *surface) {
    size_t length = (size_t)below(run, 16);
    char *text = allocate(run, length);
    for (size_t i = 0; i < length; i++) {
        text[i] = (char)(one_in(run, 3) ? below(run, 256) : "\r\n  !\"#$\xC3\xA9"[below(run, 10)]);
    }
    EXPECT(run, pg_text_layer_set(layer, text, length) == PG_OK);
    EXPECT(run, layer->length <= (int32_t)length);
    const pg_font *font = layer->desc.font;
    EXPECT(run, pg_text_width(font, text, length) >= 0);
    pg_text_indices(allocate(run, WIDTH * HEIGHT), (pg_point){WIDTH, HEIGHT}, text, length, font);
    pg_point at = {wild(run, -20, WIDTH), 0};
    at.y = wild(run, -20, HEIGHT);
    pg_text(surface, at, text, length, &(pg_text_style){font, .opaque = one_in(run, 2)});
}

void check_damaged_text(trial *run) {
    int32_t size = (int32_t)pg_font_sans.size;
    size = one_in(run, 8) ? between(run, 1, size) : size;
    uint8_t *bytes = memcpy(allocate(run, (size_t)size), pg_font_sans.bytes, (size_t)size);
    while (one_in(run, 2)) {
        damage(run, bytes, pg_min(size, HEADER_SIZE));
    }
    pg_packed_font font;
    bool opened = pg_packed_font_init(&font, bytes, (size_t)size) == PG_OK;
    pg_text_desc desc = {.font = opened ? &font.font : NULL};
    desc.align = (uint8_t)below(run, 3);
    desc.edge = (uint8_t)below(run, 3);
    desc.width = (uint16_t)below(run, WIDTH);
    desc.height = (uint16_t)below(run, 2 * HEIGHT);
    pg_text_layer layer;
    pg_text_layer_init(&layer, &desc);
    pg_surface surface = {allocate(run, sizeof(pg_color) * WIDTH * HEIGHT), WIDTH,
                          .height = HEIGHT};
    while (trial_goes_on(run)) {
        int32_t action = below(run, 4);
        if (action == 0) {
            write_anything(run, &layer, &surface);
        } else if (action == 1) {
            damage(run, bytes, size);
        } else if (action == 2) {
            pg_text_layer_reveal(&layer, wild(run, 0, 16));
            EXPECT(run, layer.shown >= 0 && layer.shown <= layer.length);
        } else {
            int32_t x = wild(run, -20, WIDTH);
            pg_text_layer_draw(&layer, &surface, x, wild(run, -20, HEIGHT));
        }
    }
}
