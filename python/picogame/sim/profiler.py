"""Follows a run, and sums up the time that it would take on the board."""

import linecache
import math
import os
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean

from picogame.findings import Finding
from picogame.sim.game import Game
from picogame.sim.meter import Drawing
from picogame.sim.timing.frames import USUAL_FPS, Frame, frame_rate
from picogame.sim.timing.statements import Step
from picogame.sim.timing.stopwatch import Lap, Stopwatch

_LISTED_LAYERS = 5
_LISTED_LINES = 8
_MARGIN = 1.25  # the prediction may be this far off
_SMOOTH_MS = 25  # a Clock of over 40 frames a second is often meant only as a limit
_MANY_LATE = 0.2  # of the frames


@dataclass
class LayerCost:
    name: str
    ms: float  # composing, mean per frame
    pixels: int  # drawn, mean per frame


@dataclass
class LineCost:
    file: str
    line: int
    ms: float  # mean per frame, with what it has the libraries do
    text: str


@dataclass
class Report:
    """Times are predictions of whole frames. All but `first_ms` leave out the first."""

    board: str
    frames: int
    seconds: float
    fps: float
    wanted_fps: float  # 0 for a game without a Clock
    late_frames: int
    first_ms: float
    mean_ms: float
    worst_ms: float
    worst_frame: int
    worst_cause: str
    mean_python_ms: float
    mean_callback_ms: float
    mean_refresh_ms: float
    mean_render_ms: float
    mean_collection_ms: float
    mean_sound_ms: float
    mean_wire_ms: float
    mean_bytes: int
    mean_strips: float
    lines: list[LineCost]
    layers: list[LayerCost]
    advice: list[str]
    timeline: list[Frame]

    @property
    def budget_ms(self) -> float:
        return 1000 / (self.wanted_fps or USUAL_FPS)

    def summary(self) -> str:
        wanted = f" of {self.wanted_fps:g}" if self.wanted_fps else ""
        late = f"{self.late_frames or 'no'} late frame{'s' * (self.late_frames != 1)}"
        return f"{self.fps:.0f}{wanted} frames a second, {late}"


class Profiler:
    """Make it before the game starts. A replay keeps to the time of its recording."""

    def __init__(self, game: Game, replaying: bool = False) -> None:
        self._game = game
        self._frames: list[Frame] = []
        self._line_ms: defaultdict[Step | None, float] = defaultdict(float)
        self._worst: Lap | None = None
        self._layer_ms: defaultdict[str, float] = defaultdict(float)
        self._layer_pixels: Counter[str] = Counter()
        self._blocking = self._full_colour = False
        game.frame_listeners.append(self._follow_drawing)
        if game.board.cpu_hz:
            game.heap.count()
            game.speaker.listen(len)  # a note ends only if it is heard
            self.stopwatch = Stopwatch(game, takes_time=not replaying)
            self.stopwatch.listeners.append(self._follow_lap)

    def _follow_drawing(self, drawing: Drawing) -> None:
        if drawing.refreshed:
            areas = drawing.areas()
            pixels = sum((x1 - x0) * (y1 - y0) for x0, y0, x1, y1 in areas)
            self._blocking |= bool(areas) and not drawing.overlapped
            if self._game.frames == 1:
                self._full_colour = drawing.sent >= 2 * pixels
        if self._frames:
            for layer, cycles, pixels in drawing.layers():
                name = self._game.heap.name_of(layer)
                self._layer_ms[name] += 1000 * cycles / (self._game.board.cpu_hz or math.inf)
                self._layer_pixels[name] += pixels

    def _follow_lap(self, lap: Lap) -> None:
        self._frames.append(lap.frame)
        if len(self._frames) > 1:
            for line, ms in lap.lines.items():
                self._line_ms[line] += ms
        if not self._worst or len(self._frames) == 2 or lap.frame.ms > self._worst.frame.ms:
            self._worst = lap

    def summary(self) -> str:
        return self.report().summary() if len(self._frames) > 1 else "too few frames to time"

    def findings(self) -> list[Finding]:
        """Only what would still be true if the prediction were as far off as it may be."""
        if len(self._frames) < 2:
            return []
        report, steady = self.report(), self._frames[1:]
        late = sum(frame.ms > _MARGIN * max(frame.budget_ms, _SMOOTH_MS) for frame in steady)
        if late < max(_MANY_LATE * len(steady), 2):
            return []
        text = f"too slow for the {report.board}: {report.summary()}; see `picogame profile`"
        costliest = report.lines[0] if report.lines else None
        place = (costliest.file, costliest.line) if costliest else ("", 0)
        return [Finding(text, *place, bool(report.wanted_fps) and late > len(steady) / 2)]

    def report(self) -> Report:
        game = self._game
        if not self._worst:
            raise ValueError(
                "the game never called refresh(): if it waits for a button, use --press"
            )
        steady = self._frames[1:] or self._frames
        parts = "python", "callback", "refresh", "render", "collection", "sound", "wire"
        layers = sorted(self._layer_ms.items(), key=lambda item: -item[1])[:_LISTED_LAYERS]
        report = Report(
            board=game.board.name,
            frames=len(self._frames),
            seconds=game.now,
            fps=frame_rate(steady),
            wanted_fps=steady[-1].fps,
            late_frames=sum(frame.late for frame in self._frames[1:]),
            first_ms=self._frames[0].ms,
            mean_ms=fmean(frame.ms for frame in steady),
            worst_ms=self._worst.frame.ms,
            worst_frame=self._frames.index(self._worst.frame) + 1,
            worst_cause=self._cause(self._worst),
            **{
                f"mean_{part}_ms": fmean(getattr(frame, f"{part}_ms") for frame in steady)
                for part in parts
            },
            mean_bytes=round(fmean(frame.bytes for frame in steady)),
            mean_strips=fmean(frame.strips for frame in steady),
            lines=self._costliest(self._line_ms, len(steady)),
            layers=[
                LayerCost(name, ms / len(steady), self._layer_pixels[name] // len(steady))
                for name, ms in layers
            ],
            advice=[],
            timeline=self._frames,
        )
        report.advice = list(self._advice(report))
        return report

    def _costliest(self, lines: dict[Step | None, float], frames: int) -> list[LineCost]:
        totals: defaultdict[tuple[str, int], float] = defaultdict(float)
        for step, ms in lines.items():
            if step:
                totals[step.file, step.line] += ms / frames
        folder = self._game.program.parent
        return [
            LineCost(os.path.relpath(file, folder), line, ms, linecache.getline(file, line).strip())
            for (file, line), ms in Counter(totals).most_common(_LISTED_LINES)
        ]

    def _cause(self, lap: Lap) -> str:
        frame = lap.frame
        python = [f"Python, most of all {c.file}:{c.line}" for c in self._costliest(lap.lines, 1)]
        causes = {
            "drawing": frame.refresh_ms + frame.render_ms,
            "a garbage collection": frame.collection_ms,
            (*python, "Python")[0]: frame.python_ms + frame.callback_ms,
        }
        return max(causes, key=causes.__getitem__)

    def _advice(self, report: Report) -> Iterator[str]:
        busy, budget = report.mean_ms, report.budget_ms
        if busy < budget:
            yield (
                f"At {1000 / budget:.0f} frames a second, {budget - busy:.0f} of {budget:.0f} ms "
                "are to spare."
            )
        else:
            yield f"For {1000 / budget:.0f} frames a second, save {busy - budget:.0f} ms a frame."
        if not any(frame.bytes for frame in report.timeline[1:]):
            yield "Nothing changed after the first frame. If that is a title screen, use --press."
        if report.worst_ms > budget > busy:
            yield f"Frame {report.worst_frame} takes {report.worst_ms:.0f} ms, a visible stutter."
        if not report.wanted_fps and report.fps < 0.9 * 1000 / budget < 1000 / busy:
            yield "The game sleeps on top of its work. A picogame_clock.Clock would wait less."
        if any(frame.late and frame.collection_ms for frame in report.timeline[1:]):
            yield (
                "Garbage collections make frames late. Keep gc.collect() out of the loop, and "
                "make fewer lists, tuples and strings in it."
            )
        if busy > budget / 2:
            yield from self._python_advice(report)
            yield from self._drawing_advice(report)

    def _python_advice(self, report: Report) -> Iterator[str]:
        if report.mean_python_ms > report.mean_ms / 3:
            yield (
                "Start with the lines above. A local name is cheaper than an attribute or a "
                "built-in, and a native call such as overlaps() or move_box() than your own."
            )
        if report.mean_callback_ms > report.mean_ms / 5:
            yield (
                "A StripDraw runs Python for each strip. Make it smaller, or give it "
                "always_dirty=False and invalidate() only what changes."
            )
        if report.mean_sound_ms > report.mean_ms / 5:
            yield "Sound takes much of the time. Use fewer notes at once, or a lower sample rate."

    def _drawing_advice(self, report: Report) -> Iterator[str]:
        board, drawing = self._game.board, report.mean_refresh_ms + report.mean_render_ms
        if drawing < report.mean_ms / 3:
            return
        if self._blocking and board.dma:
            yield "The scene waits for each transfer. setup(fast=True) or pg.Display overlaps them."
        if report.mean_render_ms > report.mean_ms / 4:
            yield "Immediate drawing takes much of the time. Redraw a HUD only when it changes."
        if report.mean_wire_ms > 0.7 * drawing:
            yield (
                "Much time goes into sending pixels. Avoid invalidate() and needless camera moves, "
                "keep backgrounds plain, or shrink the play area with margins."
            )
            if board.controller.startswith("st77") and self._full_colour:
                yield "setup(rgb444=True) sends a quarter less, with 12-bit colour."
        elif report.layers and report.layers[0].ms > drawing / 3:
            yield (
                f"{report.layers[0].name} costs most. Opaque layers are cheaper than see-through "
                "ones, and ready-made frames cheaper than angle and scale."
            )
