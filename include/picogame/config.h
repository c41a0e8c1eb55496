// What a build holds. Define a part as 0 to leave it out, or as 1 to have it in a lean build.
//
// The build files read this one: PG_PART is PICOGAME_PART=0 in make, and -DPICOGAME_PART=OFF in
// CMake.
#ifndef PICOGAME_CONFIG_H
#define PICOGAME_CONFIG_H

// Leaves out every part below. What remains runs the 2D programs of the original engine.
#ifndef PG_LEAN
#define PG_LEAN 0
#endif

#if PG_LEAN
#define PG_BY_DEFAULT 0
#else
#define PG_BY_DEFAULT 1
#endif

// Depth, sorting by the bottom edge, and groups.
#ifndef PG_ORDER
#define PG_ORDER PG_BY_DEFAULT
#endif

// Proportional fonts, laying text out, and the text layer.
#ifndef PG_TYPE
#define PG_TYPE PG_BY_DEFAULT
#endif

// Translucent and additive sprites, veils, a sprite's own palette, and particles with trails.
#ifndef PG_BLEND
#define PG_BLEND PG_BY_DEFAULT
#endif

// Animated tiles, and boxes that solid tiles stop.
#ifndef PG_MAPS
#define PG_MAPS PG_BY_DEFAULT
#endif

// Crowds, tests of single pixels, distance fields and lines of sight.
#ifndef PG_CROWDS
#define PG_CROWDS PG_BY_DEFAULT
#endif

// Python's mixer. CircuitPython never has it, and a C program links it only if it calls it.
#ifndef PG_SOUND
#if defined(CIRCUITPY) || (defined(HOST_CIRCUITPYTHON) && HOST_CIRCUITPYTHON)
#define PG_SOUND 0
#else
#define PG_SOUND PG_BY_DEFAULT
#endif
#endif

// Layers that follow a part of the camera, and tilemaps that repeat.
#ifndef PG_PARALLAX
#define PG_PARALLAX PG_BY_DEFAULT
#endif

// PG_PAL4 and PG_MONO.
#ifndef PG_SMALL_FORMATS
#define PG_SMALL_FORMATS PG_BY_DEFAULT
#endif

// Hardware scrolling. Without it, a panel that is asked to scroll is repainted instead.
#ifndef PG_SCROLL
#define PG_SCROLL PG_BY_DEFAULT
#endif

// The 6x12 font, where it is not asked for by name: Python's FONT, and accents that others lack.
#ifndef PG_FONT
#define PG_FONT PG_BY_DEFAULT
#endif

// Everything in pseudo3d.h, and its calls in Python.
#ifndef PG_PSEUDO_3D
#define PG_PSEUDO_3D PG_BY_DEFAULT
#endif

// Python's Panel, and with it the tables of controllers. A C program links only those it names.
#ifndef PG_PANEL
#define PG_PANEL PG_BY_DEFAULT
#endif

// 1 KB of kernels that only make rarer kinds of painting quicker. CircuitPython's whole module has
// no room for them.
#ifndef PG_MORE_KERNELS
#if defined(CIRCUITPY) && !PG_LEAN
#define PG_MORE_KERNELS 0
#else
#define PG_MORE_KERNELS 1
#endif
#endif

// 1.5 KB of a refresh's code in RAM, and the rest of its usual path in one piece of flash. Needs a
// link script like those of the Pico SDK, MicroPython and CircuitPython.
#ifndef PG_RAM_CODE
#if defined(PICO_ON_DEVICE) && PICO_ON_DEVICE
#define PG_RAM_CODE PG_BY_DEFAULT
#else
#define PG_RAM_CODE 0
#endif
#endif

#endif
