"""`picogame export`."""

import zipfile
import zlib
from pathlib import Path

import click

from picogame.boards import NAMES
from picogame.cli.errors import OneLineCommand
from picogame.cli.run import explained
from picogame.files import find_program, name_of, replace_files
from picogame.sim import boards
from picogame.sim.recording import Recording
from picogame.web import pyodide, runtime
from picogame.web.game import PythonGame
from picogame.web.page import Page, is_exported
from picogame.workspace import c_game


@click.command(cls=OneLineCommand)
@click.argument("game", type=click.Path(exists=True, path_type=Path), default=".")
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    help="A page, or with --standalone a folder or a .zip. [default: NAME.html or NAME.zip]",
)
@click.option("--standalone", is_flag=True, help="Include Python, so that it contacts no one.")
@click.option("--title", help="By default, the game's name.")
@click.option(
    "--board",
    metavar="NAME|FILE",
    help=f"{', '.join(NAMES)}, or a .toml of your own. [default: picopad]",
)
@click.option(
    "--replay",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Make a page that shows a run made with `run --record`.",
)
@click.option(
    "--pyodide",
    "local",
    envvar="PICOGAME_PYODIDE",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help=f"For --standalone: a copy of Pyodide {pyodide.VERSION}, so that none is fetched.",
)
@click.option("--force", is_flag=True, help="Replace a file that picogame did not write.")
def command(
    game: Path,
    output: Path | None,
    standalone: bool,
    title: str | None,
    board: str | None,
    replay: Path | None,
    local: Path | None,
    force: bool,
) -> None:
    """Make a web page that plays a game.

    GAME is a program, or a folder with a code.py, a main.py or a game in C: by default the
    current one.
    """
    with explained():
        is_c = _is_in_c(game)
        name = game.resolve().name if is_c else name_of(find_program(game))
        output = output or Path(name + (".zip" if standalone else ".html"))
        suffix = output.suffix.lower()
        if standalone == (suffix in (".html", ".htm")):
            wanted = "a folder or a .zip" if standalone else "an .html file, or add --standalone"
            raise ValueError(f"{output}: name {wanted}")
        if standalone and suffix != ".zip" and output.is_file():
            raise ValueError(f"{output} is a file: name a folder or a .zip")

        title = name.replace("_", " ") if title is None else title
        if not is_c:
            page = _python_page(game, title, board, replay)
        elif board or replay:
            raise ValueError("--board and --replay are for games in Python")
        else:
            page = Page.of_c(title, game, c_game.build(game, "web")[0].read_bytes())

        if not standalone:
            files = {output: page.html()}
        else:
            site = page.site({} if is_c else pyodide.files(local, _say))
            in_folder = {output / place: data for place, data in site.items()}
            files = {output: runtime.zipped(site)} if suffix == ".zip" else in_folder
        for path in files:
            if not force and path.is_file() and not _is_ours(path):
                raise ValueError(f"{path} was not written by picogame export: --force replaces it")
        replace_files(files)
    click.echo(f"{output} ({sum(map(len, files.values())) / 1000:,.0f} KB)")


def _say(text: str) -> None:
    click.echo(f"picogame: {text}", err=True)


def _is_in_c(game: Path) -> bool:
    has_python = (game / "code.py").is_file() or (game / "main.py").is_file()
    return (game / "CMakeLists.txt").is_file() and not has_python


def _is_ours(path: Path) -> bool:
    if path.suffix.lower() != ".zip":
        with path.open("rb") as file:
            return is_exported(file) or not path.stat().st_size
    try:
        with zipfile.ZipFile(path) as packed:  # a user's own may hold a page, beside their work
            return all(is_exported(packed.open(name)) for name in packed.namelist())
    except (zipfile.BadZipFile, zlib.error, RuntimeError):
        return False


def _python_page(game: Path, title: str, board: str | None, replay: Path | None) -> Page:
    run = None
    if replay:
        start = Recording.read(replay)
        if board and boards.find(board).name != start.board:
            raise ValueError("--replay brings its own board")
        board, start.board = start.board, Path(start.board).name
        run = start.encode().decode()
    found = PythonGame(game, board or "picopad")
    for warning in found.warnings:
        _say(warning)
    return Page.of_python(title, found, run)
