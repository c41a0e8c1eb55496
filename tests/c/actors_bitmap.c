// The actors that show bitmaps: sprites and tilemaps.
#include <string.h>

#include "actor.h"

pg_point any_move(cast *all, pg_point from) {
    trial *run = all->run;
    pg_point to = {coordinate(from.x), coordinate(from.y)};
    if (one_in(run, 4) || to.x > 1000 || to.x < -1000 || to.y > 1000 || to.y < -1000) {
        to.x = one_in(run, 3) ? to.x + 1 : wild(run, -30, all->screen.x);
        to.y = one_in(run, 3) ? 0 : wild(run, -30, all->screen.y);
    } else {
        to.x += between(run, -5, 5);
        to.y += one_in(run, 2) ? between(run, -3, 3) : 0;
    }
    return to;
}

typedef struct sprite {
    actor base;
    pg_sprite engine;
    ref_sprite model;
} sprite;

static void move_sprite(sprite *self) {
    trial *run = self->base.all->run;
    ref_sprite *model = &self->model;
    if (one_in(run, 4)) {
        model->fx =
            (int32_t)limited((int64_t)model->fx + wild(run, -200, 200), INT32_MIN, INT32_MAX);
        model->fy =
            (int32_t)limited((int64_t)model->fy + wild(run, -200, 200), INT32_MIN, INT32_MAX);
        pg_sprite_move_fine(&self->engine, model->fx, model->fy);
    } else {
        pg_point to = any_move(self->base.all, (pg_point){model->fx / 256, model->fy / 256});
        model->fx = (int32_t)limited(to.x * 256LL, INT32_MIN, INT32_MAX);
        model->fy = (int32_t)limited(to.y * 256LL, INT32_MIN, INT32_MAX);
        pg_sprite_move(&self->engine, to.x, to.y);
    }
}

static void restyle_sprite(sprite *self) {
    trial *run = self->base.all->run;
    pg_sprite *engine = &self->engine;
    ref_sprite *model = &self->model;
    int32_t value;
    switch (below(run, 11)) {
    case 0:
        model->frame = wild(run, -3, 8);
        pg_sprite_set_frame(engine, model->frame);
        break;
    case 1:
        model->visible = !one_in(run, 4);
        pg_sprite_set_visible(engine, model->visible);
        break;
    case 2:
        model->turn = below(run, 8);
        pg_sprite_set_turn(engine, (unsigned)model->turn);
        break;
    case 3:
        value = one_in(run, 2) ? 256 * between(run, 1, 3) : wild(run, 0, 1400);
        model->scale = (int32_t)limited(value, 1, 65535);
        pg_sprite_set_scale(engine, value);
        break;
    case 4:
        value = one_in(run, 3) ? 90 * between(run, -4, 4) : wild(run, -400, 400);
        model->angle = value % 360;
        pg_sprite_set_angle(engine, value);
        break;
    case 5:
        value = wild(run, 0, 256);
        model->anchor_x = (int32_t)limited(value, 0, 256);
        model->anchor_y = 128 * below(run, 3);
        pg_sprite_set_anchor(engine, value, model->anchor_y);
        break;
    case 6:
        model->effect = below(run, 6);
        model->effect_value = model->effect == PG_EFFECT_DITHER  ? between(run, 1, 16)
                              : model->effect >= PG_EFFECT_FLASH ? any_color(run)
                                                                 : 0;
        pg_sprite_set_effect(engine, (pg_effect)model->effect, (uint16_t)model->effect_value);
        break;
    case 8:
    case 9:
        value = one_in(run, 4) ? PG_OPAQUE : wild(run, 0, 260);
        model->alpha = (int32_t)limited(value, 0, PG_OPAQUE);
        pg_sprite_set_alpha(engine, value);
        EXPECT(run, engine->alpha == model->alpha);
        break;
    case 7:
        model->bitmap = self->base.all->bitmaps[below(run, CAST_BITMAPS)];
        EXPECT(run, pg_sprite_set_bitmap(engine, model->bitmap) == PG_OK);
        break;
    default: {
        // Only a picture of its own may be edited without telling the other layers.
        int32_t width = between(run, 1, 40);
        model->bitmap = any_bitmap(run, width, between(run, 1, 40));
        EXPECT(run, pg_sprite_set_bitmap(engine, model->bitmap) == PG_OK);
    }
    }
}

// Spins it about its middle, well inside the screen, where its tilted outline is used.
static void spin_sprite(sprite *self) {
    cast *all = self->base.all;
    ref_sprite *model = &self->model;
    model->anchor_x = model->anchor_y = 128;
    model->angle = between(all->run, 1, 359);
    model->fx = 128 * all->screen.x + between(all->run, -2000, 2000);
    model->fy = 128 * all->screen.y + between(all->run, -2000, 2000);
    pg_sprite_set_anchor(&self->engine, 128, 128);
    pg_sprite_set_angle(&self->engine, model->angle);
    pg_sprite_move_fine(&self->engine, model->fx, model->fy);
}

// A long thin picture at an extreme scale, whose source coordinates outgrow 32 bits.
static void stretch_sprite(sprite *self) {
    trial *run = self->base.all->run;
    ref_sprite *model = &self->model;
    int32_t length = one_in(run, 8) ? between(run, 30000, 65535) : between(run, 200, 1500);
    int32_t breadth = between(run, 1, 2);
    bool upright = length > 10000 || one_in(run, 2);
    model->bitmap = any_bitmap(run, upright ? breadth : length, upright ? length : breadth);
    model->scale = one_in(run, 2) ? between(run, 1, 300) : between(run, 300, 65535);
    EXPECT(run, pg_sprite_set_bitmap(&self->engine, model->bitmap) == PG_OK);
    pg_sprite_set_scale(&self->engine, model->scale);
}

static bool shares_bitmap(const sprite *self) {
    bool shared = false;
    for (int i = 0; i < CAST_BITMAPS; i++) {
        shared |= self->model.bitmap == self->base.all->bitmaps[i];
    }
    return shared;
}

static bool look_alike(const ref_sprite *a, const ref_sprite *b) {
    return a->bitmap == b->bitmap && floor_div(a->fx, 256) == floor_div(b->fx, 256) &&
           floor_div(a->fy, 256) == floor_div(b->fy, 256) && a->anchor_x == b->anchor_x &&
           a->anchor_y == b->anchor_y && a->scale == b->scale && a->frame == b->frame &&
           a->angle == b->angle && a->turn == b->turn && a->visible == b->visible &&
           a->effect == b->effect && a->effect_value == b->effect_value && a->alpha == b->alpha;
}

static void change_sprite(actor *base) {
    sprite *self = (sprite *)base;
    trial *run = base->all->run;
    const ref_sprite *model = &self->model;
    ref_sprite before = *model;
    if (!shares_bitmap(self) && one_in(run, 6)) {
        scribble(run, model->bitmap);
        pg_sprite_touch(&self->engine);
        base->changes++;
    } else if (one_in(run, 64)) {
        stretch_sprite(self);
    } else if (one_in(run, base->all->plain ? 24 : 5)) {
        spin_sprite(self);
    } else if (one_in(run, 2)) {
        restyle_sprite(self);
    } else {
        move_sprite(self);
    }
    base->changes += !look_alike(&before, model);
    pg_rect box = pg_sprite_box(&self->engine);
    pg_rect wanted = ref_sprite_box(model);
    narrate(run, "  box " RECT ", frame %d, turn %d, scale %d, angle %d, effect %d, visible %d",
            SIDES(wanted), model->frame, model->turn, model->scale, model->angle, model->effect,
            model->visible);
    expect(run, memcmp(&box, &wanted, sizeof box) == 0, "the box is " RECT, SIDES(box));
}

static actor *create_sprite(cast *all) {
    sprite *self = allocate(all->run, sizeof *self);
    self->base = (actor){.kind = &sprite_actor, .all = all, .layer = &self->engine.layer};
    self->model = (ref_sprite){.bitmap = all->bitmaps[below(all->run, CAST_BITMAPS)],
                               .scale = 256,
                               .visible = true,
                               .alpha = PG_OPAQUE};
    EXPECT(all->run, pg_sprite_init(&self->engine, self->model.bitmap) == PG_OK);
    if (all->plain) {
        self->model.fx = 256 * below(all->run, pg_max(all->screen.x - 20, 1));
        self->model.fy = 256 * below(all->run, pg_max(all->screen.y - 20, 1));
        pg_sprite_move_fine(&self->engine, self->model.fx, self->model.fy);
        self->model.turn = below(all->run, 8);
        pg_sprite_set_turn(&self->engine, (unsigned)self->model.turn);
    }
    for (int32_t left = below(all->run, all->plain ? 2 : 6); left > 0; left--) {
        change_sprite(&self->base);
    }
    return &self->base;
}

static void paint_sprite(const actor *base, pg_point view, sample *pixel) {
    ref_sprite_pixel(&((const sprite *)base)->model, view, pixel->at, &pixel->color);
}

static pg_rect sprite_area(const actor *base, pg_point view) {
    const ref_sprite *model = &((const sprite *)base)->model;
    pg_rect box = ref_sprite_box(model);
    // Rounded steps can take a large rotated picture a little past its box.
    int32_t margin = model->angle ? 1 + (box.x1 - box.x0 + box.y1 - box.y0) / 48 : 0;
    return model->visible ? (pg_rect){box.x0 + view.x - margin, box.y0 + view.y - margin,
                                      box.x1 + view.x + margin, box.y1 + view.y + margin}
                          : (pg_rect){0, 0, 0, 0};
}

const actor_kind sprite_actor = {"sprite", create_sprite, change_sprite, paint_sprite, sprite_area};

typedef struct tilemap {
    actor base;
    pg_tilemap engine;
    pg_tilemap_desc model;
    pg_point position;
} tilemap;

// Long runs of one tile, as in real maps, since those are what a camera move can skip.
static void lay_tiles(trial *run, const pg_tilemap_desc *map) {
    uint32_t kinds = (uint32_t)pg_bitmap_frames(map->tileset) + one_in(run, 3);
    uint32_t run_length = (uint32_t)between(run, 1, 12);
    uint8_t tile = 0;
    for (int32_t i = 0; i < map->cols * map->rows; i++) {
        if (noise(run) % run_length == 0) {
            tile = (uint8_t)(noise(run) % kinds);
        }
        map->cells[i] = tile;
        map->turns[i] = 0;
    }
}

static actor *create_tilemap(cast *all) {
    trial *run = all->run;
    tilemap *self = allocate(run, sizeof *self);
    self->base = (actor){.kind = &tilemap_actor, .all = all, .layer = &self->engine.layer};
    pg_tilemap_desc *model = &self->model;
    model->tileset = all->bitmaps[below(run, CAST_BITMAPS)];
    bool large = all->plain || one_in(run, 2);
    model->cols =
        between(run, 1, 6) + (large ? pg_min(all->screen.x / model->tileset->width, 1000) : 0);
    model->rows =
        between(run, 1, 4) + (large ? pg_min(all->screen.y / model->tileset->height, 1000) : 0);
    model->repeat_x = one_in(run, 2);
    model->repeat_y = one_in(run, model->repeat_x ? 2 : 4);
    size_t cells = (size_t)model->cols * (size_t)model->rows;
    model->cells = allocate(run, cells);
    model->turns = allocate(run, cells);
    lay_tiles(run, model);
    pg_tilemap_desc desc = *model;
    desc.cells = memcpy(allocate(run, cells), model->cells, cells);
    desc.turns = all->plain && one_in(run, 2) ? allocate(run, cells) : NULL;
    for (size_t i = 0; desc.turns && i < cells; i++) {
        desc.turns[i] = model->turns[i] = noise(run) % 8;
    }
    EXPECT(run, pg_tilemap_init(&self->engine, &desc) == PG_OK);
    narrate(run, "  %dx%d cells of %dx%d, repeat %d %d", model->cols, model->rows,
            model->tileset->width, model->tileset->height, model->repeat_x, model->repeat_y);
    return &self->base;
}

static void set_tile(tilemap *self) {
    trial *run = self->base.all->run;
    pg_tilemap_desc *model = &self->model;
    pg_point cell;
    cell.x = wild(run, 0, model->cols);
    cell.y = wild(run, 0, model->rows);
    uint8_t tile = one_in(run, 8) ? 255 : (uint8_t)below(run, pg_bitmap_frames(model->tileset));
    uint8_t turn = one_in(run, 3) ? (uint8_t)below(run, 8) : 0;
    if (turn && !self->engine.desc.turns) {
        self->engine.desc.turns = allocate(run, (size_t)model->cols * (size_t)model->rows);
    }
    narrate(run, "  cell (%d, %d) = %d, turn %d", cell.x, cell.y, tile, turn);
    EXPECT(run, pg_tilemap_set(&self->engine, cell, tile, turn) == PG_OK);
    bool inside = within(&(pg_rect){0, 0, model->cols, model->rows}, cell.x, cell.y);
    if (inside) {
        int32_t i = cell.y * model->cols + cell.x;
        self->base.changes += model->cells[i] != tile || model->turns[i] != turn;
        model->cells[i] = tile;
        model->turns[i] = turn;
    }
    EXPECT(run, pg_tilemap_get(&self->engine, cell.x, cell.y) == (inside ? tile : 0));
}

// The model's table holds plain frame numbers.
static void set_frame(tilemap *self) {
    trial *run = self->base.all->run;
    pg_tilemap_desc *model = &self->model;
    if (!model->frames) {
        EXPECT(run, pg_tilemap_set_frame(&self->engine, 0, 0) == PG_ERR_BUFFER);
        self->engine.desc.frames = allocate(run, PG_TILE_NUMBERS);
        model->frames = allocate(run, PG_TILE_NUMBERS);
        for (int tile = 0; tile < PG_TILE_NUMBERS; tile++) {
            model->frames[tile] = (uint8_t)tile;
        }
    }
    int32_t frames = pg_bitmap_frames(model->tileset);
    uint8_t tile = (uint8_t)below(run, one_in(run, 3) ? PG_TILE_NUMBERS : frames + 1);
    uint8_t frame = (uint8_t)below(run, frames + one_in(run, 3));
    narrate(run, "  tile %d shows frame %d", tile, frame);
    EXPECT(run, pg_tilemap_set_frame(&self->engine, tile, frame) == PG_OK);
    EXPECT(run, pg_tilemap_frame(&self->engine, tile) == frame);
    self->base.changes += model->frames[tile] != frame;
    model->frames[tile] = frame;
}

static void change_tilemap(actor *base) {
    tilemap *self = (tilemap *)base;
    trial *run = base->all->run;
    pg_tilemap_desc *model = &self->model;
    int32_t action = below(run, 13);
    if (action >= 10) {
        for (int32_t left = one_in(run, 6) ? 40 : 1; left > 0; left--) {
            set_frame(self);
        }
    } else if (action < 3) {
        pg_point to = any_move(base->all, self->position);
        narrate(run, "  move to (%d, %d)", to.x, to.y);
        pg_tilemap_move(&self->engine, to.x, to.y);
        to = (pg_point){coordinate(to.x), coordinate(to.y)};
        base->changes += to.x != self->position.x || to.y != self->position.y;
        self->position = to;
    } else if (action < 8) {
        for (int32_t left = action == 7 ? 14 : 1; left > 0; left--) {
            set_tile(self);
        }
    } else {
        narrate(run, action == 8 ? "  load" : "  fill");
        lay_tiles(run, model);
        if (action == 8) {
            EXPECT(run, pg_tilemap_load(&self->engine, model->cells) == PG_OK);
        } else {
            memset(model->cells, model->cells[0], (size_t)model->cols * (size_t)model->rows);
            EXPECT(run, pg_tilemap_fill(&self->engine, model->cells[0]) == PG_OK);
        }
        base->changes++;
    }
}

void scribble_on_cells(actor *map) {
    tilemap *self = (tilemap *)map;
    trial *run = map->all->run;
    const pg_tilemap_desc *model = &self->model, *desc = &self->engine.desc;
    lay_tiles(run, model);
    for (int32_t i = 0; i < model->cols * model->rows; i++) {
        desc->cells[i] = model->cells[i];
        if (desc->turns) {
            desc->turns[i] = model->turns[i] = noise(run) % 16 ? 0 : noise(run) % 8;
        }
    }
}

// A step that is not 0, towards the middle once it is far out.
static int32_t nudged(trial *run, int32_t from, int32_t most) {
    int32_t step = one_in(run, 12) ? between(run, 1, 40) : between(run, 1, 5);
    return from + (from > most || (from > -20 && one_in(run, 2)) ? -step : step);
}

void nudge(actor *who) {
    trial *run = who->all->run;
    sprite *as_sprite = (sprite *)who;
    tilemap *as_map = (tilemap *)who;
    if (who->kind != &sprite_actor && who->kind != &tilemap_actor) {
        return;
    }
    pg_point to = who->kind == &tilemap_actor ? as_map->position
                                              : (pg_point){pg_sprite_x(&as_sprite->engine),
                                                           pg_sprite_y(&as_sprite->engine)};
    int32_t axes = between(run, 1, 3);
    to.x = axes & 1 ? nudged(run, to.x, who->all->screen.x - 20) : to.x;
    to.y = axes & 2 ? nudged(run, to.y, who->all->screen.y - 20) : to.y;
    narrate(run, "  nudge a %s to (%d, %d)", who->kind->name, to.x, to.y);
    if (who->kind == &tilemap_actor) {
        pg_tilemap_move(&as_map->engine, to.x, to.y);
        as_map->position = to;
    } else {
        pg_sprite_move(&as_sprite->engine, to.x, to.y);
        as_sprite->model.fx = to.x * 256;
        as_sprite->model.fy = to.y * 256;
    }
    who->changes++;
}

static void paint_tilemap(const actor *base, pg_point view, sample *pixel) {
    const tilemap *self = (const tilemap *)base;
    ref_tilemap(&self->model, (int64_t)pixel->at.x - view.x - self->position.x,
                (int64_t)pixel->at.y - view.y - self->position.y, &pixel->color);
}

static pg_rect tilemap_area(const actor *base, pg_point view) {
    const tilemap *self = (const tilemap *)base;
    const pg_tilemap_desc *map = &self->model;
    int32_t x = view.x + self->position.x;
    int32_t y = view.y + self->position.y;
    return (pg_rect){map->repeat_x ? 0 : x, map->repeat_y ? 0 : y,
                     map->repeat_x ? PG_TARGET_MAX : x + map->cols * map->tileset->width,
                     map->repeat_y ? PG_TARGET_MAX : y + map->rows * map->tileset->height};
}

const actor_kind tilemap_actor = {"tilemap", create_tilemap, change_tilemap, paint_tilemap,
                                  tilemap_area};
