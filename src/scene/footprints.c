// Marks what a large layer changed, and not all of its rectangle.
//
// Its footprint says where it is clear or of one ink. A pixel is left alone if the old footprint
// and the new agree on it. Both come from the pixels as they were shown, so an edit in place is
// just another change. A footprint lasts only until the next refresh, since a layer at rest may
// be painted in part, with edited pixels.
#include "refresh.h"

// Marks the box but for the hole. Around a small one, the damage joins the sides again.
static void mark_around(pg_damage *damage, pg_footprint *print, bool has_hole) {
    pg_rect *box = &print->box;
    pg_rect *hole = &print->hole;
    if (has_hole && pg_rect_clip(hole, box)) {
        pg_rect side = {box->x0, box->y0, box->x1, hole->y0};
        pg_damage_add(damage, &side);
        side.y0 = hole->y0;
        side.y1 = box->y0 = hole->y1;
        side.x1 = hole->x0;
        pg_damage_add(damage, &side);
        side.x0 = hole->x1;
        side.x1 = box->x1;
        pg_damage_add(damage, &side);
    }
    pg_damage_add(damage, box);
}

// The entry's footprint from the last refresh, or else one that has lapsed, or NULL.
static pg_kept_footprint *place_for(pg_memo *memo, size_t entry) {
    pg_kept_footprint *lapsed = NULL;
    for (pg_kept_footprint *kept = memo->footprints; kept != memo->footprints + PG_MEMO_FOOTPRINTS;
         kept++) {
        if (memo->now - kept->taken > 1 || !kept->entry) {
            lapsed = kept;
        } else if (kept->entry == entry) {
            return kept;
        }
    }
    if (lapsed) {
        lapsed->entry = 0;
    }
    return lapsed;
}

bool pg_refresh_trace(pg_refresh *refresh, const pg_entry *entry, const pg_extent *now) {
    const pg_layer *layer = entry->layer;
    pg_footprint is;
    if (!layer->ops->trace(layer, &refresh->silhouette, &is)) {
        return false;
    }
    pg_memo *memo = refresh->scene->desc.memo;
    size_t number = (size_t)(entry - refresh->scene->desc.entries) + 1;
    pg_kept_footprint *kept = place_for(memo, number);
    if (!kept) {
        return false;
    }
    pg_point offset = pg_entry_offset(entry, refresh);
    pg_rect_shift(&is.box, offset.x, offset.y);
    pg_rect_shift(&is.hole, offset.x, offset.y);
    pg_footprint *was = &kept->print;
    if (!kept->entry) {
        was->box = pg_entry_rect(entry);
        was->ink = UINT32_MAX; // like no other
    }
    kept->entry = number;
    kept->taken = memo->now;

    // What is marked is worked out in the old footprint, which is then replaced.
    bool has_hole = is.ink == PG_CLEAR_INK;
    if (!pg_entry_on_screen(entry)) {
        pg_damage_add(&refresh->damage, &is.box);
    } else if (pg_short_step(is.box.x0 - was->box.x0, is.box.y0 - was->box.y0)) {
        // An ink shows the same only after mere moves, and sorting may take it past another layer.
        has_hole = was->ink == is.ink && pg_rect_clip(&was->hole, &is.hole) &&
                   (has_hole || (layer->revision - entry->revision <= now->recent_moves &&
                                 !(PG_ORDER && entry->y_sort)));
        pg_rect_include(&was->box, &is.box);
        mark_around(&refresh->damage, was, has_hole);
    } else {
        pg_damage_add(&refresh->damage, &was->box);
        pg_damage_add(&refresh->damage, &is.box);
    }
    *was = is;
    return true;
}
