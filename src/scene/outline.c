// Marks tilted rectangles without the corners of the box around them.
//
// A tilted rectangle touches each edge of its `bounds` with one corner. `top_corner` says how far
// along the top edge that is, and `left_corner` how far down the left one; the other two lie
// opposite. A `top_corner` of 0 means that it is not tilted. All four corners are rounded down, and
// x1 and y1 then have two added.
#include "damage.h"

// The triangle cut from each corner of the box, as wide and as deep as the rounding allows: top
// left, top right, bottom left, bottom right. In each, x is 256 times the slope and y the depth.
static void find_cuts(const pg_extent *outline, pg_point cuts[4]) {
    int32_t across = outline->bounds.x1 - outline->bounds.x0 - outline->top_corner;
    int32_t down = outline->bounds.y1 - outline->bounds.y0 - outline->left_corner;
    for (int32_t i = 0; i < 4; i++) {
        bool measured = i == 0 || i == 3; // the top left one, and its opposite
        int32_t width = (measured ? outline->top_corner : across - 2) - (i >> 1);
        int32_t depth = (measured ? outline->left_corner : down - 2) - (i & 1);
        // A sliver is left: its edge is too uncertain.
        bool worth_it = outline->top_corner && width > 0 && width < 16 * depth;
        cuts[i] = (pg_point){worth_it ? width * 256 / depth : 0, depth};
    }
}

// How far the two cuts of one side reach in, all through rows this far from the top and the bottom.
static PG_NOINLINE int32_t inset(const pg_point *cuts, int32_t from_top, int32_t from_bottom) {
    int32_t upper = (cuts[0].y - from_top) * cuts[0].x;
    int32_t lower = (cuts[2].y - from_bottom) * cuts[2].x;
    return pg_max(pg_max(upper, lower), 0) >> 8;
}

void pg_damage_add_outlines(pg_damage *damage, const pg_extent *a, const pg_extent *b) {
    pg_point cuts[2][4];
    find_cuts(a, cuts[0]);
    find_cuts(b, cuts[1]);
    int32_t bottom = pg_max(a->bounds.y1, b->bounds.y1);
    pg_rect piece;
    for (piece.y0 = pg_min(a->bounds.y0, b->bounds.y0); piece.y0 < bottom; piece.y0 = piece.y1) {
        piece.y1 = pg_min((piece.y0 | (PG_BAND_ROWS - 1)) + 1, bottom);
        piece.x0 = INT16_MAX;
        piece.x1 = 0;
        for (int32_t which = 0; which < 2; which++) {
            const pg_rect *box = which ? &b->bounds : &a->bounds;
            const pg_point *cut = cuts[which];
            int32_t from_top = piece.y1 - 1 - box->y0;
            int32_t from_bottom = box->y1 - 1 - piece.y0;
            if ((from_top | from_bottom) >= 0) {
                piece.x0 = pg_min(piece.x0, box->x0 + inset(cut, from_top, from_bottom));
                piece.x1 = pg_max(piece.x1, box->x1 - inset(cut + 1, from_top, from_bottom));
            }
        }
        pg_damage_add(damage, &piece);
    }
}
