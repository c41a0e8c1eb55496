"""A profile over time, as a picture."""

import math
from collections.abc import Sequence

from PIL import Image, ImageDraw, ImageFont

from picogame.sim.profiler import Report

_WIDTH, _HEIGHT = 1200, 720
_LEFT, _RIGHT = 70, _WIDTH - 30
_INK, _GRID = "#222222", "#dddddd"
_BLUE, _ORANGE, _GREEN, _RED = "#2b6cb0", "#e8a33d", "#2f9e6e", "#c53030"

_Series = tuple[str, str, Sequence[float]]  # name, colour, a value for each frame


def _ticks(top: float) -> list[float]:
    """Round numbers from zero to at least `top`."""
    magnitude = 10 ** math.floor(math.log10(top / 5))
    step = next(each * magnitude for each in (1, 2, 5, 10) if each * magnitude * 6 >= top)
    return [step * index for index in range(math.ceil(top / step) + 1)]


class _Chart:
    def __init__(self, draw: ImageDraw.ImageDraw, times: Sequence[float], rows: range) -> None:
        self._draw = draw
        self._times = times
        self._rows = rows
        self._end = max(times[-1], 0.01)

    def _x(self, seconds: float) -> float:
        return _LEFT + (_RIGHT - _LEFT) * seconds / self._end

    def show(self, title: str, series: list[_Series], limits: dict[str, float]) -> None:
        draw, rows = self._draw, self._rows
        ticks = _ticks(max(1.0, *(max(values) for _, _, values in series), *limits.values()))

        def y(value: float) -> float:
            return rows.stop - len(rows) * value / ticks[-1]

        for tick in ticks:
            draw.line((_LEFT, y(tick), _RIGHT, y(tick)), _GRID)
            draw.text((_LEFT - 8, y(tick)), f"{tick:g}", _INK, anchor="rm")
        for tick in _ticks(self._end):
            if tick <= self._end:
                draw.text((self._x(tick), rows.stop + 8), f"{tick:g} s", _INK, anchor="mt")
        for name, limit in limits.items():
            draw.line((_LEFT, y(limit), _RIGHT, y(limit)), _RED)
            draw.text((_RIGHT, y(limit) + 4), name, _RED, anchor="rt")
        draw.text((_LEFT, rows.start - 14), title, _INK, anchor="ls")
        key = float(_RIGHT)
        for name, colour, values in series:
            points = [
                (self._x(time), y(value)) for time, value in zip(self._times, values, strict=True)
            ]
            draw.line(points, colour, 2)
            draw.text((key, rows.start - 14), name, colour, anchor="rs")
            key -= draw.textlength(name) + 24


def plot(report: Report, ram_limit: int | None) -> Image.Image:
    image = Image.new("RGB", (_WIDTH, _HEIGHT), "white")
    draw = ImageDraw.Draw(image)
    draw.font = ImageFont.load_default(16)
    frames = report.timeline[1:] or report.timeline  # the start would dwarf the rest
    times = [frame.seconds for frame in frames]
    costs: list[_Series] = [
        ("on the wire", _GREEN, [frame.wire_ms for frame in frames]),
        ("Python", _ORANGE, [frame.python_ms + frame.callback_ms for frame in frames]),
        ("whole frame", _BLUE, [frame.ms for frame in frames]),
    ]
    _Chart(draw, times, range(50, 430)).show(
        f"Predicted milliseconds a frame on the {report.board}",
        costs,
        {f"{1000 / report.budget_ms:.0f} frames a second": report.budget_ms},
    )
    _Chart(draw, times, range(520, 680)).show(
        "KB of RAM",
        [("in use", _BLUE, [frame.ram / 1024 for frame in frames])],
        {"the whole heap": ram_limit / 1024} if ram_limit else {},
    )
    return image
