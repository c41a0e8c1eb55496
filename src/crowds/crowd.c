// A crowd's members: spawning them, and what a tick does to them.
#include "journey.h"

#if PG_CROWDS

pg_result pg_crowd_set_bounds(pg_crowd *crowd, const pg_rect *bounds) {
    pg_rect within = {-PG_CROWD_REACH, -PG_CROWD_REACH, PG_CROWD_REACH, PG_CROWD_REACH};
    if (bounds && !pg_rect_clip(&within, bounds)) {
        return PG_ERR_RANGE;
    }
    crowd->bounds.rect = within;
    return PG_OK;
}

pg_result pg_crowd_init(pg_crowd *crowd, const pg_crowd_desc *desc) {
    if (desc->count < 0 || desc->edge > PG_WRAP || desc->wall >= PG_WRAP) {
        return PG_ERR_RANGE;
    }
    crowd->desc = *desc;
    crowd->latest = 0;
    crowd->searches = 0;
    return pg_crowd_set_bounds(crowd, NULL);
}

// Goes round from the latest, so that a walk through the crowd finds each at once. Without a
// sprite, it finds a dead member.
PG_NOINLINE pg_member *pg_crowd_find(pg_crowd *crowd, const pg_sprite *sprite) {
    int32_t at = crowd->latest;
    for (int32_t left = crowd->desc.count; left > 0; left--) {
        pg_member *member = &crowd->desc.members[at];
        if (sprite ? member->sprite == sprite : !member->sprite->visible) {
            crowd->latest = at;
            return member;
        }
        at = at + 1 < crowd->desc.count ? at + 1 : 0;
    }
    return NULL;
}

// To the next frame of its run, or else to the first.
static PG_NOINLINE void animate(const pg_crowd_desc *desc, pg_member *member, bool next) {
    pg_sprite *sprite = member->sprite;
    int32_t frames = desc->frames ? desc->frames : pg_bitmap_frames(sprite->bitmap);
    int32_t shown = pg_floor_mod(sprite->frame, frames);
    int32_t change = next && shown + 1 < frames ? 1 : -shown;
    pg_sprite_set_frame(sprite, (int32_t)((uint32_t)sprite->frame + (uint32_t)change));
    member->frame_age = 0;
}

pg_member *pg_crowd_spawn(pg_crowd *crowd) {
    pg_member *member = pg_crowd_find(crowd, NULL);
    if (member) {
        member->velocity[0] = member->velocity[1] = 0;
        member->life = 0;
        if (crowd->desc.frame_ticks) {
            animate(&crowd->desc, member, false);
        }
        if (member->sprite->effect == PG_EFFECT_FLASH) {
            pg_sprite_set_effect(member->sprite, PG_EFFECT_NONE, 0);
        }
        pg_sprite_set_visible(member->sprite, true);
    }
    return member;
}

int32_t pg_crowd_tick(pg_crowd *crowd, pg_listener *listener) {
    const pg_crowd_desc *desc = &crowd->desc;
    pg_journey trip;
    trip.crowd = crowd;
    int32_t living = 0;
    const pg_member *end = desc->members + desc->count;
    for (pg_member *member = desc->members; member != end; member++) {
        pg_sprite *sprite = member->sprite;
        if (!sprite->visible) {
            continue;
        }
        living++;
        if (desc->frame_ticks && ++member->frame_age >= desc->frame_ticks) {
            animate(desc, member, true);
        }
        if (desc->gravity) {
            member->velocity[1] = pg_clamp_coord(member->velocity[1] + desc->gravity);
        }
        pg_member_box(sprite, &trip.box.rect);
        trip.dies = member->life && --member->life == 0;
        trip.sides = 0;
        pg_journey_make(&trip, sprite, member->velocity);
        if (trip.sides | trip.dies) {
            pg_sprite_set_visible(sprite, !trip.dies);
            living -= (int32_t)trip.dies;
            if (listener && !listener->hear(listener, sprite, NULL, trip.sides)) {
                break;
            }
        }
    }
    return living;
}

#endif
