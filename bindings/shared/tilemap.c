#include <string.h>

#include "objects.h"
#include "surely.h"

PG_INLINE pg_tilemap *core(py_arg tilemap) {
    return &((py_tilemap *)tilemap.object)->core;
}

static size_t cell_count(const pg_tilemap *map) {
    return (size_t)map->desc.cols * (size_t)map->desc.rows;
}

// A map borrows the bytes that it was made from until its first edit.
static void own_cells(py_tilemap *self) {
    pg_tilemap_desc *desc = &self->core.desc;
    if (PG_MAPS && !desc->cells) {
        py_obj owner;
        uint8_t *cells = host_block(cell_count(&self->core), &owner);
        RETURN_IF_FAILED();
        py_obj borrowed = self->cells;
        self->cells = owner;
        host_grew(self);
        desc->const_cells = desc->cells = memcpy(cells, desc->const_cells, cell_count(&self->core));
        host_drop(borrowed);
    }
}

#if PG_MAPS
// Unlike other buffers, bytes never move or change.
PG_INLINE const uint8_t *borrow_cells(py_tilemap *self, py_obj bytes, size_t count) {
    py_buffer(bytes, 1, count, NULL);
    if (!host_failed() && py_buffer_find(bytes, PY_WRITABLE | 1, count)) {
        py_raise_wrong_type(HOST_NAME(cells), "bytes");
    }
    RETURN_IF_FAILED(NULL);
    self->cells = host_keep(bytes);
    return (const uint8_t *)host_text(bytes, &count);
}
#endif

#define OPTIONS                                                                                    \
    PY_IF(PG_PARALLAX, , KEY(repeat_x, FLAG, False), KEY(repeat_y, FLAG, False))                   \
    PY_IF(PG_MAPS, , KEY(cells, OBJECT, None))

PY_FUNCTION(py_tilemap_new, SELF(OBJECT), ARG(tileset, BITMAP), ARG(cols, LAYER_SIDE),
            ARG(rows, LAYER_SIDE) OPTIONS) {
    py_tilemap *self = a->self.object;
    self->tileset = host_keep(a->tileset.object);
    pg_tilemap_desc desc = {
        .cols = a->cols.i,
        .rows = a->rows.i,
        PY_IF(PG_PARALLAX, .repeat_x = a->repeat_x.i, .repeat_y = a->repeat_y.i)};
    size_t count = (size_t)desc.cols * (size_t)desc.rows;
#if PG_MAPS
    if (a->cells.object) {
        desc.const_cells = borrow_cells(self, a->cells.object, count);
        RETURN_IF_FAILED(NULL);
    }
#endif
    if (!desc.const_cells) {
        desc.cells = host_block(count, &self->cells);
    }
    desc.tileset = py_bitmap_pixels(a->tileset.object);
    RETURN_IF_FAILED(NULL);
    PY_SURELY(pg_tilemap_init(&self->core, &desc));
    self->core.sealed = true;
    return host_none();
}

PY_FUNCTION(py_tilemap_get_tile, SELF(TILEMAP), ARG(tx, INT), ARG(ty, INT)) {
    return host_new_small(pg_tilemap_get(core(a->self), a->tx.i, a->ty.i));
}

#define TURN_KEYS KEY(flip_x, FLAG, False), KEY(flip_y, FLAG, False), KEY(transpose, FLAG, False)

PY_FUNCTION(py_tilemap_set_tile, SELF(TILEMAP), ARG(tx, INT), ARG(ty, INT), ARG(value, TILE),
            TURN_KEYS) {
    py_tilemap *self = a->self.object;
    unsigned turn =
        a->flip_x.i * PG_FLIP_X | a->flip_y.i * PG_FLIP_Y | a->transpose.i * PG_TRANSPOSE;
    own_cells(self);
    RETURN_IF_FAILED(NULL);
    // Most maps turn no tile, and so need half the memory.
    if (turn && !self->core.desc.turns) {
        self->core.desc.turns = host_block(cell_count(&self->core), &self->turns);
        host_grew(self);
        RETURN_IF_FAILED(NULL);
    }
    PY_SURELY(pg_tilemap_set(&self->core, (pg_point){a->tx.i, a->ty.i}, (uint8_t)a->value.i, turn));
    return host_none();
}

PY_INTS_FUNCTION(py_tilemap_tile, SELF(TILEMAP), ARG(tx, INT), ARG(ty, INT), OPT(value, TILE, None),
                 TURN_KEYS) {
    return a->value.i == None ? py_tilemap_get_tile_body((const py_tilemap_get_tile_args *)a)
                              : py_tilemap_set_tile_entry(&a->self);
}

PY_FUNCTION(py_tilemap_fill, SELF(TILEMAP), ARG(value, TILE)) {
    own_cells(a->self.object);
    RETURN_IF_FAILED(NULL);
    PY_SURELY(pg_tilemap_fill(core(a->self), (uint8_t)a->value.i));
    return host_none();
}

PY_FUNCTION(py_tilemap_move, SELF(TILEMAP), ARG(x, INT), ARG(y, INT)) {
    pg_tilemap_move(core(a->self), a->x.i, a->y.i);
    return host_none();
}

void py_read_solids(py_obj table, pg_solids *solids) {
    solids->table = NULL;
    if (table) {
        const uint8_t *bytes = py_buffer(table, 1, 0, &solids->count);
        // An empty buffer may have no address, and no table would mean that every tile is solid.
        solids->table = bytes ? bytes : (const uint8_t *)"";
    }
}

#if PG_MAPS

PY_FUNCTION(py_tilemap_load, SELF(TILEMAP), ARG(data, OBJECT)) {
    own_cells(a->self.object);
    RETURN_IF_FAILED(NULL);
    const uint8_t *tiles = py_buffer(a->data.object, 1, cell_count(core(a->self)), NULL);
    RETURN_IF_FAILED(NULL);
    PY_SURELY(pg_tilemap_load(core(a->self), tiles));
    return host_none();
}

PY_FUNCTION(py_tilemap_set_frame, SELF(TILEMAP), ARG(tile, TILE), ARG(frame, TILE)) {
    py_tilemap *self = a->self.object;
    if (!self->core.desc.frames) {
        self->core.desc.frames = host_block(PG_TILE_NUMBERS, &self->frames);
        host_grew(self);
        RETURN_IF_FAILED(NULL);
    }
    PY_SURELY(pg_tilemap_set_frame(&self->core, (uint8_t)a->tile.i, (uint8_t)a->frame.i));
    return host_none();
}

// Keeps the fraction of a pixel, and saturates.
static PG_NOINLINE int32_t shifted(int32_t fine, int32_t pixels) {
    return pg_clamp((fine >> 8) + pixels, INT32_MIN >> 8, INT32_MAX >> 8) * PG_UNIT +
           (fine & (PG_UNIT - 1));
}

PY_FUNCTION(py_tilemap_move_box, SELF(TILEMAP), ARG(box, OBJECT), ARG(dx, INT), ARG(dy, INT),
            OPT(solid, OBJECT, None), OPT(platforms, OBJECT, None)) {
    pg_ground ground;
    py_read_solids(a->solid.object, &ground.solids);
    py_read_solids(a->platforms.object, &ground.platforms);
    py_obj given = a->box.object;
    pg_sprite *sprite = host_is(given, &py_sprite_type) ? &((py_sprite *)given)->core : NULL;
    int32_t values[4];
    if (!sprite && !(host_is_list(given) && PY_CONVERT_ITEMS(given, box, INT, values, 4))) {
        py_raise_wrong_type(HOST_NAME(box), "Sprite or [x, y, w, h]");
        return NULL;
    }
    RETURN_IF_FAILED(NULL);
    pg_rect box =
        sprite ? pg_sprite_box(sprite) : pg_rect_at(values[0], values[1], values[2], values[3]);
    pg_point from = {box.x0, box.y0};
    unsigned hits =
        pg_tilemap_move_over(core(a->self), &box, (pg_point){a->dx.i, a->dy.i}, &ground);
    if (sprite) {
        py_sprite_move_to(sprite, shifted(sprite->fx, box.x0 - from.x),
                          shifted(sprite->fy, box.y0 - from.y));
    } else {
        host_list_fill(given, (const int32_t[]){box.x0, box.y0, pg_clamp_coord(values[2]),
                                                pg_clamp_coord(values[3])});
    }
    return host_new_small((int32_t)hits);
}

#endif

#define QUICK(GET, SET, METHOD) METHOD(tile, py_tilemap_tile)

#define MEMBERS(GET, SET, METHOD)                                                                  \
    GET(x, host_new_small(self->core.position.x))                                                  \
    GET(y, host_new_small(self->core.position.y))                                                  \
    GET(cols, host_new_small(self->core.desc.cols))                                                \
    GET(rows, host_new_small(self->core.desc.rows))                                                \
    METHOD(tile, py_tilemap_tile)                                                                  \
    METHOD(get_tile, py_tilemap_get_tile)                                                          \
    METHOD(set_tile, py_tilemap_set_tile)                                                          \
    PY_IF(PG_MAPS, METHOD(move_box, py_tilemap_move_box))                                          \
    PY_IF(PG_MAPS, METHOD(set_frame, py_tilemap_set_frame))                                        \
    METHOD(move, py_tilemap_move)                                                                  \
    METHOD(fill, py_tilemap_fill)                                                                  \
    PY_IF(PG_MAPS, METHOD(load, py_tilemap_load))

HOST_QUICK_CLASS(tilemap, Tilemap, QUICK, MEMBERS, .constructor = &py_tilemap_new,
                 .held = offsetof(py_tilemap, tileset));
