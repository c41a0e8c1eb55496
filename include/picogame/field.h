// Distance fields: the way to one target from everywhere on a tilemap, for any number of chasers.
//
// A chaser's *body* is what must fit between the walls: a rectangle of the field's size, at the
// bottom centre of its box. The middle of the body is its *spot*, and a target has one likewise. If
// that is in a wall, the middle of the bottom row serves. A spot outside the map counts as the
// nearest inside, and a repeating map counts once.
#ifndef PICOGAME_FIELD_H
#define PICOGAME_FIELD_H

#include "sprite.h"
#include "tilemap.h"

PG_BEGIN_DECLS

#define PG_FIELD_CELLS_MAX 65000 // counting a border: see PG_FIELD_WORDS
#define PG_FIELD_TILE_MAX 256    // pixels a side
#define PG_NO_WAY (-1)

// The length of `memory` for a map of this size.
#define PG_FIELD_WORDS(cols, rows) (2 * ((cols) + 1) * ((rows) + 2))

typedef struct pg_field_desc {
    const pg_tilemap *map;
    uint16_t *memory;
    pg_point body; // its size in pixels; it may be larger than a tile
    pg_solids solids;
} pg_field_desc;

// The engine's own: the field along x or y, in pixels from the map's corner.
typedef struct pg_field_axis {
    int32_t tile, body;
    int32_t span;   // the cells that a body needs
    int32_t cells;  // of the map
    int32_t stride; // in `memory`
    int32_t target;
} pg_field_axis;

// Change `desc.solids` at any time.
typedef struct pg_field {
    pg_field_axis axes[2];
    pg_field_desc desc;
} pg_field;

// PG_ERR_RANGE past the limits above, or for a body that is empty or larger than the map. `memory`
// is zeroed. There is no way until the field is aimed.
PG_MUST_USE pg_result pg_field_init(pg_field *field, const pg_field_desc *desc);

// Finds the ways to the target's box, through the map as it is now. A point is an empty box.
void pg_field_aim(pg_field *field, const pg_rect *target);

// The steps from cell to cell, none of them diagonal, between a box and the target; or PG_NO_WAY.
int32_t pg_field_distance(const pg_field *field, const pg_rect *box);

// Moves a sprite towards the target by `speed`, in 1/256 pixel from 0 up, but never past the middle
// of the next cell. It goes diagonally where that cuts no corner. Returns the PG_HIT_ bits of the
// sides that it heads for, even with a speed of 0; none at the target; or PG_NO_WAY.
int32_t pg_field_chase(const pg_field *field, pg_sprite *sprite, int32_t speed);

// Whether the straight line between the spots of two boxes touches no solid cell, other than the
// two that they are in. It reads the map as it is now, and needs no aim.
bool pg_field_sees(const pg_field *field, const pg_rect *from, const pg_rect *to);

PG_END_DECLS

#endif
