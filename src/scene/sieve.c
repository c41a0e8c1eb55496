// A strip callback may paint anything, so all of it is composed. But most draw a few things on a
// plain ground, and that need not be sent again. The memo knows which cells of the screen show
// just one colour. A cell is a band of rows high, and a 32nd of the screen wide.
#include "../raster/alike.h"
#include "composer.h"

// The rows of a strip within one band.
typedef struct band {
    int32_t left, top;
    pg_color *pixels;
    int32_t width, rows, cell_width;
    uint32_t reached, filled; // a bit for each cell that they touch, and that they cover
} band;

// The cells before the one that holds column `x`.
static PG_CALLBACK PG_NOINLINE uint32_t cells_before(const band *self, int32_t x) {
    uint32_t count = (uint32_t)x / (uint32_t)self->cell_width;
    return (count < 32 ? 1U << count : 0) - 1;
}

// The cells in which the band has another colour too. Each turn finds the first of those that are
// left. Every row may find an earlier one, and the row that found the last goes first.
static PG_CALLBACK PG_NOINLINE uint32_t mixed_cells(const band *self, pg_color color) {
    uint32_t mixed = 0;
    int32_t row = 0;
    for (int32_t from = 0; from < self->width;) {
        int32_t to = self->width;
        for (int32_t left = self->rows, y = row; left > 0 && to != from; left--) {
            const pg_color *pixels = self->pixels + y * self->width;
            const uint8_t *end = (const uint8_t *)(pixels + to);
            const uint8_t *other =
                pg_skip_alike((const uint8_t *)(pixels + from), end, color * 0x10001U);
            if (other != end) {
                to = (int32_t)((other - (const uint8_t *)pixels) >> 1);
                row = y;
            }
            y = y + 1 == self->rows ? 0 : y + 1;
        }
        if (to == self->width) {
            break;
        }
        uint32_t cell = (uint32_t)(self->left + to) / (uint32_t)self->cell_width;
        mixed |= 1U << cell;
        from = (int32_t)(cell + 1) * self->cell_width - self->left;
    }
    return mixed;
}

// Returns the cells that must be sent, and has the memo know what they will show.
static PG_CALLBACK uint32_t sift(pg_memo *memo, const band *self) {
    uint32_t number = (uint32_t)self->top / PG_BAND_ROWS;
    if (number >= PG_MEMO_BANDS) {
        return self->reached;
    }
    uint32_t *plain = &memo->plain[number];
    uint32_t filled = self->rows == PG_BAND_ROWS ? self->filled : 0;
    if (filled && !(*plain & self->reached)) {
        *plain = 0;
        // It tries another pixel in each refresh, until one is of the ground.
        memo->colors[number] =
            self->pixels[memo->now % PG_BAND_ROWS * (uint32_t)self->width * 9 / 8];
    }
    uint32_t mixed = mixed_cells(self, memo->colors[number]);
    uint32_t kept = *plain & ~mixed;
    *plain = kept | (filled & ~mixed);
    return self->reached & ~kept;
}

// Pieces that are narrower than the strip are copied to the other buffer, and go out from there.
PG_CALLBACK pg_result pg_composer_sift(pg_composer *self, const pg_rect *area) {
    band part;
    part.left = area->x0;
    part.pixels = self->pixels;
    part.width = area->x1 - area->x0;
    int32_t last = (self->target->width - 1) >> 5;
    part.cell_width = last + 1;
    part.reached = cells_before(&part, area->x1 + last) & ~cells_before(&part, area->x0);
    part.filled = cells_before(&part, area->x1) & ~cells_before(&part, area->x0 + last);
    pg_color *packed = self->other;
    bool strip_on_wire = false;
    pg_rect piece;
    for (piece.y0 = area->y0; piece.y0 < area->y1; piece.y0 = piece.y1) {
        piece.y1 = pg_min((piece.y0 | (PG_BAND_ROWS - 1)) + 1, area->y1);
        part.top = piece.y0;
        part.rows = piece.y1 - piece.y0;
        int32_t x = 0;
        for (uint32_t cells = sift(self->sieve, &part); cells;) {
            for (; !(cells & 1); cells >>= 1) {
                x += part.cell_width;
            }
            piece.x0 = pg_max(x, area->x0);
            for (; cells & 1; cells >>= 1) {
                x += part.cell_width;
            }
            piece.x1 = pg_min(x, area->x1);
            int32_t width = piece.x1 - piece.x0;
            pg_color *pixels = part.pixels;
            strip_on_wire = width == part.width;
            if (!strip_on_wire) {
                if (packed == self->other) {
                    self->target->ops->wait(self->target);
                }
                pixels = packed;
                for (ptrdiff_t y = 0; y < part.rows; y++, packed += width) {
                    pg_copy_span(packed, part.pixels + y * part.width + (piece.x0 - area->x0),
                                 width);
                }
            }
            pg_result result = pg_composer_send(self, &piece, pixels);
            if (result != PG_OK) {
                return result;
            }
        }
        part.pixels += (ptrdiff_t)part.width * part.rows;
    }
    if (strip_on_wire) {
        pg_composer_swap(self);
    }
    return PG_OK;
}
