"""Runs the animated tiles of a level. A frame in which none changes costs no call."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_EARLY = 0.001  # ms, so that ten steps of 0.01 s make 100 ms


class TileClock:
    def __init__(self) -> None:
        self.wait = 0.0  # seconds until `step` is due; its owner counts them down
        self._asked = 0.0
        self._runs: "list[list[Any]]" = []  # ms left, step, durations, tiles, set_frame

    def add(self, tilemap: "Any", animations: "Any") -> None:
        for durations, tiles in animations:
            self._runs.append([durations[0] - _EARLY, 0, durations, tiles, tilemap.set_frame])

    def step(self) -> None:
        passed = (self._asked - self.wait) * 1000
        least = 1e9
        for run in self._runs:
            left, step, durations, tiles, set_frame = run
            left -= passed
            if left <= 0:
                left = -(-left % sum(durations))
                while left <= 0:
                    step = (step + 1) % len(durations)
                    left += durations[step]
                run[1] = step
                for tile, frames in tiles:
                    set_frame(tile, frames[step])
            run[0] = left
            least = left if left < least else least
        self.wait = self._asked = least / 1000
