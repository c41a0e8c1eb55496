// A body covers a block of cells, and the field has a *node* for each place of that block, named by
// its first cell. The first half of the memory holds the nodes inside a closed border, and the
// second half the queue of a breadth-first search.
#include "picogame/field.h"

#include "journey.h"

#if PG_CROWDS

// Any other node holds its distance plus NEAREST.
enum { CLOSED, OPEN, NEAREST };

pg_result pg_field_init(pg_field *field, const pg_field_desc *desc) {
    const pg_tilemap_desc *map = &desc->map->desc;
    field->desc = *desc;
    field->axes[0].tile = map->tileset->width;
    field->axes[1].tile = map->tileset->height;
    field->axes[0].body = desc->body.x;
    field->axes[1].body = desc->body.y;
    field->axes[0].cells = map->cols;
    field->axes[1].cells = map->rows;
    int32_t stride = 1;
    for (int axis = 0; axis < 2; axis++) {
        pg_field_axis *way = &field->axes[axis];
        way->stride = stride;
        stride *= way->cells + 1 + axis;
        if (way->tile > PG_FIELD_TILE_MAX || stride > PG_FIELD_CELLS_MAX ||
            (uint32_t)way->body - 1 >= (uint32_t)(way->cells * way->tile)) {
            return PG_ERR_RANGE;
        }
        way->span = pg_floor_div(way->body - 1, way->tile) + 1;
    }
    return PG_OK;
}

static PG_NOINLINE bool is_wall(const pg_field *field, int32_t col, int32_t row) {
    const pg_tilemap_desc *map = &field->desc.map->desc;
    return pg_solids_hold(&field->desc.solids, map->const_cells[row * map->cols + col]);
}

// Where a box is on the field, along x or y.
typedef struct place {
    int32_t spot;   // in the scene
    int32_t inside; // the nearest pixel of the map, from its corner
    int32_t cell;   // of that
    int32_t node;   // the one whose middle is nearest
} place;

// Of the box's lowest rows. Returns the node.
static PG_NOINLINE uint16_t *locate_rows(const pg_field *field, const pg_rect *box, place at[2],
                                         int32_t rows) {
    const pg_field_axis *way = field->axes;
    int32_t height = pg_min(box->y1 - box->y0, rows);
    at[0].spot = (box->x0 + box->x1) >> 1;
    at[1].spot = box->y1 - ((height + 1) >> 1);
    at[0].inside = at[0].spot - field->desc.map->position.x;
    at[1].inside = at[1].spot - field->desc.map->position.y;
    uint16_t *node = field->desc.memory + way[1].stride;
    for (const place *end = at + 2; at != end; at++, way++) {
        at->inside = pg_clamp(at->inside, 0, way->cells * way->tile - 1);
        at->cell = pg_floor_div(at->inside, way->tile);
        int32_t first = at->inside - (((way->span - 1) * way->tile + 1) >> 1);
        at->node = pg_clamp(pg_floor_div(first, way->tile), 0, way->cells - way->span);
        node += (ptrdiff_t)at->node * way->stride;
    }
    return node;
}

// A target may have smaller feet than a chaser, and so stand closer under a wall.
static PG_NOINLINE uint16_t *locate(const pg_field *field, const pg_rect *box, place at[2]) {
    uint16_t *node = locate_rows(field, box, at, field->axes[1].body);
    return is_wall(field, at[0].cell, at[1].cell) ? locate_rows(field, box, at, 1) : node;
}

// Leaves each node OPEN or CLOSED, and returns their end.
static PG_NOINLINE uint16_t *survey(const pg_field *field) {
    const pg_field_axis *ways = field->axes;
    const pg_solids solids = field->desc.solids;
    const uint8_t *tile = field->desc.map->desc.const_cells;
    uint16_t *first = field->desc.memory + ways[1].stride;
    uint16_t *end = first;
    for (int32_t rows = ways[1].cells; rows > 0; rows--, end++) {
        for (const uint8_t *row_end = tile + ways[0].cells; tile != row_end; tile++) {
            *end++ = !pg_solids_hold(&solids, *tile);
        }
    }
    for (const pg_field_axis *way = ways; way != ways + 2; way++) {
        for (int32_t more = way->span - 1; more > 0; more--) {
            ptrdiff_t next = way->stride;
            for (uint16_t *node = first; node != end; node++) {
                *node &= node[next];
            }
        }
    }
    return end + ways[1].stride;
}

// Spreads from the nodes in the queue.
static PG_NOINLINE void flood(uint16_t *nodes, int32_t stride, const uint16_t *head,
                              uint16_t *tail) {
    while (head != tail) {
        int32_t from = *head++;
        uint16_t farther = nodes[from] + 1;
#define VISIT(index)                                                                               \
    if (nodes[index] == OPEN) {                                                                    \
        nodes[index] = farther;                                                                    \
        *tail++ = (uint16_t)(index);                                                               \
    }
        VISIT(from - 1)
        VISIT(from + 1)
        VISIT(from - stride)
        VISIT(from + stride)
    }
}

// As near as the middle of a body can come.
static PG_NOINLINE void aim_along(pg_field_axis *way, int32_t pixel) {
    way->target = pg_clamp(pixel, way->body >> 1, way->cells * way->tile - ((way->body + 1) >> 1));
}

void pg_field_aim(pg_field *field, const pg_rect *target) {
    pg_field_axis *way = field->axes;
    place at[2];
    locate(field, target, at);
    aim_along(&way[0], at[0].inside);
    aim_along(&way[1], at[1].inside);
    uint16_t *nodes = field->desc.memory;
    uint16_t *queue = survey(field);
    uint16_t *tail = queue;
    // Every block that covers the target's cell has arrived.
    for (int32_t row = at[1].cell; row >= 0 && row > at[1].cell - way[1].span; row--) {
        for (int32_t col = at[0].cell; col >= 0 && col > at[0].cell - way[0].span; col--) {
            int32_t index = (row + 1) * way[1].stride + col;
            if (nodes[index] == OPEN) {
                nodes[index] = NEAREST;
                *tail++ = (uint16_t)index;
            }
        }
    }
    flood(nodes, way[1].stride, queue, tail);
}

int32_t pg_field_distance(const pg_field *field, const pg_rect *box) {
    place at[2];
    return pg_max(*locate(field, box, at) - NEAREST, PG_NO_WAY);
}

// The way along an axis, -1 or 1, that leads nearer from both nodes; else 0.
static PG_NOINLINE int32_t downhill(const uint16_t *node, const uint16_t *beside,
                                    ptrdiff_t stride) {
    for (int32_t side = -1; side < 2; side += 2) {
        if (node[side * stride] == *node - 1 && beside[side * stride] == *beside - 1) {
            return side;
        }
    }
    return 0;
}

// The body heads for the middle of the next node. Where a wall holds it along one axis, the other
// brings it into line, so it cannot snag.
int32_t pg_field_chase(const pg_field *field, pg_sprite *sprite, int32_t speed) {
    pg_crowd walls = {.desc = {.map = field->desc.map, .ground.solids = field->desc.solids}};
    pg_journey trip;
    trip.crowd = &walls;
    trip.sides = trip.dies = 0;
    pg_sprite_hit_box(sprite, &trip.box.rect);
    place at[2];
    const uint16_t *node = locate(field, &trip.box.rect, at);
    if (*node < NEAREST) {
        return PG_NO_WAY;
    }
    const uint16_t *next = node;
    int32_t velocity[2];
    int32_t heading = 0;
    for (int axis = 0; axis < 2; axis++) {
        const pg_field_axis *way = &field->axes[axis];
        int32_t gap = way->target - at[axis].inside;
        int32_t facing = gap;
        if (*node > NEAREST) {
            facing = downhill(node, next, way->stride);
            next += (ptrdiff_t)facing * way->stride;
            gap = ((2 * (at[axis].node + facing) + way->span) * way->tile >> 1) - at[axis].inside;
        }
        // The second round moves the bits of x up to PG_HIT_LEFT and PG_HIT_RIGHT.
        heading = heading << 2 | (facing < 0 ? PG_HIT_TOP : facing ? PG_HIT_BOTTOM : 0);
        velocity[axis] = pg_clamp(gap * PG_UNIT, -speed, speed);
        trip.box.side[axis] = at[axis].spot - (way->body >> 1);
        trip.box.side[axis + 2] = trip.box.side[axis] + way->body;
    }
    if (velocity[0] && velocity[1]) {
        // 45/64 is one over the root of 2.
        velocity[0] = velocity[0] * 45 >> 6;
        velocity[1] = velocity[1] * 45 >> 6;
    }
    pg_journey_make(&trip, sprite, velocity);
    return heading;
}

// A line's way along x or y.
typedef struct walk {
    int32_t side;    // -1 or 1
    uint32_t length; // in pixels
    uint32_t ahead;  // half pixels from the start to the next border of a cell
    uint32_t across; // and from there to the one after
} walk;

static PG_NOINLINE void start_walk(walk *way, int32_t tile, const place *from, const place *to) {
    int32_t line = to->inside - from->inside;
    int32_t side = way->side = line >> 31 | 1;
    way->length = (uint32_t)(line * side);
    way->ahead = (uint32_t)(((2 * from->cell + side + 1) * tile - 2 * from->inside - 1) * side);
    way->across = 2 * (uint32_t)tile;
}

// Walks from cell to cell. The side of the line that the corner ahead is on tells which is next.
bool pg_field_sees(const pg_field *field, const pg_rect *from, const pg_rect *to) {
    place at[2];
    place end[2];
    locate(field, from, at);
    locate(field, to, end);
    walk x;
    walk y;
    start_walk(&x, field->axes[0].tile, &at[0], &end[0]);
    start_walk(&y, field->axes[1].tile, &at[1], &end[1]);
    // The products may wrap, but their difference is small.
    uint32_t cross = y.ahead * x.length - x.ahead * y.length;
    int32_t col = at[0].cell;
    int32_t row = at[1].cell;
    for (bool first = true; col != end[0].cell || row != end[1].cell; first = false) {
        // Through a corner, the cells on both sides of it count.
        if ((!first && is_wall(field, col, row)) ||
            (cross == 0 && is_wall(field, col, row + y.side))) {
            return false;
        }
        if ((int32_t)cross < 0) {
            row += y.side;
            cross += y.across * x.length;
        } else {
            col += x.side;
            cross -= x.across * y.length;
        }
    }
    return true;
}

#endif
