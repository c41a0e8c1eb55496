"""Frame animation by elapsed time."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    from picogame import Bitmap, Sprite

    Frames = Sequence[int | Bitmap]


class FrameAnim:
    """Steps a sprite through frame numbers or Bitmaps."""

    def __init__(
        self, sprite: "Sprite", frames: "Frames", *, fps: float = 8, loop: bool = True
    ) -> None:
        self.sprite = sprite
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
        if self.done or self.fps <= 0 or not self.frames:
            return
        t = self.t + dt
        period = 1 / self.fps
        if t >= period:
            i, count = self.i, len(self.frames)
            while t >= period:
                t -= period
                i += 1
            self.done = i >= count and not self.loop
            self.i = count - 1 if self.done else i % count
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
