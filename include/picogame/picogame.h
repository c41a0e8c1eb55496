// picogame: a 2D game engine for microcontroller handhelds. This header includes all the others
// but level.h, which a converted map includes.
//
//   layers    sprite.h tilemap.h canvas.h particles.h stripdraw.h text_layer.h veil.h pseudo3d.h
//   drawing   bitmap.h draw.h text.h noise.h
//   crowds    crowd.h moves many sprites and finds their hits; field.h leads chasers
//   scene     scene.h finds what changed, and composes it strip by strip
//   targets   panel.h mipi.h framebuffer.h, over a bus.h from ports/
//   sound     sound.h mixes effects and a song, for an output from ports/
//
// The library allocates nothing and has no mutable globals: you own all memory, and keep alive what
// an object borrows. Objects stay where they were initialised. A field of a description that has
// a default gets it when left at zero. It has no input or clock.
#ifndef PICOGAME_H
#define PICOGAME_H

#include "blocking_bus.h"
#include "canvas.h"
#include "crowd.h"
#include "field.h"
#include "framebuffer.h"
#include "mipi.h"
#include "noise.h"
#include "panel.h"
#include "particles.h"
#include "pseudo3d.h"
#include "scene.h"
#include "sound.h"
#include "sprite.h"
#include "stripdraw.h"
#include "text.h"
#include "text_layer.h"
#include "tilemap.h"
#include "veil.h"

#endif
