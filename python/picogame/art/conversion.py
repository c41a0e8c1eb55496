"""One conversion, from the source file to the contents of every output file."""

import keyword
from dataclasses import replace
from pathlib import Path

from picogame.art import aseprite, c_header, python_module
from picogame.art.asset import Asset, build_asset, map_cells, smaller_format
from picogame.art.bitmap import Format
from picogame.art.errors import ArtError, reading
from picogame.art.image_file import read_image
from picogame.art.options import Options
from picogame.art.ownership import is_made_from, make_way, sealed
from picogame.art.picture import Picture
from picogame.art.preview import bitmap_preview, png, scene_preview
from picogame.art.scene import Scene
from picogame.art.source_text import banner, identifier, name_checksum
from picogame.art.tiled_file import Node, parse_json, read_document
from picogame.art.tiled_map import TiledMap
from picogame.files import replace_files

_TAKEN_NAMES = ("array", "board", "code", "gc", "main", "math", "picogame", "random", "time")


class Conversion:
    """Converts `source` in memory, or raises ArtError. Nothing is on disk until `save`."""

    def __init__(
        self,
        source: Path,
        output: Path | None = None,
        options: Options | None = None,
        preview: Path | None = None,
    ) -> None:
        self.source = source
        self.output = output or _default_output(source)
        self.files: dict[Path, bytes] = {}
        self.summary = ""
        self.ram = self.flash = 0
        self.advice: str | None = None
        self.warnings: list[str] = []
        self._options = options or Options()
        self._preview = preview
        self._inputs = [source]
        self._is_header = self.output.suffix.lower() == ".h"
        self._check_outputs()
        self._convert()

    def save(self, force: bool = False) -> None:
        """Unless forced, it replaces only what it made from the same source, if unedited."""
        try:
            for path in filter(Path.exists, self.files):
                if any(map(path.samefile, self._inputs)):
                    raise ArtError(f"{path} is one of the source files: choose another name")
            backups = {} if force else make_way(self.files, self.source, self.output)
            self.files = sealed(self.files, self.source)
            replace_files(backups | self.files)
            for path in backups:
                self._warn(f"{path} keeps the old file, in case you had edited it")
        except OSError as error:
            raise ArtError(
                f"cannot write {' or '.join(map(str, self.files))}: {error.strerror}"
            ) from error

    def _warn(self, message: str) -> None:
        if message not in self.warnings:
            self.warnings.append(message)

    def _check_outputs(self) -> None:
        name = self.output.stem
        if self._preview and self._preview.suffix.lower() != ".png":
            raise ArtError(f"the preview {self._preview} must end in .png")
        if self._is_header:
            self._options.refuse({"rle", "split", "backdrop"}, "a C header")
        elif self.output.suffix != ".py":
            raise ArtError(f"the output {self.output} must end in .py or .h")
        elif not _is_importable(name):
            self._warn(f"a game cannot import {name!r}: name it {_module_name(name)}.py with -o")

    def _convert(self) -> None:
        source, suffix = self.source, self.source.suffix.lower()
        if suffix in (".ase", ".aseprite"):
            raise ArtError(f"export {source} from Aseprite as a sprite sheet with JSON data first")
        if suffix in (".tmx", ".tmj", ".xml"):
            self._scene(read_document(source))
        elif suffix == ".json":
            self._json()
        else:
            self._picture(self._image(source))

    def _json(self) -> None:
        with reading(self.source, "Aseprite sheet or Tiled map"):
            document = parse_json(self.source.read_bytes())
            if "layers" in document:
                self._scene(document)
                return
            sheet = self._image(aseprite.sheet_path(self.source, document))
            picture = aseprite.unpack(sheet, document, self._warn)
        self._picture(picture)

    def _image(self, path: Path) -> Picture:
        self._inputs.append(path)
        picture = read_image(path)
        if self._options.transparent_index is not None:
            picture = picture.without_index(self._options.transparent_index)
        if color := self._options.transparent_color:
            if not (picture.rgba[..., :3] == color).all(axis=-1).any():
                self._warn(f"--transparent-color: no pixel of {path.name} is #{bytes(color).hex()}")
            picture = picture.without_color(color)
        return picture

    def _picture(self, picture: Picture) -> None:
        if self._options.map:
            self._map(picture)
            return
        asset = build_asset(picture, self._options, self._warn)
        del picture  # writing a large module needs the memory
        bitmap = asset.bitmap
        self.summary = f"{bitmap.width}x{bitmap.height}, {_count(bitmap.frames, 'frame')}"
        if asset.remap:
            self.summary += f" from {_count(len(asset.remap), 'tile')}"
        self.summary += f", {bitmap.format.name}"
        if bitmap.palette:
            self.summary += f" with {_count(len(bitmap.palette), 'colour')}"
        if self._options.format == "auto" and not self._options.rle:
            self.advice = smaller_format(bitmap)
        self.ram = self.flash = bitmap.size
        if asset.cells is not None:
            self.flash += asset.cells.size
            self.ram += 2 * asset.cells.size
        if self._is_header:
            self._write(c_header.bitmap_header(self.source, identifier(self.output.stem), asset))
        elif self._options.rle:
            self._run_length_module(asset)
        elif self._options.split:
            bin_name = self.output.stem.removeprefix("pic_") + ".bin"
            self.files[self.output.with_name(bin_name)] = bitmap.data
            self._write(python_module.bitmap_module(self.source, asset, bin_name=bin_name))
        else:
            self._write(python_module.bitmap_module(self.source, asset))
        if self._preview:
            self.files[self._preview] = png(bitmap_preview(bitmap), banner(self.source))

    def _run_length_module(self, asset: Asset) -> None:
        bitmap = asset.bitmap
        if bitmap.frames > 1:
            raise ArtError(f"--rle takes one frame, and this picture has {bitmap.frames}")
        if bitmap.format is not Format.PAL8:
            raise ArtError("--rle takes at most 256 colours: add --format pal8 to reduce them")
        runs = bitmap.runs()
        self.ram += len(runs)
        self.flash += len(runs) - len(bitmap.data)
        self.advice = "--rle saves no RAM: bitmap(pg) unpacks the picture beside its runs"
        if len(runs) > len(bitmap.data):
            share = len(runs) / len(bitmap.data)
            self._warn(f"--rle made the picture larger, {share:.0%} of its raw size: leave it out")
        self._write(python_module.bitmap_module(self.source, asset, runs=runs))

    def _map(self, picture: Picture) -> None:
        self._options.allow_only({"map", "transparent_color"}, "--map")
        if self._preview:
            raise ArtError("--preview does not go with --map, which has no tiles to draw")
        cells = map_cells(picture, self._warn)
        self.summary = f"{cells.shape[1]}x{cells.shape[0]} cells"
        self.flash = cells.size
        self.ram = 2 * cells.size  # the module's copy and the Tilemap's
        if self._is_header:
            self._write(c_header.map_header(self.source, identifier(self.output.stem), cells))
        else:
            self._write(python_module.map_module(self.source, cells))

    def _scene(self, document: Node) -> None:
        self._options.allow_only({"colors", "dither", "transparent_color"}, "a Tiled map")
        if self._is_header:
            raise ArtError("a Tiled map becomes a Python module: the output must end in .py")
        scene = Scene(replace(self._options, format="pal8"), self._warn)
        with reading(self.source, "Tiled map"):
            TiledMap(document, self.source.parent, self._image, scene).build()
        self._write(python_module.scene_module(self.source, scene.finish()))
        self.summary = (
            f"a {scene.area[0]}x{scene.area[1]} scene, {_count(len(scene.layers), 'layer')}"
        )
        self.flash, self.ram = scene.cost()
        if self._preview:
            self.files[self._preview] = png(scene_preview(scene), banner(self.source))

    def _write(self, text: str) -> None:
        self.files[self.output] = text.encode("ascii")
        if self._is_header:
            self.ram = 0


def _default_output(source: Path) -> Path:
    """A module beside the source. Names in other alphabets may need a checksum to differ."""
    plain = source.parent / f"{_module_name(source.stem)}.py"
    distinct = plain.with_stem(f"{plain.stem.rstrip('_')}_{name_checksum(source)}")
    with reading(plain, "module"):
        is_taken = plain.exists() and not is_made_from(plain, source)
        return distinct if not source.stem.isascii() and (is_taken or distinct.exists()) else plain


def _is_importable(name: str) -> bool:
    taken = keyword.iskeyword(name) or name in _TAKEN_NAMES
    return name.isascii() and name.isidentifier() and not taken


def _module_name(name: str) -> str:
    word = identifier(name)
    return word if _is_importable(word) else f"{word}_art"


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
