// Draws one line of text, which only a whole C++ runtime gets right.
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include <picogame/board.h>
#include <picogame/picogame.h>

static volatile float angle = 0.5F;

struct Wave {
    std::vector<float> heights;
    Wave() : heights(3, sinf(angle)) {}
};

static Wave wave;

static int caught() {
    try {
        throw 7;
    } catch (int number) {
        return number;
    }
}

int main() {
    static pg_color pixels[128 * 12];
    static pg_canvas canvas;
    static pg_entry entry;
    static pg_scene scene;
    pg_scene_desc desc = {};
    desc.entries = &entry;
    desc.capacity = 1;
    const pg_canvas_desc size = {pixels, 128, 12, 0, false};
    if (pg_board_open(&desc) || pg_scene_init(&scene, &desc) || pg_canvas_init(&canvas, &size)) {
        return 1;
    }
    PG_CHECK(pg_scene_add(&scene, &canvas.layer));

    char line[32];
    int length = snprintf(line, sizeof line, "%s %.4f %d", std::string("sine").c_str(),
                          wave.heights.at(2), caught());
    const pg_text_style white = {nullptr, 0xFFFF, 0, false};
    pg_text(&canvas.surface, {0, 0}, line, length, &white);
    while (pg_board_next_frame(25) && !pg_board_buttons()) {
        PG_CHECK(pg_scene_refresh(&scene));
    }
    return 0;
}
