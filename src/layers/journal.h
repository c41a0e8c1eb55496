// Keeping and reading a layer's pg_journal.
#ifndef PICOGAME_LAYERS_JOURNAL_H
#define PICOGAME_LAYERS_JOURNAL_H

#include "picogame/journal.h"
#include "picogame/layer.h"

// Starts the journal of a zeroed layer, which has room for it in `edits`.
#define PG_START_JOURNAL(owner)                                                                    \
    ((owner)->journal.edits = (owner)->edits,                                                      \
     (owner)->journal.capacity = sizeof(owner)->edits / sizeof(pg_edit))

// A copy would go on writing to the journal of its original.
#define PG_ASSERT_IN_PLACE(owner)                                                                  \
    PG_ASSERT((owner)->journal.edits == (owner)->edits && "the layer was copied or moved")

// Notes an edit and advances the layer's revision. `area` is not empty, and fits a pg_edit.
void pg_journal_note(pg_journal *journal, pg_layer *layer, const pg_rect *area);

// Notes that all of the layer has changed: no scene then finds its edits, so each repaints it.
PG_INLINE void pg_journal_note_all(pg_journal *journal, pg_layer *layer) {
    journal->since = journal->until = ++layer->revision;
}

// How many edits a scene has yet to show that last saw revision `seen`; -1 if some are forgotten.
int32_t pg_journal_news(const pg_journal *journal, const pg_layer *layer, uint32_t seen);

// The report of a layer whose edits are in pixels, and that is repainted whole when it moves.
bool pg_journal_report(const pg_journal *journal, const pg_layer *layer, const pg_change *change,
                       pg_damage *damage);

#endif
