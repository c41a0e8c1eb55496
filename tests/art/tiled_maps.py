"""What the tests of Tiled maps write them with."""

from contextlib import contextmanager

import numpy as np
import picogame as pg
from picogame.sim import Device
from PIL import Image

H, V, D = 1 << 31, 1 << 30, 1 << 29
SHEET = np.random.default_rng(0).integers(1, 4, (8, 32, 4), np.uint8) * 80 | np.uint8(
    [0, 0, 0, 255]
)
TILES = np.split(SHEET, 4, axis=1)
SOLID = (
    '<tile id="1"><properties><property name="solid" type="bool" value="true"/></properties></tile>'
)


ANIMATED = """<tile id="0"><animation>
<frame tileid="0" duration="100"/><frame tileid="3" duration="100"/></animation></tile>"""


SHAPED = '<tile id="0"><objectgroup><object x="1" y="4" width="3" height="4"/></objectgroup></tile>'


def tileset(inside="", size='tilewidth="8" tileheight="8"', image="sheet.png", first=1):
    return (
        f'<tileset firstgid="{first}" name="t" {size}><image source="{image}"/>{inside}</tileset>'
    )


def layer(gids, attributes=""):
    rows, cols = np.shape(gids)
    data = ",\n".join(",".join(map(str, row)) for row in gids)
    size = f'width="{cols}" height="{rows}"'
    return f'<layer name="l" {size} {attributes}><data encoding="csv">\n{data}\n</data></layer>'


def painted(width, height, *pieces):
    picture = Image.new("RGBA", (width, height))
    for rgba, x, y in pieces:
        picture.paste(Image.fromarray(rgba), (x, y))
    return picture


def named(name, gids, attributes="", inside=""):
    return layer(gids, attributes).replace('"l"', f'"{name}"').replace("<data", inside + "<data")


@contextmanager
def loaded(scene):
    with Device(board="desktop") as device:
        import picogame_scene

        yield picogame_scene.load(pg, scene), device


def has(**values):
    types = {bool: "bool", int: "int", float: "float", str: "string"}
    entries = (
        f'<property name="{name}" type="{types[type(value)]}" value="{str(value).lower()}"/>'
        for name, value in values.items()
    )
    return f"<properties>{''.join(entries)}</properties>"
