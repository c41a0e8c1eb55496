"""`picogame convert`, also installed as `png2picogame`."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from picogame import boards
from picogame.cli.errors import OneLineCommand
from picogame.findings import Finding

if TYPE_CHECKING:
    from picogame.art import Conversion


class _Command(OneLineCommand):
    """Gets its flags from the readers, and only when it is used: they would slow `picogame -h`."""

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        return [*self._flags, *super().get_params(ctx)]

    @cached_property
    def _flags(self) -> list[click.Option]:
        from picogame.art.options import flag, names, switch
        from picogame.art.readers import all_options

        return [
            click.Option(
                [flag(name)],
                is_flag=field.metadata["parse"] is switch,
                multiple=field.metadata["parse"] is names,
                metavar=field.metadata["metavar"] or None,
                help=field.metadata["help"],
            )
            for name, field in all_options().items()
        ]


_PATH = click.Path(path_type=Path)


@click.command("convert", cls=_Command)
@click.argument("source", type=_PATH)
@click.option("-o", "--output", type=_PATH, help="A .py module or a .h header. [beside SOURCE]")
@click.option("--preview", type=_PATH, help="Save a PNG of the result as the engine draws it.")
@click.option("--board", default="picopad", metavar="NAME", help="Warn if it cannot fit. [picopad]")
@click.option("--force", is_flag=True, help="Also replace files that were not made from SOURCE.")
def command(
    source: Path, output: Path | None, preview: Path | None, board: str, force: bool, **options: Any
) -> None:
    """Make a module or header of a picture, map, font or sound.

    A game can import SOURCE as it is, so this is for files that you copy to a board yourself.
    """
    from picogame.art import ArtError, Conversion

    given = {name: value for name, value in options.items() if value not in (None, False, ())}
    try:
        target = boards.find(board)
        conversion = Conversion(source, output, given, preview)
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
