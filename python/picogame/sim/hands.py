"""Turns what a player does into the timetable of the board's buttons."""

from picogame.sim.buttons import TOUCH, Buttons, Change
from picogame.sim.clock import MILLISECOND

_SHORTEST_STATE = 40 * MILLISECOND  # so that a game that polls at 30 Hz sees every tap


class Hands:
    def __init__(self) -> None:
        self._buttons: Buttons | None = None
        self._held: dict[object, str] = {}  # by key, pad button or axis
        self._free_at: dict[str, int] = {}

    def connect(self, buttons: Buttons | None) -> None:
        self._buttons = buttons
        self._held.clear()
        self._free_at.clear()

    def touch(self, point: tuple[int, int] | None, now: int) -> None:
        """Put the finger there, or lift it."""
        self._free_at = {button: time for button, time in self._free_at.items() if time > now}
        self.set(TOUCH, "{}@{}X{}".format(TOUCH, *point) if point else "", now)

    def set(self, source: object, names: str, now: int) -> None:
        """From now on the source holds the first of these buttons that the board has, if any."""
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
