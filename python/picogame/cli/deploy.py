"""`picogame deploy`."""

import re
from pathlib import Path

import click

from picogame.cli.errors import OneLineCommand
from picogame.sim import bundled
from picogame.workspace.bundle import SETTINGS, Bundle
from picogame.workspace.deploy import Plan
from picogame.workspace.drive import Drive, find_drive
from picogame.workspace.errors import ProjectError
from picogame.workspace.remote import Remote
from picogame.workspace.target import MANIFEST, Target


@click.command("deploy", cls=OneLineCommand)
@click.argument("game", type=click.Path(exists=True, path_type=Path))
@click.argument("drive", type=click.Path(path_type=Path), required=False)
@click.option("--micropython", is_flag=True, help="Copy to a MicroPython board, with mpremote.")
@click.option("--port", help="That board's serial port; implies --micropython. [the first found]")
@click.option("--mpy-cross", metavar="PROGRAM", help="Compile the modules with this mpy-cross.")
@click.option("--dry-run", is_flag=True, help="Show what would be done, and change nothing.")
def command(
    game: Path,
    drive: Path | None,
    micropython: bool,
    port: str | None,
    mpy_cross: str | None,
    dry_run: bool,
) -> None:
    """Copy a game and the libraries that it imports to a board.

    GAME is a program, or a folder with a code.py or main.py. DRIVE is found if it is not given.
    """
    if drive and (micropython or port):
        raise click.UsageError("a MicroPython board has no DRIVE: name its port with --port")
    try:
        target = Remote(port) if micropython or port else Drive(drive or find_drive())
        bundle = Bundle(game, bundled("lib"), target.root if isinstance(target, Drive) else None)
        plan = Plan(bundle.files(target.entry, target.interpreter, mpy_cross), target)
        _warn(bundle, plan)
        _carry_out(plan, target, dry_run)
    except ProjectError as error:
        raise click.ClickException(str(error)) from error
    except OSError as error:
        raise click.ClickException(re.sub(r"^\[.*?\] ", "", str(error))) from error  # no errno


def _warn(bundle: Bundle, plan: Plan) -> None:
    warnings = [f"there is no library {name}" for name in sorted(bundle.unknown_libraries)]
    if uses := ", ".join(f"{name} ({place})" for name, place in bundle.additions().items()):
        warnings.append(f"the original's stock firmware lacks {uses}")
    if plan.kept_settings:
        warnings.append(f"the board keeps its own {SETTINGS}: add the game's settings to it")
    for warning in warnings:
        click.echo(f"Warning: {warning}", err=True)


def _carry_out(plan: Plan, target: Target, dry_run: bool) -> None:
    for step in plan.steps:
        if step.path != MANIFEST:
            click.echo(step)
        if not dry_run:
            step.apply(target)
    if not plan.steps:
        click.echo(f"Nothing to copy: {target} is up to date.")
    elif dry_run:
        click.echo(f"Dry run: {target} was not changed.")
    elif isinstance(target, Remote):
        click.echo(f"Deployed to {target}. Reset it to start the game.")
    else:
        click.echo(f"Deployed to {target}. Eject it before you unplug it.")
