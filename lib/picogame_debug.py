"""Notes on the console, free RAM, and an on-screen frame counter."""

import gc

import picogame_settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from picogame import Scene

enabled = bool(picogame_settings.number("PICOGAME_DEBUG"))


def note(*values: object) -> None:
    """print(), but only while `enabled` is true. The setting PICOGAME_DEBUG turns it on."""
    if enabled:
        print("[picogame]", *values)


def ram(tag: str = "") -> "int | None":
    """Collect garbage, then note and return the free bytes (None where that is unknown)."""
    gc.collect()
    free = _free()
    note("free RAM:", free, tag)
    return free


class Watch:
    """Frames a second and free RAM, in a corner of the scene. Call tick() once a frame."""

    def __init__(self, scene: "Scene", x: int = 2, y: int = 2, font: "Any" = None) -> None:
        import picogame as pg
        import picogame_clock
        from picogame_font import default_font
        from picogame_ui import SceneLabel

        self.fps = 0
        self.label = SceneLabel(scene, pg, font or default_font(), x, y, 0xFFFF, 0)
        self._clock = picogame_clock
        self._since = picogame_clock.ticks_ms()
        self._frames = 0

    def tick(self) -> None:
        """Count a frame. The text changes once a second."""
        self._frames += 1
        now = self._clock.ticks_ms()
        elapsed = self._clock.ticks_diff(now, self._since)
        if elapsed >= 1000:
            self.fps = (self._frames * 1000 + elapsed // 2) // elapsed
            self._since, self._frames = now, 0
            free = _free()
            self.label.set("%d fps" % self.fps + ("" if free is None else " %d KB" % (free >> 10)))


def _free() -> "int | None":
    return gc.mem_free() if hasattr(gc, "mem_free") else None
