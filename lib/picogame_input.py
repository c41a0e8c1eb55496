"""Buttons as one bit mask, sampled once a frame."""

import picogame_settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    Profile = Iterable[tuple[Any, ...]]  # pin, mask, and optionally that button's own pull

UP, DOWN, LEFT, RIGHT, A, B, X, Y = 1, 2, 4, 8, 16, 32, 64, 128
L1, L2, R1, R2, START, SELECT = 256, 512, 1024, 2048, 4096, 8192
ALL = 16383
NAMES = {
    "UP": UP,
    "DOWN": DOWN,
    "LEFT": LEFT,
    "RIGHT": RIGHT,
    "A": A,
    "B": B,
    "X": X,
    "Y": Y,
    "L1": L1,
    "L2": L2,
    "R1": R1,
    "R2": R2,
    "START": START,
    "SELECT": SELECT,
}


def __getattr__(name: str) -> "Any":
    """PROFILES and its entries load on first use: few programs name them."""
    if name not in ("PROFILES", "PICOPAD", "UGAME", "THUMBY_COLOR"):
        raise AttributeError(name)
    import picogame_profiles

    found = globals()[name] = getattr(picogame_profiles, name)
    return found


class Buttons:
    """Call poll() once a frame, then ask as often as you like."""

    UP, DOWN, LEFT, RIGHT, A, B, X, Y = UP, DOWN, LEFT, RIGHT, A, B, X, Y
    L1, L2, R1, R2, START, SELECT, ALL = L1, L2, R1, R2, START, SELECT, ALL

    def __init__(
        self,
        profile: "Profile | None" = None,
        pull: "Any" = None,
        prefer_keypad: bool = True,
        debounce_s: float = 0.02,
        matrix: "dict[str, Any] | None" = None,
        usb: "bool | None" = None,
        sources: "Iterable[Any] | None" = None,
    ) -> None:
        self.state = self.prev = 0
        self._stale = 0  # held through clear()
        self._polls = 0  # since nothing was held
        self._down_at = dict.fromkeys(NAMES.values(), 0)
        self._sources = [] if sources is None else list(sources)
        if profile is None and sources is None:
            profile = _board_profile()
            if picogame_settings.text("PICOGAME_STICK", True):
                import picogame_stick

                self._sources.append(picogame_stick.from_settings())
        if profile:
            if pull is None:
                pull = (picogame_settings.text("PICOGAME_PULL") or "up").lower()
                if pull not in ("up", "down"):
                    raise ValueError('setting PICOGAME_PULL must be "up" or "down"')
            low: "list[Any]" = []
            high: "list[Any]" = []
            for entry in profile:
                pulled_down = str(entry[2] if len(entry) > 2 else pull).lower().endswith("down")
                (high if pulled_down else low).append(entry[:2])
            self._sources += _open_pins(low, False, prefer_keypad, debounce_s)
            self._sources += _open_pins(high, True, prefer_keypad, debounce_s)
        if matrix:
            self._sources.append(_open_matrix(matrix, debounce_s))
        if usb or (usb is None and not self._sources and sources is None):
            self._sources += _usb_pads(None, None, True)

    def poll(self) -> int:
        """Sample the buttons; return the mask of those that are down."""
        state = 0
        for source in self._sources:
            state |= source.read()
        prev = self.state
        if state:
            polls = self._polls = self._polls + 1 if prev else 1
            fresh = state & ~prev
            while fresh:
                button = fresh & -fresh
                fresh ^= button
                if button & self._stale:
                    prev |= button
                self._down_at[button] = polls - 2 if button & prev else polls - 1
        self._stale = 0
        self.prev = prev
        self.state = state
        return state

    def is_pressed(self, mask: int = ALL) -> bool:
        return self.state & mask != 0

    def just_pressed(self, mask: int = ALL) -> bool:
        return self.state & ~self.prev & mask != 0

    def just_released(self, mask: int = ALL) -> bool:
        return self.prev & ~self.state & mask != 0

    def repeat(self, button: int, delay: int = 15, interval: int = 4) -> bool:
        """True on the press, and every `interval` polls once it is held for longer than `delay`."""
        button &= self.state
        if not button:
            return False
        held = self._polls - self._down_at[button & -button]
        return held == 1 or (held > delay and (held - delay) % (interval or 1) == 0)

    def has(self, mask: int = ALL) -> bool:
        """Whether any of these buttons exists."""
        present = 0
        for source in self._sources:
            present |= getattr(source, "mapped", ALL)
        return present & mask != 0

    def clear(self) -> None:
        """Forget all presses. A button that stays held does not count as pressed again."""
        self.state = self.prev = self._stale = 0
        for source in self._sources:
            self._stale |= source.forget() if isinstance(source, _Keys) else source.read()

    def deinit(self) -> None:
        """Free the pins."""
        for source in self._sources:
            if hasattr(source, "deinit"):
                source.deinit()
        self._sources = []


class Timer:
    """A countdown in frames, for coyote time and buffered jumps."""

    def __init__(self, frames: int) -> None:
        self.frames = frames
        self.t = 0

    def feed(self, cond: object) -> bool:
        """Refill if `cond` is true, else count down. Returns whether any time is left."""
        if cond:
            self.t = self.frames
        elif self.t > 0:
            self.t -= 1
        return self.t > 0

    def charge(self) -> None:
        self.t = self.frames

    @property
    def is_active(self) -> bool:
        return self.t > 0

    def consume(self) -> bool:
        """Whether any time was left; none is afterwards."""
        active = self.t > 0
        self.t = 0
        return active


def find_pads(vid: "int | None" = None, pid: "int | None" = None) -> "list[Any]":
    """The USB gamepads that are plugged in, as sources for Buttons."""
    return _usb_pads(vid, pid, False)


def _usb_pads(vid: "int | None", pid: "int | None", wait: bool) -> "list[Any]":
    try:
        import usb.core  # noqa: F401 (without it, the next module would only take up heap)
    except ImportError:
        return []
    import picogame_usbpad

    return picogame_usbpad.find(NAMES, vid, pid, wait)


class _Keys:
    """A keypad scanner. It works in the background, so it catches taps between two polls."""

    def __init__(self, scanner: "Any", masks: "list[int]") -> None:
        import keypad

        self.deinit = scanner.deinit
        self.mapped = _union(masks)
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

    def forget(self) -> int:
        """Drop the taps not yet read; return what is held."""
        self.read()
        self._owed = 0
        self._shown = self._held
        return self._held


class _Pins:
    """Buttons that are read directly, as machine.Pin or digitalio.DigitalInOut."""

    def __init__(self, pins: "list[Any]", masks: "list[int]", active_high: bool) -> None:
        self.mapped = _union(masks)
        self._active = active_high
        self._lines: "list[Any]" = []
        self._readers = [(self._reader(pin), mask) for pin, mask in zip(pins, masks)]

    def read(self) -> int:
        state, active = 0, self._active
        for level, mask in self._readers:
            if level() == active:
                state |= mask
        return state

    def deinit(self) -> None:
        for line in self._lines:
            line.deinit()

    def _reader(self, pin: "Any") -> "Any":
        if picogame_settings.is_machine_pin(pin):
            pin.init(pin.IN, pin.PULL_DOWN if self._active else pin.PULL_UP)
            return pin.value
        import digitalio

        line = digitalio.DigitalInOut(pin)
        line.switch_to_input(pull=digitalio.Pull.DOWN if self._active else digitalio.Pull.UP)
        self._lines.append(line)
        return lambda: line.value


def _union(masks: "Iterable[int]") -> int:
    union = 0
    for mask in masks:
        union |= mask
    return union


def _board_profile() -> "Profile":
    is_set = picogame_settings.text("PICOGAME_BUTTONS")
    if not is_set and "PROFILES" in globals():
        import picogame_profiles

        found: "Profile | None" = picogame_profiles.of_this_board(globals()["PROFILES"])
        if found is not None:
            return found
    profile = []
    for button, wire in picogame_settings.pairs("PICOGAME_BUTTONS", NAMES):
        pin, *pull = wire.split(":")
        if pull not in ([], ["UP"], ["DOWN"]):
            raise ValueError("setting PICOGAME_BUTTONS has %s: a pull is up or down" % wire)
        if is_set:
            pin = picogame_settings.required_pin(pin, "PICOGAME_BUTTONS")
        profile.append((pin, NAMES[button]) + tuple(pull))
    return profile or [("SW_" + name, NAMES[name]) for name in NAMES]


def _open_pins(profile: "Profile", active_high: bool, scan: bool, interval: float) -> "list[Any]":
    pins: "list[Any]" = []
    masks: "list[int]" = []
    for name, mask in profile:
        pin = picogame_settings.pin(name)
        if pin in pins:
            masks[pins.index(pin)] |= mask
        elif pin is not None:
            pins.append(pin)
            masks.append(mask)
    if not pins:
        return []
    if scan and not any(map(picogame_settings.is_machine_pin, pins)):
        try:
            import keypad

            keys = keypad.Keys(pins, value_when_pressed=active_high, pull=True, interval=interval)
            return [_Keys(keys, masks)]
        except ImportError:
            pass
    return [_Pins(pins, masks, active_high)]


def _open_matrix(matrix: "dict[str, Any]", interval: float) -> _Keys:
    import keypad

    rows = [picogame_settings.required_pin(name) for name in matrix["rows"]]
    cols = [picogame_settings.required_pin(name) for name in matrix["cols"]]
    masks = [0] * (len(rows) * len(cols))
    for key, mask in matrix["map"].items():
        masks[key if isinstance(key, int) else key[0] * len(cols) + key[1]] = NAMES.get(mask, mask)
    return _Keys(keypad.KeyMatrix(rows, cols, interval=interval), masks)
