"""`picogame new`."""

import shlex
from pathlib import Path

import click

from picogame.cli.errors import OneLineCommand


@click.command("new", cls=OneLineCommand)
@click.argument("name", type=click.Path(path_type=Path))
@click.option("--c", "in_c", is_flag=True, help="Write it in C, and not in Python.")
def command(name: Path, in_c: bool) -> None:
    """Make the folder NAME with a small game and its art."""
    from picogame.workspace import c_game
    from picogame.workspace.errors import ProjectError
    from picogame.workspace.new import create_game  # NumPy would slow `picogame --help`

    try:
        (c_game.create if in_c else create_game)(name)
    except ProjectError as error:
        raise click.ClickException(str(error)) from error
    except OSError as error:
        raise click.ClickException(f"cannot make {name}: {error.strerror}") from error
    click.echo(f"Made {name}. Its README.md says how to go on. To play it:")
    click.echo(f"  picogame {'build --run' if in_c else 'run'} {shlex.quote(str(name))}")
