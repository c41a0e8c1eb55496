#include "picogame/canvas.h"

#include "../raster/blit.h"
#include "journal.h"
#include "place.h"

static void locate(const pg_layer *layer, pg_extent *extent) {
    const pg_canvas *canvas = (const pg_canvas *)layer;
    PG_ASSERT_IN_PLACE(canvas);
    pg_point at = extent->origin = canvas->position;
    extent->bounds =
        (pg_rect){at.x, at.y, at.x + canvas->surface.width, at.y + canvas->surface.height};
    extent->opaque = !canvas->keyed;
}

static pg_result draw(pg_layer *layer, pg_painter *painter, int32_t x, int32_t y) {
    const pg_canvas *canvas = (const pg_canvas *)layer;
    const pg_bitmap bitmap = {.data = canvas->surface.pixels,
                              .width = (uint16_t)canvas->surface.width,
                              .height = (uint16_t)canvas->surface.height,
                              .key = canvas->key,
                              .keyed = canvas->keyed};
    pg_painter_reload(painter, &bitmap, PG_PLAIN);
    pg_paint_frame(painter, x + canvas->position.x, y + canvas->position.y, pg_turn_frame(0, 0));
    pg_painter_reset(painter);
    return PG_OK;
}

static void prepare(pg_layer *layer) {
    ((pg_canvas *)layer)->journal.read = true;
}

static bool report(pg_layer *layer, const pg_change *change, pg_damage *damage) {
    return pg_journal_report(&((pg_canvas *)layer)->journal, layer, change, damage);
}

static void on_draw(pg_surface *surface, const pg_rect *area) {
    pg_canvas *canvas = (pg_canvas *)(void *)((char *)surface - offsetof(pg_canvas, surface));
    pg_journal *journal = &canvas->journal;
    // Most drawing is over what has just been cleared.
    const pg_edit *last = canvas->edits + journal->count;
    if (!journal->read && last-- != canvas->edits && last->x0 <= area->x0 && last->y0 <= area->y0 &&
        last->x1 >= area->x1 && last->y1 >= area->y1) {
        journal->until = ++canvas->layer.revision;
    } else {
        pg_journal_note(journal, &canvas->layer, area);
    }
}

pg_result pg_canvas_init(pg_canvas *canvas, const pg_canvas_desc *desc) {
    static const pg_layer_ops ops = {
        .locate = locate, .draw = draw, .prepare = prepare, .report = report};
    if (desc->width < 1 || desc->width > PG_CANVAS_MAX || desc->height < 1 ||
        desc->height > PG_CANVAS_MAX) {
        return PG_ERR_RANGE;
    }
    if (!desc->pixels) {
        return PG_ERR_BUFFER;
    }
    *canvas = (pg_canvas){.layer.ops = &ops};
    canvas->surface = (pg_surface){desc->pixels, desc->width, desc->height, desc->width, on_draw};
    canvas->key = desc->key;
    canvas->keyed = desc->keyed;
    PG_START_JOURNAL(canvas);
    pg_fill_span(desc->pixels, desc->width * desc->height, desc->keyed ? desc->key : 0);
    return PG_OK;
}

void pg_canvas_move(pg_canvas *canvas, int32_t x, int32_t y) {
    pg_layer_place(&canvas->layer, &canvas->position, x, y);
}
