#include "picogame/board.h"
#include "picogame/interrupts.h"
#include "picogame/rp2040_sound.h"
#include "picopad.h"

enum { DMA_IRQ_0 = 11 };

static pg_rp2040_sound output;

static void refill(void) {
    pg_rp2040_sound_refill(&output);
}

pg_mixer *pg_board_sound(void) {
    static pg_mixer mixer;
    if (!mixer.output) {
        pg_mixer_init(&mixer);
        pg_rp2040_sound_open(&output, &(pg_rp2040_sound_desc){.mixer = &mixer,
                                                              .cpu_hz = PICOPAD_CPU_HZ,
                                                              .pin = PICOPAD_SOUND_PIN,
                                                              .dma_channels = {1, 2}});
        picopad_make_pwm(PICOPAD_SOUND_PIN);
        pg_interrupt_set(DMA_IRQ_0, refill);
    }
    return &mixer;
}
