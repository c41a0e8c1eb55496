#include "damage.h"

#include "../raster/fill.h"

#define LAST_ROW 7

void pg_damage_init(pg_damage *damage, const pg_rect *limit, int32_t price) {
    damage->limit = *limit;
    damage->bounds = (pg_rect){INT32_MAX, INT32_MAX, 0, 0};
    damage->price = price;
    damage->shift = 0;
    while ((limit->y1 - 1) >> damage->shift >= PG_BANDS * 8) {
        damage->shift++;
    }
    damage->band = damage->span = 0;
    pg_fill_span((void *)damage->counts, PG_BANDS / 2, 0);
}

PG_INLINE int32_t x_of(uint32_t half) {
    return (int32_t)(half >> 3);
}

PG_INLINE int32_t row_of(uint32_t half) {
    return (int32_t)(half & LAST_ROW);
}

PG_INLINE int32_t area_of(uint32_t start, uint32_t end) {
    return (x_of(end) - x_of(start)) * (row_of(end) - row_of(start) + 1);
}

// The start and the end of the least span that holds two.
PG_INLINE uint32_t joint_start(uint32_t a, uint32_t b) {
    return (uint32_t)(pg_min(x_of(a), x_of(b)) << 3 | pg_min(row_of(a), row_of(b)));
}

PG_INLINE uint32_t joint_end(uint32_t a, uint32_t b) {
    return (uint32_t)(pg_max(x_of(a), x_of(b)) << 3 | pg_max(row_of(a), row_of(b)));
}

// The pixels that would be sent for nothing if the span took in `other`.
static PG_NOINLINE int32_t waste(uint32_t start, uint32_t end, const pg_span *other) {
    return area_of(joint_start(start, other->start), joint_end(end, other->end)) -
           area_of(start, end) - area_of(other->start, other->end);
}

static PG_NOINLINE void insert(pg_damage *damage, int32_t band, uint32_t start, uint32_t end) {
    pg_span *first = damage->spans[band];
    pg_span *stop = first + damage->counts[band];
    // The spans from `from` up to `to` will be replaced by the new one.
    pg_span *to = stop;
    while (to != first && to[-1].start >= (end & ~7U)) {
        to--;
    }
    pg_span *from = to;
    while (from != first && from[-1].end > (start | LAST_ROW)) {
        from--;
        start = joint_start(start, from->start);
        end = joint_end(end, from->end);
    }
    int32_t price = damage->price;
    bool full = from == to && stop == first + PG_BAND_SPANS;
    int32_t left = from != first && (full || x_of(start - from[-1].end + LAST_ROW) <= price)
                       ? waste(start, end, from - 1)
                       : INT32_MAX;
    int32_t right = to != stop && (full || x_of(to->start - end + LAST_ROW) <= price)
                        ? waste(start, end, to)
                        : INT32_MAX;
    if (full) {
        price = pg_min(left, right);
    }
    if (left <= price) {
        from--;
        start = joint_start(start, from->start);
        end = joint_end(end, from->end);
    }
    if (right <= price) {
        start = joint_start(start, to->start);
        end = joint_end(end, to->end);
        to++;
    }
    if (from == to) {
        for (pg_span *span = stop++; span != from; span--) {
            *span = span[-1];
        }
    } else if (to != from + 1) {
        pg_span *kept = from + 1;
        while (to != stop) {
            *kept++ = *to++;
        }
        stop = kept;
    }
    *from = (pg_span){(uint16_t)start, (uint16_t)end};
    damage->counts[band] = (uint8_t)(stop - first);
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
    do {
        int32_t band = row >> 3;
        int32_t bottom = pg_min(row | LAST_ROW, last);
        insert(damage, band, (uint32_t)(x0 << 3 | (row & LAST_ROW)),
               (uint32_t)(x1 << 3 | (bottom & LAST_ROW)));
        row = bottom + 1;
    } while (row <= last);
}

void pg_damage_add_pair(pg_damage *damage, const pg_rect *was, const pg_rect *now) {
    pg_rect both;
    both.x0 = pg_min(was->x0, now->x0);
    both.y0 = pg_min(was->y0, now->y0);
    both.x1 = pg_max(was->x1, now->x1);
    both.y1 = pg_max(was->y1, now->y1);
    uint32_t width = (uint32_t)both.x1 - (uint32_t)both.x0;
    uint32_t height = (uint32_t)both.y1 - (uint32_t)both.y0;
    const pg_rect *limit = &damage->limit;
    // Two places beyond a corner of the screen must not merge into an area that reaches it.
    if (both.x0 >= limit->x0 && both.x1 <= limit->x1 && (width | height) <= INT16_MAX &&
        (int32_t)(width * height) - (was->x1 - was->x0) * (was->y1 - was->y0) -
                (now->x1 - now->x0) * (now->y1 - now->y0) <=
            damage->price) {
        pg_damage_add(damage, &both);
    } else {
        pg_damage_add(damage, was);
        pg_damage_add(damage, now);
    }
}

// A corner of a rectangle that is cut off: how many rows deep, and 256 times the columns per row.
typedef struct cut {
    int32_t depth, slope;
} cut;

static cut cut_of(int32_t width, int32_t depth) {
    return width > 0 && depth > 0 ? (cut){depth, width * 256 / depth} : (cut){0, 0};
}

PG_INLINE int32_t inset(cut corner, int32_t rows_in) {
    return pg_max(corner.depth - rows_in, 0) * corner.slope >> 8;
}

void pg_damage_add_tilted(pg_damage *damage, const pg_rect *bounds, int32_t top_tip,
                          int32_t left_tip) {
    // Opposite corners are alike. The tips were rounded, so each cut stays three pixels short.
    cut top_left = cut_of(top_tip - 3, left_tip - 3);
    cut top_right =
        cut_of(bounds->x1 - bounds->x0 - top_tip - 3, bounds->y1 - bounds->y0 - left_tip - 3);
    pg_rect piece;
    for (piece.y0 = bounds->y0; piece.y0 < bounds->y1; piece.y0 = piece.y1) {
        piece.y1 = pg_min((piece.y0 | LAST_ROW) + 1, bounds->y1);
        int32_t from_top = piece.y1 - 1 - bounds->y0;
        int32_t from_bottom = bounds->y1 - 1 - piece.y0;
        piece.x0 = bounds->x0 + pg_max(inset(top_left, from_top), inset(top_right, from_bottom));
        piece.x1 = bounds->x1 - pg_max(inset(top_right, from_top), inset(top_left, from_bottom));
        pg_damage_add(damage, &piece);
    }
}

void pg_damage_unify(pg_damage *damage, const pg_rect *area) {
    int32_t last = (area->y1 - 1) >> damage->shift >> 3;
    for (int32_t band = area->y0 >> damage->shift >> 3; band <= last; band++) {
        uint32_t start = UINT16_MAX;
        uint32_t end = 0;
        for (int32_t i = 0; i < damage->counts[band]; i++) {
            const pg_span *span = &damage->spans[band][i];
            if (x_of(span->start) < area->x1 && x_of(span->end) > area->x0) {
                start = joint_start(start, span->start);
                end = joint_end(end, span->end);
            }
        }
        if (end) {
            insert(damage, band, start, end);
        }
    }
}

// Takes the span that continues a window into the top of this band. Returns its end, or 0.
PG_INLINE uint32_t take_continuation(pg_damage *damage, int32_t band, uint32_t start,
                                     uint32_t end) {
    pg_span *span = damage->spans[band];
    for (int32_t left = damage->counts[band]; left > 0 && span->start <= start; left--, span++) {
        uint32_t found = span->end;
        if (span->start == start && x_of(found) == x_of(end)) {
            span->end = 0;
            return found;
        }
    }
    return 0;
}

bool pg_damage_take(pg_damage *damage, pg_rect *window) {
    int32_t band = damage->band;
    uint32_t start;
    uint32_t end;
    do {
        while (damage->span == damage->counts[band]) {
            if (++band == PG_BANDS) {
                return false;
            }
            damage->span = 0;
        }
        const pg_span *span = &damage->spans[band][damage->span++];
        start = span->start;
        end = span->end;
    } while (!end);
    damage->band = band;
    window->x0 = x_of(start);
    window->x1 = x_of(end);
    window->y0 = pg_max((band * 8 + row_of(start)) << damage->shift, damage->bounds.y0);
    while (row_of(end) == LAST_ROW && band + 1 < PG_BANDS) {
        uint32_t further = take_continuation(damage, band + 1, start & ~7U, end);
        if (!further) {
            break;
        }
        band++;
        end = further;
    }
    window->y1 = pg_min((band * 8 + row_of(end) + 1) << damage->shift, damage->bounds.y1);
    return true;
}
