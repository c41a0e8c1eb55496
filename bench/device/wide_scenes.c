// The scenes beyond the twelve. ../wide_scenes.py describes each.
#include <string.h>

#include "kit.h"

static const pg_color white = PG_RGB(255, 255, 255), navy = PG_RGB(0, 0, 80);

static pg_point pan;
static int32_t drift;
static pg_canvas *sheet;

static pg_bitmap *art(pg_format format, pg_point size, int32_t frames, bool oval) {
    uint8_t *row;
    pg_bitmap *bitmap = blank(format, size, frames, &row);
    int32_t bits = format == PG_MONO ? 1 : format == PG_PAL4 ? 4 : 8, area = size.x * size.y;
    for (int32_t y = 0; y < size.y; y++, row += pg_bitmap_pitch(bitmap)) {
        for (int32_t u = 0; u < size.x * frames; u++) {
            int32_t dx = (2 * (u % size.x) + 1 - size.x) * size.y;
            int32_t dy = (2 * y + 1 - size.y) * size.x;
            int32_t index = 1 + (u + 3 * y + (u ^ y)) % 15;
            if (oval && dx * dx + dy * dy > area * area) {
                continue;
            }
            if (format == PG_RGB565) {
                memcpy(row + sizeof(pg_color) * u, &palette[index], sizeof(pg_color));
            } else {
                row[u * bits / 8] |= (index & ((1 << bits) - 1)) << (8 - bits - u * bits % 8);
            }
        }
    }
    bitmap->keyed = oval;
    return bitmap;
}

static void step_panning(int32_t frame) {
    move(frame);
    pg_scene_set_view(&scene, -pan.x * frame, -pan.y * frame);
}

static step_function *panning(int32_t dx, int32_t dy) {
    pan = (pg_point){dx, dy};
    return step_panning;
}

static step_function *truecolor(void) {
    seed(21);
    add(&scattered(art(PG_RGB565, (pg_point){20, 20}, 6, false), 16, 12)->layer);
    movers(art(PG_RGB565, (pg_point){23, 17}, 3, true), 20, W, H);
    return move;
}

static step_function *mirrors(void) {
    seed(22);
    add(&ground(20, 15, 16)->layer);
    const mover *all = movers(art(PG_PAL8, (pg_point){15, 21}, 2, true), 32, W, H);
    for (unsigned i = 0; i < 32; i++) {
        pg_sprite_set_turn(all[i].sprite, i % 8);
    }
    return move;
}

static step_function *giants(void) {
    static const int32_t scales[] = {PG_UNIT * 3 / 4, PG_UNIT * 3 / 2, PG_UNIT * 2, PG_UNIT * 3};
    seed(23);
    add(&ground(20, 15, 16)->layer);
    const mover *all = movers(disc(16, 4), 12, W, H);
    for (int i = 0; i < 12; i++) {
        pg_sprite_set_scale(all[i].sprite, scales[i % 4]);
        pg_sprite_set_turn(all[i].sprite, i >= 6 ? PG_FLIP_X : 0);
    }
    return move;
}

static step_function *cobbles(void) {
    enum { COLS = 28, ROWS = 25 };
    seed(24);
    pg_tilemap *tiles = scattered(art(PG_PAL8, (pg_point){13, 11}, 8, false), COLS, ROWS);
    tiles->desc.turns = take((size_t)COLS * ROWS);
    add(&tiles->layer);
    for (int32_t i = 0; i < COLS * ROWS; i += 4) {
        check(pg_tilemap_set(tiles, (pg_point){i % COLS, i / COLS}, i % 7,
                             i & 4 ? PG_FLIP_X : PG_FLIP_Y));
    }
    movers(disc(11, 2), 6, W, H);
    return panning(1, 1);
}

static step_function *shaft(void) {
    seed(25);
    const pg_bitmap *stones = art(PG_PAL8, (pg_point){16, 16}, 4, true);
    pg_tilemap *tiles = new_tilemap((pg_tilemap_desc){.tileset = stones, .cols = 20, .rows = 24});
    add(&tiles->layer);
    for (int32_t y = 0; y < 24; y++) {
        for (int32_t x = 0; x < 20; x++) {
            bool wall = x < 2 || x >= 18 || below(16) == 0;
            set_tile(tiles, x, y, wall ? below(4) : 255);
        }
    }
    movers(disc(16, 4), 10, W, 360);
    return panning(0, 4);
}

static step_function *populated(int32_t count, int32_t dx) {
    seed(26);
    const pg_bitmap *bitmap = disc(16, 4);
    movers(bitmap, 12, W, H);
    for (int32_t i = 0; i < count - 12; i++) {
        add(&new_sprite(bitmap, 2 * W + i % 50 * 40, i / 50 * 40 - H)->layer);
    }
    return panning(dx, 0);
}

static step_function *town(void) {
    return populated(200, 0);
}

static step_function *city(void) {
    return populated(2000, 0);
}

static step_function *town_pan(void) {
    return populated(200, 1);
}

static step_function *city_pan(void) {
    return populated(2000, 1);
}

static pg_result paint_bands(void *user, pg_surface *view, pg_point at) {
    (void)user;
    int32_t top = at.y + drift;
    for (int32_t band = top / 12; band * 12 < top + view->height; band++) {
        pg_fill_rect(view, pg_rect_at(0, band * 12 - top, view->width, 12), palette[band % 16]);
    }
    return PG_OK;
}

static void step_sunset(int32_t frame) {
    drift = frame;
    move(frame);
}

static step_function *sunset(void) {
    pg_stripdraw *sky = take(sizeof *sky);
    check(pg_stripdraw_init(sky, &(pg_stripdraw_desc){.callback = paint_bands, .size = {W, H}}));
    add(&sky->layer);
    drift = 0;
    seed(27);
    movers(disc(16, 4), 12, W, H);
    return step_sunset;
}

static void step_scores(int32_t frame) {
    const pg_text_style style = {.color = white, .background = navy, .opaque = true};
    for (int32_t line = 0; line < 6; line++) {
        char text[] = "Player 1  000000";
        text[7] = (char)('1' + line);
        for (int32_t at = 15, score = frame * (line + 1) * 37; score; at--, score /= 10) {
            text[at] = (char)('0' + score % 10);
        }
        pg_text(&sheet->surface, (pg_point){9, 3 + 13 * line}, text, sizeof text - 1, &style);
    }
}

static step_function *scores(void) {
    seed(28);
    add(&ground(20, 15, 16)->layer);
    sheet = new_canvas(120, 84);
    add_fixed(&sheet->layer);
    pg_canvas_move(sheet, 100, 70);
    pg_clear(&sheet->surface, navy);
    return step_scores;
}

static void step_plotter(int32_t frame) {
    int32_t x = below(240);
    int32_t y = below(180);
    pg_color color = palette[1 + frame % 15];
    pg_line(&sheet->surface, (pg_point){x, y}, (pg_point){x + 30, y - 20}, color);
    check(pg_fill_circle(&sheet->surface, (pg_point){239 - x, y}, 9, color));
    pg_outline_rect(&sheet->surface, pg_rect_at(x, 179 - y, 25, 15), color);
}

static step_function *plotter(void) {
    seed(29);
    sheet = new_canvas(240, 180);
    add(&sheet->layer);
    pg_canvas_move(sheet, 40, 30);
    return step_plotter;
}

static step_function *packed(void) {
    seed(30);
    add(&scattered(art(PG_PAL4, (pg_point){16, 16}, 8, false), 24, 15)->layer);
    movers(art(PG_PAL4, (pg_point){15, 16}, 4, true), 10, W, H);
    movers(art(PG_MONO, (pg_point){21, 20}, 2, true), 10, W, H);
    return panning(1, 0);
}

static step_function *clouds(void) {
    seed(31);
    const pg_bitmap *cloud = art(PG_PAL8, (pg_point){72, 40}, 1, true);
    pg_tilemap *sky =
        new_tilemap((pg_tilemap_desc){.tileset = cloud, .cols = 1, .rows = 1, .repeat_x = true});
    pg_tilemap_move(sky, 0, 16);
    check(pg_scene_add_parallax(&scene, &sky->layer, (pg_parallax){{1, 3}, {1, 3}}));
    add(&platforms(40)->layer);
    movers(disc(16, 4), 4, 480, H);
    return panning(4, 0);
}

const workload wide_workloads[] = {
    {"truecolor", truecolor}, {"mirrors", mirrors}, {"giants", giants}, {"cobbles", cobbles},
    {"shaft", shaft},         {"town", town},       {"city", city},     {"town_pan", town_pan},
    {"city_pan", city_pan},   {"sunset", sunset},   {"scores", scores}, {"plotter", plotter},
    {"packed", packed},       {"clouds", clouds},   {NULL, NULL},
};
