"""`picogame examples`."""

import ast
import shlex
from pathlib import Path

import click

from picogame.cli import run
from picogame.cli.errors import OneLineCommand
from picogame.sim import bundled

_ART = "pic_"  # pic_NAME.py is converted from art/NAME.png
_BOARDS = {"maze": "oled"}  # the others are for the default board


def programs() -> dict[str, Path]:
    """Each example's program by the example's name, the games with a folder first."""
    folder = bundled("examples")
    games = {path.parent.name: path for path in sorted(folder.glob("*/main.py"))}
    short = (path for path in sorted(folder.glob("*.py")) if not path.name.startswith(_ART))
    return games | {path.stem: path for path in short}


def _summary(program: Path) -> str:
    return (ast.get_docstring(ast.parse(program.read_bytes())) or "").partition("\n")[0]


def _sources(module: Path) -> set[Path]:
    """A module, those beside it that it imports, and the pictures that they were made from."""
    if module.name.startswith(_ART):
        return {module, module.parent / "art" / f"{module.stem.removeprefix(_ART)}.png"}
    nodes = ast.parse(module.read_bytes()).body
    names = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    names += [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    imported = filter(Path.is_file, (module.with_name(f"{name}.py") for name in names))
    return {module}.union(*map(_sources, imported))


def _copy(program: Path, folder: Path) -> None:
    copies = {
        folder / ("main.py" if source == program else source.relative_to(program.parent)): source
        for source in _sources(program)
    }
    for copy in sorted(copies):
        if copy.exists() or copy.is_symlink():
            raise click.ClickException(f"{copy} already exists: choose another folder")
    for copy, source in copies.items():
        copy.parent.mkdir(parents=True, exist_ok=True)
        with copy.open("xb") as file:
            file.write(source.read_bytes())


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
    examples = programs()
    if name is None and folder is None:
        for each, program in examples.items():
            click.echo(f"{each:<11}{_summary(program)}")
        click.echo("\nPlay one: picogame examples NAME")
        click.echo("Edit one: picogame examples NAME --copy FOLDER")
        return
    if name not in examples:
        problem = f"there is no example {name!r}" if name else "name the example to copy"
        raise click.ClickException(f"{problem}: choose from {', '.join(examples)}")
    board = ["--board", _BOARDS[name]] if name in _BOARDS else []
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
