// A mixer's output on an RP2040 or RP2350: a PWM pin, fed by two DMA channels in turn.
//
// The caller gives the pin to PWM, owns the channels, and calls pg_rp2040_sound_refill from the
// handler of DMA_IRQ_0. The output takes DMA's pacing timer 3, and both halves of the PWM slice.
// If interrupts are kept off for over 11 ms, as when flash is erased, the sound pauses.
#ifndef PICOGAME_RP2040_SOUND_H
#define PICOGAME_RP2040_SOUND_H

#include "picogame/sound.h"

PG_BEGIN_DECLS

enum { PG_RP2040_SOUND_SAMPLES = 4 * PG_SOUND_BLOCK };

typedef struct pg_rp2040_sound_desc {
    pg_mixer *mixer;
    uint32_t cpu_hz;
    uint8_t pin;
    uint8_t dma_channels[2];
} pg_rp2040_sound_desc;

typedef struct pg_rp2040_sound {
    uint8_t channels[2];
    uint8_t next;               // the buffer to fill
    uint8_t later_chip;         // 2 on an RP2350, whose fields lie that many bits higher
    bool was_moving, is_moving; // the pin, in the last two buffers
    pg_mixer *mixer;
    struct pg_rp2040_pwm *pwm;
    uint32_t channel_bits;
    uint16_t levels[2][PG_RP2040_SOUND_SAMPLES];
} pg_rp2040_sound;

// It must lie in SRAM.
void pg_rp2040_sound_open(pg_rp2040_sound *sound, const pg_rp2040_sound_desc *desc);

// Fills the buffers that have been played. Returns false when the pin has come to rest.
bool pg_rp2040_sound_refill(pg_rp2040_sound *sound);

// Stops the channels, and holds the pin low. That clicks unless the pin was at rest.
void pg_rp2040_sound_close(pg_rp2040_sound *sound);

PG_END_DECLS

#endif
