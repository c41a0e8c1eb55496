"""The asset that a map, or a world of them, becomes."""

import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from picogame.art.bitmap import Bitmap, Format, encode, smallest
from picogame.art.c_header import Header
from picogame.art.errors import ArtError
from picogame.art.job import Job
from picogame.art.level import Level
from picogame.art.level_walls import Rules
from picogame.art.map_sources import Sources
from picogame.art.model import Asset, counted
from picogame.art.options import Options, names, option
from picogame.art.picture import Bytes, Picture
from picogame.art.progress import track
from picogame.art.python_module import Module
from picogame.art.scene import build_scene
from picogame.art.scene_art import Bank
from picogame.art.scene_header import write_header
from picogame.art.scene_module import write_level, write_world
from picogame.art.scene_preview import world_preview


@dataclass(frozen=True)
class MapOptions:
    solid: tuple[str, ...] = option(
        (), names, "A map's layer, class, property or IntGrid value that is solid.", "NAME"
    )


class World(Asset):
    def __init__(self, job: Job, read: Callable[[Path, Sources], list[Level]]) -> None:
        options = job.options(Options, {"colors", "dither", "format", "transparent_color"})
        reduces_colors = bool(options.dither or options.colors)
        if reduces_colors and options.format == "auto":
            options = replace(options, format="pal8")
        solid = job.options(MapOptions).solid

        def bitmap(frames: Bytes) -> Bitmap:
            return smallest(encode(Picture(frames), options, job.warn), job.target, options.format)

        levels = read(job.source, Sources(job, options))
        palette = {"pal4": Format.PAL4, "mono": Format.MONO}.get(options.format, Format.PAL8)
        bank, rules = Bank(bitmap, reduces_colors, palette), Rules(levels, solid, job.warn)
        self._scenes = [build_scene(each, bank, rules, job) for each in track(levels, "Levels")]
        if unseen := rules.unseen():
            raise ArtError(f"--solid: nothing in {job.source.name} is called {unseen[0]!r}")
        for scene in self._scenes:
            data = (
                scene.level.data,
                [layer.data for layer in scene.level.layers],
                [placed.thing.data for placed in scene.things],
                [art.data for art in scene.arts()],
            )
            json.dumps(data, allow_nan=False)  # a board's JSON has no infinity
        self._target = job.target
        self.summary = self._summary()

    def _summary(self) -> str:
        first = self._scenes[0].level
        if len(self._scenes) > 1:
            text = counted(len(self._scenes), "level")
        else:
            text = f"a {first.area[2]}x{first.area[3]} scene, {counted(len(first.layers), 'layer')}"
        solids = dict.fromkeys(name for scene in self._scenes for name in scene.solid_layers)
        return text + f" (solids in {', '.join(map(repr, solids))})" * bool(solids)

    def write_python(self, module: Module) -> None:
        if len(self._scenes) > 1:
            write_world(module, self._scenes, self._target)
        else:
            write_level(module, self._scenes[0])

    def write_c(self, header: Header) -> None:
        write_header(header, self._scenes)

    def preview(self) -> Bytes:
        return world_preview(self._scenes)
