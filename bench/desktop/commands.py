"""Times the `picogame` command on small and large inputs, in seconds of processor time.

Each job runs twice, and the first starts with an empty cache of converted assets.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))

import inputs  # noqa: E402
from games import BOOT_OUT  # noqa: E402

EXAMPLES = Path(__file__).parents[2] / "examples"

AS_INSTALLED = {"PYTHONDONTWRITEBYTECODE": ""}  # pip compiles what it installs

Maker = Callable[[Path, int], Path]


def example(name: str) -> Maker:
    return lambda folder, _: Path(shutil.copytree(EXAMPLES / name, folder / name))


CONVERT = "convert {source} -o made.py --force"
PLAY = "run {source} --headless --frames {n}"
DEPLOY = "deploy {source} --drive drive"

# What makes the input, its sizes, and the command.
JOBS: dict[str, tuple[Maker, tuple[int, ...], str]] = {
    "help": (example("breakout"), (1,), "--help"),
    "new": (example("breakout"), (1,), "new game{run}"),
    "run_breakout": (example("breakout"), (1, 3000), PLAY),
    "run_submarine": (example("submarine"), (1, 3000), PLAY),
    "run_parallax": (example("parallax"), (1, 3000), PLAY),
    "run_quest": (example("quest"), (1, 3000), PLAY),
    "run_modules": (inputs.game, (2, 200), "run {source} --headless --frames 1"),
    "profile": (example("submarine"), (30, 1200), "profile {source} --frames {n}"),
    "check": (example("submarine"), (1,), "check {source}"),
    "check_modules": (inputs.game, (2, 200), "check {source}"),
    "assets": (inputs.game, (2, 200), "assets {source}"),
    "deploy": (example("quest"), (1,), DEPLOY),
    "deploy_modules": (inputs.game, (2, 200), DEPLOY),
    "sheet": (inputs.sheet, (64, 2048), CONVERT + " --tile 16x16"),
    "dedup": (inputs.sheet, (64, 2048), CONVERT + " --tile 8x8 --dedup"),
    "runs": (inputs.sheet, (64, 2048), CONVERT + " --rle"),
    "header": (inputs.sheet, (64, 2048), "convert {source} -o made.h --force"),
    "photo": (inputs.photo, (320, 4000), CONVERT),
    "dither": (inputs.photo, (320, 4000), CONVERT + " --colors 16 --dither"),
    "backdrop": (inputs.backdrop, (320, 4096), CONVERT + " --backdrop"),
    "gif": (inputs.gif, (8, 1000), CONVERT),
    "atlas": (inputs.atlas, (8, 8000), CONVERT),
    "tiled": (inputs.tiled, (32, 1000), CONVERT),
    "preview": (inputs.tiled, (32, 300), CONVERT + " --preview made.png"),
    "objects": (inputs.objects, (20, 20000), CONVERT),
    "ldtk": (inputs.ldtk, (1, 200), CONVERT),
    "font": (inputs.font, (94, 20000), CONVERT),
    "sound": (inputs.sound, (1, 300), CONVERT),
    "midi": (inputs.midi, (200, 40000), CONVERT),
    "song": (inputs.song, (200, 20000), CONVERT),
}


def prepare(name: str, n: int, folder: Path) -> Path:
    (folder / "source").mkdir()
    (folder / "drive").mkdir()
    (folder / "drive/boot_out.txt").write_text(BOOT_OUT)
    return JOBS[name][0](folder / "source", n)


def timed(arguments: list[str], folder: Path) -> tuple[float, str]:
    """The seconds, and the last words of a command that fails."""
    before = os.times()
    done = subprocess.run(
        [sys.executable, "-m", "picogame", *arguments],
        cwd=folder,
        env=os.environ | {"PICOGAME_CACHE": str(folder / "cache"), **AS_INSTALLED},
        capture_output=True,
        text=True,
    )
    seconds = sum(os.times()[2:4]) - sum(before[2:4])
    return seconds, (done.stdout + done.stderr).splitlines()[-1] if done.returncode else ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jobs", nargs="*", help=f"of {', '.join(JOBS)} (all)")
    options = parser.parse_args()
    if unknown := set(options.jobs) - JOBS.keys():
        parser.error(f"no such job: {', '.join(unknown)}")
    print(f"{'job':16}{'size':>7}{'first':>8}{'again':>8}")
    for name in options.jobs or JOBS:
        _, sizes, command = JOBS[name]
        for n in sizes:
            with tempfile.TemporaryDirectory() as place:
                folder, line = Path(place), f"{name:16}{n:7}"
                source = prepare(name, n, folder)
                for run in 1, 2:
                    words = [word.format(source=source, n=n, run=run) for word in command.split()]
                    seconds, failure = timed(words, folder)
                    line += f"{seconds:8.2f}"
            print(line, failure, flush=True)


if __name__ == "__main__":
    main()
