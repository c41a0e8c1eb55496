// What the two random programs for scenes share.
#ifndef TESTS_PROGRAM_H
#define TESTS_PROGRAM_H

#include "stage.h"

enum { STAGES = 2, USUAL_ACTORS = 12, ACTORS_MAX = STAGE_ROLES + 2 };

typedef struct program {
    cast all;
    stage stages[STAGES];
    int32_t stage_count;
    stage *current;
    actor *actors[ACTORS_MAX];
    int32_t actor_count;
} program;

// With one stage or two, and as yet no bitmap and no actor.
program *program_open(trial *run, bool plain);

void program_add_new(program *self, const actor_kind *kind);

// Any one call, or a few that belong together.
void program_take_step(program *self);

void program_refresh_all(program *self);

#endif
