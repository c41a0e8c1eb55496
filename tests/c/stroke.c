#include "stroke.h"

#include <string.h>

#include "art.h"
#include "properties.h"

// The last three count columns from the surface's edge, so they are not movable.
// clang-format off
#define KINDS(X) \
    X(FILL_RECT) X(CLEAR) X(PIXEL) X(OUTLINE_RECT) X(FRAME3D) X(LINE) X(TRIANGLE) \
    X(FILL_TRIANGLE) X(CIRCLE) X(FILL_CIRCLE) X(ELLIPSE) X(FILL_ELLIPSE) X(RING) X(ROUND_RECT) \
    X(BLIT) X(TEXT) X(MESH) X(SPANS) X(MODE7) X(ROAD) X(COLUMNS)
// clang-format on
#define AS_CONSTANT(name) name,
#define AS_TEXT(name) #name,

typedef enum kind { KINDS(AS_CONSTANT) } kind;
static const char *const kind_names[] = {KINDS(AS_TEXT)};

enum { TEXT_MAX = 8 };

const test_font *any_plain_font(trial *run) {
    const test_font *font = any_font(run);
    while (font->font.width == 6 && font->font.height == 12) {
        font = any_font(run);
    }
    return font;
}

struct stroke {
    kind kind;
    pg_point points[3];
    pg_point size;  // or radii; for a ring, its radius and thickness
    int32_t number; // a corner's radius, a frame, or a count of characters
    unsigned turn;
    pg_color color, second_color;
    bool opaque;
    const pg_bitmap *bitmap;
    const test_font *font;
    int32_t characters[TEXT_MAX];
    pg_mesh mesh;
    pg_spans spans;
    pg_mode7_desc floor;
    pg_road_desc road;
    pg_columns_desc walls;
};

static uint16_t *any_numbers(trial *run, int32_t count, int32_t low, int32_t high) {
    uint16_t *numbers = allocate(run, (size_t)count * sizeof *numbers);
    for (int32_t i = 0; i < count; i++) {
        uint32_t span = noise(run) % 32 ? (uint32_t)(high - low + 1) : 65536;
        numbers[i] = (uint16_t)(low + (int32_t)(noise(run) % span));
    }
    return numbers;
}

static pg_point any_vector(trial *run, int32_t reach) {
    int32_t x = wild(run, -reach, reach);
    return (pg_point){x, wild(run, -reach, reach)};
}

static void choose_walls(trial *run, pg_columns_desc *walls, int32_t count) {
    int32_t *distances = allocate(run, (size_t)count * sizeof *distances);
    for (int32_t i = 0; i < count; i++) {
        distances[i] = wild(run, 0, 300000);
    }
    walls->count = count;
    walls->distances = distances;
    walls->along = any_numbers(run, count, 0, 65535);
    walls->kinds = any_numbers(run, count, 0, 7);
    int32_t width = between(run, 1, 33);
    walls->texture = any_bitmap(run, width, between(run, 1, 20));
    walls->levels = between(run, 1, 4);
    walls->lights = (const uint8_t *)any_numbers(run, 128 * walls->levels, 0, 2000);
    walls->screen_height = below(run, one_in(run, 8) ? 65536 : 40);
    walls->column_width = below(run, one_in(run, 16) ? 65536 : 8);
    walls->rows_a_type = between(run, 1, one_in(run, 16) ? 65535 : 8);
    walls->light_shift = one_in(run, 4) ? below(run, 32) : 16;
    walls->offset = any_vector(run, 12);
}

static void choose_pseudo3d(trial *run, stroke *call, pg_point size) {
    int32_t count = below(run, 12);
    if (call->kind == SPANS) {
        call->spans.count = count;
        call->spans.x0 = any_numbers(run, count, 0, size.x);
        call->spans.x1 = any_numbers(run, count, 0, size.x + 5);
        call->spans.top = any_numbers(run, count, 0, size.y);
        call->spans.bottom = any_numbers(run, count, 0, size.y + 5);
        call->spans.colors = any_numbers(run, count, 0, 65535);
    } else if (call->kind == MODE7) {
        int32_t width = 1 << below(run, 6);
        call->floor.texture = any_bitmap(run, width, 1 << below(run, 6));
        call->floor.horizon = call->points[0].y;
        call->floor.first_row = call->number;
        call->floor.height = wild(run, -1000, 4000000);
        call->floor.ray = any_vector(run, 65536);
        call->floor.ray_step = any_vector(run, 3000);
        call->floor.camera = any_vector(run, 200000);
        call->floor.up = one_in(run, 2);
    } else if (call->kind == COLUMNS) {
        choose_walls(run, &call->walls, count);
    } else {
        call->road.count = count;
        call->road.rows = (const pg_road_row *)any_numbers(run, 5 * count, -2, 9);
        call->road.left = (const int16_t *)any_numbers(run, count, -10, size.x / 2);
        call->road.right = (const int16_t *)any_numbers(run, count, size.x / 3, size.x + 10);
        call->road.first_row = wild(run, -8, 8);
        call->road.stripe_phase = 256 * below(run, 4) - 4;
        call->road.dash_phase = wild(run, 248, 258);
        call->road.colors = (pg_road_colors){1, {2, 3}, {4, 5}, 6};
    }
}

// Puts a huge ellipse's edge, rather than its middle, on the surface.
static void choose_huge_ellipse(trial *run, stroke *call) {
    static const pg_point on_edge[] = {{0, 5}, {3, 4}, {4, 3}, {5, 0}};
    int32_t most = one_in(run, 2) ? PG_RADIUS_MAX : 1100;
    call->size.x = between(run, 1, most);
    call->size.y = call->kind == RING ? call->size.y : between(run, 1, most);
    int32_t ry = call->kind == ELLIPSE || call->kind == FILL_ELLIPSE ? call->size.y : call->size.x;
    pg_point fifths = on_edge[below(run, COUNT(on_edge))];
    call->points[0].x = below(run, 9) + (one_in(run, 2) ? -1 : 1) * call->size.x * fifths.x / 5;
    call->points[0].y = below(run, 9) + (one_in(run, 2) ? -1 : 1) * ry * fifths.y / 5;
}

const stroke *any_stroke(trial *run, pg_point size, bool movable) {
    stroke *call = allocate(run, sizeof *call);
    int32_t (*choose)(trial *, int32_t, int32_t) = movable ? between : wild;
    call->kind = (kind)below(run, movable ? MODE7 : COUNT(kind_names));
    for (int i = 0; i < 3; i++) {
        call->points[i].x = choose(run, -20, size.x + 20);
        call->points[i].y = choose(run, -20, size.y + 20);
    }
    call->size.x = choose(run, -2, one_in(run, 2) ? size.x + 30 : 12);
    call->size.y = choose(run, -2, one_in(run, 2) ? size.y + 30 : 12);
    call->number = choose(run, -2, 12);
    call->color = any_color(run);
    call->second_color = (pg_color)noise(run);
    if (call->kind >= LINE && call->kind <= FILL_TRIANGLE && !movable && one_in(run, 6)) {
        call->points[0] = any_vector(run, one_in(run, 2) ? PG_COORD_MAX : 70000);
        call->points[1].x = size.x - coordinate(call->points[0].x);
        call->points[1].y = size.y - coordinate(call->points[0].y);
    } else if (call->kind >= CIRCLE && call->kind <= RING && one_in(run, 6)) {
        choose_huge_ellipse(run, call);
    } else if (call->kind == BLIT) {
        int32_t width = between(run, 1, 35);
        call->bitmap = any_bitmap(run, width, between(run, 1, 20));
        call->turn = (unsigned)below(run, 8);
    } else if (call->kind == TEXT) {
        call->font = any_plain_font(run);
        call->opaque = one_in(run, 2);
        call->number = below(run, TEXT_MAX + 1);
        for (int32_t i = 0; i < call->number; i++) {
            call->characters[i] = below(run, COUNT(font_characters));
        }
    } else if (call->kind == MESH) {
        call->mesh = any_mesh(run, size);
    } else if (call->kind >= SPANS) {
        choose_pseudo3d(run, call, size);
    }
    narrate(run, "  %s (%d, %d) (%d, %d) (%d, %d), size (%d, %d), number %d, turn %u",
            kind_names[call->kind], call->points[0].x, call->points[0].y, call->points[1].x,
            call->points[1].y, call->points[2].x, call->points[2].y, call->size.x, call->size.y,
            call->number, call->turn);
    return call;
}

static bool radius_too_large(const stroke *call) {
    bool two_radii = call->kind == ELLIPSE || call->kind == FILL_ELLIPSE;
    return (call->kind == ROUND_RECT && call->number > PG_RADIUS_MAX) ||
           (call->kind >= CIRCLE && call->kind <= RING && call->size.x > PG_RADIUS_MAX) ||
           (two_radii && call->size.y > PG_RADIUS_MAX);
}

static void draw_text(const stroke *call, pg_surface *surface, pg_point at) {
    char text[4 * TEXT_MAX];
    size_t length = 0;
    for (int32_t i = 0; i < call->number; i++) {
        for (const char *byte = font_characters[call->characters[i]]; *byte; byte++) {
            text[length++] = *byte;
        }
    }
    pg_text(surface, at, text, length,
            &(pg_text_style){&call->font->font, call->color, call->second_color, call->opaque});
}

void stroke_draw(trial *run, const stroke *call, pg_surface *surface, pg_point origin) {
    pg_point p[3];
    for (int i = 0; i < 3; i++) {
        p[i] = (pg_point){call->points[i].x - origin.x, call->points[i].y - origin.y};
    }
    pg_rect rect = pg_rect_at(p[0].x, p[0].y, call->size.x, call->size.y);
    pg_color color = call->color;
    pg_result result = PG_OK;
    // clang-format off
    switch (call->kind) {
    case FILL_RECT: pg_fill_rect(surface, rect, color); break;
    case CLEAR: pg_clear(surface, color); break;
    case PIXEL: pg_pixel(surface, p[0], color); break;
    case OUTLINE_RECT: pg_outline_rect(surface, rect, color); break;
    case FRAME3D: pg_frame3d(surface, rect, color, call->second_color); break;
    case LINE: pg_line(surface, p[0], p[1], color); break;
    case TRIANGLE: pg_triangle(surface, p, color); break;
    case FILL_TRIANGLE: pg_fill_triangle(surface, p, color); break;
    case CIRCLE: result = pg_circle(surface, p[0], call->size.x, color); break;
    case FILL_CIRCLE: result = pg_fill_circle(surface, p[0], call->size.x, color); break;
    case ELLIPSE: result = pg_ellipse(surface, p[0], call->size, color); break;
    case FILL_ELLIPSE: result = pg_fill_ellipse(surface, p[0], call->size, color); break;
    case RING: result = pg_ring(surface, p[0], call->size.x, call->size.y, color); break;
    case ROUND_RECT: result = pg_fill_round_rect(surface, rect, call->number, color); break;
    case BLIT: pg_blit(surface, call->bitmap, p[0], call->number, call->turn); break;
    case TEXT: draw_text(call, surface, p[0]); break;
    case MESH: pg_fill_triangles(surface, &call->mesh, p[0]); break;
    case SPANS: pg_fill_spans(surface, &call->spans, p[0]); break;
    case MODE7: result = pg_mode7(surface, &call->floor); break;
    case ROAD: pg_road(surface, &call->road); break;
    case COLUMNS: result = pg_wall_columns(surface, &call->walls); break;
    }
    // clang-format on
    bool wrong_format = call->kind == COLUMNS && call->walls.texture->format != PG_PAL8;
    EXPECT(run, result == (radius_too_large(call) || wrong_format ? PG_ERR_RANGE : PG_OK));
}

static void reference_text(const stroke *call, int64_t dx, int64_t dy, pg_color *pixel) {
    const pg_font *cell = &call->font->font;
    if (within(&(pg_rect){0, 0, call->number * cell->width, cell->height}, dx, dy)) {
        int32_t glyph = call->characters[dx / cell->width];
        // A line break leaves a gap, and a question mark stands in for what is missing.
        if (glyph == FONT_GLYPHS) {
            return;
        }
        if (font_ink(call->font, glyph < FONT_GLYPHS ? glyph : 1, dx % cell->width, dy)) {
            *pixel = call->color;
        } else if (call->opaque) {
            *pixel = call->second_color;
        }
    }
}

void stroke_reference(const stroke *call, int64_t x, int64_t y, pg_color *pixel) {
    if (radius_too_large(call)) {
        return;
    }
    pg_point p[3];
    for (int i = 0; i < 3; i++) {
        p[i] = (pg_point){coordinate(call->points[i].x), coordinate(call->points[i].y)};
    }
    pg_point size = call->size;
    pg_rect rect = {p[0].x, p[0].y, p[0].x + coordinate(size.x), p[0].y + coordinate(size.y)};
    int64_t dx = x - p[0].x;
    int64_t dy = y - p[0].y;
    bool in_rect = within(&rect, x, y);
    bool on_far_side = in_rect && (x == rect.x1 - 1 || y == rect.y1 - 1);
    bool on_near_side = in_rect && (dx == 0 || dy == 0);
    int64_t hole = limited((int64_t)size.x - size.y, 0, PG_RADIUS_MAX);
    bool holds = false;
    // clang-format off
    switch (call->kind) {
    case FILL_RECT: holds = in_rect; break;
    case CLEAR: holds = true; break;
    case PIXEL: holds = dx == 0 && dy == 0; break;
    case OUTLINE_RECT: holds = on_near_side || on_far_side; break;
    case FRAME3D:
        holds = on_near_side && !on_far_side;
        *pixel = on_far_side ? call->second_color : *pixel;
        break;
    case LINE: holds = ref_line(p[0], p[1], x, y); break;
    case TRIANGLE:
        holds = ref_line(p[0], p[1], x, y) || ref_line(p[1], p[2], x, y) ||
                ref_line(p[2], p[0], x, y);
        break;
    case FILL_TRIANGLE: holds = ref_triangle(p, x, y); break;
    case CIRCLE: holds = ref_ellipse_edge((pg_point){size.x, size.x}, dx, dy); break;
    case FILL_CIRCLE: holds = ref_disc(size.x, dx, dy); break;
    case ELLIPSE: holds = ref_ellipse_edge(size, dx, dy); break;
    case FILL_ELLIPSE: holds = ref_ellipse(size, dx, dy); break;
    case RING: holds = ref_disc(size.x, dx, dy) && !ref_disc(hole, dx, dy); break;
    case ROUND_RECT: holds = ref_round_rect(&rect, call->number, x, y); break;
    case BLIT: ref_frame(call->bitmap, call->number, call->turn, dx, dy, pixel); break;
    case TEXT: reference_text(call, dx, dy, pixel); break;
    case MESH: ref_mesh(&call->mesh, dx, dy, pixel); break;
    case SPANS: ref_spans(&call->spans, dx, dy, pixel); break;
    case MODE7: ref_mode7(&call->floor, x, y, pixel); break;
    case ROAD: ref_road(&call->road, x, y, pixel); break;
    case COLUMNS: ref_columns(&call->walls, x, y, pixel); break;
    }
    // clang-format on
    if (holds) {
        *pixel = call->color;
    }
}

typedef struct watched_surface {
    pg_surface surface;
    trial *run;
    pg_rect told;
} watched_surface;

static void note_area(pg_surface *surface, const pg_rect *area) {
    watched_surface *self = (watched_surface *)surface;
    pg_rect all = {0, 0, surface->width, surface->height};
    EXPECT(self->run, !pg_rect_empty(area) && within(&all, area->x0, area->y0) &&
                          within(&all, area->x1 - 1, area->y1 - 1));
    pg_rect_include(&self->told, area);
}

void check_strokes(trial *run) {
    pg_point size;
    size.x = between(run, 1, one_in(run, 8) ? 300 : 50);
    size.y = between(run, 1, one_in(run, 4) ? 100 : 20);
    int32_t stride = size.x + below(run, 3);
    int32_t count = (size.y - 1) * stride + size.x;
    pg_color *before = allocate(run, (size_t)count * sizeof *before);
    int32_t shift = below(run, 2); // a row may start in the middle of a word
    pg_color *pixels = (pg_color *)allocate(run, (size_t)(count + shift) * sizeof *pixels) + shift;
    for (int32_t i = 0; i < count; i++) {
        before[i] = (pg_color)noise(run);
    }
    narrate(run, "surface %dx%d, stride %d", size.x, size.y, stride);
    while (trial_goes_on(run)) {
        memcpy(pixels, before, (size_t)count * sizeof *pixels);
        int32_t given = stride == size.x && one_in(run, 2) ? 0 : stride;
        watched_surface watched = {.surface = {pixels, size.x, size.y, given, note_area},
                                   .run = run};
        const stroke *call = any_stroke(run, size, false);
        stroke_draw(run, call, &watched.surface, (pg_point){0, 0});
        for (int32_t i = 0; i < count; i++) {
            pg_point at = {i % stride, i / stride};
            pg_color wanted = before[i];
            if (at.x < size.x) {
                stroke_reference(call, at.x, at.y, &wanted);
            }
            expect(run, pixels[i] == wanted, "(%d, %d) is %04x, not %04x", at.x, at.y, pixels[i],
                   wanted);
            EXPECT(run, pixels[i] == before[i] || within(&watched.told, at.x, at.y));
        }
    }
}
