"""`keypad`: every change of a key is queued, also between two polls."""

import re
import weakref
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field

from picogame.sim.clock import MILLISECOND
from picogame.sim.device import current
from picogame.sim.pins import Peripheral, Pin

_device = current()
_PLACE = re.compile(r"(\w+)\s*=\s*(?:(\d+),)?(\d+)")


@dataclass(unsafe_hash=True)
class Event:
    key_number: int = 0
    pressed: bool = True
    timestamp: int = field(default=0, compare=False)

    @property
    def released(self) -> bool:
        return not self.pressed


class EventQueue:
    def __init__(self, max_events: int) -> None:
        self.overflowed = False
        self._max_events = max_events
        self._events: deque[Event] = deque()

    def __len__(self) -> int:
        _device.clock.poll()
        return len(self._events)

    def get(self) -> Event | None:
        return self._events.popleft() if self else None

    def get_into(self, event: Event) -> bool:
        oldest = self.get()
        if oldest:
            vars(event).update(vars(oldest))
        return oldest is not None

    def clear(self) -> None:
        self._events.clear()
        self.overflowed = False

    def _add(self, event: Event) -> None:
        if len(self._events) < self._max_events:
            self._events.append(event)
        else:
            self.overflowed = True


class _Scanner(Peripheral):
    def __init__(self, key_count: int, max_events: int) -> None:
        self.key_count = key_count
        self.events = EventQueue(max_events)
        self.reset()
        _scanners.add(self)

    def reset(self) -> None:
        """Forget which keys are down, so that the held ones are reported again."""
        self._down = [False] * self.key_count
        self._scan(_device.clock.now)

    def _is_down(self, key: int) -> bool:
        return False

    def _scan(self, time: int) -> None:
        for key in range(self.key_count):
            if self.active and self._is_down(key) != self._down[key]:
                self._down[key] = not self._down[key]
                self.events._add(Event(key, self._down[key], time // MILLISECOND))


class Keys(_Scanner):
    def __init__(
        self,
        pins: Sequence[Pin],
        *,
        value_when_pressed: bool,
        pull: bool = True,
        interval: float = 0.02,
        max_events: int = 64,
        debounce_threshold: int = 1,
    ) -> None:
        self._gpios = [_device.pins.claim(pin, self) for pin in pins]
        self._active_level = bool(value_when_pressed)
        super().__init__(len(pins), max_events)

    def _is_down(self, key: int) -> bool:
        return _device.pins.level(self._gpios[key], not self._active_level) == self._active_level


class KeyMatrix(_Scanner):
    """Its keys are where PICOGAME_MATRIX_MAP has them."""

    def __init__(
        self,
        row_pins: Sequence[Pin],
        column_pins: Sequence[Pin],
        columns_to_anodes: bool = True,
        interval: float = 0.02,
        max_events: int = 64,
        debounce_threshold: int = 1,
    ) -> None:
        for pin in (*row_pins, *column_pins):
            _device.pins.claim(pin, self)
        places = _PLACE.findall(_device.settings.get("PICOGAME_MATRIX_MAP", "").upper())
        self._buttons = {
            int(row or 0) * len(column_pins) + int(rest): button for button, row, rest in places
        }
        super().__init__(len(row_pins) * len(column_pins), max_events)

    def _is_down(self, key: int) -> bool:
        return _device.buttons.is_down(self._buttons.get(key, ""))


_scanners: weakref.WeakSet[_Scanner] = weakref.WeakSet()


def _scan_all(time: int) -> None:
    for scanner in _scanners:
        scanner._scan(time)


_device.buttons.listeners.append(_scan_all)
