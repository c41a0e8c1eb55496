// A bitmap drawn on a surface by the program, with a painter of its own.
#include "blit.h"

void pg_blit(pg_surface *surface, const pg_bitmap *bitmap, pg_point at, int32_t frame,
             unsigned turn) {
    PG_ASSERT(pg_bitmap_check(bitmap) == PG_OK);
    bool transposed = turn & PG_TRANSPOSE;
    int32_t x = pg_clamp_coord(at.x);
    int32_t y = pg_clamp_coord(at.y);
    pg_rect area = {x, y, x + (transposed ? bitmap->height : bitmap->width),
                    y + (transposed ? bitmap->width : bitmap->height)};
    if (pg_surface_claim(surface, &area)) {
        pg_painter painter;
        painter.surface = *surface;
        painter.surface.stride = pg_surface_stride(surface);
        pg_painter_init(&painter);
        pg_painter_reload(&painter, bitmap, PG_PLAIN);
        pg_paint_frame(&painter, x, y,
                       pg_turn_frame(pg_frame_start(bitmap, frame), turn & PG_ANY_TURN));
    }
}
