"""For picogame_input: buttons that CircuitPython's keypad module scans."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Keys:
    """A keypad scanner. It works in the background, so it catches taps between two polls."""

    def __init__(self, scanner: "Any", masks: "list[int]") -> None:
        import keypad

        self.deinit = scanner.deinit
        self.mapped = self._held = self.shown = self._owed = 0
        for mask in masks:
            self.mapped |= mask
        self._masks = masks
        self._scanner = scanner
        self.news = self._events = scanner.events  # false while read() would give `shown` again
        self._event = keypad.Event()

    def read(self) -> int:
        if not self.news:
            return self.shown
        pressed, held = self._owed, self._held
        events, event = self._events, self._event
        count = 0
        while events:
            events.get_into(event)
            mask = self._masks[event.key_number]
            held |= mask
            if event.pressed:
                pressed |= mask
            else:
                held ^= mask
            count += 1
        if count > 8 and events.overflowed:  # a release may be lost: have the keys reported anew
            events.clear()
            self._scanner.reset()
            held = 0
        self._held = held
        # A key pressed again since the last read shows as up once, so that both presses count.
        owed = self._owed = pressed & self.shown
        shown = self.shown = (held | pressed) ^ owed
        self.news = owed | shown ^ held or events
        return shown

    def forget_taps(self) -> int:
        """Drop the taps not yet read; return what is held."""
        self.read()
        self._owed = 0
        self.shown = self._held
        return self._held
