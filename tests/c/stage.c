#include "stage.h"

#include <stdlib.h>
#include <string.h>

#include "stage_order.h"

static pg_rect on_target(const stage *self, pg_rect area) {
    const pg_target *target = self->rig.target;
    return (pg_rect){pg_max(area.x0, 0), pg_max(area.y0, 0), pg_min(area.x1, target->width),
                     pg_min(area.y1, target->height)};
}

static pg_rect any_area(stage *self) {
    trial *run = self->all->run;
    const pg_target *target = self->rig.target;
    pg_rect area;
    area.x0 = wild(run, -4, target->width / 2);
    area.y0 = wild(run, -4, target->height / 2);
    area.x1 = wild(run, target->width / 3, target->width + 4);
    area.y1 = wild(run, target->height / 3, target->height + 4);
    return area;
}

static pg_result note_sent(pg_watcher *watcher, const pg_rect *area) {
    pg_rect_include(&((stage *)watcher)->sent, area);
    return PG_OK;
}

void stage_open(stage *self, cast *all, pg_virtual *glass) {
    trial *run = all->run;
    self->all = all;
    rig_open(run, &self->rig, glass, all->plain);
    pg_target *target = self->rig.target;
    pg_scene_desc *desc = &self->desc;
    desc->target = target;
    self->watcher.sent = note_sent;
    self->watcher.passive = all->plain || one_in(run, 2);
    target->watcher = one_in(run, 2) ? &self->watcher : NULL;
    desc->background = any_color(run);
    int32_t *sides[] = {&desc->margins.top, &desc->margins.bottom, &desc->margins.left,
                        &desc->margins.right};
    for (int32_t i = one_in(run, 4) ? 0 : COUNT(sides); i < COUNT(sides); i++) {
        *sides[i] = one_in(run, 2) ? wild(run, -2, 9) : 0;
    }
    self->area = on_target(self, (pg_rect){desc->margins.left, desc->margins.top,
                                           target->width - pg_max(desc->margins.right, 0),
                                           target->height - pg_max(desc->margins.bottom, 0)});
    static const size_t rows[] = {8, 8, 1, 2, 3, 5, 16, 24, 70};
    desc->strip_pixels =
        (size_t)target->width * rows[all->plain && one_in(run, 2) ? 0 : below(run, COUNT(rows))];
    desc->strip_pixels += one_in(run, 3) ? (size_t)below(run, 9) : 0;
    for (int32_t i = all->plain || one_in(run, 2); i >= 0; i--) {
        size_t shift = one_in(run, 4); // aligned to a pixel, but not to a word
        desc->strips[i] = (pg_color *)allocate(run, (desc->strip_pixels + shift) * 2) + shift;
    }
    if (one_in(run, 16)) {
        desc->strips[1] = desc->strips[0];
    }
    desc->capacity = (size_t)below(run, 6);
    desc->entries = allocate(run, desc->capacity * sizeof(pg_entry));
    if (all->plain || one_in(run, 2)) {
        desc->memo = allocate(run, sizeof *desc->memo);
    }
    self->orders = !one_in(run, 3);
    narrate(run, "  area " RECT ", %d strips of %zu", SIDES(self->area), 1 + !!desc->strips[1],
            desc->strip_pixels);
    EXPECT(run, pg_scene_init(&self->scene, desc) == PG_OK);
    size_t bytes = (size_t)target->width * (size_t)target->height * sizeof(uint16_t);
    self->before = allocate(run, bytes);
    self->after = allocate(run, bytes);
    self->must_write_all = true;
}

pg_ratio any_ratio(trial *run) {
    bool extreme = one_in(run, 8);
    int8_t numerator = (int8_t)(extreme ? between(run, -128, 127) : between(run, -1, 3));
    return (pg_ratio){numerator, (uint8_t)between(run, 1, extreme ? 255 : 4)};
}

// Gives the scene a copy of the entries in use, with this much room to spare.
static void swap_entries(stage *self, size_t spare) {
    pg_scene_desc *desc = &self->scene.desc;
    desc->capacity = self->scene.count + spare;
    desc->entries = memcpy(allocate(self->all->run, desc->capacity * sizeof(pg_entry)),
                           desc->entries, self->scene.count * sizeof(pg_entry));
    if (desc->orders) {
        desc->orders = memcpy(allocate(self->all->run, desc->capacity * sizeof(pg_order)),
                              desc->orders, self->scene.count * sizeof(pg_order));
    }
}

void stage_add(stage *self, actor *who) {
    trial *run = self->all->run;
    if (self->count == STAGE_ROLES) {
        return;
    }
    if (self->scene.desc.capacity == (size_t)self->count) {
        EXPECT(run, pg_scene_add(&self->scene, who->layer) == PG_ERR_FULL);
        swap_entries(self, (size_t)between(run, 1, 3));
    }
    if (self->orders && !one_in(run, 4)) {
        add_placed(self, who);
        return;
    }
    pg_parallax parallax = {{1, 1}, {1, 1}};
    pg_result result;
    if (one_in(run, 5)) {
        parallax = (pg_parallax){{0, 1}, {0, 1}};
        result = pg_scene_add_fixed(&self->scene, who->layer);
    } else if (one_in(run, 4)) {
        parallax.x = any_ratio(run);
        parallax.y = any_ratio(run);
        result = pg_scene_add_parallax(&self->scene, who->layer, parallax);
    } else {
        result = pg_scene_add(&self->scene, who->layer);
    }
    narrate(run, "  following %d/%d, %d/%d", parallax.x.numerator, parallax.x.denominator,
            parallax.y.numerator, parallax.y.denominator);
    EXPECT(run, result == PG_OK);
    self->roles[self->count++] = (role){.who = who, .parallax = parallax, .is_new = true};
}

static int64_t pixels_in(const pg_rect *area) {
    return pg_rect_empty(area) ? 0 : (int64_t)(area->x1 - area->x0) * (area->y1 - area->y0);
}

// Allows for a rectangle. In each band of rows it may bridge a gap that is cheaper than a window.
static void count_change(stage *self, pg_rect area) {
    if (!pg_rect_empty(&area)) {
        pg_rect_include(&self->changed.bounds, &area);
        int32_t bands = (area.y1 - 1) / 8 - area.y0 / 8 + 1;
        self->changed.pixels += pixels_in(&area) + bands * self->rig.target->window_price;
        self->changed.rounding += (area.x1 - area.x0) * 8 * bands - pixels_in(&area);
    }
}

int32_t first_role(const stage *self, const actor *who) {
    int32_t i = 0;
    while (i < self->count && self->roles[i].who != who) {
        i++;
    }
    return i;
}

void drop_role(stage *self, int32_t i) {
    count_change(self, self->roles[i].area);
    self->count--;
    memmove(&self->roles[i], &self->roles[i + 1], (size_t)(self->count - i) * sizeof(role));
}

void stage_remove(stage *self, const actor *who) {
    trial *run = self->all->run;
    int32_t i = first_role(self, who);
    pg_result result = one_in(run, 2) ? pg_scene_remove(&self->scene, who->layer)
                                      : pg_scene_remove_lazily(&self->scene, who->layer);
    EXPECT(run, result == (i < self->count ? PG_OK : PG_ERR_MISSING));
    if (i < self->count) {
        drop_role(self, i);
    }
    if (one_in(run, 16)) {
        narrate(run, "  swap the entries");
        swap_entries(self, (size_t)below(run, 3));
        self->may_write_all = true;
    }
}

void stage_move_view(stage *self) {
    trial *run = self->all->run;
    pg_point to = self->view;
    if (!one_in(run, self->rig.target->scrolls ? 8 : 2)) {
        to.x += one_in(run, 8) ? between(run, -330, 330) : between(run, -9, 6);
    } else {
        to = one_in(run, 4) ? (pg_point){0, 0} : any_move(self->all, to);
    }
    narrate(run, "  view (%d, %d)", to.x, to.y);
    pg_scene_set_view(&self->scene, to.x, to.y);
    self->view = (pg_point){coordinate(to.x), coordinate(to.y)};
}

void stage_invalidate(stage *self) {
    pg_scene_invalidate(&self->scene);
    self->must_write_all = true;
}

void stage_upset(stage *self) {
    trial *run = self->all->run;
    rig *gear = &self->rig;
    int32_t action = below(run, 4);
    if (action == 0) {
        pg_rect area = one_in(run, 2) ? any_area(self) : (pg_rect){0, 0, 5000, 5000};
        narrate(run, "  area " RECT, SIDES(area));
        pg_scene_set_area(&self->scene, area);
        self->area = on_target(self, area);
        self->may_write_all = true;
    } else if (!gear->glass) {
        bool on = one_in(run, 2);
        narrate(run, "  invert %d", on);
        EXPECT(run, pg_invert(gear->target, on) == PG_OK);
        self->must_write_all |= on != gear->inverted;
        gear->inverted = on;
    } else if (action == 1 && !gear->panel_desc.model->mono) {
        narrate(run, "  restore");
        EXPECT(run, pg_mipi_restore(&gear->panel.mipi) == PG_OK);
        self->may_write_all |= gear->panel_desc.scroll;
    } else if (!pg_rect_empty(&self->area)) {
        narrate(run, "  the bus fails at its %s", action == 2 ? "start" : "end");
        pg_result *result = action == 2 ? &gear->glass->begin_result : &gear->glass->end_result;
        *result = PG_ERR_BUS;
        self->all->painting = &self->area;
        pg_scene_invalidate(&self->scene);
        EXPECT(run, pg_scene_refresh(&self->scene) == PG_ERR_BUS);
        *result = PG_OK;
        self->must_write_all = true;
        stage_refresh(self);
    }
}

// What a frame should have done.
typedef struct frame {
    const role *roles;
    int32_t count;
    pg_point view;
    pg_color background;
    pg_rect area, written;
} frame;

static void compare(stage *self, const frame *wanted) {
    trial *run = self->all->run;
    int32_t width = self->rig.target->width;
    pg_point views[STAGE_ROLES];
    for (int32_t i = 0; i < wanted->count; i++) {
        views[i] = view_of(&wanted->roles[i], wanted->view);
    }
    int32_t sequence[STAGE_ROLES];
    put_in_order(wanted->roles, wanted->count, wanted->view, sequence);
    for (int32_t i = 0; i < width * self->rig.target->height && !run->failed; i++) {
        sample pixel = {{i % width, i / width}, wanted->background, false};
        if (self->after[i] != self->before[i]) {
            expect(run, within(&wanted->written, pixel.at.x, pixel.at.y),
                   "(%d, %d) changed, outside " RECT, pixel.at.x, pixel.at.y,
                   SIDES(wanted->written));
        }
        if (within(&wanted->area, pixel.at.x, pixel.at.y)) {
            for (int32_t layer = 0; layer < wanted->count; layer++) {
                const role *part = &wanted->roles[sequence[layer]];
                if (!is_hidden(part)) {
                    part->who->kind->paint(part->who, views[sequence[layer]], &pixel);
                }
            }
            uint16_t color = rig_encode(&self->rig, pixel.color);
            expect(run, pixel.free || self->after[i] == color,
                   "(%d, %d) is %04x, not %04x; was %04x", pixel.at.x, pixel.at.y, self->after[i],
                   color, self->before[i]);
        }
    }
}

static bool holds(const pg_rect *outer, const pg_rect *inner) {
    return pg_rect_empty(inner) ||
           (within(outer, inner->x0, inner->y0) && within(outer, inner->x1 - 1, inner->y1 - 1));
}

// After a short step, both places may go as one.
static void count_move(stage *self, pg_rect from, pg_rect to, int32_t short_step) {
    count_change(self, to);
    if (!pg_rect_empty(&from) && !pg_rect_empty(&to) && abs(to.x0 - from.x0) <= short_step &&
        abs(to.y0 - from.y0) <= short_step) {
        pg_rect_include(&from, &to);
    }
    count_change(self, from);
}

// The bytes that have gone to a colour panel, less those that opened its windows.
static int64_t pixel_bytes(const stage *self) {
    enum { WINDOW_BYTES = 11 + 6 }; // with the padding of 12-bit pixels
    const pg_virtual *glass = self->rig.glass;
    return glass && !glass->model->mono ? glass->bytes_sent - WINDOW_BYTES * glass->windows : 0;
}

// Two layers that have changed places may be repainted where they overlap.
static void count_passing(stage *self) {
    int32_t sequence[STAGE_ROLES];
    put_in_order(self->roles, self->count, self->view, sequence);
    for (int32_t i = 0; i < self->count; i++) {
        role *part = &self->roles[sequence[i]];
        for (int32_t above = i + 1; above < self->count; above++) {
            const role *other = &self->roles[sequence[above]];
            pg_rect both = part->area;
            if (other->rank < part->rank && pg_rect_clip(&both, &other->area)) {
                count_change(self, both);
            }
        }
        part->rank = i;
    }
}

// The most that this refresh may write: the old and new areas of what changed.
static tally allowance(stage *self) {
    int64_t called_for = 0;
    for (role *part = self->roles; part < self->roles + self->count; part++) {
        const actor *who = part->who;
        pg_point view = view_of(part, self->view);
        pg_rect area = who->kind->area(who, view);
        if (!pg_rect_clip(&area, &self->area) || is_hidden(part)) {
            area = (pg_rect){0, 0, 0, 0};
        }
        if (part->is_new || pg_rect_empty(&area) != pg_rect_empty(&part->area) || who->restless ||
            who->changes != part->changes || view.x != part->view.x || view.y != part->view.y) {
            count_move(self, part->area, area, who->kind == &tilemap_actor ? 32 : 12);
            // The panel may follow the bottom layer.
            self->may_write_all |=
                (part == self->roles || self->orders) && self->rig.target->scrolls;
        }
        // A map that finds its tileset edited has all its places repainted.
        self->may_write_all |= who->kind == &tilemap_actor && self->all->edited;
        // Under a callback, the changes in a band are joined.
        if (who->kind == &strip_actor && !pg_rect_empty(&area)) {
            called_for += (int64_t)(area.x1 - area.x0) * (area.y1 - area.y0 + 14);
        }
        part->changes = who->changes;
        part->area = area;
        part->view = view;
        part->is_new = false;
    }
    count_passing(self);
    tally allowed = self->changed;
    self->changed = (tally){0};
    allowed.pixels += called_for ? called_for + allowed.rounding : 0;
    if (self->rig.target->height > 240) {
        allowed.pixels = INT32_MAX; // there damage is kept in coarser rows
    }
    if (self->must_write_all || self->may_write_all) {
        allowed = (tally){self->area, INT32_MAX, 0};
    }
    return allowed;
}

void stage_refresh(stage *self) {
    trial *run = self->all->run;
    tally allowed = allowance(self);
    int64_t bytes = pixel_bytes(self);
    bool whole = self->must_write_all;
    self->must_write_all = self->may_write_all = self->disturbed = false;
    self->due = PG_OK;
    self->sent = (pg_rect){0, 0, 0, 0};
    self->all->painting = &self->area;
    rig_read(run, &self->rig, self->before);
    pg_result result = pg_scene_refresh(&self->scene);
    rig_read(run, &self->rig, self->after);
    pg_rect written = self->scene.written;
    narrate(run, "  wrote " RECT, SIDES(written));
    expect(run, result == self->due, "the result is: %s", pg_result_text(result));
    EXPECT(run, holds(&self->area, &written) && holds(&written, &self->sent));
    if (result != PG_OK) {
        self->must_write_all = true;
    } else if (!self->disturbed && !self->all->unsettled) {
        expect(run, holds(&allowed.bounds, &written), "only " RECT " changed",
               SIDES(allowed.bounds));
        enum { DEPTH_BYTES = 4 }; // into 12-bit colour and back
        bytes = pixel_bytes(self) - bytes - DEPTH_BYTES * self->rig.panel_desc.rgb444;
        expect(run, bytes <= 2 * allowed.pixels, "%lld bytes were sent, for %lld pixels",
               (long long)bytes, (long long)allowed.pixels);
        EXPECT(run, !whole || holds(&written, &self->area));
        // A panel that stops scrolling moves what is in the margins too.
        pg_rect touched = self->rig.panel_desc.scroll && holds(&written, &self->area)
                              ? on_target(self, (pg_rect){0, 0, INT32_MAX, INT32_MAX})
                              : written;
        compare(self, &(frame){self->roles, self->count, self->view, self->desc.background,
                               self->area, touched});
    }
}

void stage_render(stage *self, actor *const *actors, int32_t count) {
    trial *run = self->all->run;
    role roles[STAGE_ROLES];
    pg_layer *layers[STAGE_ROLES];
    pg_entry entries[STAGE_ROLES];
    for (int32_t i = 0; i < count; i++) {
        roles[i] = (role){.who = actors[i], .parallax = {{0, 1}, {0, 1}}};
        layers[i] = actors[i]->layer;
    }
    pg_scene_desc desc = self->desc;
    desc.margins = (pg_margins){0, 0, 0, 0};
    desc.entries = entries;
    desc.capacity = STAGE_ROLES;
    desc.background = any_color(run);
    pg_rect asked = any_area(self);
    pg_rect area = on_target(self, asked);
    narrate(run, "  area " RECT, SIDES(asked));
    self->all->painting = &area;
    rig_read(run, &self->rig, self->before);
    EXPECT(run, pg_render(&desc, layers, (size_t)count, asked) == PG_OK);
    rig_read(run, &self->rig, self->after);
    self->all->painting = NULL;
    compare(self, &(frame){roles, count, {0, 0}, desc.background, area, area});
    if (pg_rect_clip(&area, &self->area)) {
        stage_invalidate(self);
    }
}
