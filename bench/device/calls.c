// Times single drawing calls under the referee. Those that ../run_calls.py also has keep its names
// and arguments; a name that ends in `_strip` draws the same into eight rows across the middle.
#include "picogame/picogame.h"
#include "picopad.h"

enum { WIDTH = 160, HEIGHT = 120, STRIP_TOP = 56, STRIP_ROWS = 8, MARKER = 22, INK = 0x1234 };
enum { ONE = 65536, POINTS = 100 };

static pg_color pixels[WIDTH * HEIGHT];
static pg_canvas canvas;
static pg_surface strip = {pixels, WIDTH, STRIP_ROWS, WIDTH, NULL};

static uint8_t disc_pixels[32 * 32], indices[WIDTH * 12], maze[16 * 16];
static pg_color palette[16];
static const pg_bitmap disc = {disc_pixels,        palette,           32,           32,
                               .palette_size = 16, .format = PG_PAL8, .keyed = true};
static const pg_bitmap truecolor = {.data = pixels, .width = 16, .height = 16};
static pg_tilemap map;

static int16_t corners[6 * POINTS], lefts[HEIGHT], rights[HEIGHT];
static uint16_t tops[WIDTH], bottoms[WIDTH], planes[5][WIDTH];
static pg_color colors[WIDTH];
static int32_t distances[WIDTH], half_widths[HEIGHT], points[3 * POINTS], wall_count;
static pg_road_row road_rows[HEIGHT];

static void prepare(void) {
    for (int32_t i = 0; i < 32 * 32; i++) {
        int32_t x = 2 * (i % 32) - 31, y = 2 * (i / 32) - 31;
        disc_pixels[i] = x * x + y * y <= 1024 ? 1 + (i % 32 + i / 32) % 15 : 0;
    }
    for (int32_t i = 0; i < 16 * 16; i++) {
        maze[i] = i % 11 == 0;
        palette[i % 16] = i % 16 * 4000;
    }
    for (int32_t i = 0; i < 3 * POINTS; i++) {
        corners[2 * i] = i / 3 * 37 % 140 + i * 7 % 20;
        corners[2 * i + 1] = i / 3 * 53 % 100 + i * 13 % 20;
        points[i] = (i * 7919 % 1000 - 300) * 1000;
    }
    for (int32_t y = 0; y < HEIGHT; y++) {
        half_widths[y] = (4 + y) * ONE / 2;
        road_rows[y] = (pg_road_row){1 + y / 12, y / 40, 9000 / (y + 1), 12000 / (y + 1), 1};
    }
    PG_CHECK(pg_canvas_init(&canvas,
                            &(pg_canvas_desc){.pixels = pixels, .width = WIDTH, .height = HEIGHT}));
    PG_CHECK(pg_tilemap_init(
        &map, &(pg_tilemap_desc){.tileset = &truecolor, .cols = 16, .rows = 16, .cells = maze}));
}

static void draw_floor(pg_surface *on, const pg_bitmap *texture) {
    PG_CHECK(pg_mode7(
        on, &(pg_mode7_desc){texture, -1, 0, 40 * ONE, {-ONE, ONE}, {700, 150}, {9, 9}, false}));
}

static void find_walls(void) {
    wall_count = pg_raycast(
        &(pg_raycast_desc){.cells = maze,
                           .cols = 16,
                           .rows = 16,
                           .position = {8 * ONE + 900, 8 * ONE + 700},
                           .ray = {ONE, -40000},
                           .ray_step = {30, 500},
                           .screen_height = HEIGHT,
                           .column_width = 1,
                           .wall_colors = palette,
                           .wall_types = 8,
                           .count = WIDTH,
                           .top = tops,
                           .bottom = bottoms,
                           .colors = colors,
                           .distances = distances,
                           .runs = {planes[0], planes[1], planes[2], planes[3], planes[4]}});
}

static void find_road(void) {
    pg_road_curve curve = {{90000, 37000}, {300, 200}, 6, 4, HEIGHT};
    pg_road_edges(&(pg_road_edges_desc){lefts, rights, half_widths, HEIGHT, 80 * ONE, 500, curve});
}

static const int32_t camera[] = {0,     ONE, -5 * ONE, 60000,     -26000,   0,        ONE,    0,
                                 26000, 0,   60000,    120 * ONE, 80 * ONE, 60 * ONE, ONE / 8};
static const char score[] = "SCORE 012345 LIVES 3";
static const char czech[] = "Příliš žluťoučký kůň";

// X(name, whether it also runs on a strip, a statement that draws `on` a surface, `y` rows lower)
#define AT(across, down) ((pg_point){across, y + (down)})
#define CALLS(X)                                                                                   \
    X(nothing, false, (void)0)                                                                     \
    X(fill_rect_1x1, false, pg_fill_rect(on, (pg_rect){5, 5, 6, 6}, INK))                          \
    X(fbm2d, false,                                                                                \
      pg_fbm_noise(13 * ONE / 4, 15 * ONE / 2, &(pg_fbm_desc){4, 0, 2 * ONE, ONE / 2}))            \
    X(clear, true, pg_clear(on, INK))                                                              \
    X(clear_black, false, pg_clear(on, 0))                                                         \
    X(fill_rect_100x80, true, pg_fill_rect(on, (pg_rect){30, y + 20, 130, y + 100}, INK))          \
    X(line, true, pg_line(on, AT(0, 0), AT(159, 119), INK))                                        \
    X(fill_circle, true, pg_fill_circle(on, AT(80, 60), 50, INK))                                  \
    X(fill_triangle, true,                                                                         \
      pg_fill_triangle(on, (pg_point[]){AT(10, 10), AT(150, 40), AT(60, 110)}, INK))               \
    X(ellipse, true, pg_ellipse(on, AT(80, 60), (pg_point){70, 40}, INK))                          \
    X(fill_ellipse, true, pg_fill_ellipse(on, AT(80, 60), (pg_point){70, 40}, INK))                \
    X(text, false, pg_text(on, AT(4, 4), score, sizeof score - 1, &(pg_text_style){.color = INK})) \
    X(blit, true, pg_blit(on, &disc, AT(40, 40), 0, 0))                                            \
    X(text_accents, false,                                                                         \
      pg_text(on, AT(4, 4), czech, sizeof czech - 1, &(pg_text_style){.color = INK}))              \
    X(text_opaque, false,                                                                          \
      pg_text(on, AT(4, 4), score, sizeof score - 1, &(pg_text_style){.opaque = true}))            \
    X(text_indices, false,                                                                         \
      pg_text_indices(indices, (pg_point){120, 12}, score, sizeof score - 1, NULL))                \
    X(rect, true, pg_outline_rect(on, (pg_rect){30, y + 20, 130, y + 100}, INK))                   \
    X(ring, true, pg_ring(on, AT(80, 60), 50, 6, INK))                                             \
    X(round_rect, true, pg_fill_round_rect(on, (pg_rect){30, y + 20, 130, y + 100}, 8, INK))       \
    X(small_circle, false, pg_fill_circle(on, AT(80, 60), 3, INK))                                 \
    X(move_box, false,                                                                             \
      pg_tilemap_move_box(&map, &(pg_rect){18, 34, 30, 48}, AT(4, 12), (pg_solids){NULL, 0}))      \
    X(triangles_100, true, pg_fill_triangles(on, &(pg_mesh){corners, colors, POINTS}, AT(0, 0)))   \
    X(mode7, true, draw_floor(on, &disc))                                                          \
    X(mode7_rgb565, false, draw_floor(on, &truecolor))                                             \
    X(raycast_160, false, find_walls())                                                            \
    X(spans, true,                                                                                 \
      pg_fill_spans(                                                                               \
          on, &(pg_spans){planes[0], planes[1], planes[2], planes[3], planes[4], wall_count},      \
          AT(0, 0)))                                                                               \
    X(road_edges_120, false, find_road())                                                          \
    X(road, true,                                                                                  \
      pg_road(on, &(pg_road_desc){                                                                 \
                      road_rows, lefts, rights, HEIGHT, -y, 0, 0, {1, {2, 3}, {4, 5}, 6}}))        \
    X(project_100, false, pg_project(camera, points, &(pg_projection){lefts, rights, POINTS, NULL}))

#define DEFINE(name, in_strip, statement)                                                          \
    static void call_##name(pg_surface *on, int32_t y) {                                           \
        (void)on, (void)y;                                                                         \
        statement;                                                                                 \
    }
CALLS(DEFINE)

static void print(const char *text) {
    while (*text) {
        REG32(0x40034000) = (uint8_t)*text++;
    }
}

static void measure(const char *name, const char *suffix, void (*call)(pg_surface *, int32_t),
                    pg_surface *on, int32_t y) {
    SIO(SIO_OUT_SET) = 1U << MARKER;
    call(on, y);
    SIO(SIO_OUT_CLEAR) = 1U << MARKER;
    print("@ ");
    print(name);
    print(suffix);
    print(" 1\n");
}

int main(void) {
    static const struct {
        const char *name;
        bool in_strip;
        void (*call)(pg_surface *on, int32_t y);
    } calls[] = {
#define LIST(name, in_strip, statement) {#name, in_strip, call_##name},
        CALLS(LIST)};
    picopad_start();
    picopad_make_output(MARKER, false);
    prepare();
    for (size_t i = 0; i < sizeof calls / sizeof *calls; i++) {
        measure(calls[i].name, "", calls[i].call, &canvas.surface, 0);
        if (calls[i].in_strip) {
            measure(calls[i].name, "_strip", calls[i].call, &strip, -STRIP_TOP);
        }
    }
    return 0;
}
