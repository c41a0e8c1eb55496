// Tests two sprites pixel for pixel by drawing them, so it cannot disagree with the screen. The
// first is drawn in white and the second as a shadow: grey is where they meet.
#include "picogame/crowd.h"

#include "../layers/sprite_shape.h"
#include "../raster/blit.h"

#if PG_CROWDS

enum { WHITE = 0xFFFF, PATCH = 16 };

typedef struct stencil {
    union {
        pg_extent extent;
        pg_sides box; // its bounds
    };
    pg_sprite sprite;
} stencil;

static PG_NOINLINE void make_stencil(stencil *made, const pg_sprite *sprite, pg_effect effect) {
    made->sprite = *sprite;
    pg_sprite_set_effect(&made->sprite, effect, WHITE);
    pg_sprite_locate(&made->sprite.layer, &made->extent);
}

// Where two stencils may meet, and the patch of that being tested.
typedef struct test {
    pg_sides area;
    int32_t size[2];
    stencil both[2];
} test;

// Sizes the patch that starts `at` along an axis, and returns where the next one starts. Where both
// sprites are much enlarged, one row or column stands for all that show the same of each bitmap.
static PG_NOINLINE int32_t size_patch(test *job, int axis, int32_t at) {
    int32_t alike = INT32_MAX;
    job->size[axis] = 1;
    for (const stencil *one = job->both; one != job->both + 2; one++) {
        if (one->sprite.angle || one->sprite.scale < PATCH * PG_UNIT) {
            return at + (job->size[axis] = pg_min(job->area.side[axis + 2] - at, PATCH));
        }
        uint32_t step = (1U << 24) / one->sprite.scale;
        uint16_t rest = ~((uint32_t)(at - one->box.side[axis]) * step);
        alike = pg_min(alike, (int32_t)(rest / step));
    }
    return at + 1 + alike;
}

static bool meet(test *job, pg_painter *painter, int32_t x, int32_t y) {
    pg_color pixels[PATCH * PATCH];
    painter->surface = (pg_surface){pixels, job->size[0], job->size[1], job->size[0], NULL};
    painter->at = (pg_point){x, y};
    int32_t count = job->size[0] * job->size[1];
    pg_fill_span(pixels, count, 0);
    pg_sprite_draw(&job->both[0].sprite.layer, painter, -x, -y);
    pg_sprite_draw(&job->both[1].sprite.layer, painter, -x, -y);
    while (count > 0 && pixels[count - 1] != pg_shade(WHITE)) {
        count--;
    }
    return count;
}

bool pg_collide_pixels(const pg_sprite *a, const pg_sprite *b) {
    test job;
    make_stencil(&job.both[0], a, PG_EFFECT_FLASH);
    make_stencil(&job.both[1], b, PG_EFFECT_SHADOW);
    const pg_rect *area = &job.area.rect;
    job.area = job.both[0].box;
    pg_rect_clip(&job.area.rect, &job.both[1].box.rect);
    pg_painter painter;
    pg_painter_init(&painter);
    for (int32_t y = area->y0, next_y; y < area->y1; y = next_y) {
        next_y = size_patch(&job, 1, y);
        for (int32_t x = area->x0, next_x; x < area->x1; x = next_x) {
            next_x = size_patch(&job, 0, x);
            if (meet(&job, &painter, x, y)) {
                return true;
            }
        }
    }
    return false;
}

#endif
