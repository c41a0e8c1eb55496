// What a build holds. Define a part as 0 to leave it out.
//
// The build files read this one: PG_PART is PICOGAME_PART=0 in make, and -DPICOGAME_PART=OFF in
// CMake.
#ifndef PICOGAME_CONFIG_H
#define PICOGAME_CONFIG_H

// Everything in pseudo3d.h, and its calls in Python.
#ifndef PG_PSEUDO_3D
#define PG_PSEUDO_3D 1
#endif

// Python's Panel, and with it the tables of controllers. A C program links only those it names.
#ifndef PG_PANEL
#define PG_PANEL 1
#endif

#endif
