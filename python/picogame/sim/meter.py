"""Predicts how long the board would take over what the engine has just drawn."""

import json
import operator
import struct
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from picogame import _engine
from picogame.sim.boards import Board

WORK_KINDS = _engine.WORK_KINDS.split()
PRICES = Path(__file__).with_name("prices.json")  # in cycles, from bench/desktop/fit.py

_EVENT = struct.Struct("Qd4i")
_UNLIMITED_MS = 1.0  # even without limits a frame takes time, or no clock would ever advance


class Drawing(NamedTuple):
    """One refresh, render or invert."""

    refreshed: bool
    ms: float
    wire_ms: float  # within `ms`
    sent: int  # bytes
    overlapped: bool  # strips were composed while others were sent
    work: Sequence[float]  # what was waited for, in the order of WORK_KINDS
    events: bytes

    def areas(self) -> list[tuple[int, int, int, int]]:
        """The rectangles that were repainted."""
        return [event[2:] for event in _EVENT.iter_unpack(self.events) if not event[0]]

    def strips(self) -> Iterator[tuple[int, list[tuple[int, float]]]]:
        """For each piece that was sent: its pixels, and the id() and cycles of each layer that was
        drawn since the last. What was drawn after the last comes with no pixels."""
        layers: list[tuple[int, float]] = []
        for layer, cycles, x0, y0, x1, y1 in _EVENT.iter_unpack(self.events):
            if layer:
                layers.append((layer, cycles))
            else:
                yield (x1 - x0) * (y1 - y0), layers
                layers = []
        yield 0, layers

    def layers(self) -> Iterator[tuple[int, float, int]]:
        """For each piece of a layer that was drawn: the layer's id(), cycles and pixels."""
        for layer, cycles, x0, y0, x1, y1 in _EVENT.iter_unpack(self.events):
            if layer:
                yield layer, cycles, (x1 - x0) * (y1 - y0)


class Meter:
    def __init__(self, board: Board, display: _engine.VirtualDisplay) -> None:
        self._board = board
        self._display = display
        self._sent = 0
        self._ms_per_byte = 1000 * board.clocks_per_byte / board.bus_hz if board.cpu_hz else 0.0
        self.prices: dict[str, float] = json.loads(PRICES.read_bytes())
        self.prices["byte"] = self._ms_per_byte * (board.cpu_hz or 0) / 1000

    def start(self, on_growth: Callable[[object, int, bool, bool], None]) -> None:
        """`on_growth` gets each engine object as it is made or grows, its scene entries,
        whether those have orders, and whether it has a memo."""
        self._prices = tuple(self.prices[kind] for kind in WORK_KINDS)
        _engine.start_meter(self._display, self._prices, self._board.dma, on_growth)

    def stop(self) -> None:
        _engine.stop_meter()

    def read(self, refreshed: bool) -> Drawing:
        """What was drawn since the last reading."""
        counts, events, overlapped = _engine.read_meter()
        work = struct.unpack(f"{len(WORK_KINDS)}d", counts)
        before, self._sent = self._sent, self._display.bytes_sent
        sent = self._sent - before
        hertz = self._board.cpu_hz
        if hertz:
            ms = 1000 * sum(map(operator.mul, work, self._prices)) / hertz
        else:
            ms = _UNLIMITED_MS * refreshed
        return Drawing(refreshed, ms, sent * self._ms_per_byte, sent, overlapped, work, events)
