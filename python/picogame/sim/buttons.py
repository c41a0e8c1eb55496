"""The board's buttons, worked by a timetable. Scripts, replays and the keyboard all fill it."""

import heapq
import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from picogame.sim.clock import nanoseconds

TAP_SECONDS = 0.1
TOUCH = "TOUCH"  # on a board with a touch screen, "TOUCH@120x80" is a button too

_TIME = r"\s*(\d{1,9}(?:\.\d*)?|\.\d+)\s*"
_POINT = re.compile(rf"{TOUCH}@(\d{{1,4}})X(\d{{1,4}})")
_ENTRY = re.compile(rf"{_TIME}(?:-{_TIME})?:(.+)")


class Change(NamedTuple):
    time: int
    button: str
    down: bool


class Buttons:
    def __init__(self, names: Iterable[str]) -> None:
        self._fingers = dict.fromkeys(names, 0)  # presses may overlap
        self.held: dict[str, None] = {}  # in the order of pressing
        self.timetable: list[Change] = []
        self.history: list[Change] = []
        self.listeners: list[Callable[[int], None]] = []

    def __contains__(self, button: str) -> bool:
        return (TOUCH if point_of(button) else button) in self._fingers

    def is_down(self, button: str) -> bool:
        return button in self.held

    def checked(self, name: str) -> str:
        button = name.strip().upper()
        if button not in self:
            raise ValueError(
                f"no button {name.strip()!r}: this board has {', '.join(self._fingers)}"
            )
        return button

    def schedule(self, changes: Sequence[Change]) -> None:
        for change in [each._replace(button=self.checked(each.button)) for each in changes]:
            heapq.heappush(self.timetable, change)

    def catch_up(self, now: int) -> None:
        while self.timetable and self.timetable[0].time <= now:
            change = heapq.heappop(self.timetable)
            self._move_finger(change.button, 1 if change.down else -1)
            self.history.append(change)
            for notify in self.listeners:
                notify(change.time)

    def _move_finger(self, button: str, step: int) -> None:
        count = self._fingers[button] = max(self._fingers.get(button, 0) + step, 0)
        if count:
            self.held[button] = None
        else:
            self.held.pop(button, None)
            if point_of(button):
                del self._fingers[button]


def point_of(button: str) -> tuple[int, int] | None:
    """Where on the screen this one is, if it is a touch."""
    found = _POINT.fullmatch(button)
    return (int(found[1]), int(found[2])) if found else None


def parse_script(script: str, start: int = 0) -> list[Change]:
    """The changes for a script such as "0.5:A,1-3:RIGHT+B", whose times count from `start`."""
    changes = []
    for entry in filter(str.strip, script.split(",")):
        match = _ENTRY.fullmatch(entry)
        if not match:
            raise ValueError(f"{entry.strip()!r} is neither TIME:BUTTON nor START-END:BUTTON")
        down = nanoseconds(float(match[1]))
        up = nanoseconds(float(match[2])) if match[2] else down + nanoseconds(TAP_SECONDS)
        if up <= down:
            raise ValueError(f"{entry.strip()!r} must end after it starts")
        for button in match[3].split("+"):
            changes += [Change(start + down, button, True), Change(start + up, button, False)]
    return changes
