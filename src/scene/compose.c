#include "../raster/blit.h"
#include "frame.h"

// The layers on screen are cut, in order, into at most 32 groups. Each stripe of rows and each of
// columns has a bit for every group that reaches it, so a strip looks only at layers near it.
#define GROUPS 32
#define STRIPES 32

typedef struct composer {
    pg_frame *frame;
    int32_t column_shift, row_shift;
    uint32_t opaque_groups;
    pg_entry *groups[GROUPS + 1];
    uint32_t columns[STRIPES], rows[STRIPES];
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

static void index_layers(composer *self) {
    const pg_frame *frame = self->frame;
    self->row_shift = frame->damage.shift + 3;
    self->column_shift = 3;
    while ((frame->scene->area.x1 - 1) >> self->column_shift >= STRIPES) {
        self->column_shift++;
    }
    self->opaque_groups = 0;
    pg_fill_span((void *)self->columns, STRIPES * 2, 0);
    pg_fill_span((void *)self->rows, STRIPES * 2, 0);
    int32_t size = (frame->shown_count + GROUPS - 1) / GROUPS;
    pg_entry *entry = frame->scene->shown;
    pg_entry **head = self->groups;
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
PG_INLINE pg_entry *const *lowest_group(const composer *self, uint32_t groups) {
    // A de Bruijn sequence finds the lowest bit without a count-zeros instruction.
    static const uint8_t positions[32] = {0,  1,  28, 2,  29, 14, 24, 3,  30, 22, 20,
                                          15, 25, 17, 4,  8,  31, 27, 13, 23, 21, 19,
                                          16, 7,  26, 12, 18, 6,  11, 5,  10, 9};
    return &self->groups[positions[(groups & -groups) * 0x077CB531U >> 27]];
}

// The topmost entry that hides all of `area`, or NULL.
static PG_NOINLINE const pg_entry *find_cover(const composer *self, const pg_rect *area,
                                              uint32_t groups) {
    const pg_entry *cover = NULL;
    for (; groups; groups &= groups - 1) {
        pg_entry *const *group = lowest_group(self, groups);
        for (const pg_entry *entry = group[0]; entry != group[1]; entry = entry->next_shown) {
            if (entry->opaque && entry->at.shown.x0 <= area->x0 && entry->at.shown.x1 >= area->x1 &&
                entry->at.shown.y0 <= area->y0 && entry->at.shown.y1 >= area->y1) {
                cover = entry;
            }
        }
    }
    return cover;
}

static PG_NOINLINE pg_result draw_entry(composer *self, const pg_entry *entry, const pg_rect *area,
                                        pg_color *pixels) {
    pg_painter *painter = &self->painter;
    int32_t x = painter->at.x = pg_max(entry->at.shown.x0, area->x0);
    int32_t y = painter->at.y = pg_max(entry->at.shown.y0, area->y0);
    painter->surface.width = pg_min(entry->at.shown.x1, area->x1) - x;
    painter->surface.height = pg_min(entry->at.shown.y1, area->y1) - y;
    painter->surface.pixels = pixels + (y - area->y0) * painter->surface.stride + (x - area->x0);
    pg_watcher *watcher = self->frame->scene->desc.target->watcher;
    if (watcher && watcher->drew) {
        watcher->drew(watcher, entry->layer,
                      &(pg_rect){x, y, x + painter->surface.width, y + painter->surface.height});
    }
    pg_point offset = pg_entry_offset(entry, self->frame);
    return entry->layer->ops->draw(entry->layer, painter, offset.x - x, offset.y - y);
}

static PG_NOINLINE pg_result compose_strip(composer *self, const pg_rect *area, pg_color *pixels) {
    uint32_t groups =
        read_stripes(self->columns, area->x0 >> self->column_shift,
                     (area->x1 - 1) >> self->column_shift) &
        read_stripes(self->rows, area->y0 >> self->row_shift, (area->y1 - 1) >> self->row_shift);
    uint32_t opaque = groups & self->opaque_groups;
    const pg_entry *cover = opaque ? find_cover(self, area, opaque) : NULL;
    int32_t width = self->painter.surface.stride = area->x1 - area->x0;
    if (!cover) {
        pg_fill_span(pixels, width * (area->y1 - area->y0), self->frame->scene->desc.background);
        cover = self->groups[0];
    }
    for (; groups; groups &= groups - 1) {
        pg_entry *const *group = lowest_group(self, groups);
        const pg_entry *entry = group[0];
        do {
            if (entry->at.shown.y0 < area->y1 && entry->at.shown.y1 > area->y0 &&
                entry->at.shown.x0 < area->x1 && entry->at.shown.x1 > area->x0 && entry >= cover) {
                pg_result result = draw_entry(self, entry, area, pixels);
                if (result != PG_OK) {
                    return result;
                }
            }
            entry = entry->next_shown;
        } while (entry != group[1]);
    }
    return PG_OK;
}

// Where the strip that starts at the top of `rest` ends, if it may have `budget` pixels.
PG_INLINE int32_t strip_end(const pg_rect *rest, int32_t budget) {
    int32_t width = rest->x1 - rest->x0;
    if (width * (rest->y1 - rest->y0) <= budget) {
        return rest->y1;
    }
    return rest->y0 + pg_max((int32_t)((uint32_t)budget / (uint32_t)width), 1);
}

pg_result pg_frame_compose(pg_frame *frame) {
    const pg_scene_desc *desc = &frame->scene->desc;
    pg_target *target = desc->target;
    composer self;
    self.frame = frame;
    self.painter.surface.on_draw = NULL;
    pg_painter_init(&self.painter);
    index_layers(&self);
    int32_t capacity = (int32_t)(desc->strip_pixels < INT32_MAX ? desc->strip_pixels : INT32_MAX);
    int turn = 0;
    pg_rect rest;
    while (pg_damage_take(&frame->damage, &rest)) {
        do {
            pg_rect area = rest;
            rest.y0 = area.y1 = strip_end(&rest, capacity);
            pg_color *pixels = desc->strips[turn];
            pg_result result = compose_strip(&self, &area, pixels);
            if (result != PG_OK) {
                return result;
            }
            target->ops->write(target, &area, pixels);
            if (desc->strips[1]) {
                turn ^= 1;
            } else if (target->ops->wait) {
                target->ops->wait(target);
            }
            if (target->watcher && target->watcher->sent) {
                result = target->watcher->sent(target->watcher, &area);
                if (result != PG_OK) {
                    return result;
                }
            }
        } while (rest.y0 < rest.y1);
    }
    return PG_OK;
}
