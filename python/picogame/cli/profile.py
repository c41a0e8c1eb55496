"""`picogame profile`."""

import dataclasses
import json
import sys
import textwrap
from collections.abc import Iterator
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import click

from picogame.cli.errors import OneLineCommand
from picogame.cli.run import OUTPUT, explained, game_options, make_plan
from picogame.files import replace_files
from picogame.sim import capture
from picogame.sim.memory.report import MemoryReport, memory_report
from picogame.sim.playthrough import Playthrough
from picogame.sim.profiler import Profiler, Report

_DEFAULT_SECONDS = 10
_JSON_VERSION = 2
_NEGLIGIBLE_MS = 0.005
_LISTED_FRAMES = 10
_CODE_WIDTH = 56


@click.command(cls=OneLineCommand)
@game_options
@click.option("--plot", "plot_file", type=OUTPUT, help="Draw the costs over time in this picture.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with a row for each frame.")
def command(plot_file: Path | None, as_json: bool, **options: Any) -> None:
    """Predict a game's frame rate and RAM on the board.

    GAME is as for `picogame run`. The run is headless, and lasts 10 seconds of game time unless
    told otherwise.
    """
    with explained():
        plan = make_plan(**options)
        if not plan.board().cpu_hz:
            raise ValueError(
                f"the board {plan.start.board} has no speed to predict: choose another"
            )
        if plot_file:
            capture.image_format(plot_file)
        if plan.frames is None and plan.seconds is None and not plan.replaying:
            plan.seconds = _DEFAULT_SECONDS
        playthrough = Playthrough(plan)
        profiler = Profiler(playthrough.game, plan.replaying)
        with redirect_stdout(sys.stderr):
            status = playthrough.play()
        if status:
            raise SystemExit(status)
        report, memory = profiler.report(), memory_report(playthrough.game)
        if plot_file:
            from picogame.sim.plot import plot

            replace_files({plot_file: capture.encode_image(plot(report, memory.limit), plot_file)})
    if as_json:
        extras = {
            "version": _JSON_VERSION,
            "python_time_included": True,
            "ram_peak": memory.peak,
            "ram_limit": memory.limit,
            "ram_largest": memory.places,
            "memory": dataclasses.asdict(memory),
        }
        click.echo(json.dumps(extras | dataclasses.asdict(report)))
    else:
        click.echo("\n".join(_lines(report, memory)))


def _heading(text: str) -> str:
    return "\n" + click.style(text, bold=True)


def _frame_lines(report: Report) -> Iterator[str]:
    yield f"  mean   {report.mean_ms:6.2f} ms   of {report.budget_ms:.1f}"
    sent = f"{report.mean_bytes:,} bytes, {report.mean_wire_ms:.2f} ms on the wire"
    for ms, part in (
        (report.mean_python_ms, "Python, with its calls of the engine"),
        (report.mean_callback_ms, "strip callbacks, where the wire does not hide them"),
        (report.mean_refresh_ms, f"refresh: {sent}"),
        (report.mean_render_ms, "pg.render and HUD bars"),
        (report.mean_collection_ms, "garbage collections"),
        (report.mean_sound_ms, "sound"),
    ):
        if ms >= _NEGLIGIBLE_MS:
            yield f"         {ms:6.2f} ms     {part}"
    yield f"  worst  {report.worst_ms:6.2f} ms   frame {report.worst_frame}: {report.worst_cause}"
    late = [str(number) for number, frame in enumerate(report.timeline[1:], 2) if frame.late]
    if late:
        more = " ..." * (len(late) > _LISTED_FRAMES)
        yield f"  late   {len(late):6}      frame {', '.join(late[:_LISTED_FRAMES])}{more}"


def _lines(report: Report, memory: MemoryReport) -> Iterator[str]:
    yield f"{report.frames} frames in {report.seconds:.1f} s of game time on the {report.board}"
    yield _heading(f"Predicted: {report.summary()}")
    yield from _frame_lines(report)
    if report.lines:
        yield _heading("Lines that cost most, per frame")
    for line in report.lines:
        place = f"{line.file}:{line.line}"
        text = line.text if len(line.text) <= _CODE_WIDTH else line.text[: _CODE_WIDTH - 3] + "..."
        yield f"  {line.ms:6.2f} ms   {place:16} {text}"
    if report.layers:
        yield _heading("Layers that cost most, per frame")
    for layer in report.layers:
        yield f"  {layer.ms:6.2f} ms {layer.pixels:8,} pixels   {layer.name}"
    yield _heading("Advice")
    for advice in report.advice:
        yield textwrap.fill(advice, 88, initial_indent="  - ", subsequent_indent="    ")
    heading, *rows = memory.lines()
    yield _heading(heading)
    yield from rows
