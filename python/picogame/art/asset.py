"""What a picture becomes before it is written out: a bitmap with its tables, or a map."""

from dataclasses import dataclass, field, replace

import numpy as np

from picogame.art import pal8, picture_module
from picogame.art.animation import Slices, Tag, slice_tables, timed
from picogame.art.backdrop import as_tiles
from picogame.art.bitmap import MAX_FRAMES, Bitmap, Format, encode, smallest
from picogame.art.c_header import Header
from picogame.art.colors import CLEAR, Colors, distinct, indexed, panel_colors
from picogame.art.errors import ArtError, Warn
from picogame.art.job import Job
from picogame.art.model import Asset, counted
from picogame.art.options import Options
from picogame.art.picture import OPAQUE_FROM, Bytes, Picture
from picogame.art.python_module import Module
from picogame.art.sheet import Placement, cut, deduplicate, with_empty_tile

MAX_MAP_SIDE = 1024


@dataclass
class Frames(Asset):
    bitmap: Bitmap
    options: Options
    remap: list[Placement] = field(default_factory=list)
    durations: tuple[int, ...] = ()
    tags: dict[str, Tag] = field(default_factory=dict)
    cells: Bytes | None = None  # of a backdrop
    runs: bytes = b""
    slices: Slices = field(default_factory=dict)

    def __post_init__(self) -> None:
        bitmap = self.bitmap
        self.summary = f"{bitmap.width}x{bitmap.height}, {counted(bitmap.frames, 'frame')}"
        if self.remap:
            self.summary += f" from {counted(len(self.remap), 'tile')}"
        self.summary += f", {bitmap.format.name}"
        if bitmap.palette:
            self.summary += f" with {counted(len(bitmap.palette), 'colour')}"
        if self.runs:
            self.advice = "--rle saves no RAM: bitmap(pg) unpacks the picture beside its runs"
        elif self.options.format == "auto":
            self.advice = smaller_format(bitmap)

    def write_python(self, module: Module) -> None:
        picture_module.write_layout(module, self.bitmap)
        if self.remap:
            module.constants(REMAP=tuple(map(tuple, self.remap)))
        if self.cells is not None:
            rows, cols = self.cells.shape
            module.constants(COLS=cols, ROWS=rows, CELLS=self.cells.tobytes())
            module.ram += self.cells.size  # the Tilemap's copy
        if self.durations:
            module.constants(
                DURATIONS=self.durations,
                TAGS={name: tag.frames for name, tag in self.tags.items()},
                ANIMS={name: timed(tag, self.durations) for name, tag in self.tags.items()},
            )
        module.constants(**slice_tables(self.slices))
        if self.runs:
            picture_module.write_runs(module, self.bitmap, self.runs)
        elif self.options.split:
            picture_module.write_split(module, self.bitmap)
        else:
            picture_module.write_pixels(module, self.bitmap)

    def write_c(self, header: Header) -> None:
        self.options.refuse({"rle", "split", "backdrop"}, "a C header")
        header.enum(WIDTH=self.bitmap.width, HEIGHT=self.bitmap.height, FRAMES=self.bitmap.frames)
        header.bitmap(self.bitmap)
        if self.remap:
            header.add(
                "// For each source tile: its frame, and PG_FLIP_X | PG_FLIP_Y | PG_TRANSPOSE."
            )
            pairs = (f"{{{frame}, {x | y << 1 | t << 2}}}" for frame, x, y, t in self.remap)
            header.array("uint32_t", "remap", pairs, "[][2]")
        if self.durations:
            header.array("uint32_t", "durations_ms", self.durations)
        for label, tag in self.tags.items():
            word = header.word(label)
            frames, fps, loop = timed(tag, self.durations)
            header.enum(**{f"{word}_STEP_MS": round(1000 / fps), f"{word}_LOOP": int(loop)})
            header.array("uint32_t", f"{word}_frames", frames)
        words = {label: header.word(f"slice {label}")[len("slice_") :] for label in self.slices}
        for table, slices in slice_tables(self.slices).items():
            length = 2 if table == "PIVOTS" else 4
            for label, boxes in slices.items():
                rows = (f"{{{', '.join(map(str, box or [0]))}}}" for box in boxes)
                name = f"{table[:-1].lower()}_{words[label]}"
                header.array("int32_t", name, rows, f"[][{length}]")

    def as_file(self) -> bytes:
        return pal8.encode(self.bitmap, self.options.keep_palette)

    def preview(self) -> Bytes:
        from picogame.art.preview import bitmap_preview

        return bitmap_preview(self.bitmap)


class Cells(Asset):
    """A picture whose pixels are tile numbers."""

    def __init__(self, cells: Bytes) -> None:
        self.cells = cells
        self.summary = f"{cells.shape[1]}x{cells.shape[0]} cells"

    def write_python(self, module: Module) -> None:
        picture_module.write_cells(module, self.cells)

    def write_c(self, header: Header) -> None:
        header.enum(WIDTH=self.cells.shape[1], HEIGHT=self.cells.shape[0])
        header.block("cells", self.cells.tobytes())

    def preview(self) -> Bytes:
        raise ArtError("--preview does not go with --map, which has no tiles to draw")


def picture_asset(picture: Picture, options: Options, job: Job) -> Frames | Cells:
    warn = job.warn
    if options.map:
        options.allow_only({"map", "transparent_color"}, "--map")
        return Cells(map_cells(picture, warn))
    if picture.durations:
        if options.frames == len(picture.durations):
            options = replace(options, frames=None, margin=0, spacing=0)
        options.refuse({"frames", "tile", "empty_tile"}, "an animation, which has its own frames")
    elif options.tile or options.frames:
        picture = cut(picture, options, warn)
    if options.empty_tile:
        picture = with_empty_tile(picture)
    remap: list[Placement] = []
    if options.dedup:
        kept, remap = deduplicate(_looks(picture, options))
        picture = picture.rearranged(lambda pixels: pixels[kept])
    bitmap = encode(picture, options, warn)
    if not (options.rle or options.backdrop):
        bitmap = smallest(bitmap, job.target, options.format)
    if not bitmap.page_frames:
        raise ArtError(f"{bitmap.frames} frames of width {bitmap.width} do not fit a Bitmap")
    if options.backdrop:
        tiles, cells = as_tiles(bitmap, MAX_MAP_SIDE)
        return Frames(smallest(tiles, job.target, options.format), options, cells=cells)
    if bitmap.page_frames < bitmap.frames:
        warn(
            f"a Bitmap or Tilemap addresses only {bitmap.page_frames} of these {bitmap.frames} "
            "frames: bitmap(pg, page=1) gives the next ones"
        )
    runs = _runs(bitmap, warn) if options.rle else b""
    return Frames(
        bitmap, options, remap, picture.durations, picture.tags, runs=runs, slices=picture.slices
    )


def _runs(bitmap: Bitmap, warn: Warn) -> bytes:
    if bitmap.frames > 1:
        raise ArtError(f"--rle takes one frame, and this picture has {bitmap.frames}")
    if bitmap.format is not Format.PAL8:
        raise ArtError("--rle takes at most 256 colours: add --format pal8 to reduce them")
    runs = bitmap.runs()
    if len(runs) > len(bitmap.data):
        share = len(runs) / len(bitmap.data)
        warn(f"--rle made the picture larger, {share:.0%} of its raw size: leave it out")
    return runs


def _looks(picture: Picture, options: Options) -> Bytes | Colors:
    """A number for each pixel, equal where the device cannot tell two apart."""
    colors = panel_colors(picture.rgba)
    if options.keep_palette:  # equal colours at different indices may be cycled apart
        np.copyto(colors, picture.stored("--keep-palette")[0], where=colors != CLEAR)
    used = distinct(colors)
    return indexed(colors, used) if len(used) <= 256 else colors


def smaller_format(bitmap: Bitmap) -> str | None:
    """Advice on a format that holds the same picture in fewer bytes."""
    for format in (Format.MONO, Format.PAL4):
        if bitmap.format is Format.PAL8 and len(bitmap.palette) <= format.colors:
            saving = bitmap.size - replace(bitmap, format=format).size
            if saving:
                return f"--format {format.name.lower()} would save {saving:,} bytes without loss"
    return None


def check_map_size(cols: int, rows: int) -> None:
    if max(cols, rows) > MAX_MAP_SIDE:
        raise ArtError(
            f"the map is too large at {cols}x{rows} cells: the limit is {MAX_MAP_SIDE} a side"
        )


def map_cells(picture: Picture, warn: Warn) -> Bytes:
    """One tile number for each pixel."""
    frames, rows, cols = picture.rgba.shape[:3]
    check_map_size(cols, rows)
    if frames > 1:
        raise ArtError("--map needs a still picture")
    if picture.indices is not None:
        return np.asarray(picture.indices[0])
    rgba = picture.rgba[0].astype(np.int32)
    colors = rgba[..., 0] << 16 | rgba[..., 1] << 8 | rgba[..., 2]
    colors[rgba[..., 3] < OPAQUE_FROM] = -1
    found, first_seen, cells = np.unique(colors, return_index=True, return_inverse=True)
    if len(found) > MAX_FRAMES + 1:
        raise ArtError(f"--map: {len(found)} colours, but a map has at most 256 kinds of tile")
    order = np.argsort(np.where(found < 0, -1, first_seen))
    names = ("clear" if color < 0 else f"#{color:06x}" for color in found[order])
    legend = ", ".join(f"{name} = {tile}" for tile, name in enumerate(names))
    warn(f"the picture is not indexed, so its colours are numbered as they appear: {legend}")
    return np.argsort(order)[cells].reshape(rows, cols).astype(np.uint8)
