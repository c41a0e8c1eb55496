"""`picogame run`, and the options that `profile` and `check` share with it."""

import math
import os
import random
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

import click

from picogame.boards import NAMES
from picogame.cli.errors import OneLineCommand
from picogame.dialect.check import check
from picogame.dialect.interpreter import Interpreter
from picogame.files import distinct, find_program
from picogame.sim import boards, capture, saves, signals
from picogame.sim.buttons import Buttons, parse_script
from picogame.sim.memory import Install
from picogame.sim.playthrough import Plan, Playthrough
from picogame.sim.recording import Recording
from picogame.workspace.errors import ProjectError
from picogame.workspace.target import Engine

if TYPE_CHECKING:
    from picogame.sim.window import Window

# Absolute, because the working directory becomes the game's folder.
OUTPUT = click.Path(dir_okay=False, writable=True, resolve_path=True, path_type=Path)
_INPUT = click.Path(exists=True, dir_okay=False, path_type=Path)
_PRELOAD_AFTER = 0.5  # seconds: neither the first frame nor the first save waits for the converter


def game_options(function: Callable[..., None]) -> Callable[..., None]:
    """The arguments of make_plan()."""
    for decorate in reversed(
        (
            click.argument("game", type=click.Path(exists=True, path_type=Path), default="."),
            click.option(
                "--board",
                metavar="NAME|FILE",
                help=f"{', '.join(NAMES)}, or a .toml of your own. [default: picopad]",
            ),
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
            click.option(
                "--python",
                type=click.Choice(["circuitpython", "micropython"], case_sensitive=False),
                help="The board's firmware. [default: circuitpython; micropython on an ESP32]",
            ),
            click.option(
                "--engine",
                type=click.Choice([engine.value for engine in Engine]),
                default=Engine.LOADABLE.value,
                help="Count the memory of this engine. [default: loadable]",
            ),
            click.option("--mpy-cross", metavar="PROGRAM", help="Count it as deployed compiled."),
            click.option("--no-compile", is_flag=True, help="Count it as deployed as source."),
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
    python: str | None = None,
    engine: str = Engine.LOADABLE.value,
    mpy_cross: str | None = None,
    no_compile: bool = False,
    **files: Path | None,
) -> Plan:
    if seconds is not None and math.isnan(seconds):
        raise ValueError("--seconds must be a number")
    if mpy_cross and no_compile:
        raise ValueError("--mpy-cross does not go with --no-compile")
    if python == "micropython" and engine == Engine.ORIGINAL.value:
        raise ValueError("the original engine is not in MicroPython: choose another --engine")
    board = None if board is None else boards.find(board).name
    if replay:
        start = Recording.read(replay)
        if press or seed is not None or files.get("save") or board not in (None, start.board):
            raise ValueError("--replay brings its own buttons, seed, save and board")
    else:
        start = Recording(board or "picopad", seed or 0, changes=parse_script(",".join(press)))
    plan = Plan(find_program(game), start, bool(replay), frames, seconds, **files)
    compiled = True if mpy_cross else False if no_compile else None
    plan.install = Install(python == "micropython", engine, compiled)
    if python == "circuitpython" and plan.board().has_machine:
        raise ValueError(f"the board {start.board} is simulated only with MicroPython")
    Buttons(plan.board().switches).schedule(start.changes)  # fails before a window opens
    return plan


def interpreter_of(plan: Plan) -> Interpreter:
    board = plan.board()
    return Interpreter(plan.install.on(board).interpreter, board.entry)


@contextmanager
def explained() -> Iterator[None]:
    """Turns a mistake in the options or the files into a message."""
    try:
        yield
    except (ValueError, OSError, ProjectError) as error:
        raise click.ClickException(str(error)) from error


@click.command(cls=OneLineCommand)
@game_options
@click.argument("more", metavar="[GAME]...", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--headless", is_flag=True, help="No window, no waiting, the same result each time.")
@click.option("--scale", type=click.IntRange(1, 16), help="Window pixels for each of the panel's.")
@click.option("--overlay", is_flag=True, help="Start with the overlay on; Tab toggles it.")
@click.option("--watch", is_flag=True, help="Start again when a file that the game reads is saved.")
@click.option("--save", type=OUTPUT, help="Keep the game's saves in this file.")
@click.option("--record", type=OUTPUT, help="Write the buttons pressed, for --replay.")
@click.option("--screenshot", type=OUTPUT, help="Write the last picture.")
@click.option("--gif", type=OUTPUT, help="Write the run as an animation.")
@click.option("--wav", type=OUTPUT, help="Write the run's sound.")
def command(
    more: tuple[Path, ...],
    headless: bool,
    scale: int | None,
    overlay: bool,
    watch: bool,
    **options: Any,
) -> None:
    """Play a game on a simulated board.

    GAME is a program, or a folder with a code.py or main.py: by default the current one.
    Several are shown in the launcher.
    """
    with explained(), ExitStack() as stack:
        plan = make_plan(**options)
        if more:
            _put_behind_launcher([options["game"], *more], plan, stack)
        if plan.screenshot:
            capture.image_format(plan.screenshot)
        window = None
        if not headless:
            os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
            from picogame.sim import controls
            from picogame.sim.window import Window

            window = Window(plan.board(), scale, overlay)
            stack.callback(window.close)
            click.echo(controls.HELP, err=True)
            if not plan.replaying:
                if not plan.save:
                    programs = plan.games.values() or [plan.program]
                    plan.save_files = {each: saves.default_path(each) for each in programs}
                if options["seed"] is None:
                    plan.start.seed = random.getrandbits(30)
        signalled = stack.enter_context(signals.postponed())
        status = (_play_and_watch if watch else _play)(plan, window, signalled)
    raise SystemExit(signalled() or status)


def _put_behind_launcher(games: list[Path], plan: Plan, stack: ExitStack) -> None:
    from picogame.workspace import menu

    drive = Path(stack.enter_context(TemporaryDirectory())).resolve() / "launcher"
    plan.games = menu.simulated(distinct(games), drive, plan.start.board)
    plan.program = find_program(drive)
    if save := plan.save:
        for entry, program in plan.games.items():
            plan.save_files[program] = save.with_stem(f"{save.stem}-{Path(entry).parent.name}")


def _warn(plan: Plan) -> None:
    """Of what runs here and would not on the board."""
    for program in plan.games.values() or [plan.program]:
        for finding in check(program, interpreter_of(plan)):
            if finding.line:  # the run itself tells of a file that is unreadable or hidden
                click.echo(f"picogame: {finding}", err=True)


def _play(plan: Plan, window: "Window | None", signalled: Callable[[], int]) -> int:
    while True:
        _warn(plan)
        status = Playthrough(plan).play(window, signalled)
        if signalled() or not (window and window.wish == "restart"):
            return status


def _play_and_watch(plan: Plan, window: "Window | None", signalled: Callable[[], int]) -> int:
    def interrupted() -> bool:
        return bool(signalled()) or watch.changed()

    def called_away() -> bool:
        return interrupted() or bool(window and window.update())

    preloading = threading.Timer(_PRELOAD_AFTER, import_module, ["picogame.art.making"])
    preloading.daemon = True
    preloading.start()
    status = None
    while not (signalled() or (window and window.wish == "quit")):
        watch = plan.watch()
        try:
            _warn(plan)
            status = Playthrough(plan, watch).play(window, interrupted)
        except (ValueError, OSError) as error:  # such as a half-written settings.toml
            if status is None:
                raise
            click.echo(f"Error: {error}", err=True)
            if window:
                window.wish = ""
        if not called_away():
            click.echo("picogame: waiting for a change", err=True)
        while not called_away():
            time.sleep(0.05)
    return status or 0
