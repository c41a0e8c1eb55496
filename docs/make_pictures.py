"""Makes the pictures in docs/images: of the manual's programs, the examples and the benchmark."""

import csv
import runpy
import tempfile
from pathlib import Path

import manual
import numpy as np
from picogame.cli.examples import programs
from picogame.sim import Game
from PIL import Image, ImageDraw, ImageFont

IMAGES = manual.DOCS / "images"
PILOTS = runpy.run_path(str(manual.ROOT / "bench/pilots.py"))
SIZE = 320, 240
FRAMES_A_SECOND = 15


def clip(name: str, title: int, skip: int, length: int, step: int = 2) -> list[Image.Image]:
    """`title` pictures of a game left alone, then `length` of play after `skip` frames of it."""
    pictures = []
    with Game(programs()[name]) as game:
        game.wait(5)
        for _ in range(title):
            game.step(step)
            pictures.append(game.picture())
        PILOTS["play"](game, PILOTS[name], skip)
        for _ in range(length):
            PILOTS["play"](game, PILOTS[name], step)
            pictures.append(game.picture())
    return pictures


def still(program: Path, board: str = "picopad", seconds: float = 1.5) -> Image.Image:
    with Game(program, board, press="0.2:A,0.5-1:RIGHT") as game:
        game.wait(seconds)
        return game.picture()


def sheet(pictures: list[Image.Image], columns: int) -> Image.Image:
    """Pictures in rows, each in the middle of a screen of SIZE."""
    width, height = SIZE[0] + 4, SIZE[1] + 4
    page = Image.new("RGB", (columns * width, -(-len(pictures) // columns) * height))
    for i, picture in enumerate(pictures):
        left, top = (width - picture.width) // 2, (height - picture.height) // 2
        page.paste(picture, (i % columns * width + left, i // columns * height + top))
    return page


def save_animation(pictures: list[Image.Image], path: Path) -> None:
    """One palette for all frames, so that each stores only the pixels that changed."""
    palette = sheet(pictures, 1).quantize(255, dither=Image.Dither.NONE)
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in pictures)
    first.save(path, save_all=True, append_images=rest, duration=1000 / FRAMES_A_SECOND, loop=0)


def save_screen(program: manual.Block, path: Path) -> None:
    """What one of the manual's programs shows, with a palette if that loses nothing."""
    with tempfile.TemporaryDirectory() as folder, manual.played(program, Path(folder)) as game:
        picture = game.picture()
    colours, indices = np.unique(np.asarray(picture).reshape(-1, 3), axis=0, return_inverse=True)
    if len(colours) <= 256:  # Pillow's own quantize would merge some that are close
        picture = Image.frombytes("P", picture.size, indices.astype(np.uint8).tobytes())
        picture.putpalette(colours.tobytes())
    picture.save(path, optimize=True)


def column(table: str, name: str) -> dict[str, float]:
    """One column of a benchmark's table, by its first."""
    with (manual.ROOT / "bench" / table).open(newline="") as file:
        return {next(iter(row.values())): float(row[name]) for row in csv.DictReader(file)}


def speed_chart() -> Image.Image:
    """A pair of bars for each scene: the original's refresh time, and ours."""
    original = column("baseline.csv", "mean_ms_flash_cache")
    original |= column("baseline_play.csv", "mean_ms")
    ours = column("device/recorded.csv", "figure")
    left, top, row, per_ms = 110, 44, 38, 24
    chart = Image.new("RGB", (780, top + row * len(original) + 8), "white")
    draw = ImageDraw.Draw(chart)
    font = ImageFont.load_default(14)
    draw.text((12, 12), "Milliseconds a refresh on the emulated PicoPad", "black", font)
    for i, (name, colour, times) in enumerate(
        (("the original", "#a0a0a0", original), ("picogame", "#2b6cb0", ours))
    ):
        draw.rectangle((500 + 130 * i, 14, 512 + 130 * i, 26), colour)
        draw.text((518 + 130 * i, 12), name, "black", font)
        for j, scene in enumerate(original):
            right, y = left + times[scene] * per_ms, top + j * row + 15 * i
            draw.rectangle((left, y, right, y + 13), colour)
            draw.text((right + 6, y + 7), f"{times[scene]:.2f}", "black", font, "lm")
    for j, scene in enumerate(original):
        draw.text((left - 10, top + j * row + 14), scene, "black", font, "rm")
    return chart


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    for program in manual.blocks("python"):
        if program.picture:
            save_screen(program, program.picture)
    speed_chart().save(IMAGES / "speed.png", optimize=True)
    submarine = clip("submarine", title=12, skip=1000, length=60)
    breakout = clip("breakout", title=10, skip=420, length=50)
    parallax = clip("parallax", title=0, skip=10, length=24, step=4)
    save_animation(submarine + breakout + parallax, IMAGES / "games.gif")

    maze = still(programs()["maze"], "oled").resize((256, 128), Image.Resampling.NEAREST)
    quest = still(programs()["quest"], seconds=3)
    games = [submarine[0], breakout[0], parallax[8], quest, breakout[-1], maze]
    sheet(games, 3).save(IMAGES / "games.png", optimize=True)
    short = [still(path) for path in programs().values() if path.name != "main.py"]
    sheet(short, 3).save(IMAGES / "examples.png", optimize=True)


if __name__ == "__main__":
    main()
