#include "picogame/pseudo3d.h"

#if PG_PSEUDO_3D
#include "../raster/fill.h"
#include "../raster/fixed.h"

// A wave's phase counts in 1/2^20 degree, so a full turn is 45 * 2^23.
#define TURN (360 << 20)

// Reduces by whole turns. As 2^24 mod 45 is 1, that takes no 64-bit division.
static int32_t within_turn(int64_t phase) {
    int32_t high = (int32_t)(phase >> 47) + (int32_t)(phase >> 23 & 0xFFFFFF) + (45 << 16);
    return (int32_t)((uint32_t)high % 45 << 23 | ((uint32_t)phase & 0x7FFFFF));
}

static int32_t scale_phase(int64_t phase, int32_t factor) {
    return within_turn((int64_t)within_turn(phase) * factor);
}

static int32_t wave_at(int32_t phase, int32_t amplitude) {
    int32_t low = pg_sine(phase >> 20);
    int32_t high = pg_sine((phase >> 20) + 1);
    return pg_mul_q16(2 * (low + ((high - low) * (phase >> 4 & 0xFFFF) >> 16)), amplitude);
}

// Sums that wrap on the way still come out right when the result fits.
PG_INLINE int16_t whole_pixels(uint32_t q16) {
    return (int16_t)((int32_t)q16 / PG_Q16_ONE);
}

void pg_road_edges(const pg_road_edges_desc *desc) {
    const pg_road_curve *curve = &desc->curve;
    int32_t every = curve->rows_a_bend > 0 ? curve->rows_a_bend : desc->count;
    int64_t distance =
        desc->distance + ((int64_t)curve->near_row + 1 - desc->count) * curve->row_step;
    int32_t phases[2];
    int32_t advances[2];
    for (int wave = 0; wave < 2; wave++) {
        phases[wave] = scale_phase(distance, curve->frequency[wave]);
        advances[wave] = scale_phase((int64_t)every * curve->row_step, curve->frequency[wave]);
    }
    uint32_t center = (uint32_t)desc->center;
    uint32_t slope = 0;
    for (int32_t row = desc->count; row > 0;) {
        uint32_t bend = 0;
        for (int wave = 0; wave < 2; wave++) {
            bend += (uint32_t)wave_at(phases[wave], curve->amplitude[wave]);
            phases[wave] += advances[wave];
            phases[wave] -= phases[wave] >= TURN ? TURN : 0;
        }
        for (int32_t stop = pg_max(row - every, 0); row > stop;) {
            uint32_t half_width = (uint32_t)desc->half_widths[--row];
            slope += bend;
            center += slope;
            desc->left[row] = whole_pixels(center - half_width);
            desc->right[row] = whole_pixels(center + half_width);
        }
    }
}

// Fills [from, to) of a row, as far as that is on the surface.
static void fill_part(pg_color *row, int32_t width, int32_t from, int32_t to, pg_color color) {
    from = pg_max(from, 0);
    to = pg_min(to, width);
    if (from < to) {
        pg_fill_span(row + from, to - from, color);
    }
}

PG_INLINE bool odd_stripe(int32_t phase, int32_t shift) {
    return ((uint32_t)phase + (uint32_t)shift) & 256;
}

void pg_road(pg_surface *surface, const pg_road_desc *desc) {
    if (desc->count <= 0) {
        return;
    }
    const pg_road_colors *colors = &desc->colors;
    int32_t width = surface->width;
    int32_t first_row = pg_clamp_coord(desc->first_row);
    for (int32_t y = 0; y < surface->height; y++) {
        pg_color *pixels = surface->pixels + (ptrdiff_t)y * surface->stride;
        int32_t i = pg_min(first_row + y, desc->count - 1);
        if (i < 0) {
            pg_fill_span(pixels, width, colors->sky);
            continue;
        }
        int32_t left = desc->left[i];
        int32_t right = desc->right[i];
        if (right <= left) {
            continue;
        }
        const pg_road_row *row = &desc->rows[i];
        int even = !odd_stripe(desc->stripe_phase, row->stripe_phase);
        fill_part(pixels, width, left, right, colors->road[even]);
        fill_part(pixels, width, left, left + row->kerb_width, colors->kerb[even]);
        fill_part(pixels, width, right - row->kerb_width, right, colors->kerb[even]);
        if (row->flags & 1 && odd_stripe(desc->dash_phase, row->dash_phase)) {
            int32_t middle = (left + right) >> 1;
            fill_part(pixels, width, middle - row->dash_half_width, middle + row->dash_half_width,
                      colors->dash);
        }
    }
    pg_surface_claim(surface, &(pg_rect){0, 0, width, surface->height});
}
#endif
