// Finds the boxes of two crowds that overlap, without trying each pair.
//
// The smaller crowd is halved again and again, and each half keeps only those of the other crowd
// that reach the rectangle around it. A group is cut along whichever of the four sides its boxes
// differ most in, so a row, a column and a mix of sizes all come apart.
#include "journey.h"

#if PG_CROWDS

// Lists of members run through the members' own memory: entry i of a list is `members[i].order[k]`.
// A crowd that is tested against itself is in both.
enum { HALVED, SIFTED };

enum { FEW = 3 }; // not worth halving

typedef struct search {
    pg_listener *listener;
    pg_crowd *crowds[2];
    pg_member *sifted; // the start of that list
    uint32_t searches; // of both crowds, when this one began
    int32_t inset;
    int32_t hits;  // -1 once it has ended
    bool exchange; // the caller's first crowd is the sifted one
} search;

int32_t pg_crowd_hits_box(pg_crowd *crowd, const pg_rect *box, int32_t inset,
                          pg_listener *listener) {
    int32_t hits = 0;
    const pg_member *member = crowd->desc.members;
    for (int32_t left = crowd->desc.count; left > 0; left--, member++) {
        pg_sprite *sprite = member->sprite;
        if (sprite->visible && pg_sprite_overlaps(sprite, box, inset)) {
            hits++;
            if (listener && !listener->hear(listener, sprite, NULL, 0)) {
                break;
            }
        }
    }
    return hits;
}

// The listener may have changed anything since the boxes were noted, so this looks again.
static PG_NOINLINE void report(search *job, const pg_member *halved, const pg_member *sifted) {
    pg_sprite *first = (job->exchange ? sifted : halved)->sprite;
    pg_sprite *second = (job->exchange ? halved : sifted)->sprite;
    if ((job->crowds[0] == job->crowds[1] && halved > sifted) || first == second ||
        !(first->visible & second->visible)) {
        return;
    }
    pg_rect box;
    pg_sprite_hit_box(second, &box);
    if (pg_sprite_overlaps(first, &box, job->inset)) {
        job->hits++;
        if (job->listener &&
            (!job->listener->hear(job->listener, first, second, 0) ||
             job->crowds[0]->searches + job->crowds[1]->searches != job->searches)) {
            job->hits = -1;
        }
    }
}

// Brings those that hit `area` to the front of the sifted list, which is not empty. Returns where
// they end.
static PG_NOINLINE pg_member *sift(const search *job, const pg_member *end, const pg_rect *area) {
    int32_t inset = job->inset;
    const pg_rect near = {area->x0 + inset, area->y0 + inset, area->x1 - inset, area->y1 - inset};
    pg_member *kept = job->sifted;
    pg_member *at = kept;
    do {
        pg_member *member = at->order[SIFTED];
        if (pg_collide(&member->box.rect, &near)) {
            at->order[SIFTED] = kept->order[SIFTED];
            kept++->order[SIFTED] = member;
        }
    } while (++at != end);
    return kept;
}

typedef struct cut {
    pg_sides around;
    int side;       // that the boxes differ most in
    int32_t spread; // by how much
    int32_t middle;
} cut;

static PG_NOINLINE void measure(const pg_member *first, const pg_member *end, cut *group) {
    group->spread = -1;
    for (int side = 0; side < 4; side++) {
        int32_t low = INT32_MAX;
        int32_t high = INT32_MIN;
        for (const pg_member *at = first; at != end; at++) {
            int32_t value = at->order[HALVED]->box.side[side];
            low = pg_min(low, value);
            high = pg_max(high, value);
        }
        group->around.side[side] = side < 2 ? low : high;
        if (high - low > group->spread) {
            group->side = side;
            group->spread = high - low;
            group->middle = (low + high) >> 1;
        }
    }
}

// In bytes, as a count would take a division.
PG_INLINE ptrdiff_t length_of(const pg_member *first, const pg_member *end) {
    return (const char *)end - (const char *)first;
}

// Only the smaller half is a call, so they nest no deeper than the logarithm of the count.
// NOLINTNEXTLINE(misc-no-recursion)
static void meet(search *job, pg_member *first, pg_member *end, pg_member *sifted_end) {
    while (length_of(first, end) > FEW * (ptrdiff_t)sizeof *end && job->hits >= 0) {
        cut group;
        measure(first, end, &group);
        sifted_end = sift(job, sifted_end, &group.around.rect);
        if (sifted_end == job->sifted) {
            return;
        }
        if (group.spread == 0) {
            break; // they all have one box, so each try below is a hit
        }
        pg_member *half = first;
        for (pg_member *at = first; at != end; at++) {
            pg_member *member = at->order[HALVED];
            if (member->box.side[group.side] <= group.middle) {
                at->order[HALVED] = half->order[HALVED];
                half++->order[HALVED] = member;
            }
        }
        if (length_of(first, half) < length_of(half, end)) {
            meet(job, first, half, sifted_end);
            first = half;
        } else {
            meet(job, half, end, sifted_end);
            end = half;
        }
    }
    for (; first != end && job->hits >= 0; first++) {
        const pg_member *member = first->order[HALVED];
        const pg_member *hit = sift(job, sifted_end, &member->box.rect);
        while (hit != job->sifted && job->hits >= 0) {
            report(job, member, (--hit)->order[SIFTED]);
        }
    }
}

// Notes the boxes of the living, and lists them in both lists. Returns where those end.
static PG_NOINLINE pg_member *gather(pg_crowd *crowd) {
    pg_member *end = crowd->desc.members;
    pg_member *member = end;
    for (int32_t left = crowd->desc.count; left > 0; left--, member++) {
        if (member->sprite->visible) {
            pg_member_box(member->sprite, &member->box.rect);
            end->order[HALVED] = end->order[SIFTED] = member;
            end++;
        }
    }
    crowd->searches++;
    return end;
}

int32_t pg_crowd_hits(pg_crowd *crowd, pg_crowd *others, int32_t inset, pg_listener *listener) {
    bool exchange = others->desc.count < crowd->desc.count;
    pg_crowd *halved = exchange ? others : crowd;
    pg_crowd *sifted = exchange ? crowd : others;
    pg_member *halved_end = gather(halved);
    pg_member *sifted_end = gather(sifted);
    search job = {listener,
                  {halved, sifted},
                  sifted->desc.members,
                  halved->searches + sifted->searches,
                  pg_clamp_coord(inset),
                  0,
                  exchange};
    if (sifted_end != job.sifted) {
        meet(&job, halved->desc.members, halved_end, sifted_end);
    }
    return job.hits;
}

#endif
