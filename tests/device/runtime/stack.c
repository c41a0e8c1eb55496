// Prints the bytes of stack that a refresh takes for a sprite, for a blended one less its
// PG_BLEND_STACK, and for text.
#include <stdio.h>

#include "../../../ports/cortex_m0/cortex_m0.h"
#include "picogame/board.h"
#include "picogame/picogame.h"

#define UART_DATA REG32(0x40034000)

enum { WORDS = 1536, UNTOUCHED = 0x5AC35AC3 };

static pg_scene scene;

static PG_NOINLINE int stack_of_a_refresh(void) {
    volatile uint32_t *top;
    __asm__ volatile("mov %0, sp" : "=r"(top));
    volatile uint32_t *deepest = top - WORDS;
    for (volatile uint32_t *word = deepest; word < top; word++) {
        *word = UNTOUCHED;
    }
    PG_CHECK(pg_scene_refresh(&scene));
    while (*deepest == UNTOUCHED) {
        deepest++;
    }
    return 4 * (int)(top - deepest);
}

static int most_for_any_look(pg_sprite *sprite) {
    int most = 0;
    for (int look = 0; look < 4 * PG_EFFECT_ADD; look++) {
        pg_sprite_set_angle(sprite, look & 1 ? 30 : 0);
        pg_sprite_set_scale(sprite, look & 2 ? 2 * PG_UNIT : PG_UNIT);
        pg_sprite_set_effect(sprite, (pg_effect)(look / 4), 8);
        most = pg_max(most, stack_of_a_refresh());
    }
    return most;
}

int main(void) {
    static const uint8_t indices[16 * 16] = {1};
    static const pg_color palette[] = {1, 2};
    static const pg_bitmap bitmap = {.data = indices,
                                     .palette = palette,
                                     .width = 16,
                                     .height = 16,
                                     .format = PG_PAL8,
                                     .palette_size = 2};
    static pg_entry entries[2];
    static pg_order orders[2];
    static pg_sprite sprite;
    static pg_text_layer text;
    pg_scene_desc desc = {.entries = entries, .orders = orders, .capacity = 2};
    PG_CHECK(pg_board_open(&desc));
    PG_CHECK(pg_scene_init(&scene, &desc));
    PG_CHECK(pg_sprite_init(&sprite, &bitmap));
    PG_CHECK(pg_scene_add_with(&scene, &sprite.layer, &(pg_placement){.y_sort = true}));
    int plain = most_for_any_look(&sprite);
    pg_sprite_set_alpha(&sprite, 128);
    int blended = most_for_any_look(&sprite);
    pg_sprite_set_visible(&sprite, false);
    pg_text_layer_init(&text, &(pg_text_desc){.edge = PG_EDGE_OUTLINE, .bordered = true});
    PG_CHECK(pg_text_layer_set(&text, "\xC5\xAF", 2));
    PG_CHECK(pg_scene_add(&scene, &text.layer));

    char line[40];
    snprintf(line, sizeof line, "%d %d %d\n", plain, blended - PG_BLEND_STACK,
             stack_of_a_refresh());
    for (const char *at = line; *at; at++) {
        UART_DATA = (uint8_t)*at;
    }
    return 0;
}
