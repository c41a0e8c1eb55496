// The layer half of pg_triangles, for a binding that must look its arrays up first.
#ifndef PICOGAME_TRIANGLES_H
#define PICOGAME_TRIANGLES_H

#include "picogame/layer.h"

void pg_triangles_locate(const pg_layer *layer, pg_extent *extent);
pg_result pg_triangles_draw(pg_layer *layer, pg_painter *painter, int32_t x, int32_t y);

#endif
