"""Timed scripts, written as generators: each `yield` waits one frame."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from picogame import Sprite


class Seq:
    """Runs a script one step for each tick()."""

    def __init__(self, gen: "Iterator[object] | None" = None) -> None:
        self.start(gen)

    def start(self, gen: "Iterator[object] | None") -> "Seq":
        """Drop the running script for this one."""
        self.gen = gen
        self.done = gen is None
        return self

    def tick(self) -> bool:
        """Run the script to its next yield; returns whether it has ended."""
        gen = self.gen
        if gen is not None:
            for _ in gen:  # next() would allocate a StopIteration at the end
                return self.gen is None
            if gen is self.gen:  # its last step may have started another
                self.start(None)
        return self.gen is None


class Script:
    """A source for Buttons, whose presses come from the generator `play(script)`."""

    mapped = 0x3FFF  # every button

    def __init__(self, play: "Callable[[Script], Iterator[object]]", loop: bool = False) -> None:
        self.play, self.loop = play, loop
        self.mask = 0
        self.done = False
        self._steps = Seq()

    def read(self) -> int:
        return self.mask

    def tick(self) -> bool:
        """Call before Buttons.poll(). Returns whether the script still runs."""
        if not self.done:
            steps = self._steps
            if steps.done:
                steps.start(self.play(self))
            if steps.tick() or self.done:  # it may have stopped itself
                self.mask = 0
                self.done = self.done or not self.loop
        return not self.done

    def stop(self) -> None:
        self.mask = 0
        self.done = True

    def hold(self, mask: int, frames: int) -> "Iterator[None]":
        self.mask = mask
        yield from wait(frames)

    def rest(self, frames: int) -> "Iterator[None]":
        return self.hold(0, frames)

    def tap(self, mask: int, frames: int = 2, gap: int = 3, base: int = 0) -> "Iterator[None]":
        """Press and let go, with the buttons of `base` held throughout."""
        yield from self.hold(base | mask, frames)
        yield from self.hold(base, gap)


def wait(frames: int) -> "Iterator[None]":
    for _ in range(frames):
        yield


def over(frames: int, fn: "Callable[[float], object]") -> "Iterator[None]":
    """Call fn(t) once a frame, with t rising to exactly 1.0."""
    for frame in range(1, frames + 1):
        fn(frame / frames)
        yield


def move_over(sprite: "Sprite", x: float, y: float, frames: int) -> "Iterator[None]":
    """Move a sprite from where it is to x, y, on whole pixels."""
    x0, y0 = sprite.x, sprite.y
    yield from over(frames, lambda t: sprite.move(int(x0 + (x - x0) * t), int(y0 + (y - y0) * t)))


def glide(sprite: "Sprite", x: float, y: float, frames: int) -> "Iterator[None]":
    """move_over() with fractions of a pixel. It arrives even in no frames."""
    dx, dy = x - sprite.fx, y - sprite.fy
    yield from over(frames, lambda t: sprite.move(x - dx * (1 - t), y - dy * (1 - t)))
    if frames <= 0:
        sprite.move(x, y)
