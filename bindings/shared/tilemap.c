#include "objects.h"

PG_INLINE pg_tilemap *core(py_arg tilemap) {
    return &((py_tilemap *)tilemap.object)->core;
}

static size_t cell_count(const pg_tilemap *map) {
    return (size_t)map->desc.cols * (size_t)map->desc.rows;
}

PY_FUNCTION(py_tilemap_new, SELF(OBJECT), ARG(tileset, BITMAP), ARG(cols, LAYER_SIDE),
            ARG(rows, LAYER_SIDE), KEY(repeat_x, FLAG, False), KEY(repeat_y, FLAG, False)) {
    py_tilemap *self = a->self.object;
    self->tileset = host_keep(a->tileset.object);
    uint8_t *cells = host_block((size_t)a->cols.i * (size_t)a->rows.i, &self->cells);
    pg_tilemap_desc desc = {.tileset = py_bitmap_pixels(self->tileset),
                            .cols = a->cols.i,
                            .rows = a->rows.i,
                            .cells = cells,
                            .repeat_x = a->repeat_x.i,
                            .repeat_y = a->repeat_y.i};
    RETURN_IF_FAILED(NULL);
    pg_result result = pg_tilemap_init(&self->core, &desc);
    self->core.sealed = true;
    return py_check(result);
}

PY_QUICK_FUNCTION(py_tilemap_get_tile, SELF(TILEMAP), ARG(tx, INT), ARG(ty, INT)) {
    return host_new_small(pg_tilemap_get(core(a->self), a->tx.i, a->ty.i));
}

#define TURN_KEYS KEY(flip_x, FLAG, False), KEY(flip_y, FLAG, False), KEY(transpose, FLAG, False)

PY_FUNCTION(py_tilemap_set_tile, SELF(TILEMAP), ARG(tx, INT), ARG(ty, INT), ARG(value, TILE),
            TURN_KEYS) {
    py_tilemap *self = a->self.object;
    unsigned turn =
        a->flip_x.i * PG_FLIP_X | a->flip_y.i * PG_FLIP_Y | a->transpose.i * PG_TRANSPOSE;
    // Most maps turn no tile, and so need half the memory.
    if (turn && !self->turns) {
        self->core.desc.turns = host_block(cell_count(&self->core), &self->turns);
        host_grew(self);
        RETURN_IF_FAILED(NULL);
    }
    PG_CHECK(pg_tilemap_set(&self->core, (pg_point){a->tx.i, a->ty.i}, (uint8_t)a->value.i, turn));
    return host_none();
}

PY_QUICK_FUNCTION(py_tilemap_tile, SELF(TILEMAP), ARG(tx, INT), ARG(ty, INT),
                  OPT(value, TILE, None), TURN_KEYS) {
    return (a->value.i == None ? py_tilemap_get_tile_entry : py_tilemap_set_tile_entry)(&a->self);
}

PY_FUNCTION(py_tilemap_fill, SELF(TILEMAP), ARG(value, TILE)) {
    return py_check(pg_tilemap_fill(core(a->self), (uint8_t)a->value.i));
}

PY_FUNCTION(py_tilemap_load, SELF(TILEMAP), ARG(data, OBJECT)) {
    const uint8_t *tiles = py_buffer(a->data.object, 1, cell_count(core(a->self)), NULL);
    RETURN_IF_FAILED(NULL);
    return py_check(pg_tilemap_load(core(a->self), tiles));
}

PY_FUNCTION(py_tilemap_move, SELF(TILEMAP), ARG(x, INT), ARG(y, INT)) {
    pg_tilemap_move(core(a->self), a->x.i, a->y.i);
    return host_none();
}

// Keeps the sprite's fraction of a pixel.
static unsigned move_sprite(const pg_tilemap *map, pg_sprite *sprite, pg_point step,
                            const pg_solids *solids) {
    pg_rect box = pg_sprite_box(sprite);
    pg_point anchor = {pg_sprite_x(sprite) - box.x0, pg_sprite_y(sprite) - box.y0};
    pg_point fraction = {sprite->fx & (PG_UNIT - 1), sprite->fy & (PG_UNIT - 1)};
    unsigned hits = pg_tilemap_move_box(map, &box, step, *solids);
    pg_sprite_move(sprite, box.x0 + anchor.x, box.y0 + anchor.y);
    pg_sprite_move_fine(sprite, sprite->fx | fraction.x, sprite->fy | fraction.y);
    return hits;
}

static unsigned move_list(const pg_tilemap *map, py_obj list, pg_point step,
                          const pg_solids *solids) {
    int32_t values[4];
    if (!host_is_list(list) || !PY_CONVERT_ITEMS(list, box, INT, values, 4)) {
        py_raise_wrong_type(HOST_NAME(box), "Sprite or [x, y, w, h]");
        return 0;
    }
    RETURN_IF_FAILED(0);
    pg_rect box = pg_rect_at(values[0], values[1], values[2], values[3]);
    unsigned hits = pg_tilemap_move_box(map, &box, step, *solids);
    values[0] = box.x0;
    values[1] = box.y0;
    for (size_t i = 0; i < 4; i++) {
        values[i] = pg_clamp_coord(values[i]);
    }
    host_list_fill(list, values);
    return hits;
}

PY_FUNCTION(py_tilemap_move_box, SELF(TILEMAP), ARG(box, OBJECT), ARG(dx, INT), ARG(dy, INT),
            OPT(solid, OBJECT, None)) {
    pg_point step = {a->dx.i, a->dy.i};
    pg_solids solids = {NULL, 0};
    if (a->solid.object) {
        const uint8_t *table = py_buffer(a->solid.object, 1, 0, &solids.count);
        RETURN_IF_FAILED(NULL);
        // An empty buffer may have no address, and no table would mean that every tile is solid.
        solids.table = table ? table : (const uint8_t *)"";
    }
    py_obj box = a->box.object;
    unsigned hits = host_is(box, &py_sprite_type)
                        ? move_sprite(core(a->self), &((py_sprite *)box)->core, step, &solids)
                        : move_list(core(a->self), box, step, &solids);
    return host_new_small((int32_t)hits);
}

#define MEMBERS(GET, SET, METHOD)                                                                  \
    GET(x, host_new_small(self->core.position.x))                                                  \
    GET(y, host_new_small(self->core.position.y))                                                  \
    GET(cols, host_new_small(self->core.desc.cols))                                                \
    GET(rows, host_new_small(self->core.desc.rows))                                                \
    METHOD(tile, py_tilemap_tile)                                                                  \
    METHOD(get_tile, py_tilemap_get_tile)                                                          \
    METHOD(set_tile, py_tilemap_set_tile)                                                          \
    METHOD(move_box, py_tilemap_move_box)                                                          \
    METHOD(move, py_tilemap_move)                                                                  \
    METHOD(fill, py_tilemap_fill)                                                                  \
    METHOD(load, py_tilemap_load)

HOST_CLASS(tilemap, Tilemap, MEMBERS, .constructor = &py_tilemap_new,
           .held = offsetof(py_tilemap, tileset));
