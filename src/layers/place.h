#ifndef PICOGAME_PLACE_H
#define PICOGAME_PLACE_H

#include "picogame/layer.h"

// Sets a layer's position, clamped, and advances its revision if that moved it.
void pg_layer_place(pg_layer *layer, pg_point *position, int32_t x, int32_t y);

#endif
