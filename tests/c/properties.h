// Random programs whose pictures must equal the reference renderer's.
#ifndef TESTS_PROPERTIES_H
#define TESTS_PROPERTIES_H

#include "trial.h"

// Drawing calls on a bare surface.
property check_strokes;

// Any calls on two scenes that share their layers, each on a target of its own.
property check_scenes;

// The same as in a game: flat and hollow art takes small steps, and is edited in place unannounced.
property check_plain_scenes;

// These have no reference. No bytes may do harm, and a mixer that is stopped falls silent.
property check_mixer, check_damaged_text;

#endif
