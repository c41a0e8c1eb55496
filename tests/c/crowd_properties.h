// Crowds, hits and fields, each against a slow and obvious model.
#ifndef TESTS_CROWD_PROPERTIES_H
#define TESTS_CROWD_PROPERTIES_H

#include "art.h"

property check_ticks, check_hits, check_pixels, check_fields, check_sight;

// Any one of those, for the fuzzer.
property check_crowds;

// Like `between`, but it uses up no bytes.
int32_t roll(trial *run, int32_t low, int32_t high);

// A small map with about one wall in `odds` cells: tiles 1 and 2. It need not start at (0, 0).
pg_tilemap *any_maze(trial *run, int32_t odds);

// Of any size, anchor, scale and angle, somewhere in the area.
pg_sprite *any_member(trial *run, pg_rect area);

#endif
