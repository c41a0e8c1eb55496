"""Buttons as one bit mask, sampled once a frame."""

import sys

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

# So that `import *` gets the names that load late too.
__all__ = (  # noqa: F822
    "ALL", "DOWN", "L1", "L2", "LEFT", "NAMES", "PICOPAD", "PROFILES", "R1", "R2", "RIGHT",
    "SELECT", "START", "THUMBY_COLOR", "UGAME", "UP", "A", "B", "Buttons", "Timer", "X", "Y",
    "find_pads",
)  # fmt: skip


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
        # An object's own attributes are found sooner than those of its class.
        for name in "UP", "DOWN", "LEFT", "RIGHT", "A", "B":
            setattr(self, name, getattr(self, name))
        self.state = self.prev = 0
        self._keys: "Any" = None  # the only source, if it tells when it has `news`
        self._stale = 0  # held through clear()
        self._polls = 0  # at which something was held
        self._down_at: "dict[int, int]" = {}
        self._sources = [] if sources is None else list(sources)
        if sources is None or profile or matrix or usb:
            import picogame_buttons

            del sys.modules["picogame_buttons"]  # needed once, so its heap goes back to the game
            self._sources += picogame_buttons.find(
                globals(), profile, pull, prefer_keypad, debounce_s, matrix, usb, sources
            )
            if len(self._sources) == 1 and hasattr(self._sources[0], "forget_taps"):
                self._keys = self._sources[0]

    def poll(self) -> int:
        """Sample the buttons; return the mask of those that are down."""
        # With any more locals, MicroPython would put them on the heap at each call.
        state = self.prev = self.state
        source = self._keys
        if source is None:
            state = 0
            for source in self._sources:
                state |= source.read()
        elif source.news or source.shown ^ state:
            state = source.read()
        else:
            if state:
                self._polls += 1
            return state
        self.state = state
        if state:
            self._polls += 1
            if state > state & self.prev:
                self._note_presses()
        self._stale = 0
        return state

    def _note_presses(self) -> None:
        fresh = self.state ^ self.state & self.prev
        self.prev |= fresh & self._stale
        while fresh:
            button = fresh ^ fresh & fresh - 1
            fresh ^= button
            self._down_at[button] = self._polls - (2 if button & self._stale else 1)

    # Here and elsewhere, `>` is quicker than `!=` and `~`, which a board runs from flash.

    def is_pressed(self, mask: int = ALL) -> bool:
        return self.state & mask > 0

    def just_pressed(self, mask: int = ALL) -> bool:
        mask &= self.state
        return mask > mask & self.prev

    def just_released(self, mask: int = ALL) -> bool:
        mask &= self.prev
        return mask > mask & self.state

    def repeat(self, button: int, delay: int = 15, interval: int = 4) -> bool:
        """True on the press, and every `interval` polls once it is held for longer than `delay`."""
        button &= self.state
        if not button:
            return False
        held = self._polls - self._down_at.get(button & -button, 0)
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
            self._stale |= getattr(source, "forget_taps", source.read)()

    def attach(self, source: "Any") -> "Any":
        """Read this source too, from the next poll on. Returns it."""
        if source not in self._sources:
            self._sources.append(source)
            self._keys = None
        return source

    def detach(self, source: "Any") -> None:
        """Stop reading this source. The next poll releases what it held."""
        if source in self._sources:
            self._sources.remove(source)
            self._keys = None

    def deinit(self) -> None:
        """Free the pins."""
        for source in self._sources:
            if hasattr(source, "deinit"):
                source.deinit()
        self._sources = []
        self._keys = None


class Timer:
    """A countdown in frames, for coyote time and buffered jumps."""

    def __init__(self, frames: int) -> None:
        self.frames = frames
        self.t = 0

    def feed(self, condition: object) -> bool:
        """Refill if `condition` is true, else count down. Returns whether any time is left."""
        if condition:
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
    import picogame_sources

    return picogame_sources.usb_pads(vid, pid)
