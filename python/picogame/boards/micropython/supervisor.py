"""What games use of CircuitPython's `supervisor`, for MicroPython."""

import utime  # type: ignore[import-not-found]


class _Runtime:
    autoreload = False

    def __getattr__(self, name: str) -> object:
        if name != "display":
            raise AttributeError(name)
        import picogame_game

        self.display = None  # which is what picogame_game must find here
        try:
            return picogame_game.display()
        finally:
            del self.display


runtime = _Runtime()


def ticks_ms() -> int:
    return int(utime.ticks_ms()) & 0x1FFFFFFF


def reload() -> None:
    import machine

    machine.soft_reset()
