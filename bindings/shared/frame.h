// A frame is one use of a display. Only one runs at a time, and no exception passes through it.
#ifndef PICOGAME_FRAME_H
#define PICOGAME_FRAME_H

#include "objects.h"

typedef struct py_frame {
    pg_watcher watcher;
    pg_target *target;
    // One of these three owns the target.
    py_framebuffer *framebuffer;
    py_panel *panel;
    py_display *display;
    py_obj device;  // the Framebuffer, the native part of the display, or the panel's bus
    py_obj *leader; // the display's slot for the Display that leads it

    pg_scene *scene;      // NULL while only commands are sent
    const py_obj *strips; // the program's two buffers
    py_canvas *view;      // of the strip callback that is running
    py_bitmap *checked;   // the last one found
    pg_bus *bus;          // that is taken
    py_obj error;         // the first exception of the program's code
    host_bus storage;     // for the bus
} py_frame;

// The frame that is running, or NULL.
extern py_frame *py_drawing;

// Finds the target of any kind of display. `spare` serves one that no Display wraps.
void py_frame_open(py_frame *frame, py_obj display, py_display *spare);

// Points a zeroed frame at a panel.
void py_frame_open_panel(py_frame *frame, py_panel *panel);

// Fills in the target and the strips.
void py_frame_describe(py_frame *frame, const py_obj strips[2], pg_scene_desc *desc);

// Takes the bus, runs `job`, lets go of the bus, and only then raises what went wrong.
typedef pg_result py_job(pg_target *target, void *context);
void py_frame_run(py_frame *frame, py_job *job, void *context);

// Refresh a scene whose description came from this frame. The first takes the bus, or raises. The
// second must then follow, and lets go of it.
void py_frame_begin(py_frame *frame, pg_scene *scene);
void py_frame_draw(py_frame *frame);

PG_INLINE void py_frame_paint(py_frame *frame, pg_scene *scene) {
    py_frame_begin(frame, scene);
    RETURN_IF_FAILED();
    py_frame_draw(frame);
}

PG_INLINE void py_connect(pg_mipi *mipi, pg_bus *bus) {
    mipi->desc.bus = bus;
    mipi->target.window_price = bus->window_price;
}

// Runs the program's code within the frame, then finds all that the frame borrows again.
pg_result py_frame_call_out(py_frame *frame, void (*work)(void *context), void *context);

// Whether the strips are where they were.
bool py_frame_has_strips(const py_frame *frame);

// The bus for one frame, or NULL with the frame's error set.
pg_bus *py_panel_take(py_panel *panel, host_bus *storage);
void py_panel_release(py_panel *panel);

#if HOST_HAS_DISPLAYS
// Points the frame at the target for the native part of a display. `wrapper` is the Display that
// the program used, or else a spare whose `display` is NULL.
void py_display_open(py_frame *frame, py_display *wrapper, void *native);
// Whether the interpreter's display is still there as it was.
bool py_display_find(const py_display *display);
// Undoes 12-bit colour and scrolling.
void py_display_restore(py_display *display);
#endif

// Whether a refresh may start from a copy of the last one's frame. See scene_refresh.c.
#ifndef HOST_REPEATS_FRAMES
#define HOST_REPEATS_FRAMES 0
#endif

#if HOST_REPEATS_FRAMES
// The frame is repeated only while the word that holds this address stays as it is.
void py_frame_rely_on(const volatile void *address);
void py_frame_forget(void);
// Names all that describing this display and taking its bus relied on, in at most HOST_FRAME_FACTS
// words. False if the frame cannot be repeated.
bool host_display_rely(const host_bus *storage, void *display);
// Takes the bus of a copied frame. False if it is in use.
bool host_bus_retake(host_bus *storage);
#endif

py_obj py_render(py_obj display, py_obj layers, const py_obj strips[2], const pg_rect *area,
                 pg_color background);

#endif
