// Filled shapes are worked out a batch of rows at a time, and then painted by one tight loop.
#ifndef PICOGAME_RUNS_H
#define PICOGAME_RUNS_H

#include "fill.h"

#define PG_RUN_BATCH 32

// The first and the last column of a row's pixels, in either order.
typedef union pg_run {
    int32_t ends[2];
    uint64_t both; // for one store-multiple
} pg_run;

typedef struct pg_pen {
    pg_surface *surface;
    pg_rect area; // inside the surface; nothing is painted outside it
    pg_color color;
    // False promises that runs stay between the sides of `area`, and that one of three pixels or
    // more has its left end first.
    bool cut;
} pg_pen;

// Paints runs[i] on row y + i * direction, which is 1 or -1.
void pg_pen_runs(const pg_pen *pen, const pg_run *runs, int32_t count, int32_t y,
                 int32_t direction);

#endif
