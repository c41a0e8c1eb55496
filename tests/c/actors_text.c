// The text actor. Its reference breaks lines by trying every end, and keeps each letter's place.
#include <string.h>

#include "actor.h"
#include "stroke.h"

enum { LETTERS_MAX = 24, SPACE = FONT_GLYPHS + 2, LINE_BREAK = FONT_GLYPHS, QUESTION_MARK = 1 };

typedef struct text {
    actor base;
    pg_text_layer engine;
    pg_text_desc model;
    // The packed font has the same drawings, and gives each its own advance.
    const test_font *font;
    pg_packed_font packed;
    int32_t advances[FONT_GLYPHS], overhang;
    int32_t letters[LETTERS_MAX], count, shown, fitting;
    pg_point places[LETTERS_MAX], size;
} text;

static void put(uint8_t **at, uint32_t value, int32_t bytes) {
    for (int32_t i = 0; i < bytes; i++) {
        *(*at)++ = (uint8_t)(value >> 8 * i);
    }
}

static void pack(text *self) {
    static const int32_t sorted[FONT_GLYPHS] = {1, 0, 2, 3, 4};
    static const uint32_t code_points[FONT_GLYPHS] = {'?', 'A', 0xE9, 0x20AC, 0x1F600};
    trial *run = self->base.all->run;
    const pg_font *cell = &self->font->font;
    size_t sheet = (size_t)self->font->pitch * (size_t)cell->height;
    size_t size = 12 + 8 * FONT_GLYPHS + sheet;
    uint8_t *bytes = allocate(run, size);
    uint8_t *at = bytes;
    self->overhang = below(run, cell->width + 1);
    put(&at, 'P' | 'G' << 8 | 'F' << 16 | 1 << 24, 4);
    put(&at, (uint32_t)(cell->width | cell->height << 8 | self->overhang << 16), 3);
    put(&at, FONT_GLYPHS, 2);
    put(&at, (uint32_t)self->font->pitch, 3);
    for (int32_t i = 0; i < FONT_GLYPHS; i++) {
        self->advances[sorted[i]] = cell->width - below(run, self->overhang + 1);
        put(&at, code_points[i], 3);
        put(&at, (uint32_t)(sorted[i] * cell->width), 3);
        put(&at, (uint32_t)self->advances[sorted[i]] << 8, 2);
    }
    memcpy(at, self->font->sheet, sheet);
    EXPECT(run, pg_packed_font_init(&self->packed, bytes, size) == PG_OK);
    self->model.font = &self->packed.font;
}

// These fonts have no space, so that too shows as a question mark.
static int32_t glyph_of(int32_t letter) {
    return letter < FONT_GLYPHS ? letter : QUESTION_MARK;
}

static bool wraps(const text *self) {
    return self->model.width && !self->model.unwrapped;
}

static int32_t without_spaces(const text *self, int32_t start, int32_t end) {
    while (wraps(self) && end > start && self->letters[end - 1] == SPACE) {
        end--;
    }
    return end;
}

static int32_t width_of(const text *self, int32_t start, int32_t end) {
    int32_t width = 0;
    for (int32_t i = start; i < end; i++) {
        width += self->advances[glyph_of(self->letters[i])];
    }
    return width;
}

// Where the line that starts here gives way to the next, or to a line break.
static int32_t end_of_line(const text *self, int32_t start) {
    int32_t room =
        self->model.width - 2 * self->model.padding_x - self->overhang - self->model.edge;
    int32_t end = start;
    while (end < self->count && self->letters[end] != LINE_BREAK) {
        if (wraps(self) && end > start && self->letters[end] != SPACE &&
            width_of(self, start, end + 1) > room) {
            int32_t word = end;
            while (word > start && self->letters[word - 1] != SPACE) {
                word--;
            }
            return without_spaces(self, start, word) > start ? word : end;
        }
        end++;
    }
    return end;
}

static void lay_out(text *self) {
    const pg_text_desc *model = &self->model;
    int32_t reach = self->overhang + model->edge;
    int32_t height = self->font->font.height + model->edge;
    int32_t spares[LETTERS_MAX] = {0};
    int32_t widest = 0;
    int32_t y = model->padding_y;
    int32_t start = 0;
    do {
        int32_t next = end_of_line(self, start);
        int32_t end = without_spaces(self, start, next);
        next += next < self->count && self->letters[next] == LINE_BREAK;
        for (int32_t i = start; i < next; i++) {
            self->places[i] = (pg_point){width_of(self, start, i), i < end ? y : INT16_MIN};
            spares[i] = -width_of(self, start, end) - reach - 2 * model->padding_x;
        }
        widest = pg_max(widest, width_of(self, start, end));
        y += height + model->spacing;
        start = next;
    } while (start < self->count && (!model->height || model->unwrapped ||
                                     y + height + model->padding_y <= model->height));
    self->fitting = start;
    self->size.x =
        model->width ? model->width : widest + (self->count ? reach : 0) + 2 * model->padding_x;
    self->size.y = model->height ? model->height : y - model->spacing + model->padding_y;
    for (int32_t i = 0; i < self->fitting; i++) {
        self->places[i].x +=
            model->padding_x +
            (int32_t)floor_div((int64_t)(self->size.x + spares[i]) * model->align, 2);
    }
}

static void restyle(text *self) {
    trial *run = self->base.all->run;
    pg_text_desc *model = &self->model;
    model->align = (uint8_t)below(run, 3);
    model->edge = (uint8_t)below(run, 3);
    model->spacing = (uint8_t)below(run, 4);
    model->opaque = one_in(run, 2);
    model->bordered = one_in(run, 3);
    model->hidden = one_in(run, 10);
    model->unwrapped = one_in(run, 4);
    model->padding_x = (uint8_t)below(run, 4);
    model->padding_y = (uint8_t)below(run, 4);
    model->width = (uint16_t)(one_in(run, 4) ? 0 : between(run, 1, 90));
    model->height = (uint16_t)(one_in(run, 3) ? 0 : between(run, 1, 50));
    pg_color *colors[] = {&model->color, &model->edge_color, &model->background, &model->light,
                          &model->dark};
    for (int32_t i = 0; i < COUNT(colors); i++) {
        *colors[i] = any_color(run);
    }
    narrate(run, "  box %dx%d, align %d, edge %d", model->width, model->height, model->align,
            model->edge);
}

// Often only a letter or two change.
static void rewrite(text *self) {
    trial *run = self->base.all->run;
    int32_t kept = self->count;
    self->count = kept && one_in(run, 2) ? kept : below(run, LETTERS_MAX + 1);
    char bytes[4 * LETTERS_MAX];
    size_t length = 0;
    for (int32_t i = 0; i < self->count; i++) {
        if (i >= kept || noise(run) % 8 == 0) {
            self->letters[i] = pg_min((int32_t)(noise(run) % (SPACE + 2)), SPACE);
        }
        int32_t letter = self->letters[i];
        for (const char *byte = letter == SPACE ? " " : font_characters[letter]; *byte; byte++) {
            bytes[length++] = *byte;
        }
    }
    narrate(run, "  write \"%.*s\"", (int)length, bytes);
    char *copy = length ? memcpy(allocate(run, length), bytes, length) : NULL;
    EXPECT(run, pg_text_layer_set(&self->engine, copy, length) == PG_OK);
    lay_out(self);
    self->shown = self->fitting;
}

static actor *create_text(cast *all) {
    text *self = allocate(all->run, sizeof *self);
    self->base = (actor){.kind = &text_actor, .all = all, .layer = &self->engine.layer};
    self->font = any_plain_font(all->run);
    self->model.font = &self->font->font;
    for (int32_t i = 0; i < FONT_GLYPHS; i++) {
        self->advances[i] = self->font->font.width;
    }
    if (!one_in(all->run, 3)) {
        pack(self);
    }
    restyle(self);
    pg_text_layer_init(&self->engine, &self->model);
    rewrite(self);
    return &self->base;
}

static void change_text(actor *base) {
    text *self = (text *)base;
    trial *run = base->all->run;
    int32_t action = below(run, 8);
    if (action < 3) {
        rewrite(self);
    } else if (action < 6) {
        int32_t count = one_in(run, 2) ? self->shown + 1 : wild(run, -1, LETTERS_MAX);
        narrate(run, "  reveal %d", count);
        pg_text_layer_reveal(&self->engine, count);
        self->shown = pg_clamp(count, 0, self->fitting);
    } else if (action < 7) {
        pg_point to = any_move(base->all, self->model.position);
        narrate(run, "  move to (%d, %d)", to.x, to.y);
        pg_text_layer_move(&self->engine, to.x, to.y);
        self->model.position = (pg_point){coordinate(to.x), coordinate(to.y)};
    } else {
        bool all_shown = self->shown == self->fitting;
        restyle(self);
        self->engine.desc = self->model;
        pg_text_layer_restyle(&self->engine);
        lay_out(self);
        self->shown = all_shown ? self->fitting : pg_min(self->shown, self->fitting);
    }
    EXPECT(run, self->engine.size.x == self->size.x && self->engine.size.y == self->size.y);
    EXPECT(run, self->engine.length == self->fitting && self->engine.shown == self->shown);
    base->changes++;
}

static pg_rect text_area(const actor *base, pg_point view) {
    const text *self = (const text *)base;
    int32_t x = view.x + self->model.position.x;
    int32_t y = view.y + self->model.position.y;
    return (pg_rect){x, y, x + (self->model.hidden ? 0 : self->size.x), y + self->size.y};
}

static bool has_ink(const text *self, int32_t x, int32_t y) {
    const pg_font *cell = &self->font->font;
    for (int32_t i = 0; i < self->shown; i++) {
        int32_t dx = x - self->places[i].x;
        int32_t dy = y - self->places[i].y;
        if (within(&(pg_rect){0, 0, cell->width, cell->height}, dx, dy) &&
            font_ink(self->font, glyph_of(self->letters[i]), dx, dy)) {
            return true;
        }
    }
    return false;
}

static void paint_text(const actor *base, pg_point view, sample *pixel) {
    const text *self = (const text *)base;
    const pg_text_desc *model = &self->model;
    pg_rect area = text_area(base, view);
    if (!within(&area, pixel->at.x, pixel->at.y)) {
        return;
    }
    int32_t x = pixel->at.x - area.x0;
    int32_t y = pixel->at.y - area.y0;
    pixel->color = model->opaque ? model->background : pixel->color;
    if (model->bordered && (x == self->size.x - 1 || y == self->size.y - 1)) {
        pixel->color = model->dark;
    } else if (model->bordered && (x == 0 || y == 0)) {
        pixel->color = model->light;
    }
    bool outlined = model->edge == PG_EDGE_OUTLINE;
    bool edged = model->edge == PG_EDGE_SHADOW && has_ink(self, x - 1, y - 1);
    for (int32_t i = 0; i < 9 && outlined && !edged; i++) {
        edged = has_ink(self, x - i % 3, y - i / 3);
    }
    pixel->color = edged ? model->edge_color : pixel->color;
    pixel->color = has_ink(self, x - outlined, y - outlined) ? model->color : pixel->color;
}

const actor_kind text_actor = {"text", create_text, change_text, paint_text, text_area};
