#include "picogame/stripdraw.h"

#include "../raster/blit.h"
#include "journal.h"
#include "place.h"

static void locate(const pg_layer *layer, pg_extent *extent) {
    const pg_stripdraw_desc *desc = &((const pg_stripdraw *)layer)->desc;
    PG_ASSERT_IN_PLACE((const pg_stripdraw *)layer);
    pg_point at = extent->origin = desc->position;
    extent->bounds = (pg_rect){at.x, at.y, at.x + desc->size.x, at.y + desc->size.y};
}

static PG_CALLBACK pg_result draw(pg_layer *layer, pg_painter *painter, int32_t x, int32_t y) {
    const pg_stripdraw *strip = (const pg_stripdraw *)layer;
    pg_surface *view = &painter->surface;
    // An earlier callback may have moved the layer since the scene cut the surface to it.
    pg_rect area = {-x, -y, view->width - x, view->height - y};
    pg_extent extent;
    locate(layer, &extent);
    if (!pg_rect_clip(&area, &extent.bounds)) {
        return PG_OK;
    }
    pg_surface cut = {view->pixels + (ptrdiff_t)(area.y0 + y) * view->stride + area.x0 + x,
                      area.x1 - area.x0, area.y1 - area.y0, view->stride, NULL};
    pg_painter_reset(painter);
    return strip->desc.callback(strip->desc.user, &cut, (pg_point){area.x0, area.y0});
}

static void prepare(pg_layer *layer) {
    pg_stripdraw *strip = (pg_stripdraw *)layer;
    if (!strip->desc.on_demand) {
        pg_stripdraw_invalidate(strip, NULL);
    }
    strip->journal.read = true;
}

static bool report(pg_layer *layer, const pg_change *change, pg_damage *damage) {
    return pg_journal_report(&((pg_stripdraw *)layer)->journal, layer, change, damage);
}

pg_result pg_stripdraw_init(pg_stripdraw *strip, const pg_stripdraw_desc *desc) {
    static const pg_layer_ops ops = {.locate = locate,
                                     .draw = draw,
                                     .prepare = prepare,
                                     .report = report,
                                     .ignores_view = true,
                                     .calls_out = true};
    *strip = (pg_stripdraw){.layer.ops = &ops};
    strip->desc = *desc;
    PG_START_JOURNAL(strip);
    pg_stripdraw_place(strip, desc->position, desc->size);
    return desc->callback ? PG_OK : PG_ERR_RANGE;
}

void pg_stripdraw_place(pg_stripdraw *strip, pg_point position, pg_point size) {
    uint32_t before = strip->layer.revision;
    pg_layer_place(&strip->layer, &strip->desc.position, position.x, position.y);
    pg_layer_place(&strip->layer, &strip->desc.size, size.x, size.y);
    if (strip->layer.revision != before) {
        pg_stripdraw_invalidate(strip, NULL);
    }
}

PG_NOINLINE void pg_stripdraw_invalidate(pg_stripdraw *strip, const pg_rect *area) {
    pg_rect part = {0, 0, strip->desc.size.x, strip->desc.size.y};
    if (area && !pg_rect_clip(&part, area)) {
        return;
    }
    if (area && (part.x1 | part.y1) <= UINT16_MAX) {
        pg_journal_note(&strip->journal, &strip->layer, &part);
    } else {
        pg_journal_note_all(&strip->journal, &strip->layer);
    }
}
