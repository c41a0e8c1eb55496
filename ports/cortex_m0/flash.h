// What a bare-metal board supplies for saving.
#ifndef PICOGAME_CORTEX_M0_FLASH_H
#define PICOGAME_CORTEX_M0_FLASH_H

#include "picogame/save.h"

// Its `bytes` are NULL if the game leaves no room.
pg_flash pg_board_flash(void);

// The PG_FLASH_SIZE bytes that end at this address, or NULL if the game reaches into them.
const uint8_t *pg_room_for_saves_below(uintptr_t limit);

#endif
