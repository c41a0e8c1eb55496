"""Plays a game on the emulated PicoPad for library_time.py, whose probe leaves this code out."""

import random
import sys

import picogame_clock
import pilots


def press(mask: int) -> None:
    """The probe sees this call: it begins a frame, and holds these buttons down."""


def steer(name: str, module: str) -> None:
    """Have the pilot of this name play the game that `module` is about to be."""
    tick, pilot, frame = picogame_clock.Clock.tick, getattr(pilots, name, None), 0

    def steered_tick(clock: picogame_clock.Clock) -> float:
        nonlocal frame
        frame += 1
        press(pilot(sys.modules[module].__dict__, frame) if pilot else 0)
        return tick(clock)

    picogame_clock.Clock.tick = steered_tick  # type: ignore[method-assign, assignment]
    random.seed(1)
