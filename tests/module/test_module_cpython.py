"""What only CPython's objects can do: cycles, weak references, half-made instances and stubs."""

import gc
import pkgutil
import subprocess
import sys
import weakref
from pathlib import Path

import picogame as pg
import pytest
from picogame._engine import VirtualDisplay

DOT = pg.Bitmap(bytes(2), 1, 1)


def test_cycles_are_collected():
    scene = pg.Scene(pg.Framebuffer(bytearray(2), 1, 1))
    sprite = scene.add(pg.Sprite(DOT))
    sprite.data = scene
    scene.add(pg.StripDraw(lambda *piece, scene=scene: None))
    watched = weakref.ref(sprite)
    del scene, sprite
    gc.collect()
    assert watched() is None


def test_references_are_given_back():
    sprite, target = pg.Sprite(DOT), pg.Framebuffer(bytearray(2), 1, 1)
    counts = [sys.getrefcount(thing) for thing in (sprite, target, DOT)]
    scene = pg.Scene(target)
    scene.add_all([sprite, sprite])
    scene.remove(sprite)
    sprite.bitmap = sprite.bitmap
    with pytest.raises(ValueError, match="not a layer"):
        pg.render(target, [sprite] * 9 + [None], None, 0, 0, 1, 1)
    del scene
    assert [sys.getrefcount(thing) for thing in (sprite, target, DOT)] == counts


def test_a_long_chain_is_freed_without_recursion():
    sprite = pg.Sprite(DOT)
    first = weakref.ref(sprite)
    for _ in range(200_000):
        before, sprite = sprite, pg.Sprite(DOT)
        sprite.data = before
    del before, sprite
    assert first() is None


@pytest.mark.parametrize("kind", [pg.Framebuffer, pg.Display, pg.Panel, VirtualDisplay])
def test_a_target_that_was_not_constructed_is_refused(kind):
    blank = kind.__new__(kind)
    with pytest.raises(TypeError):
        pg.Scene(blank, bytearray(640))
    with pytest.raises(RuntimeError):
        assert blank.width


def test_a_layer_is_constructed_once():
    with pytest.raises(TypeError):
        pg.Canvas.__new__(pg.Canvas).clear(0)
    with pytest.raises(RuntimeError):
        pg.Canvas(1, 1).__init__(9, 9)


def test_buffers_that_cannot_be_read_in_place_are_refused():
    with pytest.raises(TypeError):
        pg.Bitmap(memoryview(bytes(8))[::2], 1, 1)
    with memoryview(bytearray(2)) as view:
        canvas = pg.Canvas(1, 1, buffer=view)
    with pytest.raises(ValueError, match="buffer"):
        canvas.clear(0)


def test_only_the_api_is_exported():
    assert not {"VirtualDisplay", "start_meter", "importlib"} & set(dir(pg))
    assert pg.sim.Device


def test_the_stubs_match_the_module():
    checked = subprocess.run(
        [sys.executable, "-m", "mypy.stubtest", "picogame._engine", "--concise"],
        cwd=Path(__file__).parents[2] / "python",
        capture_output=True,
        text=True,
    )
    assert checked.returncode == 0, checked.stdout


def test_no_subpackage_hides_a_name_of_the_engine():
    subpackages = {module.name for module in pkgutil.iter_modules(pg.__path__)}
    assert "sim" in subpackages
    assert subpackages.isdisjoint(dir(pg._engine))
