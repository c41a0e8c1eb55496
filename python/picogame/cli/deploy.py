"""`picogame deploy`."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import click

from picogame import boards, loadable
from picogame.boards import BoardError
from picogame.cli.errors import OneLineCommand
from picogame.dialect.check import Fatal, lack_findings, syntax_findings
from picogame.dialect.interpreter import MICROPYTHON, Interpreter
from picogame.files import distinct, read
from picogame.findings import Finding
from picogame.sim.memory import Install
from picogame.sim.memory.estimate import estimate
from picogame.workspace import original
from picogame.workspace.bundle import Bundle
from picogame.workspace.compiler import find_compiler, given_compiler
from picogame.workspace.deploy import Plan
from picogame.workspace.drive import Drive, find_drive
from picogame.workspace.errors import NoRoom, ProjectError
from picogame.workspace.folder import MODULE_SUFFIXES, module_name
from picogame.workspace.manifest import Manifest
from picogame.workspace.programs import Arrangement, arrange
from picogame.workspace.remote import Remote, find_port
from picogame.workspace.route import AUTO, Route, choose_route, remember
from picogame.workspace.target import BOOT_LOG, MANIFEST, SETTINGS, Engine, Target

_MOST_NAMES = 20


@click.command("deploy", cls=OneLineCommand)
@click.argument(
    "paths", metavar="GAME... [DRIVE]", nargs=-1, required=True, type=click.Path(path_type=Path)
)
@click.option("--drive", type=click.Path(path_type=Path), help="DRIVE, so that all else are games.")
@click.option("--board", metavar="NAME", help="Which board it is, or its file. It remembers this.")
@click.option(
    "--engine",
    type=click.Choice([AUTO, *(engine.value for engine in Engine)]),
    help="The engine to run on. The board remembers this. [what its firmware suggests]",
)
@click.option("--micropython", is_flag=True, help="Take the first USB serial port for the board.")
@click.option("--port", help="The serial port of a MicroPython board.")
@click.option("--mpy-cross", metavar="PROGRAM", help="Compile with this. [one that suits]")
@click.option("--no-compile", is_flag=True, help="Copy source, to edit it on the board.")
@click.option("--dry-run", is_flag=True, help="Show what would be done, and change nothing.")
def command(
    paths: tuple[Path, ...],
    drive: Path | None,
    board: str | None,
    engine: str | None,
    micropython: bool,
    port: str | None,
    mpy_cross: str | None,
    no_compile: bool,
    dry_run: bool,
) -> None:
    """Copy a game to a board, with all that it needs there.

    GAME is a program, or a folder with a code.py or main.py. Several go behind a launcher.
    Without DRIVE, a CircuitPython drive or a MicroPython board is looked for.
    """
    games = list(paths)
    is_likely_drive = len(games) == 2 and not (micropython or port)
    is_home = is_likely_drive and games[0].resolve().is_relative_to(games[1].resolve())
    if not drive and len(games) > 1 and (is_home or not _is_game(games[-1], is_likely_drive)):
        drive = games.pop()
    for game in games:
        click.Path(exists=True).convert(game, None, None)
    if drive and (micropython or port):
        raise click.UsageError("a MicroPython board has no DRIVE: name its port with --port")
    if mpy_cross and no_compile:
        raise click.UsageError("--mpy-cross does not go with --no-compile")
    try:
        target = Remote(port) if micropython or port else Drive(drive) if drive else _find_board()
        deploy(games, target, board, engine, mpy_cross, no_compile, dry_run)
    except (BoardError, ProjectError) as error:
        raise click.ClickException(str(error)) from error
    except OSError as error:
        raise click.ClickException(re.sub(r"^\[.*?\] ", "", str(error))) from error  # no errno


def deploy(
    games: Iterable[Path],
    target: Target,
    board: str | None = None,
    engine: str | None = None,
    mpy_cross: str | None = None,
    no_compile: bool = False,
    dry_run: bool = False,
) -> None:
    firmware = target.firmware
    manifest = remember(Manifest.read(target.manifest), firmware, engine, board)
    route = choose_route(firmware, manifest)
    root = target.root if isinstance(target, Drive) else None
    bundles = [Bundle(game, root) for game in distinct(games)]
    for bundle in bundles:
        route.check(bundle)
        fatal = [] if mpy_cross else syntax_findings(bundle, firmware.interpreter)
        _refuse_fatal(fatal, f"{bundle.name}: " * (len(bundles) > 1))
    compiler = given_compiler(mpy_cross, firmware) if mpy_cross else None
    if not (compiler or no_compile or route.is_folder):
        compiler = find_compiler(firmware)
    arrangement = arrange(bundles, manifest, route, compiler)
    try:
        plan = Plan(arrangement, target)
    except NoRoom:
        first = arrangement.programs[-1]
        first.files = loadable.without_spare(first.files, firmware.interpreter)
        plan = Plan(arrangement, target)
    _report(arrangement, route, plan, bool(compiler), dry_run)
    _carry_out(plan, target, dry_run)


def _is_game(path: Path, is_likely_drive: bool) -> bool:
    """A drive holds a program too. So the second of two paths must plainly be a game's folder."""
    if not path.is_dir():
        return path.suffix == ".py"
    is_marked = any((path / name).exists() for name in (BOOT_LOG, MANIFEST))
    if is_marked or os.path.ismount(path) or path.name.startswith("CIRCUITPY"):
        return False
    if not any((path / name).is_file() for name in ("code.py", "main.py")):
        return False
    sources = (file.read_bytes() for file in path.glob("*.py") if file.is_file())
    has_libraries = any(path.glob("lib/picogame*"))
    return not is_likely_drive or (
        not has_libraries and any(b"picogame" in each for each in sources)
    )


def _report(
    arrangement: Arrangement, route: Route, plan: Plan, is_compiled: bool, dry_run: bool
) -> None:
    """Say what the user should know, unless a game cannot run at all."""
    name = route.firmware.interpreter
    in_root = loadable.images_among(arrangement.programs[-1].files, name)
    interpreter = Interpreter(name, route.board, _modules_in(plan.staying))
    engines, notes = [], []
    for game in arrangement.games:
        bundle, whose = game.bundle, f"{game.bundle.name}: " * bool(game.folder)
        images = [game.image] if game.image else in_root
        doubts = lack_findings(bundle, interpreter)
        _refuse_fatal(doubts, whose)
        doubts += _too_large(bundle, route, images, is_compiled)
        engines.append(whose * bool(game.image) + route.describe(images))
        notes += [f"Warning: {whose}{each}" for each in (*doubts, *_warnings(bundle, route))]
        if left_out := bundle.left_out():
            notes.append(f"{whose}Left out, as unused or private: {_some(left_out, dry_run)}")
    notes += [f"Warning: {each}" for each in (*arrangement.warnings, *map(_kept, plan.kept))]
    files = {
        place: content for each in arrangement.programs for place, content in each.files.items()
    }
    settings = read(files.get(SETTINGS, b"")).decode(errors="replace")
    advice = boards.warnings(route.board, settings, _modules_in({*files, *plan.staying}))
    notes += [f"Warning: {each}" for each in advice]
    click.echo("\n".join(dict.fromkeys(engines)))
    for note in notes:
        click.echo(note, err=True)


def _find_board() -> Target:
    if drive := find_drive():
        return Drive(drive)
    if port := find_port():
        return Remote(port)
    raise ProjectError(
        "no CIRCUITPY drive is mounted, and no MicroPython board is plugged in: name the drive, or "
        "the port with --port. A new board first needs MicroPython from https://micropython.org/download/"
    )


def _modules_in(paths: Iterable[str]) -> set[str]:
    return {module_name(p).partition(".")[0] for p in paths if p.endswith(MODULE_SUFFIXES)}


def _refuse_fatal(findings: list[Finding], whose: str) -> None:
    if fatal := [finding for finding in findings if isinstance(finding, Fatal)]:
        raise ProjectError(whose + "; ".join(map(str, fatal)))


def _too_large(
    bundle: Bundle, route: Route, images: list[loadable.Image], is_compiled: bool
) -> list[Finding]:
    if not route.board:
        return []
    engine = route.engine or Engine.BUILT_IN
    install = Install(route.firmware.interpreter == MICROPYTHON, engine.value, is_compiled)
    install = replace(install, image=images[0].size) if images else install
    sources = {place: module.text for place, module in bundle.loaded_at_start().items()}
    art = sum(bundle.asset_bytes.get(place, 0) for place in sources)
    return [
        finding._replace(text=f"{finding.text}. `picogame profile` shows what to save")
        for finding in estimate(sources, route.board, install, art)
    ]


def _warnings(bundle: Bundle, route: Route) -> Iterator[str]:
    if route.is_folder and (used := original.additions(bundle)):
        uses = ", ".join(f"{name} ({place})" for name, place in used.items())
        yield f"the original's stock firmware lacks {uses}"
    yield from bundle.assets.warnings


def _kept(path: str) -> str:
    advice = "add the game's settings to it" if path == SETTINGS else "the game writes to it"
    return f"the board keeps its own {path}: {advice}"


def _some(names: list[str], all_of_them: bool) -> str:
    if all_of_them or len(names) <= _MOST_NAMES:
        return ", ".join(names)
    return f"{', '.join(names[:_MOST_NAMES])} and more, which --dry-run lists"


def _carry_out(plan: Plan, target: Target, dry_run: bool) -> None:
    for step in plan.steps:
        if step.path != MANIFEST:
            click.echo(step)
        if not dry_run:
            step.apply(target)
    if dry_run and plan.steps:
        click.echo(f"Dry run: {target} was not changed.")
    else:
        done = (
            f"Deployed to {target}." if plan.steps else f"Nothing to copy: {target} is up to date."
        )
        click.echo(done if dry_run else f"{done} {target.start()}")
