"""Frame animation by elapsed time."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    from picogame import Bitmap, Sprite

    Frames = Sequence[int | Bitmap]
else:  # a board finds a global much sooner than a built-in
    int = int
    isinstance = isinstance
    len = len


class FrameAnim:
    """Steps a sprite through frame numbers or Bitmaps."""

    def __init__(
        self, sprite: "Sprite", frames: "Frames", *, fps: float = 8, loop: bool = True
    ) -> None:
        self.sprite = sprite
        self._fps: "float | None" = None  # as last seen, since MicroPython allocates to divide
        self.configure(frames, fps, loop)

    def configure(self, frames: "Frames", fps: float = 8, loop: bool = True) -> "FrameAnim":
        self.frames = frames
        self.fps = fps
        self.loop = loop
        self.reset()
        return self

    def reset(self) -> None:
        self.i = 0
        self.t = 0.0
        self.done = False
        if self.frames:
            self._show()

    def tick(self, dt: float) -> None:
        """Let dt seconds pass."""
        if self.fps is not self._fps:
            self._fps = self.fps
            self._period = self.fps > 0 and 1 / self.fps
        period = self._period
        if self.done or period is False:
            return
        t = self.t + dt
        if t >= period:
            i, count = self.i, len(self.frames)
            if not count:
                return
            while t >= period:
                t -= period
                i += 1
            if i >= count:
                self.done = not self.loop
                i = i % count if self.loop else count - 1
            self.i = i
            self._show()
        self.t = t

    def _show(self) -> None:
        entry = self.frames[self.i]
        if isinstance(entry, int):
            self.sprite.frame = entry
        else:
            self.sprite.bitmap = entry


class AnimatedSprite:
    """A sprite with named animations: {name: (frames, fps, loop)}."""

    def __init__(self, sprite: "Sprite", anims: "Mapping[str, tuple[Frames, float, bool]]") -> None:
        self.sprite = sprite
        self.anims = anims
        self.current: "str | None" = None
        self.anim = FrameAnim(sprite, ())

    def play(self, name: str) -> None:
        """Start an animation, unless it is the current one."""
        if name != self.current:
            frames, fps, loop = self.anims[name]
            self.anim.configure(frames, fps, loop)
            self.current = name

    def tick(self, dt: float) -> None:
        self.anim.tick(dt)
