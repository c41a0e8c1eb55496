// Colours, geometry and results, shared by every other header.
#ifndef PICOGAME_BASE_H
#define PICOGAME_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "config.h"

#ifdef __cplusplus
#define PG_BEGIN_DECLS extern "C" {
#define PG_END_DECLS }
#else
#define PG_BEGIN_DECLS
#define PG_END_DECLS
#endif

// For helpers on the frame path, which a size-optimised build would otherwise call; and for hot
// loops that need all the registers to themselves.
#ifdef __GNUC__
#define PG_INLINE static inline __attribute__((always_inline))
#define PG_NOINLINE __attribute__((noinline))
#else
#define PG_INLINE static inline
#define PG_NOINLINE
#endif

// Where the code of a refresh lies. The densest never waits for the flash. The rest, in order:
//   PG_ONCE      what a usual refresh runs once, or once for a layer
//   PG_USUAL     what it runs for each strip
//   PG_CALLBACK  what only strip callbacks need
// Two neighbours fit in 8 KB, so they take only one of the two ways of an RP2's cache. They are
// aligned alike because the link scripts sort by that before the name. PG_FAR lets a few calls
// reach between RAM and flash in less code than the linker would add.
#if PG_RAM_CODE
#define PG_IN_RAM __attribute__((section(".time_critical.picogame")))
#define PG_ONCE __attribute__((section(".flashdata.picogame.1"), aligned(4)))
#define PG_USUAL __attribute__((section(".flashdata.picogame.2"), aligned(4)))
#define PG_CALLBACK __attribute__((section(".flashdata.picogame.3"), aligned(4)))
#define PG_FAR __attribute__((long_call, noinline))
#else
#define PG_IN_RAM
#define PG_ONCE
#define PG_USUAL
#define PG_CALLBACK
#define PG_FAR PG_NOINLINE
#endif

// Stops the program at a misuse that no result reports. NDEBUG, which a release build defines,
// drops the checks. To report in another way, define it yourself, as an expression.
#ifndef PG_ASSERT
#ifdef NDEBUG
#define PG_ASSERT(condition) ((void)0)
#else
#include <assert.h>
#define PG_ASSERT(condition) assert(condition)
#endif
#endif

// Has the compiler warn of a result that is dropped. Define it as nothing to allow that.
#ifndef PG_MUST_USE
#ifdef __GNUC__
#define PG_MUST_USE __attribute__((warn_unused_result))
#else
#define PG_MUST_USE
#endif
#endif

PG_BEGIN_DECLS

// Each result with its message.
#define PG_RESULTS(X)                                                                              \
    X(PG_OK, "no error")                                                                           \
    X(PG_ERR_RANGE, "a value is out of range")                                                     \
    X(PG_ERR_BUFFER, "a buffer is missing or too short")                                           \
    X(PG_ERR_FULL, "the storage is full")                                                          \
    X(PG_ERR_MISSING, "the layer is not in the scene")                                             \
    X(PG_ERR_BUSY, "a frame is being drawn")                                                       \
    X(PG_ERR_BUS, "the bus failed")                                                                \
    X(PG_ERR_UNSUPPORTED, "the panel cannot do that")                                              \
    X(PG_ERR_ABORTED, "a callback stopped the frame")

#define PG_RESULT_NAME(name, text) name,
typedef enum pg_result { PG_RESULTS(PG_RESULT_NAME) } pg_result;
#undef PG_RESULT_NAME

const char *pg_result_text(pg_result result);

PG_INLINE bool pg_is_ok(pg_result result) {
    return result == PG_OK;
}

// Makes a call that only a mistake in the program could make fail, and asserts that it did not.
#define PG_CHECK(call) (pg_is_ok(call) ? (void)0 : PG_ASSERT(false && #call))

// RGB565 in wire order: the two bytes are exchanged, so that red comes first in memory.
typedef uint16_t pg_color;

// The colour of three 8-bit channels. A constant expression when they are.
#define PG_RGB(r, g, b)                                                                            \
    ((pg_color)(((r)&0xF8) | ((g)&0xE0) >> 5 | ((g)&0x1C) << 11 | ((b)&0xF8) << 5))

// Converts between wire order and the native value, 2048 R + 32 G + B.
PG_INLINE uint16_t pg_color_swap(uint16_t color) {
    return (uint16_t)(color << 8 | color >> 8);
}

// x grows right and y down. Calls clamp coordinates to this limit, so that no sum wraps.
#define PG_COORD_MAX ((int32_t)1 << 29)

// Fine positions, speeds, scales and anchors count in 1/256.
#define PG_UNIT 256

typedef struct pg_point {
    int32_t x, y;
} pg_point;

// Half open: x1 and y1 are outside. Empty unless x0 < x1 and y0 < y1.
typedef struct pg_rect {
    int32_t x0, y0, x1, y1;
} pg_rect;

PG_INLINE int32_t pg_min(int32_t a, int32_t b) {
    return a < b ? a : b;
}

PG_INLINE int32_t pg_max(int32_t a, int32_t b) {
    return a > b ? a : b;
}

PG_INLINE int32_t pg_clamp(int32_t value, int32_t low, int32_t high) {
    return pg_min(pg_max(value, low), high);
}

int32_t pg_clamp_coord(int32_t value);

// Rounds down, also below zero. The divisor is positive.
int32_t pg_floor_div(int32_t value, int32_t divisor);
int32_t pg_floor_mod(int32_t value, int32_t divisor);

// The rectangle with this corner and size, each clamped first.
pg_rect pg_rect_at(int32_t x, int32_t y, int32_t width, int32_t height);

PG_INLINE bool pg_rect_empty(const pg_rect *rect) {
    return rect->x0 >= rect->x1 || rect->y0 >= rect->y1;
}

// Cuts `rect` to `limit`. Returns whether anything is left.
bool pg_rect_clip(pg_rect *rect, const pg_rect *limit);

// Grows `rect` to hold `other`. An empty one counts for nothing.
void pg_rect_include(pg_rect *rect, const pg_rect *other);

void pg_rect_shift(pg_rect *rect, int32_t dx, int32_t dy);

// Moves each side outwards.
void pg_rect_grow(pg_rect *rect, int32_t by);

// Whether two rectangles overlap. Those that only abut do not. A point is a rectangle of 1x1.
PG_INLINE bool pg_collide(const pg_rect *a, const pg_rect *b) {
    return a->x0 < b->x1 && b->x0 < a->x1 && a->y0 < b->y1 && b->y0 < a->y1;
}

// Whether they overlap or abut.
PG_INLINE bool pg_rects_touch(const pg_rect *a, const pg_rect *b) {
    return a->x0 <= b->x1 && b->x0 <= a->x1 && a->y0 <= b->y1 && b->y0 <= a->y1;
}

// 32767 times the sine of any whole number of degrees.
int32_t pg_sine(int32_t degrees);

PG_END_DECLS

#endif
