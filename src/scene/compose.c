#include "../raster/blit.h"
#include "frame.h"

// The layers on screen are cut, in order, into at most 32 groups. Each stripe of rows and each of
// columns has a bit for every group that reaches it, so a strip looks only at layers near it.
#define GROUPS 32
#define COLUMN_STRIPES 20

#define FIRST_STRIP 200 // pixels
#define GROWTH 1

typedef struct composer {
    pg_frame *frame;
    pg_rect area; // of the strip
    pg_color *pixels;
    int32_t column_shift, row_shift;
    uint32_t opaque_groups;
    uint32_t *columns, *rows;
    const pg_entry **groups; // the first entry of each, and then NULL
    pg_painter painter;
} composer;

PG_INLINE void mark_stripes(uint32_t *stripes, int32_t first, int32_t last, uint32_t group) {
    do {
        stripes[last] |= group;
    } while (--last >= first);
}

PG_INLINE uint32_t read_stripes(const uint32_t *stripes, int32_t first, int32_t last) {
    uint32_t groups = 0;
    do {
        groups |= stripes[last];
    } while (--last >= first);
    return groups;
}

static PG_NOINLINE void index_layers(composer *self) {
    const pg_frame *frame = self->frame;
    self->row_shift = frame->damage.shift + 3;
    self->column_shift = 3;
    while ((frame->scene->area.x1 - 1) >> self->column_shift >= COLUMN_STRIPES) {
        self->column_shift++;
    }
    self->opaque_groups = 0;
    int32_t size = (frame->shown_count + GROUPS - 1) >> 5;
    const pg_entry *entry = frame->scene->shown;
    const pg_entry **head = self->groups;
    for (uint32_t group = 1; entry; group <<= 1) {
        *head++ = entry;
        for (int32_t left = size; left > 0 && entry; left--, entry = entry->next_shown) {
            mark_stripes(self->columns, entry->at.shown.x0 >> self->column_shift,
                         (entry->at.shown.x1 - 1) >> self->column_shift, group);
            mark_stripes(self->rows, entry->at.shown.y0 >> self->row_shift,
                         (entry->at.shown.y1 - 1) >> self->row_shift, group);
            if (entry->opaque) {
                self->opaque_groups |= group;
            }
        }
    }
    *head = NULL;
}

// The first entry of the lowest group; the one after it in memory starts the next group.
PG_INLINE const pg_entry **lowest_group(const composer *self, uint32_t groups) {
    // A de Bruijn sequence finds the lowest bit without a count-zeros instruction.
    static const uint8_t positions[32] = {0,  1,  28, 2,  29, 14, 24, 3,  30, 22, 20,
                                          15, 25, 17, 4,  8,  31, 27, 13, 23, 21, 19,
                                          16, 7,  26, 12, 18, 6,  11, 5,  10, 9};
    return &self->groups[positions[(groups & -groups) * 0x077CB531U >> 27]];
}

// The topmost entry that hides all of the strip, or NULL.
static PG_NOINLINE const pg_entry *find_cover(const composer *self, uint32_t groups) {
    const pg_rect *area = &self->area;
    const pg_entry *cover = NULL;
    for (; groups; groups &= groups - 1) {
        const pg_entry **group = lowest_group(self, groups);
        for (const pg_entry *entry = group[0]; entry != group[1]; entry = entry->next_shown) {
            if (entry->opaque && entry->at.shown.x0 <= area->x0 && entry->at.shown.x1 >= area->x1 &&
                entry->at.shown.y0 <= area->y0 && entry->at.shown.y1 >= area->y1) {
                cover = entry;
            }
        }
    }
    return cover;
}

// The first entry from this one on that reaches the strip, or `end`.
PG_INLINE const pg_entry *next_in_strip(const pg_entry *entry, const pg_entry *end,
                                        const pg_rect *area) {
    while (entry != end && (entry->at.shown.y0 >= area->y1 || entry->at.shown.y1 <= area->y0 ||
                            entry->at.shown.x0 >= area->x1 || entry->at.shown.x1 <= area->x0)) {
        entry = entry->next_shown;
    }
    return entry;
}

static PG_NOINLINE pg_result draw_entry(composer *self, const pg_entry *entry) {
    const pg_rect *area = &self->area;
    pg_painter *painter = &self->painter;
    int32_t x = painter->at.x = pg_max(entry->at.shown.x0, area->x0);
    painter->surface.width = pg_min(entry->at.shown.x1, area->x1) - x;
    int32_t y = painter->at.y = pg_max(entry->at.shown.y0, area->y0);
    painter->surface.height = pg_min(entry->at.shown.y1, area->y1) - y;
    painter->surface.pixels =
        self->pixels + (y - area->y0) * painter->surface.stride + (x - area->x0);
    pg_watcher *watcher = self->frame->watcher;
    if (watcher && watcher->drew) {
        watcher->drew(watcher, entry->layer,
                      &(pg_rect){x, y, x + painter->surface.width, y + painter->surface.height});
    }
    pg_point offset = pg_entry_offset(entry, self->frame);
    return entry->layer->ops->draw(entry->layer, painter, offset.x - x, offset.y - y);
}

static PG_NOINLINE pg_result compose_strip(composer *self) {
    const pg_rect *area = &self->area;
    uint32_t groups =
        read_stripes(self->columns, area->x0 >> self->column_shift,
                     (area->x1 - 1) >> self->column_shift) &
        read_stripes(self->rows, area->y0 >> self->row_shift, (area->y1 - 1) >> self->row_shift);
    uint32_t opaque = groups & self->opaque_groups;
    const pg_entry *cover = opaque ? find_cover(self, opaque) : NULL;
    int32_t width = self->painter.surface.stride = area->x1 - area->x0;
    if (!cover) {
        pg_fill_span(self->pixels, width * (area->y1 - area->y0),
                     self->frame->scene->desc.background);
    }
    for (; groups; groups &= groups - 1) {
        const pg_entry **group = lowest_group(self, groups);
        const pg_entry *end = group[1];
        for (const pg_entry *entry = group[0]; (entry = next_in_strip(entry, end, area)) != end;
             entry = entry->next_shown) {
            pg_result result =
                (uintptr_t)entry >= (uintptr_t)cover ? draw_entry(self, entry) : PG_OK;
            if (result != PG_OK) {
                return result;
            }
        }
    }
    return PG_OK;
}

// Ends the strip where it has about `budget` pixels, or with its window. Returns its pixels.
PG_INLINE int32_t cut_strip(pg_rect *area, int32_t budget) {
    int32_t width = area->x1 - area->x0;
    if (width * (area->y1 - area->y0) > budget) {
        int32_t end = area->y0 + (int32_t)((uint32_t)budget / (uint32_t)width);
        // A wide strip ends with a band if it can, which keeps the usual tiles whole.
        area->y1 = width >= 64 && (end & ~7) > area->y0 ? end & ~7 : end;
    }
    return width * (area->y1 - area->y0);
}

pg_result pg_frame_compose(pg_frame *frame) {
    const pg_scene_desc *desc = &frame->scene->desc;
    pg_target *target = desc->target;
    const pg_entry *groups[GROUPS + 1];
    uint32_t stripes[COLUMN_STRIPES + PG_BANDS];
    pg_fill_span((void *)stripes, sizeof stripes / sizeof(pg_color), 0);
    composer self;
    self.frame = frame;
    self.groups = groups;
    self.columns = stripes;
    self.rows = stripes + COLUMN_STRIPES;
    self.pixels = desc->strips[0];
    self.painter.surface.on_draw = NULL;
    pg_painter_init(&self.painter);
    index_layers(&self);

    int32_t capacity =
        (int32_t)(desc->strip_pixels < INT32_MAX / 4 ? desc->strip_pixels : INT32_MAX / 4);
    // The wire idles while a long strip is composed behind a short one, so strips grow by steps.
    int32_t least =
        desc->strips[1] && target->ops->wait && !frame->calls_out ? FIRST_STRIP : capacity;
    int32_t sent = 0;
    while (pg_damage_take(&frame->damage, &self.area)) {
        for (int32_t bottom = self.area.y1; self.area.y0 < bottom; self.area.y0 = self.area.y1) {
            self.area.y1 = bottom;
            sent = cut_strip(
                &self.area,
                pg_min(pg_max(least + GROWTH * sent, 4 * (self.area.x1 - self.area.x0)), capacity));
            pg_result result = compose_strip(&self);
            if (result != PG_OK) {
                return result;
            }
            target->ops->write(target, &self.area, self.pixels);
            if (desc->strips[1]) {
                self.pixels = desc->strips[self.pixels == desc->strips[0]];
            } else if (target->ops->wait) {
                target->ops->wait(target);
            }
            pg_watcher *watcher = frame->watcher;
            if (watcher && watcher->sent &&
                (result = watcher->sent(watcher, &self.area)) != PG_OK) {
                return result;
            }
        }
    }
    return PG_OK;
}
