"""Cuts a run into frames, and says what each would take on the board."""

import collections
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from picogame.sim.clock import MILLISECOND, SECOND
from picogame.sim.game import Game
from picogame.sim.meter import WORK_KINDS, Drawing
from picogame.sim.speaker import Player, Speaker
from picogame.sim.timing import frames, prices
from picogame.sim.timing.counter import Counter, Entry
from picogame.sim.timing.frames import Bill, Drawn, Frame
from picogame.sim.timing.statements import Step
from picogame.sim.timing.values import Work

_ROOM = 0.5  # of the free memory: CircuitPython collects before it gives its heap the rest
_LEAST_ROOM = 1024
_BYTE = WORK_KINDS.index("byte")


class Lap(NamedTuple):
    frame: Frame
    lines: dict[Step | None, float]  # milliseconds, by the game's own lines
    bill: Bill


def total(log: Iterable[Entry]) -> Work:
    return _summed(_distinct(log))


def _distinct(log: Iterable[Entry]) -> list[tuple[Entry, int]]:
    """Each entry with how often it occurs. In a frame with loops most come many times."""
    entries = list(log)
    keys = [(line, id(part)) for line, part in entries]
    by_key = dict(zip(keys, entries, strict=True))
    return [(by_key[key], times) for key, times in collections.Counter(keys).items()]


def _summed(entries: Iterable[tuple[Entry, int]]) -> Work:
    work: defaultdict[str, float] = defaultdict(float)
    for (_, part), times in entries:
        for kind, amount in part.items():
            work[kind] += amount * times
    return dict(work)


def sound_work(speaker: Speaker) -> Work:
    """For one second of what is playing now."""
    playing = (output.sample for output in speaker.outputs if isinstance(output, Player))
    return total(
        (None, {kind: sample.sample_rate})
        for sample in filter(None, playing)
        for kind in ("sample", *sample.work())
    )


class Stopwatch:
    """Gives each listener a Lap for each frame. Start and stop it while the game is paused.

    If `takes_time`, the game's clock moves on by what is predicted, as it would on the board.
    Without it the run stays the one that `picogame run` plays and records.
    """

    def __init__(self, game: Game, takes_time: bool) -> None:
        self.listeners: list[Callable[[Lap], None]] = []
        self._game = game
        self._takes_time = takes_time
        self._prices = prices.Prices(game.board, prices.measured())
        self._counter = Counter(game, self._tick, self._wait)
        self._drawings: list[Drawing] = []
        self._drawn: list[Drawn] = []
        self._ended: int | None = None  # when the last frame did
        self._refreshed = False  # since the last tick
        self._ticked = False  # since the last frame
        self._fps = self._garbage = 0.0
        game.frame_listeners.append(self._follow)
        game.trace = self._counter

    def stop(self) -> None:
        self._game.frame_listeners.remove(self._follow)
        self._game.trace = self._game.watch_errors

    # A frame ends with a refresh. Where there is none, the game's Clock or its loop ends it.

    def _follow(self, drawing: Drawing) -> None:
        cycles = drawing.work[_BYTE] * self._game.meter.prices["byte"]
        waiting_ms = cycles * self._prices.ms_per_cycle
        drawn = Drawn(
            drawing.refreshed,
            bool(drawing.sent),
            sum(map(bool, drawing.work)) * bool(drawing.sent),
            waiting_ms,
            drawing.ms - waiting_ms,
            total(self._counter.callbacks()),
            self._slack(drawing),
        )
        self._drawings.append(drawing)
        self._drawn.append(drawn)
        if drawing.refreshed:
            self._refreshed = True
            self._end_frame(still_to_pass=round(drawing.ms * MILLISECOND))

    def _tick(self, fps: float) -> None:
        self._fps = fps
        if not self._refreshed and (self._drawings or self._ended is not None):
            self._end_frame()
        self._refreshed, self._ticked = False, True

    def _wait(self) -> bool:
        if self._drawings and not self._ticked:
            self._end_frame()
            return False
        return not self._drawings

    def _end_frame(self, still_to_pass: int = 0) -> None:
        game, log = self._game, _distinct(self._counter.take())
        drawings, drawn, work = self._drawings, self._drawn, _summed(log)
        self._drawings, self._drawn = [], []
        bill = Bill(work, drawn, sound_work(game.speaker), self._collections(work), game.heap.used)
        frame, each_ms = frames.price(bill, self._prices)
        frame.wire_ms = sum(each.wire_ms for each in drawings)
        frame.bytes = sum(each.sent for each in drawings)
        frame.strips = sum(len(each.areas()) for each in drawings)

        # The start takes no time, so that --press means what it does for `picogame run`.
        unspent = max(round((frame.ms - sum(each.ms for each in drawings)) * MILLISECOND), 0)
        overtime = unspent if self._takes_time and self._ended is not None else 0
        end = game.clock.now + overtime + still_to_pass
        # A Clock would have waited that much less. Any other wait is taken to be of fixed length.
        period = end - (self._ended or 0) + (0 if self._ticked else unspent - overtime)
        frame.period_ms = max(period / MILLISECOND, frame.ms)
        frame.seconds, frame.fps, frame.ram = end / SECOND, self._fps, game.heap.used
        self._ended, self._ticked = end, False

        lines: defaultdict[Step | None, float] = defaultdict(float)
        for (line, part), times in log:
            lines[line] += times * frames.cost(part, each_ms)
        for notify in self.listeners:
            notify(Lap(frame, lines, bill))
        if overtime:
            game.clock.spend(overtime)

    def _collections(self, work: Work) -> float:
        """How many the board starts by itself, as garbage fills its heap."""
        self._garbage = 0 if "collect()" in work else self._garbage + work.get("allocated byte", 0)
        count, self._garbage = divmod(self._garbage, max(_ROOM * self._game.heap.free, _LEAST_ROOM))
        return count

    def _slack(self, drawing: Drawing) -> list[float]:
        """A strip is composed while the one before is sent, which may leave time to spare."""
        slack: list[float] = []
        strips = list(drawing.strips())
        ms_per_pixel = drawing.wire_ms / (sum(pixels for pixels, _ in strips) or 1)
        sending = 0.0
        for pixels, layers in strips:
            names = (self._game.heap.name_of(layer) for layer, _ in layers)
            if calls := sum(name.startswith("StripDraw") for name in names):
                spare = sending - sum(cycles for _, cycles in layers) * self._prices.ms_per_cycle
                slack += [max(spare, 0) * drawing.overlapped / calls] * calls
            sending = pixels * ms_per_pixel
        return slack
