// The pseudo-3D calls that compute, against their formulas. Those that draw are among the strokes.
#ifndef TESTS_PSEUDO3D_PROPERTIES_H
#define TESTS_PSEUDO3D_PROPERTIES_H

#include "trial.h"

property check_road_edges, check_raycast, check_projection, check_arranging;

// Any one of them.
property check_pseudo3d;

#endif
