"""`picogame run`, and the options that `picogame profile` shares with it."""

import math
import os
import random
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from picogame.cli.errors import OneLineCommand
from picogame.sim import capture, saves
from picogame.sim.boards import BOARDS
from picogame.sim.buttons import Buttons, parse_script
from picogame.sim.game import find_program
from picogame.sim.playthrough import INTERRUPTED, Plan, Playthrough
from picogame.sim.recording import Recording

if TYPE_CHECKING:
    from picogame.sim.window import Window

# Absolute, because the working directory becomes the game's folder.
OUTPUT = click.Path(dir_okay=False, writable=True, resolve_path=True, path_type=Path)
_INPUT = click.Path(exists=True, dir_okay=False, path_type=Path)


def game_options(function: Callable[..., None]) -> Callable[..., None]:
    """The arguments of make_plan()."""
    for decorate in reversed(
        (
            click.argument("game", type=click.Path(exists=True, path_type=Path), default="."),
            click.option("--board", type=click.Choice(list(BOARDS)), help="[default: picopad]"),
            click.option(
                "--frames", type=click.IntRange(0), metavar="N", help="Stop after N refreshes."
            ),
            click.option(
                "--seconds",
                type=click.FloatRange(0, 1e9),
                metavar="S",
                help="Stop after S seconds of game time.",
            ),
            click.option(
                "--press",
                metavar="SCRIPT",
                multiple=True,
                help='Buttons by game time, such as "0.5:A,1-3:RIGHT".',
            ),
            click.option("--replay", type=_INPUT, help="Repeat a run made with --record."),
            click.option("--seed", type=int, help="For `random`. [default: 0 when headless]"),
        )
    ):
        function = decorate(function)
    return function


def make_plan(
    game: Path,
    board: str | None,
    frames: int | None,
    seconds: float | None,
    press: tuple[str, ...],
    replay: Path | None,
    seed: int | None,
    **files: Path | None,
) -> Plan:
    if seconds is not None and math.isnan(seconds):
        raise ValueError("--seconds must be a number")
    if replay:
        start = Recording.read(replay)
        if press or seed is not None or files.get("save") or board not in (None, start.board):
            raise ValueError("--replay brings its own buttons, seed, save and board")
    else:
        start = Recording(board or "picopad", seed or 0, changes=parse_script(",".join(press)))
    if start.board not in BOARDS:
        raise ValueError(f"{replay} is for the unknown board {start.board!r}")
    Buttons(BOARDS[start.board].switches).schedule(start.changes)  # fails before a window opens
    return Plan(find_program(game), start, bool(replay), frames, seconds, **files)


@contextmanager
def explained() -> Iterator[None]:
    """Turns a mistake in the options or the files into a message."""
    try:
        yield
    except (ValueError, OSError) as error:
        raise click.ClickException(str(error)) from error


@click.command(cls=OneLineCommand)
@game_options
@click.option("--headless", is_flag=True, help="No window, no waiting, the same result each time.")
@click.option("--scale", type=click.IntRange(1, 16), help="Window pixels for each of the panel's.")
@click.option("--overlay", is_flag=True, help="Start with the overlay on; Tab toggles it.")
@click.option("--watch", is_flag=True, help="Start again whenever a file of the game is saved.")
@click.option("--save", type=OUTPUT, help="Keep the game's saves in this file.")
@click.option("--record", type=OUTPUT, help="Write the buttons pressed, for --replay.")
@click.option("--screenshot", type=OUTPUT, help="Write the last picture.")
@click.option("--gif", type=OUTPUT, help="Write the run as an animation.")
@click.option("--wav", type=OUTPUT, help="Write the run's sound.")
def command(headless: bool, scale: int | None, overlay: bool, watch: bool, **options: Any) -> None:
    """Play a game on a simulated board.

    GAME is a program, or a folder with a code.py or main.py: by default the current one.
    """
    with explained(), ExitStack() as stack:
        plan = make_plan(**options)
        if plan.screenshot:
            capture.image_format(plan.screenshot)
        window = None
        if not headless:
            os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
            from picogame.sim import controls
            from picogame.sim.window import Window

            window = Window(BOARDS[plan.start.board], scale, overlay)
            stack.callback(window.close)
            click.echo(controls.HELP, err=True)
            if not plan.replaying:
                plan.save = plan.save or saves.default_path(plan.program)
                if options["seed"] is None:
                    plan.start.seed = random.getrandbits(30)
        status = _play_and_watch(plan, window) if watch else _play(plan, window)
    raise SystemExit(status)


def _play(plan: Plan, window: "Window | None", changed: Callable[[], bool] = lambda: False) -> int:
    while True:
        status = Playthrough(plan).play(window, changed)
        if not (window and window.wish == "restart"):
            return status


def _play_and_watch(plan: Plan, window: "Window | None") -> int:
    from picogame.sim.watch import watching

    def wish() -> str:
        return window.update() if window else ""

    with watching(plan.program.parent, plan.wav) as changed:
        status = _play(plan, window, changed.is_set)
        while status != INTERRUPTED and wish() != "quit":
            if not changed.is_set():
                click.echo("picogame: waiting for a change", err=True)
            while not (changed.wait(0.05) or wish()):
                pass
            changed.clear()
            try:
                status = status if wish() == "quit" else _play(plan, window, changed.is_set)
            except (ValueError, OSError) as error:  # such as a half-written settings.toml
                click.echo(f"Error: {error}", err=True)
                if window:
                    window.wish = ""
    return status
