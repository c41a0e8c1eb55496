"""The keyboard and gamepads, as the board's buttons."""

import pygame
from pygame._sdl2 import controller

from picogame.sim.buttons import TOUCH, Buttons, Change
from picogame.sim.clock import MILLISECOND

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
_SHORTEST_STATE = 40 * MILLISECOND  # so that a game that polls at 30 Hz sees every tap


class Controls:
    def __init__(self) -> None:
        controller.init()
        self._pads: list[controller.Controller] = []
        self._buttons: Buttons | None = None
        self._held: dict[object, str] = {}  # by key, pad button or axis
        self._free_at: dict[str, int] = {}

    def connect(self, buttons: Buttons | None) -> None:
        self._buttons = buttons
        self._held.clear()
        self._free_at.clear()

    def handle(self, event: pygame.Event, now: int) -> None:
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            names = _KEYS.get(event.key, "") if event.type == pygame.KEYDOWN else ""
            self._set(event.key, names, now)
        elif event.type in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
            down = event.type == pygame.CONTROLLERBUTTONDOWN
            self._set(("pad", event.button), _PAD_BUTTONS.get(event.button, "") * down, now)
        elif event.type == pygame.CONTROLLERAXISMOTION and event.axis in _PAD_AXES:
            pushed = abs(event.value) > _DEAD_ZONE
            self._set(("axis", event.axis), _PAD_AXES[event.axis][event.value > 0] * pushed, now)
        elif event.type == pygame.CONTROLLERDEVICEADDED:
            self._pads.append(controller.Controller(event.device_index))

    def touch(self, point: tuple[int, int] | None, now: int) -> None:
        """Put the finger there, or lift it."""
        self._free_at = {button: time for button, time in self._free_at.items() if time > now}
        self._set(TOUCH, "{}@{}X{}".format(TOUCH, *point) if point else "", now)

    def _set(self, source: object, names: str, now: int) -> None:
        buttons = self._buttons
        if buttons is None:
            return
        old = self._held.get(source, "")
        new = self._held[source] = next((name for name in names.split() if name in buttons), "")
        for button, down in ((old, False), (new, True)):
            if button and old != new:
                # Strictly later than now: a replay then applies it at the same step of the clock.
                time = max(now + 1, self._free_at.get(button, 0))
                self._free_at[button] = time + _SHORTEST_STATE
                buttons.schedule([Change(time, button, down)])
