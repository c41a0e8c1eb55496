"""Times each benchmark scene on the simulator, beside pygame-ce drawing the same frames.

Ours is refresh() on a simulated PicoPad: composing, the virtual panel and the time prediction.
Each figure is the best of several runs' means, which leaves out what else the machine was doing.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any
from unittest import mock

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
sys.path.append(str(Path(__file__).parents[1]))

import picogame as pg  # noqa: E402
import pygame_twin  # noqa: E402
import scenes  # noqa: E402
from picogame.sim import Device  # noqa: E402

FRAMES = 30
RUNS = 7
ONE_FRAME = "import picogame_game\npicogame_game.setup()[0].refresh()\n"

Build = Callable[[Any], Callable[[int], None]]


def mean_ms(scene: Any, build: Build) -> float:
    step = build(scene)
    scene.refresh()
    total = 0.0
    for frame in range(1, FRAMES + 1):
        step(frame)
        start = time.perf_counter()
        scene.refresh()
        total += time.perf_counter() - start
    return 1000 * total / FRAMES


def ours(build: Build) -> tuple[float, bytes]:
    with Device() as device:
        strips = [bytearray(scenes.W * pg.STRIP_H * 2) for _ in range(2)]
        scene = pg.Scene(pg.Display(device.display), *strips, background=scenes.BACKGROUND)
        return mean_ms(scene, build), bytes(device.display.picture())


def theirs(build: Build) -> tuple[float, bytes] | None:
    scene = pygame_twin.Scene(scenes.W, scenes.H, scenes.BACKGROUND)
    with mock.patch.object(scenes, "pg", pygame_twin):
        try:
            return mean_ms(scene, build), scene.screen.get_buffer().raw
        except (AttributeError, TypeError):
            return None


def first_frame_seconds() -> float:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "code.py").write_text(ONE_FRAME)
        start = time.perf_counter()
        subprocess.run([sys.executable, "-m", "picogame", "run", "--headless", folder], check=True)
        return time.perf_counter() - start


def main() -> None:
    print(f"{'ms a refresh':12} {'picogame':>9} {'pygame-ce':>10}")
    for build in scenes.SCENES:
        runs = [(ours(build), theirs(build)) for _ in range(RUNS)]
        our_ms, our_picture = min(mine for mine, _ in runs)
        other = min((other for _, other in runs if other), default=None)
        if other and other[1] != our_picture:
            sys.exit(f"{build.__name__}: the two pictures differ")
        print(f"{build.__name__:12} {our_ms:9.3f} {f'{other[0]:.3f}' if other else '-':>10}")
    seconds = min(first_frame_seconds() for _ in range(RUNS))
    print(f"\n`picogame run --headless` draws a frame and exits in {seconds:.2f} s")


if __name__ == "__main__":
    main()
