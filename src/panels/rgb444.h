// Twelve bits a pixel: the top four of each channel, two pixels in three bytes.
#ifndef PICOGAME_RGB444_H
#define PICOGAME_RGB444_H

#include "picogame/base.h"

// Packs an even `count` of pixels. `to` may be where they are.
void pg_pack_444(void *to, const pg_color *from, int32_t count);

#endif
