// The random program: actors are made, changed, and put on two stages that are refreshed in turn.
#include "program.h"

#include "properties.h"

void program_add_new(program *self, const actor_kind *kind) {
    narrate(self->all.run, "add new %s %d", kind->name, self->actor_count);
    actor *who = kind->create(&self->all);
    self->actors[self->actor_count++] = who;
    stage_add(self->current, who);
}

static void create_actor(program *self) {
    static const actor_kind *const kinds[] = {&sprite_actor,    &sprite_actor,  &sprite_actor,
                                              &tilemap_actor,   &tilemap_actor, &canvas_actor,
                                              &particles_actor, &strip_actor,   &triangles_actor,
                                              &veil_actor,      &text_actor};
    trial *run = self->all.run;
    bool backdrop = self->actor_count == 0 && !one_in(run, 3);
    const actor_kind *kind = backdrop                            ? &tilemap_actor
                             : self->actor_count >= USUAL_ACTORS ? &sprite_actor
                                                                 : kinds[below(run, COUNT(kinds))];
    program_add_new(self, kind);
}

static actor *any_actor(program *self, const char *purpose) {
    int32_t index = below(self->all.run, self->actor_count);
    narrate(self->all.run, "%s %s %d", purpose, self->actors[index]->kind->name, index);
    return self->actors[index];
}

static void change_actor(program *self) {
    actor *who = any_actor(self, "change");
    who->kind->change(who);
}

// What a careless strip callback does.
static pg_result meddle(cast *all) {
    program *self = (program *)all;
    trial *run = all->run;
    stage *current = self->current;
    if (!one_in(run, 3)) {
        return PG_OK;
    }
    narrate(run, "in a callback:");
    int32_t action = below(run, 8);
    if (action == 0) {
        narrate(run, "  fail");
        return current->due = PG_ERR_ABORTED;
    }
    if (action == 1) {
        pg_layer *layer = self->actors[0]->layer;
        EXPECT(run, pg_scene_clear(&current->scene) == PG_ERR_BUSY);
        EXPECT(run, pg_scene_refresh(&current->scene) == PG_ERR_BUSY);
        EXPECT(run, pg_scene_add(&current->scene, layer) == PG_ERR_BUSY);
        EXPECT(run, pg_scene_remove(&current->scene, layer) == PG_ERR_BUSY);
        return PG_OK;
    }
    if (action == 2) {
        stage_move_view(current);
    } else if (action == 3) {
        narrate(run, "  invalidate");
        stage_invalidate(current);
    } else if (action == 4) {
        stage_change_group(current);
    } else {
        change_actor(self);
    }
    // The frame may show some of the states in between.
    current->disturbed = current->may_write_all = true;
    all->painting = NULL;
    return PG_OK;
}

static void refresh(program *self) {
    narrate(self->all.run, "refresh");
    self->all.meddle = one_in(self->all.run, 4) ? meddle : NULL;
    stage_refresh(self->current);
    self->all.meddle = NULL;
}

static void render(program *self) {
    actor *actors[4];
    int32_t count = below(self->all.run, COUNT(actors) + 1);
    narrate(self->all.run, "render");
    for (int32_t i = 0; i < count; i++) {
        actors[i] = any_actor(self, "  with");
    }
    stage_render(self->current, actors, count);
}

static void edit_in_place(program *self) {
    actor *who = any_actor(self, "invalidate after an edit of a bitmap or of");
    if (who->kind == &tilemap_actor && !one_in(self->all.run, 3)) {
        scribble_on_cells(who);
    } else {
        self->all.edited = true;
        scribble(self->all.run, self->all.bitmaps[below(self->all.run, CAST_BITMAPS)]);
    }
    for (int32_t i = 0; i < self->stage_count; i++) {
        stage_invalidate(&self->stages[i]);
    }
}

// Between two refreshes, so that no other change excuses the bytes that this sends.
static void replace_some(program *self) {
    refresh(self);
    for (int32_t left = between(self->all.run, 1, 5); left > 0; left--) {
        if (one_in(self->all.run, 3)) {
            stage_add(self->current, any_actor(self, "add"));
        } else {
            stage_remove(self->current, any_actor(self, "remove"));
        }
    }
    refresh(self);
}

// More layers and changes than the scene's tables have rows for.
static void gather_crowd(program *self) {
    trial *run = self->all.run;
    int32_t count = between(run, ACTORS_MAX / 2, ACTORS_MAX);
    improvise(run, 2000);
    while (self->actor_count < count) {
        create_actor(self);
    }
    for (int32_t i = 0; i < 3 * count; i++) {
        if (i % count == 0) {
            refresh(self);
        }
        change_actor(self);
    }
}

void program_take_step(program *self) {
    trial *run = self->all.run;
    int32_t action = below(run, 64);
    if (action < 16) {
        refresh(self);
    } else if (action < 24) {
        stage_move_view(self->current);
        if (action < 20) {
            refresh(self);
        }
    } else if (action < 28 && self->actor_count < USUAL_ACTORS) {
        create_actor(self);
    } else if (action < 30) {
        stage_add(self->current, any_actor(self, "add"));
    } else if (action < 31) {
        stage_remove(self->current, any_actor(self, "remove"));
    } else if (action < 33) {
        replace_some(self);
    } else if (action < 35) {
        int32_t index = below(run, self->stage_count);
        narrate(run, "turn to stage %d", index);
        self->current = &self->stages[index];
    } else if (action == 35) {
        render(self);
    } else if (action == 36) {
        edit_in_place(self);
    } else if (action == 37) {
        stage_upset(self->current);
    } else if (action < 44) {
        narrate(run, "reorder");
        stage_reorder(self->current);
    } else {
        change_actor(self);
    }
}

program *program_open(trial *run, bool plain) {
    static pg_virtual glasses[STAGES];
    program *self = allocate(run, sizeof *self);
    self->all.run = run;
    self->all.plain = plain;
    self->stage_count = one_in(run, 3) ? STAGES : 1;
    for (int32_t i = 0; i < self->stage_count; i++) {
        stage_open(&self->stages[i], &self->all, &glasses[i]);
    }
    self->current = self->stages;
    self->all.screen =
        (pg_point){self->current->rig.target->width, self->current->rig.target->height};
    return self;
}

void program_refresh_all(program *self) {
    for (int32_t i = 0; i < self->stage_count && !self->all.run->failed; i++) {
        narrate(self->all.run, "refresh stage %d", i);
        stage_refresh(&self->stages[i]);
    }
}

void check_scenes(trial *run) {
    program *self = program_open(run, false);
    for (int i = 0; i < CAST_BITMAPS; i++) {
        int32_t width = one_in(run, 2) ? 4 << below(run, 4) : between(run, 1, 40);
        self->all.bitmaps[i] = any_bitmap(run, width, one_in(run, 2) ? width : between(run, 1, 24));
    }
    create_actor(self);
    if (self->all.screen.x * self->all.screen.y < 5000 && one_in(run, 24)) {
        gather_crowd(self);
    }
    while (trial_goes_on(run)) {
        program_take_step(self);
    }
    program_refresh_all(self);
}
