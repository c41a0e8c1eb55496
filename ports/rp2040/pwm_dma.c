// Each channel plays one buffer. It is chained to the other only once that has been filled, so a
// late interrupt makes a pause, and never noise. One build serves both chips.
#include "picogame/rp2040_sound.h"

#include "dma.h"

#define WORD(address) (*(volatile uint32_t *)REGISTERS(address))
#define CHIP_ID WORD(0x40000000)

// Added to a register's address, these set or clear the bits written.
enum { SET = 0x2000, CLEAR = 0x3000 };

// On the RP2040. The RP2350 has the last two 0x20 further on.
enum { DMA_IRQ_ENABLE = 0x404, DMA_IRQ_STATUS = 0x40C, DMA_TIMER_3 = 0x42C, DMA_ABORT = 0x444 };
#define DMA(offset) WORD(DMA_ADDRESS(0) + (offset))

enum { CHAIN_SHIFT = 11, PACED_BY_TIMER_3 = 0x3E << 15, BUSY = 1 << 24 };

struct pg_rp2040_pwm {
    volatile uint32_t enable, divider, counter, levels, top;
};

PG_INLINE struct pg_rp2040_dma *channel(const pg_rp2040_sound *sound, unsigned turn) {
    return REGISTERS(DMA_ADDRESS(sound->channels[turn]));
}

// A channel that chains to itself does not chain.
static uint32_t chained_to(const pg_rp2040_sound *sound, unsigned turn) {
    uint32_t fields = (uint32_t)sound->channels[turn] << CHAIN_SHIFT | PACED_BY_TIMER_3;
    return fields << sound->later_chip | DMA_ENABLE | DMA_HALFWORDS | DMA_READ_ON;
}

static PG_NOINLINE void lock(void *output, bool locked) {
    DMA(DMA_IRQ_ENABLE + (locked ? CLEAR : SET)) = ((pg_rp2040_sound *)output)->channel_bits;
    (void)DMA(DMA_IRQ_ENABLE); // an interrupt that was on its way comes before this is read
}

bool pg_rp2040_sound_refill(pg_rp2040_sound *sound) {
    DMA(DMA_IRQ_STATUS) = sound->channel_bits;
    uint32_t busy = (uint32_t)BUSY << sound->later_chip;
    for (int left = 2; left > 0; left--) {
        unsigned turn = sound->next;
        struct pg_rp2040_dma *own = channel(sound, turn), *other = channel(sound, turn ^ 1);
        uint16_t *levels = sound->levels[turn];
        uint32_t start = (uint32_t)(uintptr_t)levels;
        if (own->from - start < sizeof sound->levels[0] || own->control & busy) {
            break;
        }
        uint32_t control = chained_to(sound, turn);
        own->control = control;
        sound->was_moving = sound->is_moving;
        sound->is_moving = pg_mixer_fill_levels(sound->mixer, levels, PG_RP2040_SOUND_SAMPLES);
        sound->next = (uint8_t)(turn ^ 1);
        own->from = start;
        other->control = control;
        if (!(other->control & busy) && own->from == start) {
            own->control_trigger = control; // a channel that is busy by now ignores it
        }
    }
    return sound->was_moving | sound->is_moving;
}

void pg_rp2040_sound_open(pg_rp2040_sound *sound, const pg_rp2040_sound_desc *desc) {
    unsigned later = CHIP_ID >> 13 & 2; // the part's number is 2 or 4
    unsigned slice = desc->pin / 2U % 8;
    slice = desc->pin < 32 ? slice : slice % 4 + 8;
    struct pg_rp2040_pwm *pwm = REGISTERS((later ? 0x400A8000U : 0x40050000U) + 20 * slice);
    pwm->levels = 0;
    pwm->divider = 1 << 4;
    pwm->top = PG_LEVEL_MAX;
    pwm->enable = 1;
    DMA(DMA_TIMER_3 + 16 * later) = 1 << 16 | (desc->cpu_hz + PG_SOUND_RATE / 2) / PG_SOUND_RATE;
    sound->pwm = pwm;
    sound->later_chip = (uint8_t)later;
    sound->next = 0;
    sound->is_moving = false;
    uint32_t channel_bits = 0;
    for (unsigned turn = 0; turn < 2; turn++) {
        sound->channels[turn] = desc->dma_channels[turn];
        channel_bits |= 1U << desc->dma_channels[turn];
        struct pg_rp2040_dma *dma = channel(sound, turn);
        dma->from = 0;
        dma->to = (uint32_t)(uintptr_t)&pwm->levels;
        dma->count = PG_RP2040_SOUND_SAMPLES;
    }
    sound->channel_bits = channel_bits;
    sound->mixer = desc->mixer;
    desc->mixer->output = sound;
    desc->mixer->lock = lock;
    pg_rp2040_sound_refill(sound);
    lock(sound, false);
}

void pg_rp2040_sound_close(pg_rp2040_sound *sound) {
    lock(sound, true);
    sound->mixer->lock = NULL;
    channel(sound, 0)->control = 0; // before the abort, as the RP2350 could chain after it
    channel(sound, 1)->control = 0;
    DMA(DMA_ABORT + 16U * sound->later_chip) = sound->channel_bits;
    sound->pwm->levels = 0;
    sound->pwm->enable = 1; // MicroPython's soft reset may have stopped it with the pin high
}
