"""`picogame new`."""

import shlex
from pathlib import Path

import click

from picogame.cli.errors import OneLineCommand


@click.command("new", cls=OneLineCommand)
@click.argument("name", type=click.Path(path_type=Path))
def command(name: Path) -> None:
    """Make the folder NAME with a small game, its art and a test."""
    from picogame.workspace.errors import ProjectError
    from picogame.workspace.new import create_game  # NumPy would slow `picogame --help`

    try:
        create_game(name)
    except ProjectError as error:
        raise click.ClickException(str(error)) from error
    except OSError as error:
        raise click.ClickException(f"cannot make {name}: {error.strerror}") from error
    click.echo(f"Made {name}. Its README.md says how to go on. To play it:")
    click.echo(f"  picogame run {shlex.quote(str(name))}")
