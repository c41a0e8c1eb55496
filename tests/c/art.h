// Random pictures, meshes and fonts.
#ifndef TESTS_ART_H
#define TESTS_ART_H

#include "reference.h"
#include "trial.h"

// In any format and at any address. Frames are flat, clear, solid, striped, round, noisy, hollow or
// plain but for a detail.
pg_bitmap *any_bitmap(trial *run, int32_t width, int32_t height);

// Edits a few bytes of the pixels or the palette in place.
void scribble(trial *run, const pg_bitmap *bitmap);

// The same, with frames that are all flat, clear, hollow or plain but for a detail.
pg_bitmap *any_plain_bitmap(trial *run, int32_t width, int32_t height);

// Paints the frames afresh in place, with such textures.
void repaint(trial *run, const pg_bitmap *bitmap);

pg_mesh any_mesh(trial *run, pg_point screen);

// Gives every triangle new corners and a new colour, in place.
void reshape(trial *run, const pg_mesh *mesh, pg_point screen);

#define FONT_GLYPHS 5

// It has the first FONT_GLYPHS characters of `font_characters`, side by side on one sheet.
typedef struct test_font {
    pg_font font;
    uint8_t *sheet;
    int32_t pitch;
} test_font;

extern const char *const font_characters[FONT_GLYPHS + 2];

const test_font *any_font(trial *run);
bool font_ink(const test_font *font, int64_t glyph, int64_t x, int64_t y);

#endif
