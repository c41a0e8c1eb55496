"""`picogame examples`."""

import ast
import shlex
from pathlib import Path

import click

from picogame.assets import Assets, settings
from picogame.assets.catalog import Catalog
from picogame.cli import run
from picogame.cli.errors import OneLineCommand
from picogame.sim import bundled
from picogame.workspace.references import imports

BOARDS = {"maze": "oled"}  # the others are for the default board


def programs() -> dict[str, Path]:
    """Each example's program by the example's name, the games with a folder first."""
    folder = bundled("examples")
    games = {path.parent.name: path for path in sorted(folder.glob("*/main.py"))}
    return games | {path.stem: path for path in sorted(folder.glob("*.py"))}


def summary_of(program: Path) -> str:
    return (ast.get_docstring(ast.parse(program.read_bytes())) or "").partition("\n")[0]


def files_of(program: Path) -> dict[str, bytes]:
    """All of a game's folder, or a short example with the pictures and the options that it uses."""
    root = program.parent
    if program.name == "main.py":
        return {place: (root / place).read_bytes() for place in Catalog(root).places}
    assets, source = Assets(root, [program]), program.read_bytes()
    names = {found.parts[0] for found in imports(ast.parse(source))}
    places = [assets.source_of(name) for name in names if assets.has(name)]
    files = {"main.py": source} | {place: (root / place).read_bytes() for place in places}
    headings = tuple(f"[{Path(place).stem}]" for place in places)
    tables = (root / settings.FILE).read_text("utf-8").strip().split("\n\n")
    if used := [table for table in tables if table.startswith(headings)]:
        files[settings.FILE] = ("\n\n".join(used) + "\n").encode()
    return files


def _copy(program: Path, folder: Path) -> None:
    copies = {folder / place: data for place, data in files_of(program).items()}
    for copy in sorted(copies):
        if copy.exists() or copy.is_symlink():
            raise click.ClickException(f"{copy} already exists: choose another folder")
    for copy, data in copies.items():
        copy.parent.mkdir(parents=True, exist_ok=True)
        with copy.open("xb") as file:
            file.write(data)


@click.command(cls=OneLineCommand, context_settings={"ignore_unknown_options": True})
@click.argument("name", required=False)
@click.argument("run_options", nargs=-1, type=click.UNPROCESSED)
@click.option(
    "--copy",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Copy the example and its art to FOLDER, to edit. No file is overwritten.",
)
@click.pass_context
def command(
    context: click.Context, name: str | None, run_options: tuple[str, ...], folder: Path | None
) -> None:
    """List, play or copy the examples.

    NAME is played with the options of `picogame run`. Without it, the examples are listed.
    """
    examples, name = programs(), name and name.lower()
    if name is None and folder is None:
        for each, program in examples.items():
            click.echo(f"{each:<11}{summary_of(program)}")
        click.echo("\nPlay one: picogame examples NAME")
        click.echo("Edit one: picogame examples NAME --copy FOLDER")
        return
    if name not in examples:
        problem = f"there is no example {name!r}" if name else "name the example to copy"
        raise click.ClickException(f"{problem}: choose from {', '.join(examples)}")
    board = ["--board", BOARDS[name]] if name in BOARDS else []
    if folder is None:
        arguments = [str(examples[name]), *board, *run_options]
        with run.command.make_context("run", arguments, context) as run_context:
            run.command.invoke(run_context)
    elif run_options:
        raise click.ClickException(f"{run_options[0]} does not go with --copy")
    else:
        with run.explained():
            _copy(examples[name], folder)
        click.echo(f"Copied {name} to {folder}. To play it, and again whenever you save a file:")
        click.echo(f"  {shlex.join(['picogame', 'run', str(folder), *board, '--watch'])}")
