// What a build holds. Define a part as 0 to leave it out.
//
// The build files read this one: PG_PART is PICOGAME_PART=0 in make, and -DPICOGAME_PART=OFF in
// CMake.
#ifndef PICOGAME_CONFIG_H
#define PICOGAME_CONFIG_H

// Depth, sorting by the bottom edge, and groups.
#ifndef PG_ORDER
#define PG_ORDER 1
#endif

// Proportional fonts, laying text out, and the text layer.
#ifndef PG_TYPE
#define PG_TYPE 1
#endif

// Translucent and additive sprites, and veils.
#ifndef PG_BLEND
#define PG_BLEND 1
#endif

// Animated tiles, and boxes that solid tiles stop.
#ifndef PG_MAPS
#define PG_MAPS 1
#endif

// Crowds, tests of single pixels, distance fields and lines of sight.
#ifndef PG_CROWDS
#define PG_CROWDS 1
#endif

// Python's mixer. CircuitPython never has it, and a C program links it only if it calls it.
#ifndef PG_SOUND
#define PG_SOUND 1
#endif

// Everything in pseudo3d.h, and its calls in Python.
#ifndef PG_PSEUDO_3D
#define PG_PSEUDO_3D 1
#endif

// Python's Panel, and with it the tables of controllers. A C program links only those it names.
#ifndef PG_PANEL
#define PG_PANEL 1
#endif

#endif
