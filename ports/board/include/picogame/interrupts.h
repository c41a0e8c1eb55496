// Interrupt handlers, on picogame::picopad and picogame::meta.
#ifndef PICOGAME_INTERRUPTS_H
#define PICOGAME_INTERRUPTS_H

#include "picogame/base.h"

PG_BEGIN_DECLS

// Installs the handler for an interrupt, 0 to 31 as in the chip's datasheet, and enables it. NULL
// disables it. The handler must clear its cause. It may divide, but not call the engine.
// pg_board_sound takes number 11 on the PicoPad, and 20 and 25 on the META.
void pg_interrupt_set(unsigned number, void (*handler)(void));

PG_END_DECLS

#endif
