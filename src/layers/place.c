#include "place.h"

void pg_layer_place(pg_layer *layer, pg_point *position, int32_t x, int32_t y) {
    x = pg_clamp_coord(x);
    y = pg_clamp_coord(y);
    if (position->x != x || position->y != y) {
        *position = (pg_point){x, y};
        layer->revision++;
    }
}
