// A strip callback may paint anything, so all of it is composed. But most draw a few things on a
// plain ground, and that need not be sent again. The memo knows which cells of the screen show
// just one colour. A cell is a band of rows high, and a 32nd of the screen wide.
#include "../raster/alike.h"
#include "composer.h"

// A narrower piece does not get to choose the colour of its band.
enum { GROUND_WIDTH_MIN = 64 };

// The rows of a strip within one band.
typedef struct band {
    pg_rect area;
    pg_color *pixels;
    int32_t width, rows, cell_width;
} band;

// A bit for each cell from `first` up to `end`.
static uint32_t cells_between(int32_t first, int32_t end) {
    return first < end ? UINT32_MAX >> (32 - (end - first)) << first : 0;
}

// The cells in which the band has only this colour. Each turn finds a run of them: every row cuts
// it shorter, and the row that cut the last run goes first, as it is likely to cut again.
static PG_NOINLINE uint32_t plain_cells(const band *self, pg_color color) {
    const pg_rect *area = &self->area;
    uint32_t plain = 0;
    int32_t row = 0;
    for (int32_t x = area->x0, cell = pg_floor_div(x, self->cell_width); x < area->x1;) {
        int32_t end = area->x1;
        int32_t end_cell = 32;
        for (int32_t left = self->rows, y = row; left > 0 && end > x; left--) {
            const pg_color *first = self->pixels + (y * self->width + x - area->x0);
            const uint8_t *stop = (const uint8_t *)(first + (end - x));
            const uint8_t *other = pg_skip_alike((const uint8_t *)first, stop, color * 0x10001U);
            if (other != stop) {
                end_cell = pg_floor_div(x + (int32_t)((other - (const uint8_t *)first) >> 1),
                                        self->cell_width);
                end = end_cell * self->cell_width;
                row = y;
            }
            y = y + 1 == self->rows ? 0 : y + 1;
        }
        plain |= cells_between(cell, end_cell);
        cell = end_cell + 1;
        x = cell * self->cell_width;
    }
    return plain;
}

// Returns the cells that must be sent, and has the memo know what they will show.
static PG_NOINLINE uint32_t sift(pg_memo *memo, const band *self, int32_t screen_width) {
    const pg_rect *area = &self->area;
    int32_t last = self->cell_width - 1;
    int32_t end = pg_floor_div(area->x1 + last, self->cell_width);
    uint32_t reached = cells_between(pg_floor_div(area->x0, self->cell_width), end);
    int32_t number = area->y0 / PG_BAND_ROWS;
    if (number >= PG_MEMO_BANDS) {
        return reached;
    }
    uint32_t filled =
        self->rows == PG_BAND_ROWS
            ? cells_between(pg_floor_div(area->x0 + last, self->cell_width),
                            area->x1 == screen_width ? end
                                                     : pg_floor_div(area->x1, self->cell_width))
            : 0;
    uint32_t was_plain = memo->plain[number];
    if (!(was_plain & reached)) {
        if (!filled || self->width < GROUND_WIDTH_MIN) {
            return reached;
        }
        pg_color ground = self->pixels[self->width / 4];
        was_plain = was_plain && memo->colors[number] == ground ? was_plain : 0;
        memo->colors[number] = ground;
    }
    uint32_t plain = plain_cells(self, memo->colors[number]) & reached;
    memo->plain[number] = (was_plain & (plain | ~reached)) | (plain & filled);
    return reached & ~(was_plain & plain);
}

// Copies the columns of `piece` out of the band.
static void pack(const band *self, const pg_rect *piece, pg_color *to) {
    int32_t width = piece->x1 - piece->x0;
    const pg_color *from = self->pixels + (piece->x0 - self->area.x0);
    for (ptrdiff_t y = 0; y < self->rows; y++) {
        pg_copy_span(to + y * width, from + y * self->width, width);
    }
}

// Pieces that are narrower than the strip go out through the other buffer.
pg_result pg_composer_sift(pg_composer *self, const pg_rect *area) {
    band part = {*area, self->pixels, area->x1 - area->x0, 0, (self->target->width + 31) >> 5};
    pg_color *packed = self->other;
    bool strip_on_wire = false;
    pg_result result = PG_OK;
    for (; part.area.y0 < area->y1 && result == PG_OK; part.area.y0 = part.area.y1) {
        part.area.y1 = pg_min((part.area.y0 | (PG_BAND_ROWS - 1)) + 1, area->y1);
        part.rows = part.area.y1 - part.area.y0;
        uint32_t cells = sift(self->sieve, &part, self->target->width);
        pg_rect piece = part.area;
        for (int32_t x = 0; cells && result == PG_OK;) {
            for (; !(cells & 1); cells >>= 1) {
                x += part.cell_width;
            }
            piece.x0 = pg_max(x, area->x0);
            for (; cells & 1; cells >>= 1) {
                x += part.cell_width;
            }
            piece.x1 = pg_min(x, area->x1);
            pg_color *pixels = part.pixels;
            strip_on_wire = piece.x1 - piece.x0 == part.width;
            if (!strip_on_wire) {
                if (packed == self->other) {
                    self->target->ops->wait(self->target);
                }
                pack(&part, &piece, pixels = packed);
                packed += pg_strip_room((piece.x1 - piece.x0) * part.rows);
            }
            result = pg_composer_send(self, &piece, pixels);
        }
        part.pixels += (ptrdiff_t)part.width * part.rows;
    }
    if (strip_on_wire) {
        pg_composer_swap(self);
    }
    return result;
}
