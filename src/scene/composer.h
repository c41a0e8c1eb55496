// The state of composing, for compose.c and sieve.c.
#ifndef PICOGAME_COMPOSER_H
#define PICOGAME_COMPOSER_H

#include "../raster/blit.h"
#include "index.h"
#include "refresh.h"

typedef struct pg_composer {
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
} pg_composer;

// The room that a strip takes, so that the next starts on a word as well.
PG_INLINE int32_t pg_strip_room(int32_t pixels) {
    return (pixels + 1) & ~1;
}

PG_INLINE void pg_composer_swap(pg_composer *self) {
    self->pixels = self->other;
    self->other = self->buffer;
    self->buffer = self->pixels;
}

pg_result pg_composer_send(pg_composer *self, const pg_rect *area, pg_color *pixels);

// Sends the strip, less the plain parts that the target shows already.
pg_result pg_composer_sift(pg_composer *self, const pg_rect *area);

#endif
