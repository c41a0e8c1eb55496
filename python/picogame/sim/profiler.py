"""Follows a run, and sums up what it would cost on the board."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean

from picogame.sim.device import Device
from picogame.sim.meter import Drawing

_LISTED = 5
_TARGET_FPS = 30


@dataclass
class Frame:
    seconds: float  # game time
    ms: float
    wire_ms: float
    bytes: int
    strips: int
    ram: int
    render_ms: float = 0.0  # pg.render calls up to the next refresh


@dataclass
class LayerCost:
    name: str
    ms: float  # composing, mean per frame
    pixels: int  # drawn, mean per frame


@dataclass
class Report:
    """Times are predictions without Python's own. Means and the worst leave out the first frame."""

    board: str
    frames: int
    seconds: float
    first_ms: float
    mean_ms: float
    worst_ms: float
    worst_frame: int
    mean_wire_ms: float
    mean_render_ms: float
    mean_bytes: int
    mean_strips: float
    layers: list[LayerCost]
    ram_peak: int
    ram_limit: int | None
    ram_largest: dict[str, int]
    advice: list[str]
    timeline: list[Frame]


class Profiler:
    def __init__(self, device: Device) -> None:
        self._device = device
        self._frames: list[Frame] = []
        self._layer_ms: defaultdict[str, float] = defaultdict(float)
        self._layer_pixels: Counter[str] = Counter()
        self._ram_seen = -1
        self._largest: dict[str, int] = {}
        self._blocking = self._full_colour = False
        device.frame_listeners.append(self._follow)

    def _follow(self, drawing: Drawing) -> None:
        heap = self._device.heap
        if drawing.refreshed:
            areas = drawing.areas()
            pixels = sum((x1 - x0) * (y1 - y0) for x0, y0, x1, y1 in areas)
            self._blocking |= bool(areas) and not drawing.overlapped
            if not self._frames:
                self._full_colour = drawing.sent >= 2 * pixels
            costs = drawing.ms, drawing.wire_ms, drawing.sent, len(areas)
            self._frames.append(Frame(self._device.now, *costs, heap.used))
        elif self._frames:
            self._frames[-1].render_ms += drawing.ms
        if len(self._frames) > 1:
            for layer, cycles, pixels in drawing.layers():
                name = heap.name_of(layer)
                self._layer_ms[name] += 1000 * cycles / (self._device.board.cpu_hz or math.inf)
                self._layer_pixels[name] += pixels
        if heap.used > self._ram_seen:
            self._ram_seen, self._largest = heap.used, heap.largest()

    def report(self) -> Report:
        device = self._device
        if not self._frames:
            raise ValueError(
                "the game never called refresh(): if it waits for a button, use --press"
            )
        steady = self._frames[1:] or self._frames
        worst = max(steady, key=lambda frame: frame.ms)
        costliest = sorted(self._layer_ms.items(), key=lambda item: -item[1])[:_LISTED]
        report = Report(
            board=device.board.name,
            frames=len(self._frames),
            seconds=device.now,
            first_ms=self._frames[0].ms,
            mean_ms=fmean(frame.ms for frame in steady),
            worst_ms=worst.ms,
            worst_frame=self._frames.index(worst) + 1,
            mean_wire_ms=fmean(frame.wire_ms for frame in steady),
            mean_render_ms=fmean(frame.render_ms for frame in steady),
            mean_bytes=round(fmean(frame.bytes for frame in steady)),
            mean_strips=fmean(frame.strips for frame in steady),
            layers=[
                LayerCost(name, ms / len(steady), self._layer_pixels[name] // len(steady))
                for name, ms in costliest
            ],
            ram_peak=device.heap.peak,
            ram_limit=device.board.heap,
            ram_largest=self._largest,
            advice=[],
            timeline=self._frames,
        )
        report.advice = [*self._time_advice(report), *self._memory_advice(report)]
        return report

    def _time_advice(self, report: Report) -> Iterator[str]:
        board = self._device.board
        busy, budget = report.mean_ms + report.mean_render_ms, 1000 / _TARGET_FPS
        if busy < budget:
            yield (
                f"At {_TARGET_FPS} frames a second, drawing leaves {budget - busy:.0f} of "
                f"{budget:.0f} ms for your Python."
            )
        else:
            yield f"Drawing alone holds the game to {1000 / busy:.0f} frames a second."
        if not any(frame.bytes or frame.render_ms for frame in report.timeline[1:]):
            yield "Nothing changed after the first frame. If that is a title screen, use --press."
        if report.worst_ms > budget > busy:
            yield f"Frame {report.worst_frame} takes {report.worst_ms:.0f} ms, a visible stutter."
        yield from self._callback_advice(report)
        if busy < budget / 2:
            return
        if self._blocking and board.dma:
            yield "The scene waits for each transfer. setup(fast=True) or pg.Display overlaps them."
        if report.mean_render_ms > busy / 4:
            yield "Immediate drawing takes much of the time. Redraw a HUD only when it changes."
        if report.mean_wire_ms > 0.7 * report.mean_ms and report.mean_ms > busy / 2:
            yield (
                "The time goes into sending pixels. Avoid invalidate() and needless camera moves, "
                "keep backgrounds plain, or shrink the play area with margins."
            )
            if board.controller.startswith("st77") and self._full_colour:
                yield "setup(rgb444=True) sends a quarter less, with 12-bit colour."
        elif report.layers and report.layers[0].ms > report.mean_ms / 3:
            yield (
                f"{report.layers[0].name} costs most. Opaque layers are cheaper than see-through "
                "ones, and ready-made frames cheaper than angle and scale."
            )

    def _callback_advice(self, report: Report) -> Iterator[str]:
        for layer in report.layers:
            if layer.name.startswith("StripDraw"):
                yield (
                    f"{layer.name} also runs Python for each strip. Make it smaller, or give it "
                    "always_dirty=False and invalidate() only what changes."
                )

    def _memory_advice(self, report: Report) -> Iterator[str]:
        if report.ram_limit and report.ram_peak > 0.6 * report.ram_limit:
            yield (
                f"Only {(report.ram_limit - report.ram_peak) // 1024} KB are left for your code, "
                f"the libraries and your variables. Start with {next(iter(report.ram_largest))}: "
                "PAL8 takes half of RGB565, and a Tilemap or StripDraw far less than a Canvas."
            )
