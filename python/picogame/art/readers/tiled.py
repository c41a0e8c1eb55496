"""Tiled's maps."""

from dataclasses import replace

from picogame.art.errors import reading
from picogame.art.job import Job
from picogame.art.model import Asset, counted
from picogame.art.options import Options
from picogame.art.picture import Bytes
from picogame.art.preview import scene_preview
from picogame.art.python_module import Module
from picogame.art.scene import Scene
from picogame.art.tiled_file import read_document
from picogame.art.tiled_map import TiledMap

SUBJECT = "a Tiled map"
OPTIONS = (Options,)


class Level(Asset):
    def __init__(self, scene: Scene) -> None:
        self._scene, self._baked = scene, scene.finish()
        width, height = scene.area[:2]
        self.summary = f"a {width}x{height} scene, {counted(len(scene.layers), 'layer')}"

    def write_python(self, module: Module) -> None:
        module.constants(SCENE={"version": module.version, **self._baked})
        module.flash, module.ram = self._scene.cost()

    def preview(self) -> Bytes:
        return scene_preview(self._scene)


def read(job: Job) -> Asset:
    options = job.options(Options, {"colors", "dither", "transparent_color"})
    document = read_document(job.source)
    scene = Scene(replace(options, format="pal8"), job.warn)
    with reading(job.source, "Tiled map"):
        TiledMap(document, job.source.parent, lambda path: job.image(path, options), scene).build()
    return Level(scene)
