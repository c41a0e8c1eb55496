// z, y_sort, groups and parallax: the calls, and where and when they should have a layer drawn.
#include "stage_order.h"

// The scene gets its orders only when it first needs them, as Python's does.
static void supply_orders(stage *self) {
    pg_scene_desc *desc = &self->scene.desc;
    if (!desc->orders) {
        desc->orders = allocate(self->all->run, desc->capacity * sizeof(pg_order));
    }
}

// Mostly a few values, so that many are equal. 32 apart, they share a chain in the engine.
static int16_t any_z(trial *run) {
    static const int16_t usual[] = {0, 0, 0, 0, 0, 1, 1, -1, 32, INT16_MIN, INT16_MAX};
    return usual[below(run, COUNT(usual))];
}

void add_placed(stage *self, actor *who) {
    trial *run = self->all->run;
    pg_placement placement = {.z = any_z(run)};
    // The bounds of particles may change during a refresh.
    placement.y_sort = one_in(run, 2) && who->kind != &particles_actor;
    placement.group = one_in(run, 2) ? &self->groups[below(run, STAGE_GROUPS)] : NULL;
    pg_parallax parallax = {{1, 1}, {1, 1}};
    if (one_in(run, 5)) {
        placement.fixed = true;
        parallax = (pg_parallax){{0, 1}, {0, 1}};
    } else if (one_in(run, 5)) {
        parallax.x = placement.parallax.x = any_ratio(run);
        parallax.y = placement.parallax.y = any_ratio(run);
    }
    narrate(run, "  z %d, y_sort %d, group %d, following %d/%d, %d/%d", placement.z,
            placement.y_sort, placement.group ? (int)(placement.group - self->groups) : -1,
            parallax.x.numerator, parallax.x.denominator, parallax.y.numerator,
            parallax.y.denominator);
    supply_orders(self);
    EXPECT(run, pg_scene_add_with(&self->scene, who->layer, &placement) == PG_OK);
    self->roles[self->count++] = (role){
        who, placement.group, parallax, placement.z, .y_sort = placement.y_sort, .is_new = true};
}

void stage_change_group(stage *self) {
    trial *run = self->all->run;
    pg_group *group = &self->groups[below(run, STAGE_GROUPS)];
    if (one_in(run, group->hidden ? 2 : 5)) {
        group->hidden = !group->hidden;
    } else {
        pg_point from = {coordinate(group->position.x), coordinate(group->position.y)};
        group->position = one_in(run, 3) ? (pg_point){0, 0} : any_move(self->all, from);
    }
    self->all->grouped |= group->position.x || group->position.y;
    narrate(run, "  group %d at (%d, %d), hidden %d", (int)(group - self->groups),
            group->position.x, group->position.y, group->hidden);
}

// Enough calls at times for the engine to make its table of layers.
static void change_zs(stage *self) {
    trial *run = self->all->run;
    supply_orders(self);
    for (int32_t left = one_in(run, 8) ? 24 : 1; left > 0; left--) {
        int32_t i = first_role(self, self->roles[below(run, self->count)].who);
        int16_t z = any_z(run);
        narrate(run, "  z of role %d to %d", i, z);
        EXPECT(run, pg_scene_set_z(&self->scene, self->roles[i].who->layer, z) == PG_OK);
        self->roles[i].z = z;
    }
}

void stage_reorder(stage *self) {
    trial *run = self->all->run;
    int32_t action = below(run, 24);
    if (!self->orders || !self->count || action > 12) {
        stage_change_group(self);
    } else if (action > 1) {
        change_zs(self);
    } else {
        const pg_group *group = action ? &self->groups[below(run, STAGE_GROUPS)] : NULL;
        narrate(run, "  remove group %d", group ? (int)(group - self->groups) : -1);
        EXPECT(run, (group ? pg_scene_remove_group(&self->scene, group)
                           : pg_scene_clear(&self->scene)) == PG_OK);
        for (int32_t i = self->count - 1; i >= 0; i--) {
            if (!group || self->roles[i].group == group) {
                drop_role(self, i);
            }
        }
    }
}

static int32_t follow(int32_t view, pg_ratio ratio) {
    return coordinate(-floor_div(-(int64_t)view * ratio.numerator, ratio.denominator));
}

pg_point view_of(const role *part, pg_point view) {
    pg_point shift = part->group ? part->group->position : (pg_point){0, 0};
    if (part->who->layer->ops->ignores_view) {
        view = (pg_point){0, 0};
    }
    return (pg_point){coordinate(follow(view.x, part->parallax.x) + coordinate(shift.x)),
                      coordinate(follow(view.y, part->parallax.y) + coordinate(shift.y))};
}

bool is_hidden(const role *part) {
    return part->group && part->group->hidden;
}

// The engine's own idea of the bottom edge, since the reference's areas have some slack.
static int64_t bottom_of(const role *part, pg_point view) {
    pg_extent extent;
    part->who->layer->ops->locate(part->who->layer, &extent);
    return pg_clamp(extent.bounds.y1 + view_of(part, view).y, 0, 0xFFFE);
}

// The rule of scene.h, word for word.
void put_in_order(const role *roles, int32_t count, pg_point view, int32_t *sequence) {
    int64_t keys[STAGE_ROLES];
    for (int32_t i = 0; i < count; i++) {
        int32_t place = roles[i].y_sort ? 0 : i;
        while (place < i && !(roles[place].y_sort && roles[place].z == roles[i].z)) {
            place++;
        }
        keys[i] = ((int64_t)roles[i].z * STAGE_ROLES + place) * 0x10000 +
                  (roles[i].y_sort ? bottom_of(&roles[i], view) : 0);
        int32_t at = i;
        for (; at > 0 && keys[sequence[at - 1]] > keys[i]; at--) {
            sequence[at] = sequence[at - 1];
        }
        sequence[at] = i;
    }
}
