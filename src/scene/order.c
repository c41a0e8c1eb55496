// What a refresh does for z, y_sort and groups.
#include "refresh.h"

enum { Z_CHAINS = 32, DIGIT_BITS = 4, DIGITS = 1 << DIGIT_BITS };

// So many layers that changed their z are compared with all others. The rest are just repainted.
enum { COMPARED_MAX = 64 };

PG_INLINE bool is_below(const pg_entry *entry, const pg_entry *other, int32_t depth,
                        int32_t other_depth) {
    return depth != other_depth ? depth < other_depth : entry < other;
}

PG_NOINLINE bool pg_entry_is_below(const pg_entry *entry, const pg_entry *other,
                                   const pg_scene *scene) {
    return is_below(entry, other, pg_order_of(scene, entry)->depth,
                    pg_order_of(scene, other)->depth);
}

const pg_entry *pg_scene_bottom(const pg_scene *scene) {
    const pg_entry *bottom = scene->desc.entries;
    const pg_entry *entry = bottom;
    for (size_t left = scene->count; left > 0; left--, entry++) {
        if (pg_entry_on_screen(entry) &&
            (!pg_entry_on_screen(bottom) || pg_entry_is_below(entry, bottom, scene))) {
            bottom = entry;
        }
    }
    return bottom;
}

// Puts each layer without y_sort behind or before the sorted ones of its z.
static void level_unsorted(const pg_scene *scene) {
    pg_entry *chains[Z_CHAINS] = {0}; // of the first y_sort entry of each z
    pg_entry *entry = scene->desc.entries;
    pg_order *order = scene->desc.orders;
    for (size_t left = scene->count; left > 0; left--, entry++, order++) {
        int32_t z = pg_depth_z(order->depth);
        pg_entry **first = &chains[(uint32_t)z % Z_CHAINS];
        while (*first && pg_depth_z(pg_order_of(scene, *first)->depth) != z) {
            first = &(*first)->next_shown;
        }
        if (!entry->y_sort) {
            pg_order_set_level(order, *first ? PG_LEVEL_BEFORE : PG_LEVEL_BEHIND);
        } else if (!*first) {
            *first = entry;
            entry->next_shown = NULL;
        }
    }
}

bool pg_refresh_arrange(pg_scene *scene) {
    if (scene->reordered) {
        scene->reordered = false;
        level_unsorted(scene);
    }
    bool changed = false;
    pg_entry *entry = scene->desc.entries;
    pg_order *order = scene->desc.orders;
    for (size_t left = scene->count; left > 0; left--, entry++, order++) {
        const pg_group *group = order->group;
        if (group && (group->position.x != order->shift.x || group->position.y != order->shift.y ||
                      group->hidden != entry->hidden)) {
            changed = true;
            order->shift = group->position;
            entry->hidden = group->hidden;
            entry->follows_view =
                !(order->shift.x | order->shift.y) && pg_parallax_is_whole(entry->parallax);
            if (!pg_entry_on_screen(entry)) {
                entry->state = PG_ENTRY_UNLOCATED;
            }
        }
    }
    return changed;
}

// The entry knows only the part of its layer that is in the play area.
static int32_t true_bottom(const pg_refresh *refresh, const pg_entry *entry) {
    pg_extent extent;
    entry->layer->ops->locate(entry->layer, &extent);
    return pg_min(extent.bounds.y1 + pg_entry_own_offset(entry, refresh).y, PG_LEVEL_BEFORE - 1);
}

// Marks the entry's overlap with the other, which may be itself.
static PG_NOINLINE void mark_overlap(pg_damage *damage, const pg_entry *entry,
                                     const pg_entry *other) {
    pg_rect rects[2];
    for (size_t i = 0; i < 2; i++, entry = other) {
        rects[i] = pg_entry_rect(entry);
    }
    if (pg_rect_clip(&rects[0], &rects[1])) {
        pg_damage_add(damage, &rects[0]);
    }
}

static PG_NOINLINE void mark_passed(pg_refresh *refresh) {
    const pg_scene *scene = refresh->scene;
    size_t compared = 0;
    for (const pg_entry *entry = scene->shown; entry; entry = entry->next_shown) {
        const pg_order *order = pg_order_of(scene, entry);
        if (order->depth == order->shown_depth) {
            continue;
        }
        if (++compared > COMPARED_MAX) {
            mark_overlap(&refresh->damage, entry, entry);
            continue;
        }
        for (const pg_entry *other = scene->shown; other; other = other->next_shown) {
            if (pg_entry_is_below(entry, other, scene) !=
                is_below(entry, other, order->shown_depth,
                         pg_order_of(scene, other)->shown_depth)) {
                mark_overlap(&refresh->damage, entry, other);
            }
        }
    }
}

// One pass of a radix sort: orders `shown` by a digit of each depth's distance from the least.
static PG_NOINLINE void sort_by_digit(pg_scene *scene, uint32_t least, uint32_t shift) {
    pg_entry *firsts[DIGITS];
    pg_entry **ends[DIGITS];
    for (size_t digit = 0; digit < DIGITS; digit++) {
        ends[digit] = &firsts[digit];
    }
    for (pg_entry *entry = scene->shown; entry; entry = entry->next_shown) {
        pg_order *order = pg_order_of(scene, entry);
        order->shown_depth = order->depth;
        size_t digit = (((uint32_t)order->depth - least) >> shift) % DIGITS;
        *ends[digit] = entry;
        ends[digit] = &entry->next_shown;
    }
    pg_entry *rest = NULL;
    for (size_t digit = DIGITS; digit-- > 0;) {
        *ends[digit] = rest;
        rest = firsts[digit];
    }
    scene->shown = rest;
}

void pg_refresh_sort(pg_refresh *refresh) {
    pg_scene *scene = refresh->scene;
    bool passed = false;
    int32_t least = INT32_MAX;
    int32_t most = INT32_MIN;
    for (const pg_entry *entry = scene->shown; entry; entry = entry->next_shown) {
        pg_order *order = pg_order_of(scene, entry);
        if (entry->y_sort) {
            int32_t bottom = entry->at.shown.y1;
            bottom = bottom < scene->area.y1 ? bottom : true_bottom(refresh, entry);
            pg_order_set_level(order, bottom);
            // If that is a new level, the layer has changed and all of it is marked.
            order->shown_depth = pg_depth_z(order->shown_depth) * PG_DEPTHS_OF_A_Z + bottom;
        }
        passed |= order->depth != order->shown_depth;
        least = pg_min(least, order->depth);
        most = pg_max(most, order->depth);
    }
    if (passed) {
        mark_passed(refresh);
    }
    uint32_t shift = 0;
    uint32_t span = (uint32_t)most - (uint32_t)least;
    do {
        sort_by_digit(scene, (uint32_t)least, shift);
        shift += DIGIT_BITS;
        span >>= DIGIT_BITS;
    } while (span);
}
