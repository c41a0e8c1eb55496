// Holds the row loops, as compiled for a Cortex-M0+, to the reference renderer. There a misaligned
// store is a fault. It prints "ok" or what failed.
#include "cortex_m0.h"
#include "reference.h"

enum { LONGEST = 290, ROWS = 3, SIZE = (LONGEST + 1) * ROWS + 2, PAPER = 0x0102, INK = 0xA3C4 };

static pg_color pixels[SIZE];
static pg_surface surface;

static void print(const char *text) {
    while (*text) {
        REG32(0x40034000) = (uint8_t)*text++;
    }
}

static void start(int32_t width, int32_t stride) {
    surface = (pg_surface){pixels + 1, width, ROWS, stride, NULL};
    for (int32_t i = 0; i < stride * ROWS + 2; i++) {
        pixels[i] = PAPER;
    }
}

typedef void reference(const void *shape, int32_t x, int32_t y, pg_color *pixel);

static bool shows(reference *paint, const void *shape) {
    const pg_color *pixel = pixels;
    bool same = *pixel++ == PAPER;
    for (int32_t y = 0; y < ROWS; y++) {
        for (int32_t x = 0; x < surface.stride; x++) {
            pg_color wanted = PAPER;
            if (x < surface.width) {
                paint(shape, x, y, &wanted);
            }
            same &= *pixel++ == wanted;
        }
    }
    return same && *pixel == PAPER;
}

static void paint_rect(const void *rect, int32_t x, int32_t y, pg_color *pixel) {
    *pixel = within(rect, x, y) ? INK : *pixel;
}

static void paint_triangle(const void *corners, int32_t x, int32_t y, pg_color *pixel) {
    *pixel = ref_triangle(corners, x, y) ? INK : *pixel;
}

static void paint_floor(const void *floor, int32_t x, int32_t y, pg_color *pixel) {
    ref_mode7(floor, x, y, pixel);
}

// Every short length, and those around one and two rounds of the unrolled stores.
static int32_t next_length(int32_t length) {
    return length == 36 ? 60 : length == 72 ? 124 : length == 134 ? 280 : length + 1;
}

static bool rectangles_match(void) {
    bool same = true;
    for (int32_t width = 1; width < LONGEST - 2; width = next_length(width)) {
        for (int32_t layout = 0; layout < 5; layout++) {
            int32_t stride = layout == 4 ? width : width + 2 + layout / 2;
            pg_rect rect = pg_rect_at(layout % 2, 0, width, ROWS);
            start(stride, stride);
            pg_fill_rect(&surface, rect, INK);
            same &= shows(paint_rect, &rect);
        }
    }
    return same;
}

static bool triangles_match(void) {
    bool same = true;
    for (int32_t width = 1; width < LONGEST - 2; width = next_length(width)) {
        // The long row moves between both alignments, and past both sides.
        const pg_point shapes[][3] = {{{0, 0}, {width - 1, 0}, {width / 3, 2}},
                                      {{width, 1}, {1, 1}, {width + 9, -1}},
                                      {{-9, 0}, {width + 9, 1}, {-5, 2}}};
        for (int i = 0; i < 3; i++) {
            start(width + 1, width + 2);
            pg_fill_triangle(&surface, shapes[i], INK);
            same &= shows(paint_triangle, shapes[i]);
        }
    }
    // So thin that rounding takes one edge past the other.
    const pg_point sliver[] = {{0, -60}, {7, 1}, {14, 63}};
    start(20, 20);
    pg_fill_triangle(&surface, sliver, INK);
    return same && shows(paint_triangle, sliver);
}

static bool floors_match(void) {
    static pg_color texels[5 * 8];
    for (int i = 0; i < 5 * 8; i++) {
        texels[i] = (pg_color)(i % 7 * 0x0301);
    }
    bool same = true;
    for (int kind = 0; kind < 4; kind++) {
        pg_bitmap texture = {texels,           texels + 1, 4, 8, .stride = 5, .palette_size = 9,
                             .keyed = kind & 1};
        texture.format = kind & 2 ? PG_PAL8 : PG_RGB565;
        pg_mode7_desc floor = {&texture,      -2,          0,    300000, {-70000, 9000},
                               {4100, -2900}, {77, 50000}, false};
        start(40, 41);
        same &= pg_mode7(&surface, &floor) == PG_OK && shows(paint_floor, &floor);
    }
    return same;
}

int main(void) {
    print(!rectangles_match()  ? "rectangles differ\n"
          : !triangles_match() ? "triangles differ\n"
          : !floors_match()    ? "floors differ\n"
                               : "ok\n");
    return 0;
}
