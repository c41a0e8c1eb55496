"""For picogame_input: buttons that CircuitPython's keypad module scans."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Keys:
    """A keypad scanner. It works in the background, so it catches taps between two polls."""

    def __init__(self, scanner: "Any", masks: "list[int]") -> None:
        import keypad

        self.deinit = scanner.deinit
        self.mapped = 0
        for mask in masks:
            self.mapped |= mask
        self._scanner = scanner
        self._events = scanner.events
        self._event = keypad.Event()
        self._masks = masks
        self._held = self._shown = self._owed = 0
        self._settled = True  # nothing is left to report until the next event

    def read(self) -> int:
        if self._settled and not self._events:
            return self._held
        pressed = self._owed
        event = self._event
        while self._events.get_into(event):
            mask = self._masks[event.key_number]
            if event.pressed:
                self._held |= mask
                pressed |= mask
            else:
                self._held &= ~mask
            if self._events.overflowed:  # a release may be lost: have the held keys reported anew
                self._events.clear()
                self._scanner.reset()
                self._held = 0
        self._settled = not pressed
        # A key pressed again since the last read shows as up once, so that both presses count.
        owed = self._owed = pressed & self._shown
        shown = self._shown = (self._held | pressed) & ~owed
        return shown

    def forget_taps(self) -> int:
        """Drop the taps not yet read; return what is held."""
        self.read()
        self._owed = 0
        self._shown = self._held
        return self._held
