#include "journal.h"

// How far `edit` must grow, along both axes together, to hold `area`.
PG_INLINE int32_t growth(const pg_edit *edit, const pg_rect *area) {
    return pg_max(edit->x0 - area->x0, 0) + pg_max(area->x1 - edit->x1, 0) +
           pg_max(edit->y0 - area->y0, 0) + pg_max(area->y1 - edit->y1, 0);
}

void pg_journal_note(pg_journal *journal, pg_layer *layer, const pg_rect *area) {
    if (journal->read) {
        journal->read = false;
        journal->count = 0;
        journal->since = journal->until;
    }
    journal->until = ++layer->revision;
    // It joins the last edit if it is next to that, or the nearest if there is no more room.
    bool full = journal->count == journal->capacity;
    pg_edit *edit = journal->edits + journal->count;
    pg_edit *nearest = edit;
    for (int32_t least = full ? INT32_MAX : 2; edit != journal->edits;) {
        int32_t needed = growth(--edit, area);
        if (needed == 0) {
            return;
        }
        if (needed < least) {
            least = needed;
            nearest = edit;
        }
        if (!full || needed == 1) {
            break;
        }
    }
    if (nearest == journal->edits + journal->count) {
        nearest->x0 = nearest->y0 = UINT16_MAX;
        nearest->x1 = nearest->y1 = 0;
        journal->count++;
    }
    nearest->x0 = (uint16_t)pg_min(nearest->x0, area->x0);
    nearest->y0 = (uint16_t)pg_min(nearest->y0, area->y0);
    nearest->x1 = (uint16_t)pg_max(nearest->x1, area->x1);
    nearest->y1 = (uint16_t)pg_max(nearest->y1, area->y1);
}

int32_t pg_journal_news(const pg_journal *journal, const pg_layer *layer, uint32_t seen) {
    // Ages, unlike revisions, compare rightly when the counter wraps.
    uint32_t age = layer->revision - seen;
    if (layer->revision - journal->until >= age) {
        return 0;
    }
    return layer->revision - journal->since >= age ? journal->count : -1;
}

PG_ONCE bool pg_journal_report(const pg_journal *journal, const pg_layer *layer,
                               const pg_change *change, pg_damage *damage) {
    int32_t news = pg_journal_news(journal, layer, change->revision);
    if (news < 0 || change->moved.x || change->moved.y) {
        return false;
    }
    for (int32_t i = 0; i < news; i++) {
        const pg_edit *edit = &journal->edits[i];
        pg_rect area = {edit->x0, edit->y0, edit->x1, edit->y1};
        pg_rect_shift(&area, change->origin.x, change->origin.y);
        pg_damage_add(damage, &area);
    }
    return true;
}
