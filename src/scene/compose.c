#include "../raster/blit.h"
#include "frame.h"
#include "index.h"

// One strip is composed while the last is on the wire, so the wire idles when a long strip follows
// a short one. Two things keep it busy. A strip has only so many pixels more than the last, though
// it is not made so flat that tiles become costly. And behind a long strip, short ones are held
// back, to go out just ahead of the next.
enum { GROWTH_PIXELS = 350, FLATTEST_ROWS = 4, HELD_MAX = 3 };

// Composing a strip takes about as long as sending half of its pixels, and this many more.
enum { STRIP_PRICE = 30 };

typedef struct composer {
    pg_frame *frame;
    pg_color *pixels; // of the strip being composed
    pg_index *index;  // its area is that strip's
    pg_painter painter;
} composer;

PG_INLINE pg_result draw_entry(composer *self, const pg_entry *entry, const pg_rect *area) {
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

static PG_NOINLINE pg_result compose_strip(composer *self, int32_t count) {
    const pg_entry *cover = pg_index_start(self->index);
    if (!cover) {
        pg_fill_span(self->pixels, count, self->frame->scene->desc.background);
    }
    for (const pg_entry *entry; (entry = pg_index_next(self->index));) {
        if ((uintptr_t)entry >= (uintptr_t)cover) {
            pg_result result = draw_entry(self, entry, &self->index->area);
            if (result != PG_OK) {
                return result;
            }
        }
    }
    return PG_OK;
}

// Ends the strip where it has about `wanted` pixels, and at most `capacity`.
static PG_NOINLINE void cut_strip(pg_rect *area, int32_t wanted, int32_t capacity) {
    int32_t width = area->x1 - area->x0;
    int32_t budget = pg_min(pg_max(wanted, FLATTEST_ROWS * width), capacity);
    int32_t end = area->y0 + (int32_t)((uint32_t)budget / (uint32_t)width);
    if (end < area->y1) {
        // A wide strip ends with a band if it can, which keeps the usual tiles whole.
        area->y1 = width >= 64 && (end & ~7) > area->y0 ? end & ~7 : end;
    }
}

// Writes strips that lie one after the other in `pixels`.
PG_INLINE pg_result send(pg_target *target, const pg_rect *area, const pg_rect *end,
                         pg_color *pixels) {
    pg_result result = PG_OK;
    for (; area != end && result == PG_OK; area++) {
        target->ops->write(target, area, pixels);
        pixels += (area->x1 - area->x0) * (area->y1 - area->y0);
        if (target->watcher && target->watcher->sent) {
            result = target->watcher->sent(target->watcher, area);
        }
    }
    return result;
}

pg_result pg_frame_compose(pg_frame *frame) {
    const pg_scene_desc *desc = &frame->scene->desc;
    pg_target *target = desc->target;
    pg_index index;
    pg_index_build(&index, frame->scene, frame->damage.shift + 4);
    composer self;
    self.frame = frame;
    self.index = &index;
    self.painter.surface.on_draw = NULL;
    pg_painter_init(&self.painter);

    int32_t capacity = (int32_t)(desc->strip_pixels < 1U << 24 ? desc->strip_pixels : 1U << 24);
    bool overlaps = desc->strips[1] && target->ops->wait && !frame->calls_out;
    int32_t growth = overlaps ? pg_min(GROWTH_PIXELS, capacity) : capacity;
    int32_t on_wire = 0; // about how many pixels it has yet to send
    pg_color *buffer = desc->strips[0];
    int32_t used = 0;
    pg_rect ready[HELD_MAX + 1];
    pg_rect *ready_end = ready;
    pg_rect *area = &index.area;
    while (pg_damage_take(&frame->damage, area)) {
        int32_t width = self.painter.surface.stride = area->x1 - area->x0;
        int32_t bottom = area->y1;
        do {
            if (width * (bottom - area->y0) > growth) {
                cut_strip(area, growth + on_wire, capacity - used);
            }
            int32_t count = width * (area->y1 - area->y0);
            self.pixels = buffer + used;
            pg_result result = compose_strip(&self, count);
            if (result != PG_OK) {
                return result;
            }
            *ready_end++ = *area;
            used += count;
            on_wire -= count / 2 + STRIP_PRICE;
            if (on_wire <= count || ready_end > ready + HELD_MAX ||
                capacity - used < pg_max(growth, target->width)) {
                result = send(target, ready, ready_end, buffer);
                if (result != PG_OK) {
                    return result;
                }
                if (desc->strips[1]) {
                    buffer = desc->strips[buffer == desc->strips[0]];
                } else if (target->ops->wait) {
                    target->ops->wait(target);
                }
                ready_end = ready;
                used = 0;
                on_wire = overlaps ? count : 0;
            }
            area->y0 = area->y1;
            area->y1 = bottom;
        } while (area->y0 != bottom);
    }
    return send(target, ready, ready_end, buffer);
}
