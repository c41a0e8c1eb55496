"""Timed scripts, written as generators: each `yield` waits one frame."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from picogame import Sprite


class Seq:
    """Runs a script one step for each tick()."""

    def __init__(self, script: "Iterator[object] | None" = None) -> None:
        self.start(script)

    def start(self, script: "Iterator[object] | None") -> "Seq":
        """Drop the running script for this one."""
        self._script = script
        self.done = script is None
        return self

    def tick(self) -> bool:
        """Run the script to its next yield; returns whether it has ended."""
        script = self._script
        if script is not None:
            for _ in script:  # next() would allocate a StopIteration at the end
                return self.done
            if script is self._script:  # its last step may have started another
                self.start(None)
        return self.done


def wait(frames: int) -> "Iterator[None]":
    for _ in range(frames):
        yield


def over(frames: int, fn: "Callable[[float], object]") -> "Iterator[None]":
    """Call fn(t) once a frame, with t rising to exactly 1.0."""
    for frame in range(1, frames):
        fn(frame / frames)
        yield
    fn(1.0)
    if frames > 0:
        yield


def move_over(sprite: "Sprite", x: float, y: float, frames: int) -> "Iterator[None]":
    """Glide a sprite from where it is to x, y."""
    dx, dy = x - sprite.fx, y - sprite.fy
    yield from over(frames, lambda t: sprite.move(x - dx * (1 - t), y - dy * (1 - t)))
