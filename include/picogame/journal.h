// The engine's own. It is here only because some layers hold a journal, and you supply their
// memory.
#ifndef PICOGAME_JOURNAL_H
#define PICOGAME_JOURNAL_H

#include "base.h"

typedef struct pg_edit {
    uint16_t x0, y0, x1, y1;
} pg_edit;

// The recent edits of a layer, which any number of scenes may read.
typedef struct pg_journal {
    pg_edit *edits;
    uint32_t since, until; // it holds the edits between these revisions
    uint8_t capacity, count;
    bool read; // a refresh has started since the last edit
} pg_journal;

#endif
