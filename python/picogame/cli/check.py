"""`picogame check`."""

import sys
import traceback
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import click

from picogame.cli.errors import OneLineCommand
from picogame.cli.run import explained, game_options, interpreter_of, make_plan
from picogame.dialect.check import check
from picogame.findings import Finding
from picogame.sim.game import Game
from picogame.sim.memory import report as memory
from picogame.sim.playthrough import Playthrough
from picogame.sim.profiler import Profiler

_DEFAULT_SECONDS = 10


@click.command(cls=OneLineCommand)
@game_options
@click.option("--strict", is_flag=True, help="Fail on a warning too.")
def command(strict: bool, **options: Any) -> None:
    """Check a game's Python, memory and speed for the board.

    GAME is as for `picogame run`. It is played headless, for 10 seconds of game time unless told
    otherwise. The exit status is 1 if there is an error.
    """
    with explained():
        plan = make_plan(**options)
        if plan.frames is None and plan.seconds is None and not plan.replaying:
            plan.seconds = _DEFAULT_SECONDS
        interpreter = interpreter_of(plan)
        findings = check(options["game"], interpreter)
        playthrough = Playthrough(plan)
        game = playthrough.game
        profiler = Profiler(game, plan.replaying)
        with redirect_stdout(sys.stderr):
            status = playthrough.play()
        of_memory = memory.findings(game)
        if status and not any(finding.is_error for finding in of_memory):
            findings.append(_ending(game, status))
        findings += of_memory + profiler.findings()
    click.echo(f"{interpreter.title} with {interpreter.name}, {game.frames} frames")
    click.echo(f"Memory: {memory.summary(game)}")
    if game.board.cpu_hz:
        click.echo(f"Time: {profiler.summary()}")
    for finding in findings:
        kind = "error" if finding.is_error else "warning"
        click.echo(finding._replace(text=f"{kind}: {finding.text}"))
    errors = sum(finding.is_error for finding in findings)
    click.echo(f"{_count(errors, 'error')}, {_count(len(findings) - errors, 'warning')}")
    raise SystemExit(int(bool(findings if strict else errors)))


def _ending(game: Game, status: int) -> Finding:
    """Its whole traceback has been printed."""
    error = game.error
    if not isinstance(error, Exception):
        return Finding(f"the game stopped with status {status}")
    text = f"the game stopped with {type(error).__name__}: {error}"
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if game.runtime.origin(frame.filename) == "game":
            file = Path(frame.filename).relative_to(game.program.parent).as_posix()
            return Finding(text, file, frame.lineno or 0)
    return Finding(text)


def _count(number: int, noun: str) -> str:
    return f"{number or 'no'} {noun}{'s' * (number != 1)}"
