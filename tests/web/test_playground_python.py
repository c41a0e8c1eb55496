"""What takes the place of Pillow and of mpy-cross in the playground, against the real ones."""

import ast
import importlib.util
import io
import os
import pickle
import random
import struct
import subprocess
import sys
import zlib
from itertools import product
from pathlib import Path

import PIL
import pytest
from picogame.cli.examples import programs
from picogame.workspace.module import Module
from PIL import Image

ROOT = Path(__file__).parents[2]
PYTHON = ROOT / "web/playground/python"

CONVERT = """
import pickle, sys
from pathlib import Path
from picogame.assets import AssetError, Assets, Target
import PIL

PIL.__path__.append(sys.argv[1])  # for ImageColor
from picogame.art import progress

progress._LONG_SECONDS = -1  # as on a slow tablet
found = {}
for root in map(Path, sys.argv[2:]):
    assets = Assets(root, [])
    for name in assets.names():
        try:
            found[root.name, name] = assets.module(name, Target(small_formats=True))[:4]
        except AssetError as error:
            found[root.name, name] = str(error)
sys.stdout.buffer.write(pickle.dumps((PIL.__file__, found)))
"""


def load(path):
    spec = importlib.util.spec_from_file_location(path.stem, path)
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    return module


@pytest.fixture
def convert(tmp_path_factory):
    """Every asset in these folders, by the stand-ins or by Pillow."""
    extras = tmp_path_factory.mktemp("extras")
    (extras / "png.py").write_bytes((ROOT / "build/playground-packages/png.py").read_bytes())

    def run(folders, in_browser):
        path = os.pathsep.join([str(PYTHON / "standins"), str(extras)]) * in_browser
        cache = str(tmp_path_factory.mktemp("cache"))
        settings = os.environ | {"PYTHONPATH": path, "PICOGAME_CACHE": cache}
        command = [sys.executable, "-c", CONVERT, PIL.__path__[0], *folders]
        done = subprocess.run(command, env=settings, stdout=subprocess.PIPE, check=True)
        used, found = pickle.loads(done.stdout)
        assert ("standins" in used) == in_browser
        return found

    return run


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def saved(picture, kind="PNG", **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def noise(size=(13, 9)):
    return Image.frombytes("RGBA", size, random.Random(0).randbytes(size[0] * size[1] * 4))


def every_kind_of_png():
    png, dice = load(ROOT / "build/playground-packages/png.py"), random.Random(0)
    depths = {
        "L": (1, 2, 4, 8, 16),
        "P": (1, 2, 4, 8),
        "LA": (8, 16),
        "RGB": (8, 16),
        "RGBA": (8, 16),
    }
    for mode, is_interlaced, has_key in product(depths, (False, True), (False, True)):
        for depth in depths[mode]:
            rows = [[dice.getrandbits(depth) for _ in range(13 * len(mode))] for _ in range(9)]
            how = {"greyscale": "L" in mode, "alpha": "A" in mode, "interlace": is_interlaced}
            if mode == "P":
                how["palette"] = [tuple(dice.randbytes(3 + has_key)) for _ in range(1 << depth)]
            elif has_key and "A" not in mode:
                how["transparent"] = tuple(rows[0][: len(mode)])
            file = io.BytesIO()
            png.Writer(13, 9, bitdepth=depth, **how).write(file, rows)
            yield file.getvalue()
    plain = saved(noise())
    yield plain + b"what a program left after the end"
    for notes in (b"gAMA", b"\0\1\0\0"), (b"sBIT", b"\5\6\5\1"), (b"bKGD", b"\0"), (b"mkBF", b"x"):
        yield plain[:33] + chunk(*notes) + plain[33:]
    for orientation, order in product(range(1, 9), "<>"):
        exif = Image.Exif()
        exif[0x112], exif.endian = orientation, order
        yield saved(noise(), exif=exif)


def test_pngs_and_the_examples_art_convert_as_on_the_desktop(convert, tmp_path):
    for number, data in enumerate(every_kind_of_png()):
        (tmp_path / f"picture{number}.png").write_bytes(data)
    options = "[keyed]\nsource = 'picture0.png'\ntransparent_color = 'white'\n"
    (tmp_path / "assets.toml").write_text(options)
    folders = sorted({tmp_path, *(program.parent for program in programs().values())})
    wanted = convert(folders, in_browser=False)
    assert len(wanted) > 100 and not any(isinstance(made, str) for made in wanted.values())
    assert convert(folders, in_browser=True) == wanted


def test_what_the_browser_cannot_convert_is_refused_by_its_cause(convert, tmp_path):
    moving = saved(noise(), save_all=True, append_images=[noise().rotate(180)])
    cases = {
        "moving": (moving, "an animated PNG"),
        "photo": (saved(noise().convert("RGB"), "JPEG"), "not a PNG"),
        "huge": (saved(Image.new("1", (2000, 1000))), "2000x1000"),
        "gaudy": (saved(noise()), "reduce a picture's colours"),
        "cut": (saved(noise())[:200], "cannot read cut.png"),
        "empty": (b"", "is not a PNG"),
    }
    for name, (data, _) in cases.items():
        (tmp_path / f"{name}.png").write_bytes(data)
    (tmp_path / "assets.toml").write_text("[gaudy]\nformat = 'pal4'\n")
    found = convert([tmp_path], in_browser=True)
    for name, (_, cause) in cases.items():
        assert cause in found[tmp_path.name, name]


@pytest.mark.parametrize(
    "expression",
    [
        'f"{x!r:>{width}} {x=}" "{plain}" f"{{{x}}}"',
        "f'{x:>5}{1, 2}' + f\"{f'{width:03}'}\"",
        '(f"é{x}"\n  f"{width / 2:.1f}").upper()',
        'rf"\\d{x}"',
    ],
)
def test_f_strings_become_calls_with_the_same_text_and_lines(expression):
    source = f"x, width = 'ž', 7\ntext = {expression}\nend = 1\n"
    without_f_strings = load(PYTHON / "playground/mpy_cross.py").without_f_strings
    changed = without_f_strings(Module("game.py", source))
    assert changed.source != source and changed.tree.body[-1].lineno == source.count("\n")
    assert "JoinedStr" not in ast.dump(changed.tree)
    before, after = {}, {}
    exec(source, before)
    exec(changed.source, after)
    assert after["text"] == before["text"]
