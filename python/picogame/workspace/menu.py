"""What the launcher shows of a game: its title, its details and a picture."""

import errno
import io
import json
import shutil
import sys
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from typing import Any

from PIL import Image

from picogame.files import find_program, name_of, replace_files
from picogame.sim.game import Game
from picogame.sim.runtime import replaced
from picogame.workspace.errors import ProjectError
from picogame.workspace.seats import free_name
from picogame.workspace.target import GAMES, ICON, RECORD, SETTINGS

LAUNCHER = Path(__file__).with_name("launcher") / "main.py"

_DESCRIPTIONS = RECORD, "metadata.json", "manifest.json", "game.json"
_DETAILS = "title", "author", "category", "players", "desc"
_ICON_SIZE = 96, 72
_POSE = 1.5  # seconds of play before the picture is taken


def card(game: Path, entry: str, board: str) -> dict[str, bytes]:
    """The files that describe a game in its folder on the board."""
    program = find_program(game)
    given = _description(program.parent) if program.stem in ("code", "main") else {}
    words = name_of(program).replace("_", " ").replace("-", " ")
    record = {"title": words[:1].upper() + words[1:], "entry": entry}
    record |= {key: given[key] for key in _DETAILS if isinstance(given.get(key), str | int)}
    record["title"] = str(record["title"])
    own = [program.parent / str(name) for name in (given.get("icon"), "icon.png", "icon.bmp")]
    icon = next(filter(Path.is_file, own), None) if game.is_dir() or given else None
    picture = _read_icon(icon) if icon else _screenshot(program, board)
    picture.thumbnail(_ICON_SIZE, Image.Resampling.BOX)
    file = io.BytesIO()
    picture.quantize(dither=Image.Dither.NONE).save(file, "BMP")
    text = json.dumps(record | {"icon": ICON}, ensure_ascii=False)
    return {ICON: file.getvalue(), RECORD: text.encode(errors="replace")}


def simulated(games: Sequence[Path], drive: Path, board: str) -> dict[str, Path]:
    """Fill a folder with the launcher. Returns the real programs, by their entries there."""
    programs: dict[str, Path] = {}
    replace_files({drive / LAUNCHER.name: LAUNCHER})
    for game in games:
        program = find_program(game)
        folder = f"{GAMES}/{free_name(name_of(program), [p.split('/')[2] for p in programs])}"
        programs[f"/{folder}/code.py"] = program
        files = card(game, "code.py", board) | {"code.py": b""}
        replace_files({drive / folder / name: data for name, data in files.items()})
    for settings in (program.with_name(SETTINGS) for program in reversed(programs.values())):
        if settings.is_file():
            shutil.copyfile(settings, drive / SETTINGS)
    return programs


def _description(folder: Path) -> dict[str, Any]:
    for name in _DESCRIPTIONS:
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
            found = json.loads((folder / name).read_bytes())
            if name == "game.json":
                own = {"title": found.get("name"), "icon": found.get("icon")}
                return dict(found.get("launcher") or {}) | {k: v for k, v in own.items() if v}
            return dict(found.get("apps", [found])[0])
    return {}


def _read_icon(path: Path) -> Image.Image:
    try:
        with Image.open(path) as file:
            picture = file.convert("RGBA")
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        raise ProjectError(f"the icon {path} is not a picture that can be read") from error
    return Image.alpha_composite(Image.new("RGBA", picture.size, "black"), picture).convert("RGB")


def _screenshot(program: Path, board: str) -> Image.Image:
    """Whatever it shows, even if it fails. It can change no file meanwhile."""
    try:
        game = Game(program, board)
    except ValueError as error:  # in its settings
        raise ProjectError(str(error)) from error
    assert game.runtime.drive
    vars(game.runtime.drive)["allow_change"] = _refuse_change
    game.patience = 3
    output, no_input = io.StringIO(), replaced(vars(sys), "stdin", io.StringIO())
    with redirect_stdout(output), redirect_stderr(output), no_input, game:
        with suppress(Exception, SystemExit):
            game.wait(_POSE)
        return game.picture()


def _refuse_change(place: Path, path: str, contents: bool) -> None:
    raise OSError(errno.EROFS, "Read-only filesystem", path)
