import runpy
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import picogame as pg
import pytest
from click.testing import CliRunner
from numpy.testing import assert_array_equal
from picogame.cli.convert import command
from PIL import Image

sys.path.insert(0, str(Path(__file__).parent))

from tiled_maps import SHEET, loaded  # noqa: E402

CLEAR = -1


def _colors(picture):
    """Native RGB565 for each pixel of a file or an RGBA array, with -1 for clear."""
    if isinstance(picture, Path):
        picture = Image.open(picture).convert("RGBA")
    red, green, blue, alpha = np.moveaxis(np.asarray(picture).astype(int), -1, 0)
    return np.where(alpha < 128, CLEAR, red // 8 * 2048 + green // 4 * 32 + blue // 8)


def _draw(layers, width, height):
    """What the engine paints, in the form that _colors gives."""
    pictures = []
    for background in (0, 0xFFFF):
        buffer = bytearray(2 * width * height)
        target = pg.Framebuffer(buffer, width, height)
        pg.render(target, layers, None, 0, 0, width, height, background=background)
        pictures.append(np.frombuffer(buffer, ">u2").reshape(height, width).astype(int))
    return np.where(pictures[0] == pictures[1], pictures[0], CLEAR)


class Converted:
    def __init__(self, path, result):
        self.path = path
        self.said = result.output
        self.warnings = [line for line in self.said.splitlines() if line.startswith("Warning")]
        if path.suffix == ".py":
            self.module = SimpleNamespace(**runpy.run_path(str(path)))

    def bitmaps(self):
        module = self.module
        root = {"root": f"{self.path.parent}/"} if hasattr(module, "BIN") else {}
        if not hasattr(module, "PAGE_FRAMES"):
            return [module.bitmap(pg, **root)]
        pages = range(-(-module.FRAMES // module.PAGE_FRAMES))
        return [module.bitmap(pg, page=page, **root) for page in pages]

    def frames(self):
        return [
            _draw([pg.Sprite(bitmap, frame=frame)], bitmap.width, bitmap.height)
            for bitmap in self.bitmaps()
            for frame in range(bitmap.frames)
        ]

    def picture(self):
        return np.hstack(self.frames())


@pytest.fixture
def samples():
    return Path(__file__).with_name("samples")


@pytest.fixture
def colors():
    return _colors


@pytest.fixture
def draw():
    return _draw


@pytest.fixture
def cli():
    return lambda *args: CliRunner().invoke(command, list(map(str, args)), catch_exceptions=False)


@pytest.fixture
def convert(cli, tmp_path):
    def run(source, *flags, output="asset.py"):
        result = cli(source, "-o", tmp_path / output, "--force", *flags)
        assert result.exit_code == 0, result.output
        return Converted(tmp_path / output, result)

    return run


@pytest.fixture
def refused(cli, tmp_path):
    """Returns the error, after checking that it is one line and that nothing was written."""

    def run(source, *flags, output="asset.py"):
        (tmp_path / output).write_text("earlier work")
        before = set(tmp_path.rglob("*"))
        result = cli(source, "-o", tmp_path / output, "--force", *flags)
        assert result.exit_code != 0
        assert len(result.output.splitlines()) == 1, result.output
        assert (tmp_path / output).read_text() == "earlier work"
        assert set(tmp_path.rglob("*")) == before
        return result.output

    return run


@pytest.fixture
def save(tmp_path):
    def run(pixels, name="picture.png"):
        Image.fromarray(np.asarray(pixels, np.uint8)).save(tmp_path / name)
        return tmp_path / name

    return run


@pytest.fixture
def tmx(tmp_path, save):
    save(SHEET, "sheet.png")

    def write(*body, cols=4, rows=2, attributes='orientation="orthogonal"'):
        size = f'width="{cols}" height="{rows}" tilewidth="8" tileheight="8"'
        (tmp_path / "map.tmx").write_text(
            f"<map {attributes} {size}>{''.join(body)}</map>", "utf-8"
        )
        return tmp_path / "map.tmx"

    return write


@pytest.fixture
def shows(convert, colors, tmp_path):
    """Converts a map, and checks both its preview and the loaded scene against a picture."""

    def check(source, picture):
        result = convert(source, "--preview", tmp_path / "preview.png")
        expected = colors(picture)
        assert_array_equal(colors(tmp_path / "preview.png"), expected)
        with loaded(result.module.SCENE) as (view, device):
            view.scene.refresh()
            screen = colors(device.picture().convert("RGBA"))
        height, width = expected.shape
        assert_array_equal(screen[:height, :width], np.maximum(expected, 0))
        return result

    return check
