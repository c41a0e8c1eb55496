#include "journal.h"

// After this many merges the edits are everywhere, and looking for the nearest is wasted time.
#define MERGES_MAX 64

// How far `edit` must grow, along both axes together, to hold `area`.
static PG_NOINLINE int32_t growth(const pg_edit *edit, const pg_rect *area) {
    return pg_max(edit->x0 - area->x0, 0) + pg_max(area->x1 - edit->x1, 0) +
           pg_max(edit->y0 - area->y0, 0) + pg_max(area->y1 - edit->y1, 0);
}

static void include(pg_edit *edit, const pg_rect *area) {
    edit->x0 = (uint16_t)pg_min(edit->x0, area->x0);
    edit->y0 = (uint16_t)pg_min(edit->y0, area->y0);
    edit->x1 = (uint16_t)pg_max(edit->x1, area->x1);
    edit->y1 = (uint16_t)pg_max(edit->y1, area->y1);
}

static PG_NOINLINE pg_rect rect_of(const pg_edit *edit) {
    return (pg_rect){edit->x0, edit->y0, edit->x1, edit->y1};
}

static void merge_into_nearest(pg_journal *journal, const pg_rect *area) {
    pg_edit *edits = journal->edits;
    pg_edit *nearest = edits;
    if (++journal->merges == MERGES_MAX) {
        for (; journal->count > 1; journal->count--) {
            pg_rect last = rect_of(&edits[journal->count - 1]);
            include(edits, &last);
        }
    }
    int32_t least = INT32_MAX;
    for (pg_edit *edit = edits; edit < edits + journal->count && least; edit++) {
        int32_t needed = growth(edit, area);
        if (needed < least) {
            least = needed;
            nearest = edit;
        }
    }
    include(nearest, area);
}

void pg_journal_note(pg_journal *journal, pg_layer *layer, const pg_rect *area) {
    if (journal->read) {
        journal->read = false;
        journal->count = journal->merges = 0;
        journal->since = journal->until;
    }
    journal->until = ++layer->revision;
    pg_edit *next = journal->edits + journal->count;
    if (journal->count) {
        int32_t needed = growth(next - 1, area);
        if (needed == 0) {
            return;
        }
        if (needed == 1 || journal->merges == MERGES_MAX) {
            include(next - 1, area);
            return;
        }
    }
    if (journal->count == journal->capacity) {
        merge_into_nearest(journal, area);
        return;
    }
    *next =
        (pg_edit){(uint16_t)area->x0, (uint16_t)area->y0, (uint16_t)area->x1, (uint16_t)area->y1};
    journal->count++;
}

int32_t pg_journal_news(const pg_journal *journal, const pg_layer *layer, uint32_t seen) {
    // Ages, unlike revisions, compare rightly when the counter wraps.
    uint32_t age = layer->revision - seen;
    if (layer->revision - journal->until >= age) {
        return 0;
    }
    return layer->revision - journal->since >= age ? journal->count : -1;
}

bool pg_journal_report(const pg_journal *journal, const pg_layer *layer, const pg_change *change,
                       pg_damage *damage) {
    int32_t news = pg_journal_news(journal, layer, change->revision);
    if (news < 0 || change->moved.x || change->moved.y) {
        return false;
    }
    for (int32_t i = 0; i < news; i++) {
        pg_rect area = rect_of(&journal->edits[i]);
        pg_rect_shift(&area, change->origin.x, change->origin.y);
        pg_rect_clip(&area, &change->area);
        pg_damage_add(damage, &area);
    }
    return true;
}

void pg_layer_place(pg_layer *layer, pg_point *position, int32_t x, int32_t y) {
    x = pg_clamp_coord(x);
    y = pg_clamp_coord(y);
    if (position->x != x || position->y != y) {
        *position = (pg_point){x, y};
        layer->revision++;
    }
}
