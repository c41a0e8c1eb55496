"""Starts a game in C, and builds one with CMake."""

import json
import os
import re
import shutil
import subprocess
import sys
import unicodedata
from pathlib import Path

from picogame.workspace.errors import ProjectError
from picogame.workspace.new_folder import fill_new_folder

_HERE = Path(__file__).resolve().parent
_CONSOLES = {"picopad": ".uf2", "meta": ".bin"}
_SAVE_NAME_MAX = 32


def engine_folder() -> Path:
    """The engine's C: in a checkout the checkout itself, else a copy within the package."""
    checkout = _HERE.parents[2]
    return checkout if (checkout / "cmake/wheel.cmake").is_file() else _HERE.parent / "c"


def create(folder: Path) -> None:
    """Its pictures are those of a new game in Python."""
    name = _plain_name(folder.resolve().name).encode()
    texts = (_HERE / "c_template").iterdir()
    files = {folder / path.name: path.read_bytes().replace(b"@NAME@", name) for path in texts}
    pictures = (_HERE / "template").rglob("*.png")
    fill_new_folder(folder, files | {folder / path.name: path.read_bytes() for path in pictures})


def _plain_name(name: str) -> str:
    """One that suits CMake, a C string and a save, and is not that of the engine's targets."""
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    plain = "_".join(re.findall("[A-Za-z0-9]+", letters)) or "game"
    return re.sub("^(?=picogame)", "my_", plain, flags=re.IGNORECASE)[:_SAVE_NAME_MAX]


def build(game: Path, board: str) -> list[Path]:
    """Returns the programs, or for a console the files to copy to it."""
    if not (game / "CMakeLists.txt").is_file():
        raise ProjectError(f"{game} has no CMakeLists.txt: `picogame new --c` starts a game in C")
    on_console = board in _CONSOLES
    _need("cmake", "CMake")
    if on_console:
        _need("arm-none-eabi-gcc", "Arm's compiler (gcc-arm-none-eabi on Debian and Ubuntu)")
    if board == "web":
        _need("emcmake", "emscripten")
    folder = game / "build" / ("consoles" if on_console else "web" if board == "web" else "desktop")
    _configure(game.resolve(), folder, board)
    programs = {
        name: made for name, made in _programs(folder).items() if name.endswith(f"_{board}")
    }
    if not programs:
        raise ProjectError(
            "a window needs SDL2 (libsdl2-dev on Debian and Ubuntu), and picogame_add_game"
            if board == "desktop"
            else "CMakeLists.txt does not call picogame_add_game"
        )
    _cmake("--build", folder, "--parallel", str(os.cpu_count() or 1), "--target", *programs)
    return [
        made.with_suffix(_CONSOLES[board]) if on_console else made for made in programs.values()
    ]


def _need(program: str, package: str) -> None:
    if not shutil.which(program):
        raise ProjectError(f"{program} is not on PATH: install {package}")


def _cmake(*arguments: str | Path, for_web: bool = False) -> None:
    wrapper = [shutil.which("emcmake") or ""] * for_web  # which adds its toolchain
    if subprocess.run([*wrapper, "cmake", *arguments], stdout=sys.__stderr__).returncode:
        raise ProjectError("the build failed: the cause is above")


def _configure(game: Path, folder: Path, board: str) -> None:
    engine = engine_folder()
    options = [
        f"-DPICOGAME_FOLDER:PATH={engine}",
        f"-DPython3_EXECUTABLE:FILEPATH={sys.executable}",
        f"--toolchain={engine / 'cmake/cortex-m0plus.cmake'}"
        if board in _CONSOLES
        else f"-DCMAKE_BUILD_TYPE={'Release' if board == 'web' else 'Debug'}",
        *["-GNinja"] * bool(shutil.which("ninja")),
    ]
    query = folder / ".cmake/api/v1/query/codemodel-v2"
    query.parent.mkdir(parents=True, exist_ok=True)
    query.touch()
    (folder / ".gitignore").write_text("*\n")
    # CMake cannot go on from its cache once the game or the engine has moved.
    stamp, wanted = folder / "picogame.json", json.dumps([str(game), *options])
    if not stamp.is_file() or stamp.read_text() != wanted:
        (folder / "CMakeCache.txt").unlink(missing_ok=True)
        stamp.write_text(wanted)
    _cmake("-S", game, "-B", folder, *options, for_web=board == "web")


def _programs(folder: Path) -> dict[str, Path]:
    """By target, from CMake's file API."""
    replies = folder / ".cmake/api/v1/reply"
    index = json.loads(max(replies.glob("index-*.json")).read_bytes())
    model = json.loads((replies / index["reply"]["codemodel-v2"]["jsonFile"]).read_bytes())
    listed = model["configurations"][0]["targets"]
    targets = [json.loads((replies / target["jsonFile"]).read_bytes()) for target in listed]
    return {
        target["name"]: folder / target["artifacts"][0]["path"]
        for target in targets
        if target["type"] == "EXECUTABLE"
    }
