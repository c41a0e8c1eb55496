"""`picogame convert`, also installed as `png2picogame`."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from picogame import boards
from picogame.cli.errors import OneLineCommand
from picogame.findings import Finding

if TYPE_CHECKING:
    from picogame.art import Conversion


def _tile_size(_: click.Context, __: click.Parameter, text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    match = re.fullmatch(r"0*([1-9][0-9]{0,8})[xX]0*([1-9][0-9]{0,8})", text)
    if not match:
        raise click.BadParameter(f"{text!r} is not a width and a height from 1, such as 16x16")
    return int(match[1]), int(match[2])


def _color(_: click.Context, __: click.Parameter, text: str | None) -> tuple[int, ...] | None:
    if text is None:
        return None
    from PIL import ImageColor

    try:
        return ImageColor.getrgb(f"#{text}" if re.fullmatch("[0-9a-fA-F]{6}", text) else text)[:3]
    except ValueError:
        raise click.BadParameter(f"{text!r} is not a colour such as ff00ff or magenta") from None


_PATH = click.Path(path_type=Path)


@click.command("convert", cls=OneLineCommand)
@click.argument("source", type=_PATH)
@click.option("-o", "--output", type=_PATH, help="A .py module or a .h header. [beside SOURCE]")
@click.option(
    "--format",
    type=click.Choice(["auto", "pal8", "rgb565", "pal4", "mono"], case_sensitive=False),
    default="auto",
    help="auto is pal8 if that loses nothing, else rgb565.",
)
@click.option("--frames", type=click.IntRange(1), metavar="N", help="Cut a row of N frames.")
@click.option("--tile", callback=_tile_size, metavar="WxH", help="Cut a grid of tiles.")
@click.option("--margin", type=click.IntRange(0), default=0, help="Pixels around the tiles.")
@click.option("--spacing", type=click.IntRange(0), default=0, help="Pixels between the tiles.")
@click.option("--dedup", is_flag=True, help="Keep one of the tiles that are alike when turned.")
@click.option("--empty-tile", is_flag=True, help="Put a clear tile first, for empty cells.")
@click.option("--backdrop", is_flag=True, help="Store a large picture as the tiles that repeat.")
@click.option("--map", is_flag=True, help="Read each pixel as a tile number.")
@click.option("--transparent-index", type=int, metavar="N", help="Make this palette index clear.")
@click.option("--transparent-color", callback=_color, metavar="RRGGBB", help="Make this clear.")
@click.option("--keep-palette", is_flag=True, help="Keep the file's palette and indices.")
@click.option("--colors", type=click.IntRange(1, 256), metavar="N", help="Reduce to N colours.")
@click.option("--dither", is_flag=True, help="Reduce to a palette with Floyd-Steinberg dither.")
@click.option("--rle", is_flag=True, help="Store one PAL8 frame as runs.")
@click.option("--split", is_flag=True, help="Put the pixels in a .bin file beside the module.")
@click.option("--preview", type=_PATH, help="Save a PNG of the result as the engine draws it.")
@click.option("--board", default="picopad", metavar="NAME", help="Warn if it cannot fit. [picopad]")
@click.option("--force", is_flag=True, help="Also replace files that were not made from SOURCE.")
def command(
    source: Path, output: Path | None, preview: Path | None, board: str, force: bool, **options: Any
) -> None:
    """Convert a picture, an Aseprite sheet or a Tiled map.

    SOURCE is a PNG, BMP, GIF or JPEG, Aseprite's JSON, or a TMX or TMJ map.
    """
    from picogame.art import ArtError, Conversion, Options  # NumPy would slow `picogame --help`

    try:
        target = boards.find(board)
        conversion = Conversion(source, output, Options(**options), preview)
        conversion.save(force)
    except (ArtError, boards.BoardError) as error:
        raise click.ClickException(str(error)) from error
    for warning in *conversion.warnings, *_too_large(conversion, target):
        click.echo(f"Warning: {warning}", err=True)
    click.echo(f"{click.format_filename(conversion.output)}: {conversion.summary}")
    cost = f"Cost: {conversion.ram:,} bytes of RAM, {conversion.flash:,} bytes of flash"
    if conversion.output.suffix == ".py":
        sizes = (len(data) for path, data in conversion.files.items() if path != preview)
        cost += f" when compiled ({sum(sizes):,} as source)"
    click.echo(cost)
    if conversion.advice:
        click.echo(f"Note: {conversion.advice}")


def _too_large(conversion: "Conversion", board: boards.Board) -> list[Finding]:
    from picogame.sim.memory import Install
    from picogame.sim.memory.estimate import estimate

    output = conversion.output
    if output.suffix != ".py":
        return []
    module = {output.name: conversion.files[output].decode()}
    return estimate(module, board, Install(), conversion.ram)
