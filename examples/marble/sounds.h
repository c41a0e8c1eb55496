#ifndef MARBLE_SOUNDS_H
#define MARBLE_SOUNDS_H

#include "rules.h"

// Call it after every tick.
void play_sounds(const game *state, event happened);

#endif
