// How tall a wall looks, for both the rays and the textured columns.
#ifndef PICOGAME_WALL_H
#define PICOGAME_WALL_H

#include "picogame/base.h"

#define PG_WALL_NEAREST 655 // Q16: no wall counts as nearer

PG_INLINE int32_t pg_wall_height(int32_t screen_height, int32_t distance) {
    return (int32_t)(((uint32_t)screen_height << 16) / (uint32_t)distance);
}

PG_INLINE int32_t pg_wall_top(int32_t screen_height, int32_t wall_height) {
    return (screen_height >> 1) - (wall_height >> 1);
}

#endif
