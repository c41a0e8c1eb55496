// Crowds: many sprites that one call moves, and the hits among them.
#ifndef PICOGAME_CROWD_H
#define PICOGAME_CROWD_H

#include "sprite.h"
#include "tilemap.h"

PG_BEGIN_DECLS

// What a member does at an edge or a wall.
typedef enum pg_reaction {
    PG_BOUNCE, // reverses its speed along that axis
    PG_STOP,   // loses that speed, and slides on along the other axis
    PG_DIE,    // at an edge, once it is wholly outside
    PG_WRAP,   // edges only: once it is wholly outside, it comes in at the opposite one
} pg_reaction;

// A rectangle whose sides have numbers: `side[axis]` and `side[axis + 2]`, where x is axis 0.
typedef union pg_sides {
    pg_rect rect;
    int32_t side[4];
} pg_sides;

// A member is alive exactly while its sprite is visible: hide the sprite to kill it.
typedef struct pg_member {
    pg_sides box;               // the engine's own, for finding hits
    struct pg_member *order[2]; // likewise
    pg_sprite *sprite;          // borrowed; set it before pg_crowd_init, and zero the rest
    int32_t velocity[2];        // x and y, in 1/256 pixel a tick; within PG_COORD_MAX
    uint16_t life;              // ticks until it dies; 0 is for ever
    uint16_t frame_age;         // ticks that it has shown its frame
} pg_member;

typedef struct pg_crowd_desc {
    pg_member *members;
    int32_t count;
    uint8_t edge, wall; // each a pg_reaction
    // Animation: a frame lasts `frame_ticks`, and 0 is for ever. The bitmap is cut into runs of
    // `frames`, and a member goes round the run that its frame is in. 0 is all of the bitmap.
    uint8_t frames;
    uint16_t frame_ticks;
    int32_t gravity;       // added to each y velocity in each tick; within PG_COORD_MAX
    const pg_tilemap *map; // optional: its solid tiles are the walls
    pg_ground ground;
} pg_crowd_desc;

// Change the members' velocities and lives, and `gravity` and `ground`, at any time.
typedef struct pg_crowd {
    int32_t latest;    // the member last found or spawned
    uint32_t searches; // for hits
    pg_crowd_desc desc;
    pg_sides bounds; // the edges
} pg_crowd;

// PG_ERR_RANGE for a negative count, an unknown reaction, or walls that wrap.
PG_MUST_USE pg_result pg_crowd_init(pg_crowd *crowd, const pg_crowd_desc *desc);

// No edge is farther from 0, so that no member leaves the coordinates of sprites.
#define PG_CROWD_REACH ((int32_t)1 << 22)

// NULL puts the edges as far away as can be, as they are at first. PG_ERR_RANGE if it is empty.
PG_MUST_USE pg_result pg_crowd_set_bounds(pg_crowd *crowd, const pg_rect *bounds);

// Brings a dead member to life where it was: at rest, for ever, at the start of its run of frames,
// and without a flash. NULL if all are alive.
pg_member *pg_crowd_spawn(pg_crowd *crowd);

// The member with this sprite, or NULL. It is quickest when asked in the members' order.
pg_member *pg_crowd_find(pg_crowd *crowd, const pg_sprite *sprite);

// Hears of what happens. It may move, kill and spawn members, and returns false to end the call.
typedef struct pg_listener pg_listener;
struct pg_listener {
    // For a tick, `other` is NULL, and `sides` has a PG_HIT_ bit for each side that met an edge or
    // a wall, or none if the member's life ran out. For a hit, `sides` is 0.
    bool (*hear)(pg_listener *listener, pg_sprite *sprite, pg_sprite *other, unsigned sides);
};

// Ages, animates and moves the living, and returns how many of them lived through it. Each moves
// along x and then along y, and no speed takes it through a wall. The listener may be NULL.
int32_t pg_crowd_tick(pg_crowd *crowd, pg_listener *listener);

// Finds each living member that pg_sprite_overlaps(member, box, inset), and returns how many. The
// listener may be NULL; its `other` is.
int32_t pg_crowd_hits_box(pg_crowd *crowd, const pg_rect *box, int32_t inset,
                          pg_listener *listener);

// The same for each pair of a member of `crowd` and one of `others`; once for each pair if they
// are the same crowd. A pair is passed over if the listener has killed or parted it meanwhile.
// Returns -1 if the listener ended the call, or itself called this for one of the two crowds.
int32_t pg_crowd_hits(pg_crowd *crowd, pg_crowd *others, int32_t inset, pg_listener *listener);

// Whether both would paint the same pixel of a scene, were they without effects.
bool pg_collide_pixels(const pg_sprite *a, const pg_sprite *b);

PG_END_DECLS

#endif
