// Valid as C and as C++. Prints the corner of a panel that shows one sprite.
#include <picogame/picogame.h>
#include <picogame/virtual.h>
#include <stdio.h>

int main(void) {
    static const uint8_t rows[] = {0xF0, 0x90, 0xF0};
    static pg_virtual glass;
    static pg_virtual_desc module;
    static pg_panel panel;
    static pg_bitmap frame;
    static pg_sprite sprite;
    static pg_color strip[128];
    static pg_entry entry;
    static pg_scene_desc desc;
    static pg_scene scene;

    module.panel.model = &pg_st7735;
    module.panel.bus = &glass.bus;
    frame.data = rows;
    frame.width = 4;
    frame.height = 3;
    frame.format = PG_MONO;
    desc.target = &panel.target;
    desc.strips[0] = strip;
    desc.strip_pixels = 128;
    desc.entries = &entry;
    desc.capacity = 1;
    if (pg_virtual_init(&glass, &module) || pg_panel_open(&panel, &module.panel) ||
        pg_scene_init(&scene, &desc) || pg_sprite_init(&sprite, &frame)) {
        return 1;
    }
    pg_sprite_move(&sprite, 1, 1);
    if (pg_scene_add(&scene, &sprite.layer) || pg_scene_refresh(&scene)) {
        return 1;
    }

    const uint16_t *picture = pg_virtual_picture(&glass);
    for (int y = 0; y < 5; y++) {
        for (int x = 0; x < 8; x++) {
            putchar(picture[y * 128 + x] ? '#' : '.');
        }
        putchar('\n');
    }
    return 0;
}
