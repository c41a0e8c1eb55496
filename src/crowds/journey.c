#include "journey.h"

#if PG_CROWDS

enum { MET_NOTHING = -1 }; // beside the values of pg_reaction

// Moves the box along an axis. Returns whether a wall stopped it.
static PG_NOINLINE unsigned slide(pg_journey *trip, int axis, int32_t step) {
    const pg_tilemap *map = trip->crowd->desc.map;
    int32_t *side = &trip->box.side[axis];
    if (map) {
        // Most steps enter no new cell, and that is quick to tell.
        int32_t tile = axis ? map->desc.tileset->height : map->desc.tileset->width;
        int32_t front = step < 0 ? side[0] : side[2] - 1;
        int32_t in_cell = pg_floor_mod(front - (axis ? map->position.y : map->position.x), tile);
        if ((uint32_t)(in_cell + step) >= (uint32_t)tile) {
            pg_point way = {step * (1 - axis), step * axis};
            return pg_tilemap_move_over(map, &trip->box.rect, way, &trip->crowd->desc.ground);
        }
    }
    side[0] += step;
    side[2] += step;
    return 0;
}

// Moves the box by a step that is not 0. Returns the reaction to what it met.
static PG_NOINLINE int travel(pg_journey *trip, int axis, int32_t step) {
    int32_t *side = &trip->box.side[axis];
    const int32_t *edge = &trip->crowd->bounds.side[axis];
    int reaction = trip->crowd->desc.edge;
    int ahead = step < 0 ? 0 : 2;
    int behind = 2 - ahead;
    bool may_leave = reaction >= PG_DIE; // or PG_WRAP
    int32_t room = edge[ahead] - side[may_leave ? behind : ahead];
    bool has_edges = edge[0] != edge[2];
    if ((ahead ? step <= room : step >= room) || !has_edges) {
        reaction = MET_NOTHING;
        room = step;
    }
    // One that was past the edge is pulled back, and a wall behind it does not count.
    if (slide(trip, axis, room) && (room ^ step) >= 0) {
        return trip->crowd->desc.wall;
    }
    if (reaction == PG_WRAP) {
        int32_t around = edge[behind] - side[ahead];
        side[0] += around;
        side[2] += around;
        if (slide(trip, axis, (step - room) % (edge[2] - edge[0] + side[2] - side[0]))) {
            return trip->crowd->desc.wall;
        }
    }
    return reaction;
}

// Returns the new fine position along an axis.
static PG_NOINLINE int32_t advance(pg_journey *trip, int axis, int32_t fine, int32_t *velocity) {
    int32_t step = ((fine & (PG_UNIT - 1)) + *velocity) >> 8;
    uint32_t moved = (uint32_t)fine + (uint32_t)*velocity;
    if (trip->dies) {
        return fine;
    }
    if (step) {
        int32_t unhindered = trip->box.side[axis] + step;
        int reaction = travel(trip, axis, step);
        moved += (uint32_t)(trip->box.side[axis] - unhindered) << 8;
        if (reaction != MET_NOTHING) {
            // The bits for the top and bottom are those for left and right, two places down.
            trip->sides |= (step < 0 ? PG_HIT_LEFT : PG_HIT_RIGHT) >> 2 * axis;
            trip->dies = reaction == PG_DIE;
            if (reaction == PG_BOUNCE) {
                *velocity = -*velocity;
            } else if (reaction == PG_STOP) {
                *velocity = 0;
            }
        }
    }
    return (int32_t)moved;
}

// Whether no edge is in reach. A fraction may add a pixel to the step.
PG_INLINE bool is_clear(const pg_journey *trip, int axis, int32_t velocity) {
    const int32_t *side = &trip->box.side[axis];
    const int32_t *edge = &trip->crowd->bounds.side[axis];
    return side[0] + (velocity >> 8) >= edge[0] && side[2] + (velocity >> 8) < edge[2];
}

void pg_journey_make(pg_journey *trip, pg_sprite *sprite, int32_t velocity[2]) {
    int32_t fx;
    int32_t fy;
    if (!trip->dies && !trip->crowd->desc.map && is_clear(trip, 0, velocity[0]) &&
        is_clear(trip, 1, velocity[1])) {
        fx = sprite->fx + velocity[0];
        fy = sprite->fy + velocity[1];
    } else {
        fx = advance(trip, 0, sprite->fx, &velocity[0]);
        fy = advance(trip, 1, sprite->fy, &velocity[1]);
    }
    pg_sprite_move_fine(sprite, fx, fy);
}

#endif
