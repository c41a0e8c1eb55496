"""Notes on the console, free RAM, and an on-screen frame counter."""

import gc

import picogame_settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from picogame import Scene

enabled = (picogame_settings.text("PICOGAME_DEBUG") or "0").lower() not in (
    "0",
    "false",
    "no",
    "off",
)

_gc: "Any" = gc  # the boards' has more than CPython's
_CELLS = 18


def note(*values: object) -> None:
    """print(), but only while `enabled` is true. The setting PICOGAME_DEBUG turns it on."""
    if enabled:
        try:  # noqa: SIM105 (the boards have no contextlib)
            print("[picogame]", *values)
        except Exception:  # it is called from handlers, when memory may be short
            pass


def free_ram() -> int:
    """Collect garbage, and return the free bytes."""
    gc.collect()
    return int(_gc.mem_free())


def ram(tag: object = "") -> None:
    """Print the free and the used bytes, but only while `enabled` is true."""
    if enabled:
        print("[RAM] %s: free %d alloc %d" % (tag, free_ram(), _gc.mem_alloc()))


class Watch:
    """Frames a second and free RAM, in a corner of the scene. It times the frames by itself."""

    def __init__(
        self, scene: "Scene", clock: object = None, every: int = 30, x: int = 2, y: int = 2
    ) -> None:
        import picogame as pg
        import picogame_clock
        from picogame_font import default_font
        from picogame_ui import SceneLabel

        self.every = every
        self.fps = 0
        self._clock = picogame_clock
        colors = pg.rgb565(255, 255, 128), pg.rgb565(24, 24, 32)
        self._label = SceneLabel(scene, pg, default_font(), x, y, *colors)
        self._label.reserve(_CELLS)
        self.sprite = self._label.sprite
        self.show()

    def step(self) -> None:
        """Call once a frame. Each `every`-th call changes the text."""
        if not self.sprite.visible:
            return
        self._frames += 1
        if self._frames >= self.every:
            elapsed = self._clock.ticks_diff(self._clock.ticks_ms(), self._since) or 1
            self.fps = (self._frames * 1000 + elapsed // 2) // elapsed
            self._label.set(("FPS %d FREE %dk" % (self.fps, _gc.mem_free() >> 10))[:_CELLS])
            self.show()

    def show(self) -> None:
        self.sprite.visible = True
        self._since: int = self._clock.ticks_ms()
        self._frames: int = 0

    def hide(self) -> None:
        self.sprite.visible = False

    def remove(self) -> None:
        self.hide()
        self._label.destroy()
