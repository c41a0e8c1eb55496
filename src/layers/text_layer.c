// Lines are broken anew whenever they are needed, so a text of any length takes the same memory.
// The layer remembers the last line that it looked for: strips run down the screen, and letters are
// revealed in order, so the next one wanted is nearly always that line or the one after it.
#include "picogame/text_layer.h"

#include "../raster/blit.h"
#include "../raster/fill.h"
#include "../raster/font_glyphs.h"
#include "journal.h"
#include "place.h"

// Steps to the next line. It ends at a line break, or else after the last word that fits, or else
// after the last letter that does. The spaces at a wrap belong to neither line.
static void next_line(pg_text_layer *self) {
    const pg_text_desc *desc = &self->desc;
    pg_text_line *line = &self->line;
    bool wraps = desc->width && !desc->unwrapped;
    int32_t room = wraps ? desc->width - 2 * desc->padding_x - self->reach : INT32_MAX;
    const char *at = line->start = line->end = line->next;
    line->y += self->pitch;
    line->width = 0;
    // The line as it was after its last space.
    struct {
        const char *end, *next;
        int32_t width;
    } words = {at, at, 0};
    for (int32_t width = 0; at != self->end; line->next = at) {
        char first = *at;
        width += pg_font_step(desc->font, &at, self->end);
        if (first == '\n') {
            line->next = at;
            return;
        }
        if (first == '\r') {
            continue; // so that a line from Windows is no wider
        }
        if (wraps && first == ' ') {
            words.end = line->end;
            words.next = at;
            words.width = line->width;
        } else if (width > room && line->next != line->start) {
            if (words.end != line->start) {
                line->end = words.end;
                line->next = words.next;
                line->width = words.width;
            }
            return;
        } else {
            line->end = at;
            line->width = width;
        }
    }
}

static void first_line(pg_text_layer *self) {
    const pg_text_desc *desc = &self->desc;
    self->line.next = self->text;
    self->line.y = desc->padding_y - self->pitch;
    next_line(self);
}

// Where the line starts in the box.
PG_NOINLINE static int32_t line_x(const pg_text_layer *self, const pg_text_line *line) {
    const pg_text_desc *desc = &self->desc;
    int32_t spare = self->size.x - 2 * desc->padding_x - self->reach - line->width;
    return desc->padding_x + (spare * desc->align >> 1); // none, half or all of it
}

PG_NOINLINE static void mark_all(pg_text_layer *self) {
    pg_journal_note_all(&self->journal, &self->layer);
}

// Has the letters of the line that are between these two repainted.
static void mark(pg_text_layer *self, const pg_text_line *line, const char *from, const char *to) {
    int32_t x = line_x(self, line);
    pg_rect area = {x, line->y, 0, line->y + self->pitch};
    for (const char *at = line->start; at < to && at < line->end;) {
        x += pg_font_step(self->desc.font, &at, line->end);
        area.x0 = at <= from ? x : area.x0;
    }
    area.x1 = x + self->reach;
    if ((uint32_t)(area.x0 | area.x1 | area.y1) > UINT16_MAX) {
        mark_all(self); // the journal cannot hold that
    } else if (area.x0 < area.x1) {
        pg_journal_note(&self->journal, &self->layer, &area);
    }
}

// Moves the end of what is shown, and does not go past the page.
static void show(pg_text_layer *self, int32_t count) {
    if (count < self->shown) {
        self->shown = 0;
        self->shown_end = self->text;
    }
    for (; self->shown < count && self->shown_end != self->page_end; self->shown++) {
        pg_next_code_point(&self->shown_end, self->page_end);
    }
}

// Finds the size and the page, and shows all of that.
static void lay_out(pg_text_layer *self) {
    const pg_text_desc *desc = &self->desc;
    const pg_text_line *line = &self->line;
    self->pitch = desc->font->height + desc->edge + desc->spacing;
    self->reach = pg_font_overhang(desc->font) + desc->edge;
    int32_t widest = 0;
    int32_t bottom;
    for (first_line(self);; next_line(self)) {
        widest = pg_max(widest, line->width);
        bottom = line->y + self->pitch - desc->spacing + desc->padding_y;
        bool full = desc->height && !desc->unwrapped && bottom + self->pitch > desc->height;
        if (full || line->next == self->end) {
            break;
        }
    }
    widest += self->text == self->end ? 0 : self->reach;
    self->size.x = desc->width ? desc->width : widest + 2 * desc->padding_x;
    self->size.y = desc->height ? desc->height : bottom;
    self->page_end = line->next;
    self->shown = 0;
    self->shown_end = self->text;
    show(self, INT32_MAX);
    self->length = self->shown;
}

void pg_text_layer_restyle(pg_text_layer *layer) {
    int32_t shown = layer->shown < layer->length ? layer->shown : INT32_MAX;
    lay_out(layer);
    show(layer, shown);
    mark_all(layer);
}

// However they are aligned, the wider of two lines covers the other.
static void mark_difference(pg_text_layer *self, const pg_text_line *wide,
                            const pg_text_line *narrow) {
    const char *from = wide->start;
    const char *at = from;
    const char *other = narrow->start;
    bool starts_alike = !self->desc.align || wide->width == narrow->width;
    for (; starts_alike && at != wide->end && other != narrow->end && *at == *other;
         at++, other++) {
        // Only after ASCII is a character sure to start in both.
        from = *at & 0x80 ? from : at + 1;
    }
    if (at != wide->end || other != narrow->end) {
        mark(self, wide, from, wide->end);
    }
}

pg_result pg_text_layer_set(pg_text_layer *layer, const char *text, size_t length) {
    PG_ASSERT(text || !length);
    if (length > PG_TEXT_MAX) {
        return PG_ERR_RANGE;
    }
    pg_text_layer old = *layer;
    layer->text = text = length ? text : "";
    layer->end = text + length;
    lay_out(layer);
    if (text == old.text || old.shown != old.length || old.size.x != layer->size.x ||
        old.size.y != layer->size.y) {
        mark_all(layer);
        return PG_OK;
    }
    const pg_text_line *now = &layer->line;
    const pg_text_line *was = &old.line;
    for (first_line(layer), first_line(&old);
         now->start < layer->page_end || was->start < old.page_end;
         next_line(layer), next_line(&old)) {
        bool grew = now->width > was->width;
        mark_difference(layer, grew ? now : was, grew ? was : now);
    }
    return PG_OK;
}

PG_NOINLINE void pg_text_layer_reveal(pg_text_layer *layer, int32_t count) {
    const char *from = layer->shown_end;
    show(layer, count);
    const char *to = layer->shown_end;
    if (to < from) {
        to = from;
        from = layer->shown_end;
    }
    if (from < layer->line.start) {
        first_line(layer);
    }
    for (; from != to; next_line(layer)) {
        if (layer->line.next > from) {
            mark(layer, &layer->line, from, to);
        }
        if (layer->line.next >= to) {
            break;
        }
    }
}

void pg_text_layer_move(pg_text_layer *layer, int32_t x, int32_t y) {
    pg_layer_place(&layer->layer, &layer->desc.position, x, y);
}

// The line's corner is at (x, y). A shadow is its letters one step down and right. An outline is
// the letters at each place round a square of 3x3, with the letters themselves in its middle.
PG_NOINLINE static void paint_line(const pg_text_layer *self, pg_surface *surface, int32_t x,
                                   int32_t y) {
    static const uint8_t places[] = {0x00, 0x01, 0x02, 0x10, 0x12, 0x20, 0x21, 0x22, 0x11, 0x00};
    const pg_text_desc *desc = &self->desc;
    const pg_text_line *line = &self->line;
    const char *end = line->end < self->shown_end ? line->end : self->shown_end;
    int32_t copies = desc->edge;
    const uint8_t *place = &places[9 - copies];
    if (copies == PG_EDGE_OUTLINE) {
        copies = 8;
        place = places;
    }
    pg_text_style style = {desc->font, 0, 0, false};
    for (; copies >= 0; copies--, place++) {
        style.color = copies ? desc->edge_color : desc->color;
        pg_text(surface, (pg_point){x + (*place & 15), y + (*place >> 4)}, line->start,
                (size_t)(end - line->start), &style);
    }
}

// The surface lies inside the box, whose corner is at (x, y) of it.
static void paint(pg_text_layer *self, pg_surface *surface, int32_t x, int32_t y) {
    const pg_text_desc *desc = &self->desc;
    const pg_text_line *line = &self->line;
    if (desc->opaque) {
        pg_clear(surface, desc->background);
    }
    if (desc->bordered) {
        pg_frame3d(surface, (pg_rect){x, y, x + self->size.x, y + self->size.y}, desc->light,
                   desc->dark);
    }
    if (y + line->y > 0 && line->start != self->text) {
        first_line(self);
    }
    for (; line->start < self->shown_end; next_line(self)) {
        paint_line(self, surface, x + line_x(self, line), y + line->y);
        if (y + line->y + self->pitch >= surface->height || line->next >= self->shown_end) {
            break;
        }
    }
}

static void locate(const pg_layer *layer, pg_extent *extent) {
    const pg_text_layer *self = (const pg_text_layer *)layer;
    PG_ASSERT_IN_PLACE(self);
    pg_point at = {self->desc.position.x, self->desc.position.y};
    extent->origin.x = at.x;
    extent->origin.y = at.y;
    int32_t width = self->desc.hidden ? 0 : self->size.x;
    extent->bounds = (pg_rect){at.x, at.y, at.x + width, at.y + self->size.y};
    extent->opaque = self->desc.opaque;
}

void pg_text_layer_draw(pg_text_layer *layer, pg_surface *surface, int32_t x, int32_t y) {
    pg_extent extent;
    locate(&layer->layer, &extent);
    pg_rect *area = &extent.bounds;
    x = pg_clamp_coord(x);
    y = pg_clamp_coord(y);
    pg_rect_shift(area, x, y);
    if (pg_surface_claim(surface, area)) {
        int32_t stride = pg_surface_stride(surface);
        pg_surface cut = {surface->pixels + (ptrdiff_t)area->y0 * stride + area->x0,
                          area->x1 - area->x0, area->y1 - area->y0, stride, NULL};
        paint(layer, &cut, x + extent.origin.x - area->x0, y + extent.origin.y - area->y0);
    }
}

static pg_result draw(pg_layer *layer, pg_painter *painter, int32_t x, int32_t y) {
    pg_text_layer *self = (pg_text_layer *)layer;
    paint(self, &painter->surface, x + self->desc.position.x, y + self->desc.position.y);
    return PG_OK;
}

static void prepare(pg_layer *layer) {
    ((pg_text_layer *)layer)->journal.read = true;
}

static bool report(pg_layer *layer, const pg_change *change, pg_damage *damage) {
    return pg_journal_report(&((pg_text_layer *)layer)->journal, layer, change, damage);
}

void pg_text_layer_init(pg_text_layer *layer, const pg_text_desc *desc) {
    static const pg_layer_ops ops = {
        .locate = locate, .draw = draw, .prepare = prepare, .report = report};
    PG_ASSERT(desc->align <= PG_ALIGN_RIGHT && desc->edge <= PG_EDGE_OUTLINE);
    *layer = (pg_text_layer){.layer.ops = &ops};
    layer->desc = *desc;
    layer->desc.font = pg_font_or_default(desc->font);
    PG_ASSERT((uint32_t)(layer->desc.font->width | layer->desc.font->height) <= UINT8_MAX);
    pg_text_layer_move(layer, desc->position.x, desc->position.y);
    layer->text = layer->end = "";
    PG_START_JOURNAL(layer);
    lay_out(layer);
}
