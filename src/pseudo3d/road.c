#include "picogame/pseudo3d.h"

#if PG_PSEUDO_3D
#include "../raster/fill.h"
#include "../raster/fixed.h"

// A wave's phase counts in 1/2^20 degree, so a full turn is 45 * 2^23.
#define TURN (360 << 20)

// phase + steps * step, less whole turns. As 2^24 mod 45 is 1, that takes no 64-bit division.
PG_NOINLINE static int32_t advance(int32_t phase, int32_t steps, int32_t step) {
    int64_t sum = (int64_t)steps * step + (uint32_t)phase;
    int32_t high = (int32_t)(sum >> 47) + (int32_t)(sum >> 23 & 0xFFFFFF) + (45 << 16);
    return (int32_t)((uint32_t)high % 45 << 23 | ((uint32_t)sum & 0x7FFFFF));
}

typedef struct wave {
    int32_t phase, step, amplitude;
} wave;

// The wave's share of one bend. Then moves on to the next.
PG_NOINLINE static uint32_t next_bend(wave *self) {
    int32_t phase = self->phase;
    self->phase += self->step;
    self->phase -= self->phase >= TURN ? TURN : 0;
    int32_t low = pg_sine(phase >> 20);
    int32_t high = pg_sine((phase >> 20) + 1);
    return (uint32_t)pg_mul_q16(2 * (low + ((high - low) * (phase >> 4 & 0xFFFF) >> 16)),
                                self->amplitude);
}

// Sums that wrap on the way still come out right when the result fits.
PG_INLINE int16_t whole_pixels(uint32_t q16) {
    return (int16_t)((int32_t)q16 / PG_Q16_ONE);
}

void pg_road_edges(const pg_road_edges_desc *desc) {
    const pg_road_curve *curve = &desc->curve;
    if (desc->count <= 0) {
        return;
    }
    wave waves[2];
    for (int i = 0; i < 2; i++) {
        int32_t a_row = advance(0, curve->row_step, curve->frequency[i]);
        int32_t phase = advance(0, desc->distance, curve->frequency[i]);
        phase = advance(phase, curve->near_row, a_row);
        waves[i].phase = advance(phase, 1 - desc->count, a_row);
        waves[i].step = advance(0, curve->rows_a_bend, a_row);
        waves[i].amplitude = curve->amplitude[i];
    }
    uint32_t center = (uint32_t)desc->center;
    uint32_t slope = 0;
    uint32_t bend = 0;
    uint32_t rows_left = 0; // of this bend. From a `rows_a_bend` below 1, it outlasts the road
    for (int32_t row = desc->count - 1; row >= 0; row--, rows_left--) {
        if (rows_left == 0) {
            bend = next_bend(&waves[0]) + next_bend(&waves[1]);
            rows_left = (uint32_t)curve->rows_a_bend;
        }
        slope += bend;
        center += slope;
        uint32_t half_width = (uint32_t)desc->half_widths[row];
        desc->left[row] = whole_pixels(center - half_width);
        desc->right[row] = whole_pixels(center + half_width);
    }
}

typedef struct line {
    pg_color *pixels;
    int32_t width;
} line;

// Fills [from, to) of a row, as far as that is on the surface.
static void fill_part(const line *on, int32_t from, int32_t to, pg_color color) {
    from = pg_max(from, 0);
    to = pg_min(to, on->width);
    if (from < to) {
        pg_fill_span(on->pixels + from, to - from, color);
    }
}

PG_INLINE bool odd_stripe(int32_t phase, int32_t shift) {
    return ((uint32_t)phase + (uint32_t)shift) & 256;
}

static void paint_row(const line *on, const pg_road_desc *desc, int32_t i) {
    const pg_road_colors *colors = &desc->colors;
    if (i < 0) {
        pg_fill_span(on->pixels, on->width, colors->sky);
        return;
    }
    int32_t left = desc->left[i];
    int32_t right = desc->right[i];
    if (right <= left) {
        return;
    }
    const pg_road_row *row = &desc->rows[i];
    int even = !odd_stripe(desc->stripe_phase, row->stripe_phase);
    int32_t kerb = row->kerb_width;
    fill_part(on, left, right, colors->road[even]);
    fill_part(on, left, left + kerb, colors->kerb[even]);
    fill_part(on, right - kerb, right, colors->kerb[even]);
    if (row->flags & 1 && odd_stripe(desc->dash_phase, row->dash_phase)) {
        int32_t middle = (left + right) >> 1;
        fill_part(on, middle - row->dash_half_width, middle + row->dash_half_width, colors->dash);
    }
}

void pg_road(pg_surface *surface, const pg_road_desc *desc) {
    pg_rect all = {0, 0, surface->width, surface->height};
    if (desc->count <= 0 || !pg_surface_claim(surface, &all)) {
        return;
    }
    int32_t first_row = pg_clamp_coord(desc->first_row);
    for (int32_t y = 0; y < all.y1; y++) {
        line on = {surface->pixels + (ptrdiff_t)y * pg_surface_stride(surface), all.x1};
        paint_row(&on, desc, pg_min(first_row + y, desc->count - 1));
    }
}
#endif
