"""`picogame build`."""

import subprocess
from pathlib import Path

import click

from picogame.cli.errors import OneLineCommand
from picogame.workspace import c_game
from picogame.workspace.errors import ProjectError

_ON_THE_DESKTOP = ("desktop", "headless")


@click.command(cls=OneLineCommand)
@click.argument("game", type=click.Path(exists=True, file_okay=False, path_type=Path), default=".")
@click.option(
    "--board",
    type=click.Choice([*_ON_THE_DESKTOP, "picopad", "meta"]),
    default="desktop",
    show_default=True,
    help="What to build for. headless plays a script from standard input.",
)
@click.option("--run", is_flag=True, help="Then play it, on the desktop.")
@click.option("--engine", is_flag=True, help="Only print the folder of the engine's C.")
def command(game: Path, board: str, run: bool, engine: bool) -> None:
    """Build a game in C, and print what was made.

    GAME is its folder: by default the current one.
    """
    if engine:
        click.echo(c_game.engine_folder().as_posix())
        return
    if run and board not in _ON_THE_DESKTOP:
        raise click.UsageError(f"--run cannot play on the {board}: copy the built file to it")
    try:
        made = c_game.build(game, board)
        if run:
            raise SystemExit(subprocess.run([made[0].absolute()]).returncode)
    except (ProjectError, OSError) as error:
        raise click.ClickException(str(error)) from error
    click.echo("\n".join(map(str, made)))
