#include "../raster/blit.h"
#include "index.h"
#include "refresh.h"
#include "sieve.h"

// One strip is composed while the last is on the wire, so the wire idles when a long strip follows
// a short one. Two things keep it busy. A strip has only so many pixels more than the last, though
// it is not made so flat that tiles become costly. And behind a long strip, short ones are held
// back, to go out just ahead of the next.
enum { GROWTH_PIXELS = 400, FLATTEST_ROWS = 3, HELD_MAX = 8 };

// Composing a strip takes about as long as sending three quarters of its pixels, and this many
// more.
enum { STRIP_PRICE = 45 };

typedef struct composer {
    pg_refresh *refresh;
    pg_target *target;
    pg_watcher *watcher;
    pg_index *index;  // its area is the strip being composed
    pg_color *pixels; // of that strip
    pg_color *buffer; // which starts with the strips that are held back
    pg_color *other;  // the buffer on the wire
    pg_rect *held, *held_end;
    int32_t capacity, room; // of a buffer, and left in this one
    int32_t least_room;     // that any next strip is sure to fit in
    int32_t growth;
    int32_t on_wire;   // about how many pixels it has yet to send
    int32_t unwatched; // pixels sent since the watcher last heard
    pg_memo *sieve;    // the scene's memo, if this refresh sifts its strips
    pg_painter painter;
} composer;

// The room that a strip takes, so that the next starts on a word as well.
PG_INLINE int32_t aligned(int32_t pixels) {
    return (pixels + 1) & ~1;
}

PG_INLINE int32_t pixels_in(const pg_rect *area) {
    return (area->x1 - area->x0) * (area->y1 - area->y0);
}

PG_INLINE pg_result draw_entry(composer *self, const pg_entry *entry, const pg_rect *area) {
    pg_painter *painter = &self->painter;
    int32_t x = painter->at.x = pg_max(entry->at.shown.x0, area->x0);
    painter->surface.width = pg_min(entry->at.shown.x1, area->x1) - x;
    int32_t y = painter->at.y = pg_max(entry->at.shown.y0, area->y0);
    painter->surface.height = pg_min(entry->at.shown.y1, area->y1) - y;
    painter->surface.pixels =
        self->pixels + (y - area->y0) * painter->surface.stride + (x - area->x0);
    pg_watcher *watcher = self->watcher;
    if (watcher->drew) {
        watcher->drew(watcher, entry->layer,
                      &(pg_rect){x, y, x + painter->surface.width, y + painter->surface.height});
    }
    pg_point offset = pg_entry_offset(entry, self->refresh);
    return entry->layer->ops->draw(entry->layer, painter, offset.x - x, offset.y - y);
}

static PG_USUAL PG_NOINLINE pg_result compose_strip(composer *self, int32_t count) {
    pg_index *index = self->index;
    const pg_entry *cover = pg_index_start(index);
    if (!cover) {
        pg_fill_span(self->pixels, count, self->refresh->scene->desc.background);
    }
    while (pg_index_has_more(index)) {
        const pg_entry *entry = pg_index_next(index);
        if (!cover || !pg_index_is_below(index, entry, cover)) {
            pg_result result = draw_entry(self, entry, &index->area);
            if (result != PG_OK) {
                return result;
            }
        }
    }
    return PG_OK;
}

// Ends the strip where it has about `wanted` pixels, and at most `capacity`.
static PG_USUAL PG_NOINLINE void cut_strip(pg_rect *area, int32_t wanted, int32_t capacity) {
    int32_t width = area->x1 - area->x0;
    int32_t end = area->y0 + pg_max((int32_t)((uint32_t)wanted / (uint32_t)width), FLATTEST_ROWS);
    // A wide strip ends with a band if it can, which keeps the usual tiles whole.
    int32_t band_end = (end + FLATTEST_ROWS - 1) & -PG_BAND_ROWS;
    if (width >= 64 && band_end > area->y0 && end < area->y1) {
        end = band_end;
    }
    area->y1 =
        pg_min(pg_min(end, area->y1), area->y0 + (int32_t)((uint32_t)capacity / (uint32_t)width));
}

static PG_USUAL PG_NOINLINE pg_result send(composer *self, const pg_rect *area, pg_color *pixels) {
    self->target->ops->write(self->target, area, pixels);
    int32_t count = pixels_in(area);
    self->on_wire = count;
    self->unwatched += count;
    if (self->unwatched < self->watcher->sent_interval || !self->watcher->sent) {
        return PG_OK;
    }
    self->unwatched = 0;
    if (!self->watcher->passive) {
        pg_painter_reset(&self->painter);
    }
    return self->watcher->sent(self->watcher, area);
}

static PG_USUAL PG_FAR pg_result send_held(composer *self) {
    pg_result result = PG_OK;
    pg_color *pixels = self->buffer;
    for (const pg_rect *area = self->held; area != self->held_end && result == PG_OK; area++) {
        result = send(self, area, pixels);
        pixels += aligned(self->on_wire);
    }
    self->held_end = self->held;
    self->room = self->capacity;
    return result;
}

// Holds the strip back, or sends it and turns to the other buffer.
PG_INLINE pg_result pass_on(composer *self, const pg_rect *area, int32_t count) {
    self->on_wire -= (count * 3 >> 2) + STRIP_PRICE;
    if (self->on_wire > count && self->held_end != self->held + HELD_MAX &&
        self->room - aligned(count) >= self->least_room) {
        *self->held_end++ = *area;
        self->pixels += aligned(count);
        self->room -= aligned(count);
        return PG_OK;
    }
    pg_result result = self->held_end == self->held ? PG_OK : send_held(self);
    if (result == PG_OK) {
        result = send(self, area, self->pixels);
    }
    self->pixels = self->other;
    self->other = self->buffer;
    self->buffer = self->pixels;
    if (self->other == self->buffer && self->target->ops->wait) {
        self->target->ops->wait(self->target);
    }
    return result;
}

// Composes the index's area, strip by strip.
static PG_USUAL PG_FAR pg_result compose_window(composer *self) {
    pg_rect *area = &self->index->area;
    int32_t bottom = area->y1;
    self->painter.surface.stride = area->x1 - area->x0;
    for (;; area->y0 = area->y1, area->y1 = bottom) {
        int32_t count = pixels_in(area);
        if (count > self->growth) {
            cut_strip(area, self->growth + self->on_wire, self->room);
            count = pixels_in(area);
        }
        pg_result result = compose_strip(self, count);
        const pg_rect *sent = area;
        pg_rect sifted;
        if (self->sieve && result == PG_OK) {
            sifted = *area;
            sent = pg_sift(self->sieve, &sifted, self->pixels) ? &sifted : NULL;
        }
        if (sent && result == PG_OK) {
            result = pass_on(self, sent, count);
        }
        if (result != PG_OK || area->y1 == bottom) {
            return result;
        }
    }
}

PG_IN_RAM pg_result pg_refresh_compose(pg_refresh *refresh) {
    const pg_scene_desc *desc = &refresh->scene->desc;
    pg_target *target = desc->target;
    pg_rect held[HELD_MAX];
    pg_index index;
    pg_index_build(&index, refresh->scene, refresh->damage.shift + 4);
    composer self;
    self.refresh = refresh;
    self.target = target;
    self.watcher = refresh->watcher;
    self.index = &index;
    self.pixels = self.buffer = desc->strips[0];
    self.other = desc->strips[pg_has_two_strips(desc)];
    self.held = self.held_end = held;
    self.room = self.capacity =
        (int32_t)(desc->strip_pixels < 1U << 24 ? desc->strip_pixels : 1U << 24);
    bool overlaps = self.other != self.buffer && target->ops->wait && !refresh->calls_out;
    self.growth = overlaps ? pg_min(GROWTH_PIXELS, self.capacity) : self.capacity;
    self.least_room = pg_max(self.growth, target->width);
    self.sieve = refresh->sifts ? desc->memo : NULL;
    self.on_wire = self.unwatched = 0;
    self.painter.surface.on_draw = NULL;
    pg_painter_init(&self.painter);

    // A callback's pieces keep their full width.
    int32_t seam = PG_SCROLL && !refresh->calls_out ? target->seam : 0;
    pg_rect *area = &index.area;
    pg_result result = self.watcher->begun ? self.watcher->begun(self.watcher) : PG_OK;
    while (result == PG_OK && pg_damage_take(&refresh->damage, area)) {
        if (PG_SCROLL && area->x0 < seam && seam < area->x1) {
            int32_t top = area->y0;
            int32_t right = area->x1;
            area->x1 = seam;
            result = compose_window(&self);
            area->x0 = seam;
            area->x1 = right;
            area->y0 = top;
        }
        result = result == PG_OK ? compose_window(&self) : result;
    }
    return result == PG_OK ? send_held(&self) : result;
}
