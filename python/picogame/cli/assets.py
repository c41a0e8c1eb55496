"""`picogame assets`."""

from pathlib import Path

import click

from picogame.assets import AssetError, Assets, headers
from picogame.assets.stubs import stub
from picogame.assets.target import python_target
from picogame.cli.errors import OneLineCommand
from picogame.files import replace_files

_PATH = click.Path(path_type=Path, resolve_path=True)


@click.command(cls=OneLineCommand)
@click.argument("game", type=click.Path(exists=True, path_type=Path), default=".")
@click.argument("c_sources", type=_PATH, nargs=-1)
@click.option(
    "--headers",
    "folder",
    type=_PATH,
    metavar="FOLDER",
    help="Put the headers that C_SOURCES include in this folder, as picogame_add_game does.",
)
@click.option(
    "--stubs", type=_PATH, metavar="FOLDER", help="Put a .pyi file for each there, for editors."
)
def command(
    game: Path, c_sources: tuple[Path, ...], folder: Path | None, stubs: Path | None
) -> None:
    """List the pictures, maps and sounds that a game can import.

    GAME is a program or its folder: by default the current one.
    """
    root = (game if game.is_dir() else game.parent).resolve()
    if c_sources and not folder:
        raise click.UsageError("C_SOURCES need --headers FOLDER")
    if stubs and folder:
        raise click.UsageError("--stubs does not go with --headers")
    try:
        warnings = headers.update(root, c_sources, folder) if folder else _list(root, stubs)
    except (AssetError, OSError) as error:
        raise click.ClickException(str(error)) from error
    for warning in warnings:
        click.echo(f"Warning: {warning}", err=True)


def _list(root: Path, stubs: Path | None) -> list[str]:
    """Each by its shortest name. Returns the warnings."""
    assets, failures = Assets(root, sorted(root.glob("*.py"))), []
    for name in assets.names():
        try:
            made = assets.module(name, python_target("MicroPython", "loadable"))
            click.echo(f"{name:<16} {assets.source_of(name)}: {made.summary}; {made.ram:,} bytes")
            if stubs:
                text = stub(made.files[name.replace(".", "/") + ".py"])
                places = (alias.replace(".", "/") for alias in assets.aliases(name))
                replace_files({stubs / f"{place}.pyi": text for place in places})
        except AssetError as error:
            failures.append(str(error))
    return [*dict.fromkeys([*assets.warnings, *failures])]
