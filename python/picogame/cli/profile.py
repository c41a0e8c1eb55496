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
from picogame.sim.playthrough import Playthrough
from picogame.sim.profiler import Profiler, Report

_DEFAULT_SECONDS = 10
_JSON_VERSION = 1


@click.command(cls=OneLineCommand)
@game_options
@click.option("--plot", "plot_file", type=OUTPUT, help="Draw the costs over time in this picture.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with a row for each frame.")
def command(plot_file: Path | None, as_json: bool, **options: Any) -> None:
    """Predict a game's drawing time and RAM on the board.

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
        profiler = Profiler(playthrough.game)
        with redirect_stdout(sys.stderr):
            status = playthrough.play()
        if status:
            raise SystemExit(status)
        report = profiler.report()
        if plot_file:
            from picogame.sim.plot import plot

            replace_files({plot_file: capture.encode_image(plot(report), plot_file)})
    if as_json:
        extras = {"version": _JSON_VERSION, "python_time_included": False}
        click.echo(json.dumps(extras | dataclasses.asdict(report)))
    else:
        click.echo("\n".join(_lines(report)))


def _heading(text: str) -> str:
    return "\n" + click.style(text, bold=True)


def _lines(report: Report) -> Iterator[str]:
    yield f"{report.frames} frames in {report.seconds:.1f} s of game time on the {report.board}"
    yield _heading("Predicted refresh (Python's own time is not included)")
    yield (
        f"  mean   {report.mean_ms:6.2f} ms   {report.mean_bytes:,} bytes in "
        f"{report.mean_strips:.1f} strips, {report.mean_wire_ms:.2f} ms on the wire"
    )
    yield f"  worst  {report.worst_ms:6.2f} ms   frame {report.worst_frame}"
    yield f"  first  {report.first_ms:6.2f} ms   the whole screen; not in the two above"
    if report.mean_render_ms:
        yield f"  plus   {report.mean_render_ms:6.2f} ms   a frame in pg.render and HUD bars"
    if report.layers:
        yield _heading("Layers that cost most, per frame")
    for layer in report.layers:
        yield f"  {layer.ms:6.2f} ms {layer.pixels:8,} pixels   {layer.name}"
    limit = f" of {report.ram_limit:,}" if report.ram_limit else ""
    yield _heading(f"RAM: {report.ram_peak:,}{limit} bytes, without code and variables")
    for name, size in report.ram_largest.items():
        yield f"  {size:9,}   {name}"
    yield _heading("Advice")
    for advice in report.advice:
        yield textwrap.fill(advice, 88, initial_indent="  - ", subsequent_indent="    ")
