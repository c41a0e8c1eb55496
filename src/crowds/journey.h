// One sprite's move among edges and walls, for crowds and for chasers.
#ifndef PICOGAME_JOURNEY_H
#define PICOGAME_JOURNEY_H

#include "../layers/sprite_shape.h"
#include "picogame/crowd.h"

typedef struct pg_journey {
    pg_sides box;          // what must fit; it moves with the sprite
    const pg_crowd *crowd; // for its walls, and its edges unless `bounds` is zeroed
    unsigned sides;        // gets a PG_HIT_ bit for each that met something
    unsigned dies;         // gets 1; with that, it goes no further
} pg_journey;

// pg_sprite_hit_box, with one call fewer for the usual sprite.
PG_INLINE void pg_member_box(const pg_sprite *sprite, pg_rect *box) {
    if (sprite->angle) {
        pg_sprite_hit_box(sprite, box);
    } else {
        pg_sprite_upright_box(sprite, box);
    }
}

// Moves the sprite by its velocity, which an edge or a wall may change.
void pg_journey_make(pg_journey *trip, pg_sprite *sprite, int32_t velocity[2]);

#endif
