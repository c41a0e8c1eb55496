// What a refresh will repaint, kept as bands of eight rows. Each band has a short list of spans,
// sorted by x, each with its own top and bottom. A span becomes a window on the panel, so
// neighbours merge when that adds fewer pixels than a window costs. Those that do not may overlap.
#ifndef PICOGAME_DAMAGE_H
#define PICOGAME_DAMAGE_H

#include "picogame/layer.h"

#define PG_BANDS 30
#define PG_BAND_ROWS 8
#define PG_BAND_SPANS 10

// From the high bits down: x0 (13), the first row in the band (3), x1 (13), the last row (3). So
// spans compare as their left sides do.
typedef uint32_t pg_span;

struct pg_damage {
    pg_rect limit;  // nothing outside it is marked
    pg_rect bounds; // of all that is marked
    int32_t price;  // of a window, in pixels
    int32_t shift;  // on a screen taller than the bands reach, a row stands for 1 << shift
    int32_t band;   // whose spans are being taken
    pg_span *next;
    pg_span spans[PG_BANDS][PG_BAND_SPANS + 1]; // each list has a mark at its end
};

void pg_damage_init(pg_damage *damage, const pg_rect *limit, int32_t price);

// Marks two outlines that are close together, and may be tilted, band by band.
void pg_damage_add_outlines(pg_damage *damage, const pg_extent *a, const pg_extent *b);

// Leaves each band with one span over `area`. Returns the pixels in those spans.
int32_t pg_damage_unify(pg_damage *damage, const pg_rect *area);

// Takes the next window, from the top down. Equal spans of neighbouring bands come as one.
bool pg_damage_take(pg_damage *damage, pg_rect *window);

#endif
