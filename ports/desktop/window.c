#define SDL_MAIN_HANDLED
#include <SDL.h>

#include "screen.h"

enum { WINDOW_WIDTH = 960 };

static pg_virtual glass;
static SDL_Renderer *renderer;
static SDL_Texture *texture;
static unsigned held;
static unsigned tapped; // so that a tap between two frames is not lost

// The keys of the Python simulator.
static unsigned button_of(SDL_Keycode key) {
    switch (key) {
    case SDLK_UP:
        return PG_BUTTON_UP;
    case SDLK_DOWN:
        return PG_BUTTON_DOWN;
    case SDLK_LEFT:
        return PG_BUTTON_LEFT;
    case SDLK_RIGHT:
        return PG_BUTTON_RIGHT;
    case SDLK_a:
    case SDLK_z:
    case SDLK_SPACE:
        return PG_BUTTON_A;
    case SDLK_b:
    case SDLK_s:
        return PG_BUTTON_B;
    case SDLK_RETURN:
        return PG_BUTTON_MENU;
    default:
        return 0;
    }
}

// Without a display SDL picks a driver that shows nothing, unless the user asked for one.
static bool has_display(void) {
    const char *driver = SDL_GetCurrentVideoDriver();
    if (SDL_getenv("SDL_VIDEODRIVER") ||
        (SDL_strcmp(driver, "offscreen") != 0 && SDL_strcmp(driver, "dummy") != 0)) {
        return true;
    }
    SDL_SetError("there is no display");
    return false;
}

static bool open_window(int width, int height) {
    SDL_Window *window;
    SDL_SetMainReady();
    if (SDL_Init(SDL_INIT_VIDEO) || !has_display() ||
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
        if (pressed) {
            tapped |= button_of(event.key.keysym.sym);
            held |= button_of(event.key.keysym.sym);
        } else if (event.type == SDL_KEYUP) {
            held &= ~button_of(event.key.keysym.sym);
        }
    }
    return true;
}

unsigned pg_board_buttons(void) {
    return held | tapped;
}
