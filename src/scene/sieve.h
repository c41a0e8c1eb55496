#ifndef PICOGAME_SIEVE_H
#define PICOGAME_SIEVE_H

#include "picogame/memo.h"

// Cuts a composed strip, in place, to the columns that the target may not show already. Returns
// false if there are none.
bool pg_sift(pg_memo *memo, pg_rect *area, pg_color *pixels);

#endif
