#include "footprints.h"

#include <string.h>

enum { BAND = PG_BAND_ROWS, MOST_BANDS = PG_SILHOUETTE_ROWS / BAND + 1 };

// After a longer step sideways, the two places are marked one by one.
enum { JOINT_STEP_MAX = 32 };

enum { FAR = 2 * PG_TARGET_MAX }; // off any screen

typedef struct shape {
    pg_footprint print;
    const pg_slice *slices;
} shape;

PG_INLINE int32_t bands_of(const pg_footprint *print) {
    return ((print->bottom + BAND - 1) >> 3) - (print->top >> 3);
}

// Of the rows within `bounds`, less those at either end that are clear.
static PG_NOINLINE void take(const pg_silhouette *from, const pg_extent *now, pg_footprint *print,
                             pg_slice *slice) {
    int32_t first_row = now->origin.y + from->corner.y;
    const pg_slice *row = from->rows + (now->bounds.y0 - first_row);
    const pg_slice *end = from->rows + (now->bounds.y1 - first_row);
    while (row + 1 != end && !row->x1) {
        row++;
    }
    while (row + 1 != end && !end[-1].x1) {
        end--;
    }
    int32_t y = first_row + (int32_t)(row - from->rows);
    print->ink = from->ink;
    print->left = (int16_t)(now->origin.x + from->corner.x);
    print->top = (int16_t)y;
    print->bottom = (int16_t)(y + (end - row));
    for (; row != end; slice++) {
        int32_t x0 = row->x0;
        int32_t x1 = row->x1;
        int32_t hole0 = row->hole0;
        int32_t hole1 = row->hole1;
        int32_t rows = pg_min(BAND - (y & (BAND - 1)), (int32_t)(end - row));
        y += rows;
        for (const pg_slice *last = row + rows; ++row != last;) {
            x0 = pg_min(x0, row->x0);
            x1 = pg_max(x1, row->x1);
            hole0 = pg_max(hole0, row->hole0);
            hole1 = pg_min(hole1, row->hole1);
        }
        slice->x0 = (uint8_t)x0;
        slice->x1 = (uint8_t)x1;
        slice->hole0 = (uint8_t)hole0;
        slice->hole1 = (uint8_t)hole1;
    }
}

// Grows `open` down to the piece, if that costs less than a window. Else it is marked, and the
// piece takes its place.
static PG_NOINLINE void extend(pg_damage *damage, pg_rect *open, const pg_rect *piece) {
    if (piece->x0 >= piece->x1) {
        return;
    }
    int32_t x0 = pg_min(open->x0, piece->x0);
    int32_t x1 = pg_max(open->x1, piece->x1);
    int32_t added = (x1 - x0) * (piece->y1 - open->y0) -
                    (open->x1 - open->x0) * (open->y1 - open->y0) -
                    (piece->x1 - piece->x0) * (piece->y1 - piece->y0);
    if (!open->y1 || added > damage->price) {
        pg_damage_add(damage, open);
        *open = *piece;
    } else {
        open->x0 = x0;
        open->x1 = x1;
        open->y1 = piece->y1;
    }
}

// What the two shapes have in one band of rows.
typedef struct joint {
    pg_rect both;
    pg_stretch hole;
    int32_t rows; // of the two, added up
} joint;

static PG_NOINLINE void join(joint *self, const shape *one, int32_t y) {
    const pg_footprint *print = &one->print;
    int32_t top = pg_max(print->top, y);
    int32_t bottom = pg_min(print->bottom, y + BAND);
    if (top < bottom) {
        self->rows += bottom - top;
        self->both.y0 = pg_min(self->both.y0, top);
        self->both.y1 = pg_max(self->both.y1, bottom);
        const pg_slice *slice = &one->slices[(y >> 3) - (print->top >> 3)];
        int32_t left = print->left;
        self->both.x0 = pg_min(self->both.x0, left + slice->x0);
        self->both.x1 = pg_max(self->both.x1, left + slice->x1);
        self->hole.from = pg_max(self->hole.from, left + slice->hole0);
        self->hole.to = pg_min(self->hole.to, left + slice->hole1);
    }
}

// Marks all that either shape covers, but for where both have a hole. A hole that is not clear
// counts only if `fills` says that the two show the same there.
static PG_NOINLINE void mark(pg_damage *damage, const shape *a, const shape *b, bool fills) {
    bool clear = a->print.ink == PG_CLEAR_INK && b->print.ink == PG_CLEAR_INK;
    int32_t bottom = pg_max(a->print.bottom, b->print.bottom);
    pg_rect open[2] = {{0}}; // left and right of the holes
    for (int32_t y = pg_min(a->print.top, b->print.top) & -BAND; y < bottom; y += BAND) {
        joint band = {{FAR, FAR, -FAR, 0}, {-FAR, FAR}, 0};
        join(&band, a, y);
        join(&band, b, y);
        pg_rect *piece = &band.both;
        int32_t rows = piece->y1 - piece->y0;
        if ((clear || (fills && band.rows == 2 * rows)) &&
            (band.hole.to - band.hole.from) * rows > damage->price) {
            int32_t left = piece->x0;
            piece->x0 = pg_max(band.hole.to, left);
            extend(damage, &open[1], piece);
            piece->x0 = left;
            piece->x1 = pg_min(band.hole.from, piece->x1);
        }
        extend(damage, &open[0], piece);
    }
    pg_damage_add(damage, &open[0]);
    pg_damage_add(damage, &open[1]);
}

static bool find_old(const pg_footprints *old, size_t entry, shape *found) {
    found->slices = old->slices;
    for (int32_t i = 0; i < old->count; i++) {
        found->print = old->prints[i];
        if (found->print.entry == entry) {
            return true;
        }
        found->slices += bands_of(&found->print);
    }
    return false;
}

static void keep(pg_tracer *tracer, pg_footprints *kept, const shape *is) {
    int32_t bands = bands_of(&is->print);
    if (kept->count < PG_MEMO_FOOTPRINTS && tracer->slices_used + bands <= PG_MEMO_SLICES) {
        kept->prints[kept->count++] = is->print;
        memcpy(kept->slices + tracer->slices_used, is->slices, (size_t)bands * sizeof(pg_slice));
        tracer->slices_used += bands;
    }
}

static void mark_change(pg_refresh *refresh, const pg_entry *entry, const pg_extent *now,
                        const shape *is) {
    shape was;
    if (!pg_entry_on_screen(entry)) {
        // It showed nothing.
    } else if (!find_old(&refresh->tracer->old, is->print.entry, &was)) {
        pg_rect shown = pg_entry_rect(entry);
        pg_damage_add(&refresh->damage, &shown);
    } else if ((uint32_t)(is->print.left - was.print.left + JOINT_STEP_MAX) > 2 * JOINT_STEP_MAX) {
        mark(&refresh->damage, &was, &was, false);
    } else {
        // A sorted layer may have taken its fill past another layer.
        mark(&refresh->damage, &was, is,
             was.print.ink == is->print.ink && !(PG_ORDER && entry->y_sort) &&
                 entry->layer->revision - entry->revision <= now->recent_moves);
        return;
    }
    mark(&refresh->damage, is, is, false);
}

// NULL if the strip is too short, or the target's picture is about to move.
static pg_tracer *start_tracer(const pg_refresh *refresh) {
    const pg_scene_desc *desc = &refresh->scene->desc;
    if (desc->strip_pixels < (sizeof(pg_tracer) + _Alignof(pg_tracer)) / sizeof(pg_color) ||
        pg_refresh_scroll(refresh)) {
        return NULL;
    }
    uint8_t *bytes = (uint8_t *)desc->strips[0];
    pg_tracer *tracer = (void *)(bytes + (-(uintptr_t)bytes & (_Alignof(pg_tracer) - 1)));
    tracer->slices_used = 0;
    tracer->silhouette.bitmap = NULL;
    tracer->old = desc->memo->footprints;
    desc->memo->footprints.count = 0;
    return tracer;
}

bool pg_trace(pg_refresh *refresh, const pg_entry *entry, const pg_extent *now) {
    const pg_scene_desc *desc = &refresh->scene->desc;
    pg_tracer *tracer = refresh->tracer = refresh->tracer ? refresh->tracer : start_tracer(refresh);
    size_t number = (size_t)(entry - desc->entries);
    if (!tracer || number > UINT16_MAX ||
        !entry->layer->ops->trace(entry->layer, &tracer->silhouette)) {
        return false;
    }
    pg_slice slices[MOST_BANDS];
    shape is;
    is.slices = slices;
    is.print.entry = (uint16_t)number;
    take(&tracer->silhouette, now, &is.print, slices);
    if (!refresh->all_marked) {
        mark_change(refresh, entry, now, &is);
    }
    keep(tracer, &desc->memo->footprints, &is);
    return true;
}
