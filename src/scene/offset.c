// Where a layer is drawn that does not simply follow the view.
#include "refresh.h"

static int32_t parallax_offset(int32_t view, pg_ratio ratio) {
    int32_t numerator = (int32_t)ratio.numerator;
    if (numerator == 0) {
        return 0;
    }
    if (!PG_PARALLAX) {
        return view;
    }
    // In two parts, and the first held back, so that no product leaves 32 bits.
    int32_t whole = pg_floor_div(-view, ratio.denominator);
    int32_t rest = -view - whole * ratio.denominator;
    int32_t most = PG_COORD_MAX / pg_max(numerator, -numerator) + 2;
    return -pg_clamp_coord(pg_clamp(whole, -most, most) * numerator +
                           pg_floor_div(rest * numerator, ratio.denominator));
}

PG_USUAL pg_point pg_entry_own_offset(const pg_entry *entry, const pg_refresh *refresh) {
    pg_point offset = {parallax_offset(refresh->view.x, entry->parallax.x),
                       parallax_offset(refresh->view.y, entry->parallax.y)};
    if (pg_scene_has_order(refresh->scene)) {
        const pg_point *shift = &pg_order_of(refresh->scene, entry)->shift;
        offset.x = pg_clamp_coord(offset.x + pg_clamp_coord(shift->x));
        offset.y = pg_clamp_coord(offset.y + pg_clamp_coord(shift->y));
    }
    return offset;
}
