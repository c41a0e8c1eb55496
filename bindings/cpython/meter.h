// The kinds of work in a refresh. meter_tracking.c and meter_drawing.c say how much there is of
// each, and meter.c how much of it takes time.
#ifndef PICOGAME_METER_H
#define PICOGAME_METER_H

#include "../shared/frame.h"

#define WORK(X)                                                                                    \
    X(frame)                                                                                       \
    X(hidden_layer)  /* off screen */                                                              \
    X(panned_layer)  /* off screen, and the view moved */                                          \
    X(shown_layer)   /* on screen */                                                               \
    X(changed_layer) /* on top of these three */                                                   \
    X(ordered_layer) /* likewise: on screen, in a scene with orders */                             \
    X(changed_particle)                                                                            \
    X(swept_cell)   /* of a map with plain tiles that has moved */                                 \
    X(swept_detail) /* a cell of those with a box of detail */                                     \
    X(read_row)     /* of a tile or a large sprite, to find its plain parts */                     \
    X(read_byte)                                                                                   \
    X(traced_layer) /* a large sprite */                                                           \
    X(strip)                                                                                       \
    X(layer_in_strip)                                                                              \
    X(stamp) /* a piece of a sprite, a tile or a canvas */                                         \
    X(stamp_row)                                                                                   \
    X(rotated_row)                                                                                 \
    X(plain_tile)                                                                                  \
    X(filled_pixel)                                                                                \
    X(direct_pixel)                                                                                \
    X(indexed_pixel)                                                                               \
    X(packed_pixel)                                                                                \
    X(keyed_pixel) /* this and the next five come on top of the pixel's format */                  \
    X(effect_pixel)                                                                                \
    X(scaled_pixel)                                                                                \
    X(rotated_pixel)                                                                               \
    X(blended_pixel)                                                                               \
    X(veiled_pixel)                                                                                \
    X(twelve_bit_pixel)                                                                            \
    X(visited_particle)                                                                            \
    X(visited_triangle)                                                                            \
    X(called_pixel) /* under a strip callback */                                                   \
    X(sifted_pixel) /* on top of that */                                                           \
    X(transfer)                                                                                    \
    X(window)                                                                                      \
    X(blocking_byte) /* on top of the byte */                                                      \
    X(byte)

#define WORK_ID(name) WORK_##name,
enum { WORK(WORK_ID) WORK_KINDS };

typedef struct meter_work {
    double amounts[WORK_KINDS];
    double cycles;
    const double *prices;
} meter_work;

PG_INLINE void meter_add(meter_work *work, int kind, double amount) {
    work->amounts[kind] += amount;
    work->cycles += amount * work->prices[kind];
}

PG_INLINE double meter_pixels(const pg_rect *area) {
    return (double)(area->x1 - area->x0) * (area->y1 - area->y0);
}

PG_INLINE const host_type *meter_type(const pg_layer *layer) {
    return host_type_of(PY_OWNER(py_layer, layer));
}

PG_INLINE void meter_read_rows(meter_work *work, const pg_bitmap *bitmap, int32_t rows) {
    meter_add(work, WORK_read_row, rows);
    meter_add(work, WORK_read_byte,
              (double)pg_bitmap_pitch(bitmap) * rows / pg_bitmap_frames(bitmap));
}

// The changed layers whose pixels tracking may read. Any further ones go uncounted.
typedef struct meter_changes {
    size_t count;
    const pg_entry *entries[512];
} meter_changes;

// Before the refresh, and as it draws its first layer, when the memory of all is sure to be there.
void meter_before_tracking(meter_work *work, const pg_scene *scene, meter_changes *changes);
void meter_after_tracking(meter_work *work, const meter_changes *changes);

// After the layer was drawn over `area`.
void meter_drawn(meter_work *work, const pg_scene *scene, const pg_layer *layer,
                 const pg_rect *area);

// How many frames of its tileset this refresh has read so far. 0 for any other kind of layer.
int32_t meter_tiles_read(const pg_layer *layer);
void meter_read_tiles(meter_work *work, const pg_layer *layer, int32_t count);

// The cells in a part of the screen, by how they are drawn.
enum { METER_TEXTURED, METER_DETAILED, METER_FLAT, METER_CLEAR, METER_WAYS };
typedef struct meter_cells {
    int32_t tiles, rows, pixels;
} meter_cells;
void meter_sort_cells(const pg_entry *entry, pg_rect area, meter_cells sums[METER_WAYS]);

#endif
