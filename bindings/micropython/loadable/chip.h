#ifndef PICOGAME_CHIP_H
#define PICOGAME_CHIP_H

typedef enum host_chip { HOST_OTHER_CHIP, HOST_RP2040, HOST_RP2350 } host_chip;
extern host_chip host_this_chip;
void host_find_chip(void);

#endif
