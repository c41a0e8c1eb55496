// A stage is an engine scene on a rig, together with the test's own record of it.
#ifndef TESTS_STAGE_H
#define TESTS_STAGE_H

#include "actor.h"
#include "rig.h"

#define STAGE_ROLES 72
#define STAGE_GROUPS 2

// One place of an actor in the scene.
typedef struct role {
    actor *who;
    const pg_group *group;
    pg_parallax parallax;
    int32_t z;
    uint32_t changes; // the actor's, at the last refresh
    pg_rect area;     // likewise
    pg_point view;    // likewise
    int32_t rank;     // likewise: how many were drawn before it
    bool y_sort, is_new;
} role;

// What has changed since the last refresh.
typedef struct tally {
    pg_rect bounds;
    int64_t pixels;   // that may be sent for it
    int64_t rounding; // how many more, in whole bands of rows
} tally;

typedef struct stage {
    pg_watcher watcher;
    pg_rect sent; // all that the watcher was told of during this frame
    cast *all;
    rig rig;
    pg_scene scene;
    pg_scene_desc desc;
    pg_rect area;
    pg_point view;
    role roles[STAGE_ROLES];
    int32_t count;
    bool orders; // it uses z, y_sort and groups
    pg_group groups[STAGE_GROUPS];
    uint16_t *before, *after; // what the rig showed
    tally changed;
    bool must_write_all, may_write_all;
    bool disturbed; // a callback changed something during this frame
    pg_result due;  // what this frame must return
} stage;

void stage_open(stage *self, cast *all, pg_virtual *glass);
void stage_add(stage *self, actor *who);
void stage_remove(stage *self, const actor *who);

// Changes a z, changes or removes a group, or clears the scene.
void stage_reorder(stage *self);
void stage_change_group(stage *self);

void stage_move_view(stage *self);
void stage_invalidate(stage *self);

// One of the rare calls: a new play area, inversion, a restored panel or a failing bus.
void stage_upset(stage *self);

// These two compare the rig's picture with the reference's.
void stage_refresh(stage *self);
void stage_render(stage *self, actor *const *actors, int32_t count);

#endif
