// Shows the manual's town. C++ wants a converted header's fields in the order of level.h.
#include <picogame/board.h>

#include "rooms.h"

static pg_entry entries[ROOMS_MAX_LAYERS];
static pg_order orders[ROOMS_MAX_LAYERS];
static pg_level_map maps[ROOMS_MAX_PARTS];
static pg_sprite sprites[ROOMS_MAX_OBJECTS];
static pg_scene scene;
static pg_level_view view = {&scene, maps, sprites, nullptr, ROOMS_MAX_PARTS, ROOMS_MAX_OBJECTS};

int main() {
    pg_scene_desc desc = {};
    desc.entries = entries;
    desc.orders = orders;
    desc.capacity = ROOMS_MAX_LAYERS;
    PG_CHECK(pg_board_open(&desc));
    PG_CHECK(pg_scene_init(&scene, &desc));
    PG_CHECK(pg_level_show(&view, pg_world_find(&rooms_world, "town")));
    while (pg_board_next_frame(25)) {
        pg_level_tick(&view, 25);
        PG_CHECK(pg_scene_refresh(&scene));
    }
}
