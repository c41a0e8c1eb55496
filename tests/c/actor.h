// An actor is an engine layer together with the test's own record of what it should look like.
#ifndef TESTS_ACTOR_H
#define TESTS_ACTOR_H

#include "art.h"

#define CAST_BITMAPS 3

// What all actors share.
typedef struct cast {
    trial *run;
    pg_point screen; // roughly what is visible
    const pg_bitmap *bitmaps[CAST_BITMAPS];
    // Optional. Runs in every strip callback, which returns its result.
    pg_result (*meddle)(struct cast *all);
    const pg_rect *painting; // the area of the frame being drawn, unless it was disturbed
    bool grouped;            // some group has moved, so a callback's place is not the screen's
    bool plain;              // the art is mostly plain, and moves about as in a game
    bool edited;             // some of `bitmaps` has been edited in place
    bool unsettled;          // and the layers that show it have not all changed since
} cast;

// A screen pixel that is being worked out.
typedef struct sample {
    pg_point at;
    pg_color color;
    bool free; // the rules allow several colours
} sample;

typedef struct actor actor;

typedef struct actor_kind {
    const char *name;
    actor *(*create)(cast *all);
    // Makes a random call, and counts it in `changes` unless it can make no difference.
    void (*change)(actor *self);
    // Both with scene point (0, 0) at `view`.
    void (*paint)(const actor *self, pg_point view, sample *pixel);
    pg_rect (*area)(const actor *self, pg_point view);
} actor_kind;

struct actor {
    const actor_kind *kind;
    cast *all;
    pg_layer *layer;
    uint32_t changes;
    bool restless; // repainted by every refresh
};

extern const actor_kind sprite_actor, tilemap_actor, canvas_actor, particles_actor, strip_actor,
    veil_actor, text_actor, triangles_actor;

// Rewrites a tilemap's cells behind the engine's back.
void scribble_on_cells(actor *map);

// Moves a sprite or a tilemap by a few pixels, and never by none. It passes over other actors.
void nudge(actor *who);

// Has a strip callback cover most of the screen, and draw something new.
void spread_strip(actor *who);

// A small step from `from`, none at all, or a jump to somewhere around the screen or far off it.
pg_point any_move(cast *all, pg_point from);

#endif
