#include "index.h"

// A smaller layer is not worth trying as a cover.
#define COVER_WIDTH_MIN 32

PG_ONCE void pg_index_build(pg_index *index, pg_scene *scene, int32_t shift) {
    // Each list is gathered as a ring, held by its last entry.
    pg_entry *lasts[1 + PG_STRIPES] = {0};
    for (pg_entry *entry = scene->shown, *next; entry; entry = next) {
        bool covers = entry->opaque && entry->at.shown.x1 - entry->at.shown.x0 >= COVER_WIDTH_MIN;
        pg_entry **last = covers ? lasts : lasts + 1 + (entry->at.shown.y0 >> shift);
        next = entry->next_shown;
        pg_entry *before = *last ? *last : entry;
        entry->next_shown = before->next_shown;
        before->next_shown = entry;
        *last = entry;
    }
    if (PG_ORDER) {
        index->ordered = scene->desc.orders ? scene : NULL;
    }
    pg_index_list *list = index->lists = index->storage;
    pg_entry **link = &scene->shown;
    for (int32_t i = 0; i <= PG_STRIPES; i++) {
        pg_entry *last = lasts[i];
        if (last) {
            *link = list->first = last->next_shown;
            link = &last->next_shown;
            uint32_t bottom = last->at.shown.y1;
            for (const pg_entry *entry = list->first; entry != last; entry = entry->next_shown) {
                bottom = entry->at.shown.y1 > bottom ? entry->at.shown.y1 : bottom;
            }
            list->top = (uint16_t)(i ? (i - 1) << shift : 0);
            list->bottom = (uint16_t)bottom;
            list++;
        }
    }
    *link = NULL;
    *list = (pg_index_list){NULL, UINT16_MAX, UINT16_MAX};
    index->covers_end = index->lists[lasts[0] != NULL].first;
}

// The first entry from this one on that reaches the area, or `end`.
PG_INLINE const pg_entry *seek(const pg_entry *entry, const pg_entry *end, const pg_rect *area) {
    int32_t x0 = area->x0;
    int32_t x1 = area->x1;
    while (entry->at.shown.x0 >= x1 || entry->at.shown.x1 <= x0 || entry->at.shown.y1 <= area->y0 ||
           entry->at.shown.y0 >= area->y1) {
        entry = entry->next_shown;
        if (entry == end) {
            break;
        }
    }
    return entry;
}

PG_USUAL const pg_entry *pg_index_start(pg_index *index) {
    const pg_rect *area = &index->area;
    pg_index_cursor *cursor = index->cursors;
    for (const pg_index_list *list = index->lists;; list++) {
        for (int32_t y0 = area->y0; list->bottom <= y0;) {
            list++;
        }
        if (list->top >= area->y1) {
            break;
        }
        cursor->end = list[1].first;
        cursor->entry = seek(list->first, cursor->end, area);
        cursor += cursor->entry != cursor->end;
    }
    index->cursors_end = cursor;
    const pg_entry *cover = NULL;
    for (const pg_entry *entry = index->lists[0].first; entry != index->covers_end;
         entry = entry->next_shown) {
        if (entry->at.shown.y0 <= area->y0 && entry->at.shown.y1 >= area->y1 &&
            entry->at.shown.x0 <= area->x0 && entry->at.shown.x1 >= area->x1) {
            cover = entry;
        }
    }
    return cover;
}

PG_USUAL const pg_entry *pg_index_next(pg_index *index) {
    pg_index_cursor *lowest = index->cursors;
    for (pg_index_cursor *cursor = lowest + 1; cursor != index->cursors_end; cursor++) {
        lowest = pg_index_is_below(index, cursor->entry, lowest->entry) ? cursor : lowest;
    }
    const pg_entry *entry = lowest->entry;
    if (entry->next_shown == lowest->end ||
        (lowest->entry = seek(entry->next_shown, lowest->end, &index->area)) == lowest->end) {
        *lowest = *--index->cursors_end;
    }
    return entry;
}
