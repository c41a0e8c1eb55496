// Targets: where a scene's strips go. Panels and framebuffers start with a pg_target named
// `target`, which is what a scene takes.
#ifndef PICOGAME_TARGET_H
#define PICOGAME_TARGET_H

#include "layer.h"

PG_BEGIN_DECLS

#define PG_TARGET_MAX 4096
#define PG_SCROLL_MAX 32 // the longest step that a target is asked to scroll

typedef struct pg_target pg_target;

typedef struct pg_target_ops {
    // `whole` says that the scene repaints everything, as it no longer trusts what is on show.
    pg_result (*begin)(pg_target *target, bool whole);
    // Takes the packed pixels of `area`. It may alter them, and go on reading them until the next
    // call of any of these has returned.
    void (*write)(pg_target *target, const pg_rect *area, pg_color *pixels);
    pg_result (*end)(pg_target *target);
    pg_result (*invert)(pg_target *target, bool on);
    // Optional. Returns once the pixels of the last write are free.
    void (*wait)(pg_target *target);
    // With `scrolls`. Moves the whole picture right by dx; what enters is undefined.
    void (*scroll)(pg_target *target, int32_t dx);
} pg_target_ops;

// Is told of each step of a refresh on its target. Each function is optional, and an error that it
// returns ends the refresh.
typedef struct pg_watcher pg_watcher;
struct pg_watcher {
    // This layer is on screen, and its pixels are about to be read.
    pg_result (*preparing)(pg_watcher *watcher, pg_layer *layer);
    // The bus has run, and a strip is about to be touched: before the first, and between the parts
    // of one that the target divides. An error there drops the other parts; `sent` must repeat it.
    pg_result (*begun)(pg_watcher *watcher);
    // The layer was drawn over this screen area, for the strip that is sent next.
    void (*drew)(pg_watcher *watcher, const pg_layer *layer, const pg_rect *area);
    // A strip is on its way.
    pg_result (*sent)(pg_watcher *watcher, const pg_rect *area);
    int32_t sent_interval; // `sent` passes over strips until they add up to this many pixels
    // Set it to promise that neither `begun`, `sent` nor the bus changes a layer or its memory,
    // which spares the scene checking.
    bool passive;
};

struct pg_target {
    const pg_target_ops *ops;
    int32_t width, height; // 1..PG_TARGET_MAX
    int32_t window_price;  // how many pixels could be sent in the time that a new window takes
    uint32_t epoch;        // a change makes the next refresh of every scene a full one
    pg_watcher *watcher;   // optional
    int32_t seam;          // a write that crosses this column is slow
    bool scrolls;
    bool busy; // between begin and end
};

// A panel switches its inversion at once; on most ST7789 glass `true` is the normal picture. A
// framebuffer complements what is written from now on.
PG_MUST_USE pg_result pg_invert(pg_target *target, bool on);

PG_END_DECLS

#endif
