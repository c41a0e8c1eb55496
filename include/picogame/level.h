// Levels: the const data that a map of Tiled or LDtk becomes, and the calls that show and query it.
// docs/reference/maps.md has an example. It is all in this header, so only a program that
// includes it pays.
#ifndef PICOGAME_LEVEL_H
#define PICOGAME_LEVEL_H

#include <string.h>

#include "scene.h"
#include "sprite.h"
#include "tilemap.h"

#if !PG_ORDER || !PG_MAPS
#error "levels need PG_ORDER and PG_MAPS"
#endif

PG_BEGIN_DECLS

// The z of the actors' layer, in every level. All of a level is below z 0.
#define PG_ACTORS_Z (-1000)

// A list or a class has its length as its number, and its members follow as "path.0" or
// "body.mass".
typedef struct pg_property {
    const char *name;
    const char *text; // a number is spelled out
    int32_t number;   // rounded; 1 for true, and 0 for a text
    int32_t fine;     // the number times PG_UNIT
} pg_property;

typedef struct pg_properties {
    const pg_property *items;
    size_t count;
} pg_properties;

typedef struct pg_level_art {
    const pg_bitmap *bitmap;
    const pg_properties *tiles; // by tile number. A tile's class is its property "class"
    size_t tile_count;
} pg_level_art;

typedef struct pg_level_animation {
    const uint32_t *durations_ms;
    const uint8_t *frames;
    uint32_t period_ms;
    uint8_t tile;
} pg_level_animation;

typedef struct pg_level_layer {
    const char *name, *kind; // its kind is its class
    pg_properties data;
    bool visible;
    pg_placement placement;
} pg_level_layer;

// One tilemap. A layer may take several, or none.
typedef struct pg_level_part {
    const pg_level_layer *layer; // NULL for walls that are gathered from several layers or objects
    const pg_level_art *art;
    const uint8_t *cells, *turns;
    const pg_level_animation *animations;
    size_t animation_count;
    pg_point position;
    int32_t cols, rows;
    bool drawn, repeat_x, repeat_y;
} pg_level_part;

typedef enum pg_shape {
    PG_SHAPE_POINT,
    PG_SHAPE_RECTANGLE,
    PG_SHAPE_ELLIPSE,
    PG_SHAPE_CAPSULE,
    PG_SHAPE_POLYGON,
    PG_SHAPE_POLYLINE,
    PG_SHAPE_TEXT,
} pg_shape;

typedef struct pg_level_object {
    const char *name, *kind;
    pg_properties data;
    const pg_level_layer *layer;
    int32_t id;
    pg_rect box; // around its shape
    pg_shape shape;
    const pg_point *points; // of a polygon or polyline, or the corners of a turned shape
    size_t point_count;
    bool visible;
    const pg_level_art *art; // NULL without a picture. The next five are for its sprite
    const pg_level_animation *animation;
    pg_point position, anchor;
    int16_t angle;
    uint8_t alpha;
} pg_level_object;

typedef struct pg_level_neighbour {
    const char *side, *name; // the side is "n", "ne" and so on
    pg_point origin, size;   // in this level's coordinates
} pg_level_neighbour;

typedef struct pg_level {
    const char *name, *kind;
    pg_properties data;
    pg_rect area;
    pg_point origin; // in its world
    pg_color background;
    const pg_level_layer *layers;
    size_t layer_count;
    const pg_level_part *parts;
    size_t part_count;
    const pg_level_object *objects;
    size_t object_count;
    const pg_level_neighbour *neighbours;
    size_t neighbour_count;
    size_t walls; // the part that stops boxes, with `ground`
    pg_ground ground;
} pg_level;

typedef struct pg_world {
    const pg_level *levels;
    size_t count;
} pg_world;

// --- Queries. Each gives NULL if there is no such thing.

static inline const pg_property *pg_property_find(pg_properties data, const char *name) {
    for (size_t i = 0; i < data.count; i++) {
        if (!strcmp(data.items[i].name, name)) {
            return &data.items[i];
        }
    }
    return NULL;
}

static inline const pg_level *pg_world_find(const pg_world *world, const char *name) {
    for (size_t i = 0; i < world->count; i++) {
        if (!strcmp(world->levels[i].name, name)) {
            return &world->levels[i];
        }
    }
    return NULL;
}

static inline const pg_level_layer *pg_level_find_layer(const pg_level *level, const char *name) {
    for (size_t i = 0; i < level->layer_count; i++) {
        if (!strcmp(level->layers[i].name, name)) {
            return &level->layers[i];
        }
    }
    return NULL;
}

// The next object with this name or class. `after` is NULL at first, and then the last one found.
static inline const pg_level_object *pg_level_find(const pg_level *level, const char *key,
                                                   const pg_level_object *after) {
    for (size_t i = after ? (size_t)(after - level->objects) + 1 : 0; i < level->object_count;
         i++) {
        const pg_level_object *object = &level->objects[i];
        if (!strcmp(object->name, key) || !strcmp(object->kind, key)) {
            return object;
        }
    }
    return NULL;
}

// The object that a reference names.
static inline const pg_level_object *pg_level_find_id(const pg_level *level, int32_t id) {
    for (size_t i = 0; i < level->object_count; i++) {
        if (level->objects[i].id == id) {
            return &level->objects[i];
        }
    }
    return NULL;
}

// --- A level in a scene

typedef struct pg_level_map {
    pg_tilemap tilemap;
    uint8_t frames[PG_TILE_NUMBERS];
} pg_level_map;

// Start it zeroed, but for the first group of fields. NAME is that of the map's header.
typedef struct pg_level_view {
    pg_scene *scene;    // with `orders`, and room for NAME_MAX_LAYERS besides the game's own
    pg_level_map *maps; // NAME_MAX_PARTS: maps[i] shows level->parts[i]
    pg_sprite *sprites; // NAME_MAX_OBJECTS: sprites[i] shows level->objects[i], if that has art
    uint8_t *cells;     // optional, NAME_MAX_CELLS: with it the maps can be edited
    size_t map_count, sprite_count, cell_count;

    const pg_level *level;
    pg_group group; // what the game adds with it leaves with the level too
    uint32_t time_ms;
} pg_level_view;

// For the calls here.
static inline pg_result pg_level_place(pg_level_view *view, pg_layer *item,
                                       const pg_level_layer *layer) {
    pg_placement placement = layer->placement;
    placement.group = &view->group;
    return pg_scene_add_with(view->scene, item, &placement);
}

static inline pg_result pg_level_start_part(pg_level_view *view, pg_level_map *map,
                                            const pg_level_part *part, size_t *cells_used) {
    size_t count = (size_t)part->cols * (size_t)part->rows;
    pg_tilemap_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.tileset = part->art->bitmap;
    desc.repeat_x = part->repeat_x;
    desc.repeat_y = part->repeat_y;
    desc.cols = part->cols;
    desc.rows = part->rows;
    if (view->cells) {
        uint8_t *copy = view->cells + *cells_used;
        *cells_used += part->turns ? 2 * count : count;
        if (*cells_used > view->cell_count) {
            return PG_ERR_FULL;
        }
        desc.cells = (uint8_t *)memcpy(copy, part->cells, count);
        desc.turns = part->turns ? (uint8_t *)memcpy(copy + count, part->turns, count) : NULL;
    } else {
        desc.const_cells = part->cells;
        memcpy(&desc.turns, &part->turns, sizeof desc.turns); // never written without `cells`
    }
    desc.frames = part->animations ? (uint8_t *)memset(map->frames, 0, sizeof map->frames) : NULL;
    pg_result result = pg_tilemap_init(&map->tilemap, &desc);
    if (result != PG_OK) {
        return result;
    }
    map->tilemap.sealed = !view->cells;
    pg_tilemap_move(&map->tilemap, part->position.x, part->position.y);
    bool shown = part->drawn && part->layer->visible;
    return shown ? pg_level_place(view, &map->tilemap.layer, part->layer) : PG_OK;
}

static inline pg_result pg_level_start_sprite(pg_level_view *view, pg_sprite *sprite,
                                              const pg_level_object *object) {
    pg_result result = pg_sprite_init(sprite, object->art->bitmap);
    if (result != PG_OK) {
        return result;
    }
    pg_sprite_move(sprite, object->position.x, object->position.y);
    pg_sprite_set_anchor(sprite, object->anchor.x, object->anchor.y);
    pg_sprite_set_angle(sprite, object->angle);
#if PG_BLEND
    pg_sprite_set_alpha(sprite, object->alpha);
#endif
    pg_sprite_set_visible(sprite, object->visible && object->layer->visible);
    return pg_level_place(view, &sprite->layer, object->layer);
}

// Swaps the scene's level for this one; the game's own layers stay. PG_ERR_MISSING for NULL, and
// PG_ERR_FULL if an array is too short. After an error that came midway, no level is shown.
PG_MUST_USE static inline pg_result pg_level_show(pg_level_view *view, const pg_level *level) {
    if (!level) {
        return PG_ERR_MISSING;
    }
    if (level->part_count > view->map_count || level->object_count > view->sprite_count) {
        return PG_ERR_FULL;
    }
    pg_result result = pg_scene_remove_group(view->scene, &view->group);
    if (result != PG_OK) {
        return result;
    }
    view->level = level;
    view->time_ms = 0;
    view->scene->desc.background = level->background;
    pg_scene_invalidate(view->scene);
    size_t cells_used = 0;
    for (size_t i = 0; i < level->part_count && result == PG_OK; i++) {
        result = pg_level_start_part(view, &view->maps[i], &level->parts[i], &cells_used);
    }
    for (size_t i = 0; i < level->object_count && result == PG_OK; i++) {
        const pg_level_object *object = &level->objects[i];
        result = object->art ? pg_level_start_sprite(view, &view->sprites[i], object) : PG_OK;
    }
    if (result != PG_OK) {
        PG_CHECK(pg_scene_remove_group(view->scene, &view->group));
        view->level = NULL;
    }
    return result;
}

// The calls below need a level to be shown.
static inline const pg_level *pg_level_shown(const pg_level_view *view) {
    PG_ASSERT(view->level && "no level is shown");
    return view->level;
}

static inline uint8_t pg_level_animation_frame(const pg_level_animation *animation, uint32_t ms) {
    size_t step = 0;
    for (ms %= animation->period_ms; ms >= animation->durations_ms[step]; step++) {
        ms -= animation->durations_ms[step];
    }
    return animation->frames[step];
}

// Lets time pass for the animated tiles and objects.
static inline void pg_level_tick(pg_level_view *view, uint32_t ms) {
    const pg_level *level = pg_level_shown(view);
    view->time_ms += ms;
    for (size_t i = 0; i < level->part_count; i++) {
        for (size_t j = 0; j < level->parts[i].animation_count; j++) {
            const pg_level_animation *animation = &level->parts[i].animations[j];
            uint8_t frame = pg_level_animation_frame(animation, view->time_ms);
            PG_CHECK(pg_tilemap_set_frame(&view->maps[i].tilemap, animation->tile, frame));
        }
    }
    for (size_t i = 0; i < level->object_count; i++) {
        const pg_level_animation *animation = level->objects[i].animation;
        if (animation) {
            uint8_t frame = pg_level_animation_frame(animation, view->time_ms);
            pg_sprite_set_frame(&view->sprites[i], frame);
        }
    }
}

// As pg_tilemap_move_over, against all of the level's solids and platforms.
static inline unsigned pg_level_move_box(const pg_level_view *view, pg_rect *box, pg_point step) {
    const pg_level *level = pg_level_shown(view);
    return pg_tilemap_move_over(&view->maps[level->walls].tilemap, box, step, &level->ground);
}

// The first tilemap of the layer with this name, or NULL.
static inline pg_tilemap *pg_level_tilemap(const pg_level_view *view, const char *name) {
    const pg_level_layer *layer = pg_level_find_layer(pg_level_shown(view), name);
    for (size_t i = 0; layer && i < view->level->part_count; i++) {
        if (view->level->parts[i].layer == layer) {
            return &view->maps[i].tilemap;
        }
    }
    return NULL;
}

// That property of the highest tile at a pixel that has it, or NULL.
static inline const pg_property *pg_level_tile_property(const pg_level_view *view, pg_point pixel,
                                                        const char *name) {
    for (size_t i = pg_level_shown(view)->part_count; i-- > 0;) {
        const pg_level_art *art = view->level->parts[i].art;
        const pg_tilemap *map = &view->maps[i].tilemap;
        int32_t x = pixel.x - map->position.x;
        int32_t y = pixel.y - map->position.y;
        if (x < 0 || y < 0) {
            continue;
        }
        uint8_t tile = pg_tilemap_get(map, x / art->bitmap->width, y / art->bitmap->height);
        const pg_property *found =
            tile < art->tile_count ? pg_property_find(art->tiles[tile], name) : NULL;
        if (found) {
            return found;
        }
    }
    return NULL;
}

PG_END_DECLS

#endif
