"""Finds the glyphs in a picture: on a grid, or in a row with gaps or marks between them."""

import numpy as np
from numpy.typing import NDArray

from picogame.art.errors import ArtError, Warn
from picogame.art.font import Font, Glyph, Ink
from picogame.art.options import Options
from picogame.art.picture import OPAQUE_FROM, Bytes
from picogame.art.sheet import tile_grid

_CLEAR = -1


def read(
    rgba: Bytes,
    glyphs: str,
    options: Options,
    ink_color: tuple[int, int, int] | None,
    proportional: bool,
    warn: Warn,
) -> Font:
    """Each line of `glyphs` names a row of the picture. Of two alike, the first counts."""
    rows = glyphs.splitlines()
    if not any(rows):
        raise ArtError("--glyphs must list the characters in the picture")
    colors = np.where(rgba[..., 3] < OPAQUE_FROM, _CLEAR, rgba[..., :3] @ (1 << 16, 1 << 8, 1))
    marks = (colors == colors[0, 0]).all(0)
    between = _runs(~marks)
    is_marked = len(between) == len(glyphs) and (colors[:, ~marks] != colors[0, 0]).all()
    is_marked = is_marked and not options.tile and len(np.unique(colors)) > 2
    paper = _paper(colors[:, ~marks] if is_marked else colors)
    ink = _ink(np.where(marks & is_marked, paper, colors), paper, ink_color, warn)
    if is_marked:
        cells = [(name, ink[:, run]) for name, run in zip(glyphs, between, strict=True)]
    elif strip := _strip(ink, rows, options):
        cells, proportional = strip, True
    else:
        cells = _grid(ink, rows, options, warn)
    found = {name: _glyph(cell, proportional) for name, cell in reversed(cells)}
    # An empty cell is a glyph that was not drawn.
    found = {name: glyph for name, glyph in found.items() if glyph.ink.any() or name.isspace()}
    return Font(found, len(cells[0][1]), 0)


def _runs(columns: Ink) -> list[slice]:
    edges = np.flatnonzero(np.diff(columns, prepend=False, append=False))
    return [slice(start, end) for start, end in edges.reshape(-1, 2)]


def _paper(colors: NDArray[np.int64]) -> int:
    values, counts = np.unique(colors, return_counts=True)
    return _CLEAR if _CLEAR in values else int(values[counts.argmax()])


def _ink(
    colors: NDArray[np.int64], paper: int, named: tuple[int, int, int] | None, warn: Warn
) -> Ink:
    """Of several colours, those far from the paper's. On clear paper, a dark edge goes."""
    drawn: Ink = colors != paper
    if named:
        drawn = colors == int.from_bytes(named, "big")
        if not drawn.any():
            raise ArtError(f"--ink: no pixel is #{bytes(named).hex()}")
    elif (count := len(np.unique(colors[drawn]))) > 1:
        warn(f"text has one colour, and this has {count}: check with --preview, or give --ink")
        distance = sum(abs((colors >> at & 255) - (max(paper, 0) >> at & 255)) for at in (0, 8, 16))
        distance = np.where(drawn, distance, 0)
        drawn &= distance * (3 if paper == _CLEAR else 2) >= distance.max()
    return drawn


def _strip(ink: Ink, rows: list[str], options: Options) -> list[tuple[str, Ink]]:
    """The glyphs of one row with empty columns between them, unless they stand on a grid."""
    runs = _runs(np.asarray(ink.any(0)))
    places = [place for place, name in enumerate(rows[0]) if not name.isspace()]
    if options.tile or len(rows) > 1 or len(runs) != len(places):
        return []
    pairs = list(zip(places, runs, strict=True))
    width, spare = divmod(ink.shape[1], len(rows[0]))
    if not spare and all(run.start // width == (run.stop - 1) // width == at for at, run in pairs):
        return []
    return [(rows[0][place], ink[:, run]) for place, run in pairs]


def _grid(ink: Ink, rows: list[str], options: Options, warn: Warn) -> list[tuple[str, Ink]]:
    margin, spacing = options.margin, options.spacing
    across = max(map(len, rows))
    width, spare_x = divmod(ink.shape[1] - 2 * margin + spacing, across)
    height, spare_y = divmod(ink.shape[0] - 2 * margin + spacing, len(rows))
    tile = options.tile or (width - spacing, height - spacing)
    # One line of characters for a picture of several rows would cut it into slivers.
    is_sliver = min(tile) < 1 or tile[1] > 3 * tile[0]
    if not options.tile and (spare_x or spare_y or is_sliver):
        raise ArtError(
            f"cannot tell where the glyphs are in this {ink.shape[1]}x{ink.shape[0]} picture: "
            "give --tile WxH, and check --glyphs"
        )
    grid = tile_grid(ink.astype(np.uint8), tile, margin, spacing).astype(np.bool_)
    if len(rows) == 1:
        grid = grid.reshape(1, -1, *grid.shape[2:])
    if len(rows) > grid.shape[0] or across > grid.shape[1]:
        raise ArtError(f"--glyphs names more glyphs than there are cells of {tile[0]}x{tile[1]}")
    cells = [
        pair for row, line in zip(rows, grid, strict=False) for pair in zip(row, line, strict=False)
    ]
    if any(name == " " and cell.any() for name, cell in cells[: "".join(rows).find(" ") + 1]):
        warn("the space in --glyphs has ink in the picture: check the order, and --tile")
    if unnamed := int(grid.any((2, 3)).sum()) - sum(bool(cell.any()) for _, cell in cells):
        warn(f"--glyphs has no character for {unnamed} of the drawn cells")
    return cells


def _glyph(cell: Ink, proportional: bool) -> Glyph:
    height, width = cell.shape
    if not proportional:
        return Glyph(cell, 0, height, width)
    trimmed = Glyph(cell, 0, height, 0).trimmed()
    return Glyph(trimmed.ink, 0, trimmed.top, (trimmed.ink.shape[1] or width // 2 - 1) + 1)
