#include "damage.h"

#define LAST_ROW (PG_BAND_ROWS - 1)

// Two values that no span has. The first ends a band's list. It sorts last, and both its sides lie
// right of any screen, so a search along a band stops there without a test of its own.
#define END_OF_BAND UINT32_MAX
#define NO_SPAN 0U // covers nothing and sorts first; it is left where a span was taken

PG_ONCE void pg_damage_init(pg_damage *damage, const pg_rect *limit, int32_t price) {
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
        damage->spans[band][0] = damage->spans[band][PG_BAND_SPANS - 1] = END_OF_BAND;
        damage->spans[band + 1][0] = damage->spans[band + 1][PG_BAND_SPANS - 1] = END_OF_BAND;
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

PG_INLINE pg_span from_band_top(pg_span span) {
    return span & ~span_of(0, LAST_ROW, 0, 0);
}

PG_INLINE pg_span with_bottom(pg_span span, int32_t bottom) {
    return (span & ~span_of(0, 0, 0, LAST_ROW)) | (pg_span)bottom;
}

// The last place for a span holds END_OF_BAND from the start, until a span takes it.
PG_INLINE bool is_full(const pg_span *band) {
    return band[PG_BAND_SPANS - 1] != END_OF_BAND;
}

// Spans further apart than this are seldom worth merging: the gap, a band high, costs the price.
PG_INLINE int32_t widest_gap(int32_t price) {
    return price >> 3;
}

// The least span that holds both.
static PG_ONCE PG_NOINLINE pg_span join(pg_span a, pg_span b) {
    return span_of(x0_of(a < b ? a : b), pg_min(top_of(a), top_of(b)), pg_max(x1_of(a), x1_of(b)),
                   pg_max(bottom_of(a), bottom_of(b)));
}

PG_INLINE int32_t area_of(pg_span span) {
    return (x1_of(span) - x0_of(span)) * (bottom_of(span) - top_of(span) + 1);
}

// Takes out those spans from `at` on that cost less than `price` to send as one with `span`, and
// returns that one.
static PG_ONCE PG_FAR pg_span absorb(pg_span *at, pg_span span, int32_t price) {
    while (*at != END_OF_BAND && x0_of(*at) <= x1_of(span) + widest_gap(price)) {
        pg_span both = join(span, *at);
        if (area_of(both) - area_of(span) - area_of(*at) > price) {
            at++;
            continue;
        }
        span = both;
        for (pg_span *gap = at; (*gap = gap[1]) != END_OF_BAND;) {
            gap++;
        }
    }
    return span;
}

// While the band is full, the price rises until the span finds a neighbour worth merging with.
static PG_IN_RAM PG_FAR void insert(pg_span *band, pg_span span, int32_t price) {
    pg_span *at;
    do {
        at = band;
        for (int32_t reach = x0_of(span) - widest_gap(price); x1_of(*at) < reach;) {
            at++;
        }
        if (x0_of(*at) <= x1_of(span) + widest_gap(price)) {
            span = absorb(at, span, price);
        }
        price = 2 * price + 16;
    } while (is_full(band));
    while (*at < span) {
        at++;
    }
    do {
        pg_span moved = *at;
        *at++ = span;
        span = moved;
    } while (span != END_OF_BAND);
    *at = END_OF_BAND;
}

PG_IN_RAM void pg_damage_add(pg_damage *damage, const pg_rect *rect) {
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
        span = from_band_top(span);
    }
    insert(band, with_bottom(span, last), damage->price);
}

int32_t pg_damage_unify(pg_damage *damage, const pg_rect *area) {
    int32_t pixels = 0;
    int32_t last = (area->y1 - 1) >> damage->shift >> 3;
    for (int32_t band = area->y0 >> damage->shift >> 3; band <= last; band++) {
        pg_span all = NO_SPAN;
        for (const pg_span *span = damage->spans[band]; x0_of(*span) < area->x1; span++) {
            if (x1_of(*span) > area->x0) {
                all = all == NO_SPAN ? *span : join(all, *span);
            }
        }
        if (all != NO_SPAN) {
            insert(damage->spans[band], all, 0);
            pixels += area_of(all);
        }
    }
    return pixels;
}

// Takes those spans of the following bands that continue `*span`: they have its sides, and start
// at the top of their band. Returns how many there were, with the last in `*span`.
PG_INLINE int32_t take_sequels(pg_span *band, int32_t bands_left, pg_span *span) {
    pg_span shortest = with_bottom(from_band_top(*span), 0);
    int32_t taken = 0;
    for (; bottom_of(*span) == LAST_ROW && taken < bands_left; taken++) {
        band += PG_BAND_SPANS + 1;
        pg_span *below = band;
        while (*below < shortest) {
            below++;
        }
        if (with_bottom(*below, 0) != shortest) {
            break;
        }
        *span = *below;
        *below = NO_SPAN;
    }
    return taken;
}

// The first span of the next band that has any, or NULL.
static PG_USUAL PG_FAR pg_span *next_band(pg_damage *damage) {
    int32_t band = damage->band;
    do {
        if (++band == PG_BANDS) {
            return NULL;
        }
    } while (damage->spans[band][0] == END_OF_BAND);
    damage->band = band;
    return damage->spans[band];
}

PG_IN_RAM bool pg_damage_take(pg_damage *damage, pg_rect *window) {
    pg_span *at = damage->next;
    while (*at == NO_SPAN || *at == END_OF_BAND) {
        at = *at == NO_SPAN ? at + 1 : next_band(damage);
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
