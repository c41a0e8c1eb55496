// A random game, for the shortcuts that send only what changed: footprints, plain tiles and the
// sieve. They need large plain art that changes in one refresh after another.
#include <string.h>

#include "program.h"
#include "properties.h"

static void nudge_all(program *self) {
    for (int32_t i = 0; i < self->actor_count; i++) {
        nudge(self->actors[i]);
    }
}

static void nudge_sprites(program *self) {
    for (int32_t i = 0; i < self->actor_count; i++) {
        if (self->actors[i]->kind == &sprite_actor) {
            nudge(self->actors[i]);
        }
    }
}

static void play_frame(program *self, bool scrolls) {
    trial *run = self->all.run;
    for (int32_t i = 0; i < self->actor_count; i++) {
        actor *who = self->actors[i];
        if (who->kind == &strip_actor && !one_in(run, 6)) {
            spread_strip(who);
        } else if ((scrolls || who->kind != &tilemap_actor) && !one_in(run, 6)) {
            nudge(who);
        }
        if (one_in(run, 8)) {
            narrate(run, "change %s %d", who->kind->name, i);
            who->kind->change(who);
        }
    }
    program_refresh_all(self);
}

// A map that has never moved may paint an edit without noticing it. One of its places learns of
// that at its first move, and no other.
static bool may_undo_edits(const program *self) {
    for (int32_t i = 0; i < self->actor_count; i++) {
        int32_t places = 0;
        for (const stage *one = self->stages; one < self->stages + self->stage_count; one++) {
            for (int32_t at = 0; at < one->count; at++) {
                places += one->roles[at].who == self->actors[i];
            }
        }
        if (self->actors[i]->kind == &tilemap_actor && places > 1) {
            return false;
        }
    }
    return true;
}

// Has the sprites move over the maps, or just one layer over the others, which are then painted in
// part with the edited pixels.
static void paint_in_part(program *self) {
    if (one_in(self->all.run, 2)) {
        nudge_sprites(self);
    } else {
        nudge(self->actors[below(self->all.run, self->actor_count)]);
    }
    self->all.unsettled = true;
    program_refresh_all(self);
    self->all.unsettled = false;
}

static void edit(trial *run, const pg_bitmap *bitmap) {
    narrate(run, "edit a bitmap");
    (one_in(run, 2) ? scribble : repaint)(run, bitmap);
}

static pg_result edit_in_callback(cast *all) {
    all->meddle = NULL;
    repaint(all->run, all->bitmaps[0]);
    return PG_OK;
}

// Nothing tells the engine, but every layer moves afterwards, and so must show the edit.
static void edit_unannounced(program *self) {
    trial *run = self->all.run;
    nudge_sprites(self);
    program_refresh_all(self);
    const pg_bitmap *bitmap = self->all.bitmaps[0];
    size_t size = (size_t)pg_bitmap_pitch(bitmap) * bitmap->height;
    const void *unedited = memcpy(allocate(run, size), bitmap->data, size);
    self->all.edited = true;
    int32_t way = below(run, 4);
    if (way == 0) {
        narrate(run, "a callback may edit a bitmap");
        self->all.meddle = edit_in_callback;
        paint_in_part(self);
        self->all.meddle = NULL;
    } else {
        edit(run, bitmap);
    }
    if (way > 1) {
        paint_in_part(self);
    }
    if (way > 2 && may_undo_edits(self)) {
        narrate(run, "undo the edit");
        memcpy((void *)bitmap->data, unedited, size);
    }
    nudge_all(self);
    for (int32_t i = 0; i < self->stage_count; i++) {
        // A panel that follows the bottom layer moves its old pixels along.
        if (self->stages[i].rig.target->scrolls) {
            stage_invalidate(&self->stages[i]);
        }
    }
    program_refresh_all(self);
}

static void add_to_all(program *self, const actor_kind *kind) {
    program_add_new(self, kind);
    if (self->stage_count > 1 && one_in(self->all.run, 2)) {
        stage_add(&self->stages[1], self->actors[self->actor_count - 1]);
    }
}

void check_plain_scenes(trial *run) {
    program *self = program_open(run, true);
    for (int i = 0; i < CAST_BITMAPS; i++) {
        int32_t width = one_in(run, 3) ? between(run, 12, 60) : 8 * between(run, 2, 6);
        // Layers often share the one that is edited.
        self->all.bitmaps[i] =
            i && one_in(run, 2)
                ? self->all.bitmaps[0]
                : any_plain_bitmap(run, width, one_in(run, 2) ? width : between(run, 12, 60));
    }
    if (one_in(run, 2)) {
        add_to_all(self, &tilemap_actor);
    }
    for (int32_t left = between(run, 1, 4); left > 0; left--) {
        add_to_all(self, one_in(run, 5) ? &strip_actor : &sprite_actor);
    }
    bool scrolls = one_in(run, 2);
    while (trial_goes_on(run)) {
        int32_t action = below(run, 10);
        if (action < 5) {
            play_frame(self, scrolls);
        } else if (action < 7) {
            edit_unannounced(self);
        } else if (action < 8) {
            actor *who = self->actors[below(run, self->actor_count)];
            narrate(run, "take a %s to the top", who->kind->name);
            stage_remove(self->current, who);
            stage_add(self->current, who);
        } else {
            program_take_step(self);
        }
    }
    program_refresh_all(self);
}
