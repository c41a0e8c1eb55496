#define SDL_MAIN_HANDLED
#include <SDL.h>

#include "screen.h"

enum { WINDOW_WIDTH = 960 };

static pg_virtual glass;
static SDL_Renderer *renderer;
static SDL_Texture *texture;
static unsigned tapped; // so that a tap between two frames is not lost

static const SDL_Scancode keys[] = {SDL_SCANCODE_UP,    SDL_SCANCODE_DOWN, SDL_SCANCODE_LEFT,
                                    SDL_SCANCODE_RIGHT, SDL_SCANCODE_X,    SDL_SCANCODE_Z,
                                    SDL_SCANCODE_RETURN};

static bool open_window(int width, int height) {
    SDL_Window *window;
    SDL_SetMainReady();
    if (SDL_Init(SDL_INIT_VIDEO) ||
        SDL_CreateWindowAndRenderer(WINDOW_WIDTH, WINDOW_WIDTH * height / width,
                                    SDL_WINDOW_RESIZABLE, &window, &renderer)) {
        return false;
    }
    SDL_SetWindowTitle(window, "picogame");
    SDL_RenderSetLogicalSize(renderer, width, height);
    texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGB565, SDL_TEXTUREACCESS_STREAMING,
                                width, height);
    return texture != NULL;
}

pg_result pg_board_open(pg_scene_desc *desc) {
    pg_result result = open_screen(&glass, desc);
    if (result == PG_OK && !open_window(glass.layout.width, glass.layout.height)) {
        SDL_Log("No window could be opened: %s", SDL_GetError());
        return PG_ERR_BUS;
    }
    return result;
}

bool pg_board_next_frame(uint32_t period_ms) {
    SDL_UpdateTexture(texture, NULL, pg_virtual_picture(&glass), 2 * glass.layout.width);
    SDL_RenderClear(renderer);
    SDL_RenderCopy(renderer, texture, NULL, NULL);
    SDL_RenderPresent(renderer);
    SDL_Delay(time_to_next_frame(SDL_GetTicks(), period_ms));
    tapped = 0;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        bool pressed = event.type == SDL_KEYDOWN;
        if (event.type == SDL_QUIT || (pressed && event.key.keysym.sym == SDLK_ESCAPE)) {
            SDL_Quit();
            return false;
        }
        for (unsigned i = 0; pressed && i < SDL_arraysize(keys); i++) {
            tapped |= (unsigned)(event.key.keysym.scancode == keys[i]) << i;
        }
    }
    return true;
}

unsigned pg_board_buttons(void) {
    const Uint8 *down = SDL_GetKeyboardState(NULL);
    unsigned held = tapped;
    for (unsigned i = 0; i < SDL_arraysize(keys); i++) {
        held |= (unsigned)down[keys[i]] << i;
    }
    return held;
}
