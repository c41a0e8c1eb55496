// What a bare-metal board supplies for saving.
#ifndef PICOGAME_CORTEX_M0_FLASH_H
#define PICOGAME_CORTEX_M0_FLASH_H

#include "picogame/save.h"

// The board's linker script says where they are, and sections.ld keeps the game out of them.
extern const uint8_t pg_saves[PG_FLASH_SIZE];

extern const pg_flash pg_board_flash;

#endif
