#ifndef PICOGAME_RECT_H
#define PICOGAME_RECT_H

#include "picogame/draw.h"

// pg_fill_rect without a copy of the rectangle, which it cuts to the surface.
void pg_fill_cut(pg_surface *surface, pg_rect *rect, pg_color color);

#endif
