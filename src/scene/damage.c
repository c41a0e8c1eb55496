#include "damage.h"

#define LAST_ROW (PG_BAND_ROWS - 1)
#define NO_SPAN UINT32_MAX

void pg_damage_init(pg_damage *damage, const pg_rect *limit, int32_t price) {
    damage->limit = *limit;
    damage->bounds.x0 = damage->bounds.y0 = INT16_MAX;
    damage->bounds.x1 = damage->bounds.y1 = 0;
    damage->price = price;
    damage->shift = 0;
    while ((limit->y1 - 1) >> damage->shift >= PG_BANDS * PG_BAND_ROWS) {
        damage->shift++;
    }
    damage->band = 0;
    damage->next = damage->spans[0];
    for (int32_t band = 0; band < PG_BANDS; band += 2) {
        damage->spans[band][0] = damage->spans[band][PG_BAND_SPANS - 1] = NO_SPAN;
        damage->spans[band + 1][0] = damage->spans[band + 1][PG_BAND_SPANS - 1] = NO_SPAN;
    }
}

PG_INLINE int32_t x0_of(pg_span span) {
    return (int32_t)(span >> 19);
}

PG_INLINE int32_t top_of(pg_span span) {
    return (int32_t)(span << 13 >> 29);
}

PG_INLINE int32_t x1_of(pg_span span) {
    return (int32_t)(span << 16 >> 19);
}

PG_INLINE int32_t bottom_of(pg_span span) {
    return (int32_t)(span << 29 >> 29);
}

PG_INLINE pg_span span_of(int32_t x0, int32_t top, int32_t x1, int32_t bottom) {
    return (pg_span)((x0 << 3 | top) << 13 | x1) << 3 | (pg_span)bottom;
}

// The least span that holds both.
static PG_NOINLINE pg_span join(pg_span a, pg_span b) {
    return span_of(x0_of(a < b ? a : b), pg_min(top_of(a), top_of(b)), pg_max(x1_of(a), x1_of(b)),
                   pg_max(bottom_of(a), bottom_of(b)));
}

static int32_t area_of(pg_span span) {
    return (x1_of(span) - x0_of(span)) * (bottom_of(span) - top_of(span) + 1);
}

// Takes out those spans from `at` on that cost less than `price` to send as one with `span`, and
// returns that one.
static PG_NOINLINE pg_span absorb(pg_span *at, pg_span span, int32_t price) {
    while (*at != NO_SPAN && x0_of(*at) <= x1_of(span) + (price >> 3)) {
        pg_span both = join(span, *at);
        if (area_of(both) - area_of(span) - area_of(*at) > price) {
            at++;
            continue;
        }
        span = both;
        for (pg_span *gap = at; (*gap = gap[1]) != NO_SPAN;) {
            gap++;
        }
    }
    return span;
}

// While the band is full, the price rises until the span finds a neighbour worth merging with.
static PG_NOINLINE void insert(pg_span *band, pg_span span, int32_t price) {
    pg_span *at;
    do {
        // Spans further apart than an eighth of the price seldom pay for a look.
        at = band;
        for (int32_t reach = x0_of(span) - (price >> 3); x1_of(*at) < reach;) {
            at++;
        }
        if (x0_of(*at) <= x1_of(span) + (price >> 3)) {
            span = absorb(at, span, price);
        }
        price = 2 * price + 16;
    } while (band[PG_BAND_SPANS - 1] != NO_SPAN);
    while (*at < span) {
        at++;
    }
    do {
        pg_span moved = *at;
        *at++ = span;
        span = moved;
    } while (span != NO_SPAN);
    *at = NO_SPAN;
}

void pg_damage_add(pg_damage *damage, const pg_rect *rect) {
    int32_t x0 = pg_max(rect->x0, damage->limit.x0);
    int32_t x1 = pg_min(rect->x1, damage->limit.x1);
    int32_t y0 = pg_max(rect->y0, damage->limit.y0);
    int32_t y1 = pg_min(rect->y1, damage->limit.y1);
    if (x0 >= x1 || y0 >= y1) {
        return;
    }
    pg_rect *bounds = &damage->bounds;
    bounds->x0 = pg_min(bounds->x0, x0);
    bounds->y0 = pg_min(bounds->y0, y0);
    bounds->x1 = pg_max(bounds->x1, x1);
    bounds->y1 = pg_max(bounds->y1, y1);
    int32_t row = y0 >> damage->shift;
    int32_t last = (y1 - 1) >> damage->shift;
    pg_span *band = damage->spans[row >> 3];
    pg_span span = span_of(x0, row & LAST_ROW, x1, LAST_ROW);
    for (last -= row & ~LAST_ROW; last > LAST_ROW;
         last -= PG_BAND_ROWS, band += PG_BAND_SPANS + 1) {
        insert(band, span, damage->price);
        span &= ~span_of(0, LAST_ROW, 0, 0);
    }
    insert(band, span - LAST_ROW + (pg_span)last, damage->price);
}

void pg_damage_unify(pg_damage *damage, const pg_rect *area) {
    int32_t last = (area->y1 - 1) >> damage->shift >> 3;
    for (int32_t band = area->y0 >> damage->shift >> 3; band <= last; band++) {
        pg_span all = 0;
        for (const pg_span *span = damage->spans[band]; x0_of(*span) < area->x1; span++) {
            if (x1_of(*span) > area->x0) {
                all = all ? join(all, *span) : *span;
            }
        }
        if (all) {
            insert(damage->spans[band], all, 0);
        }
    }
}

// Takes those spans of the following bands that continue `*span`, and leaves 0 in their place.
// Returns how many there were, with the last in `*span`.
PG_INLINE int32_t take_sequels(pg_span *band, int32_t bands_left, pg_span *span) {
    pg_span sequel = *span & ~span_of(0, LAST_ROW, 0, LAST_ROW);
    int32_t taken = 0;
    for (; bottom_of(*span) == LAST_ROW && taken < bands_left; taken++) {
        band += PG_BAND_SPANS + 1;
        pg_span *below = band;
        while (*below < sequel) {
            below++;
        }
        if (*below - sequel > LAST_ROW) {
            break;
        }
        *span = *below;
        *below = 0;
    }
    return taken;
}

// The first span of the next band that has any, or NULL.
static PG_NOINLINE pg_span *next_band(pg_damage *damage) {
    int32_t band = damage->band;
    do {
        if (++band == PG_BANDS) {
            return NULL;
        }
    } while (damage->spans[band][0] == NO_SPAN);
    damage->band = band;
    return damage->spans[band];
}

bool pg_damage_take(pg_damage *damage, pg_rect *window) {
    pg_span *at = damage->next;
    while (*at == 0 || *at == NO_SPAN) {
        at = *at ? next_band(damage) : at + 1;
        if (!at) {
            return false;
        }
    }
    damage->next = at + 1;
    pg_span span = *at;
    int32_t band = damage->band;
    window->x0 = x0_of(span);
    window->x1 = x1_of(span);
    window->y0 = band * PG_BAND_ROWS + top_of(span);
    band += take_sequels(damage->spans[band], PG_BANDS - 1 - band, &span);
    window->y1 = band * PG_BAND_ROWS + bottom_of(span) + 1;
    if (damage->shift) {
        window->y0 = pg_max(window->y0 << damage->shift, damage->bounds.y0);
        window->y1 = pg_min(window->y1 << damage->shift, damage->bounds.y1);
    }
    return true;
}
