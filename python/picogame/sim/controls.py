"""The keyboard and gamepads, as the board's buttons."""

import pygame
from pygame._sdl2 import controller

from picogame.sim.hands import Hands

HELP = "Arrows: D-pad  A B X Y: those buttons  Space: A  S: B  Tab: overlay  F5: restart  Esc: quit"

# A game that says "press A" means the key A too. Of two buttons, the first on the board is taken.
_KEYS = {
    pygame.K_UP: "UP",
    pygame.K_DOWN: "DOWN",
    pygame.K_LEFT: "LEFT",
    pygame.K_RIGHT: "RIGHT",
    pygame.K_a: "A",
    pygame.K_b: "B",
    pygame.K_x: "X",
    pygame.K_y: "Y",
    pygame.K_SPACE: "A",
    pygame.K_z: "A",
    pygame.K_s: "B",
    pygame.K_q: "L1",
    pygame.K_e: "R1",
    pygame.K_RETURN: "START A",
    pygame.K_BACKSPACE: "SELECT",
}
_PAD_BUTTONS = {
    pygame.CONTROLLER_BUTTON_DPAD_UP: "UP",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "DOWN",
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "LEFT",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "RIGHT",
    pygame.CONTROLLER_BUTTON_A: "A",
    pygame.CONTROLLER_BUTTON_B: "B",
    pygame.CONTROLLER_BUTTON_X: "X",
    pygame.CONTROLLER_BUTTON_Y: "Y",
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: "L1",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "R1",
    pygame.CONTROLLER_BUTTON_START: "START A",
    pygame.CONTROLLER_BUTTON_BACK: "SELECT",
}
_PAD_AXES = {
    pygame.CONTROLLER_AXIS_LEFTX: ("LEFT", "RIGHT"),
    pygame.CONTROLLER_AXIS_LEFTY: ("UP", "DOWN"),
}
_DEAD_ZONE = 16384


class Controls(Hands):
    def __init__(self) -> None:
        super().__init__()
        controller.init()
        self._pads: list[controller.Controller] = []

    def handle(self, event: pygame.Event, now: int) -> None:
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            names = _KEYS.get(event.key, "") if event.type == pygame.KEYDOWN else ""
            self.set(event.key, names, now)
        elif event.type in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
            down = event.type == pygame.CONTROLLERBUTTONDOWN
            self.set(("pad", event.button), _PAD_BUTTONS.get(event.button, "") * down, now)
        elif event.type == pygame.CONTROLLERAXISMOTION and event.axis in _PAD_AXES:
            pushed = abs(event.value) > _DEAD_ZONE
            self.set(("axis", event.axis), _PAD_AXES[event.axis][event.value > 0] * pushed, now)
        elif event.type == pygame.CONTROLLERDEVICEADDED:
            self._pads.append(controller.Controller(event.device_index))
