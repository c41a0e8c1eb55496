import sys
from types import SimpleNamespace

import picogame as pg
import pytest
from picogame.sim import Game

DATA = bytes(range(26))


@pytest.fixture
def path(tmp_path):
    (tmp_path / "art.bin").write_bytes(DATA)
    return str(tmp_path / "art.bin")


@pytest.fixture(params=[None, (26,), (9, 1, 4, 12)], ids=["RAM", "whole", "pieces"])
def sizes(request):
    return request.param


@pytest.fixture
def xip(rig, monkeypatch, sizes):
    def map_file(file):
        return [memoryview(file.read(size)) for size in sizes]

    if sizes:
        monkeypatch.setitem(sys.modules, "storage", SimpleNamespace(map_file=map_file))
    return rig.xip


def test_views(xip, path, sizes):
    assert xip.XIP is bool(sizes) and xip.views(path + "x") is None
    assert b"".join(xip.views(path)) == DATA if sizes else xip.views(path) is None


def test_one(xip, path):
    assert xip.one(path) == DATA and xip.one(path, 20) == DATA[20:]
    assert xip.one(path, 8, 3) == DATA[8:11] and xip.one(path, 26) == b""
    with pytest.raises(OSError, match="too short"):
        xip.one(path, 20, 7)


def test_rows(xip, path, sizes):
    bands = xip.rows(path, 4, 6, 2)
    is_split = sizes and len(sizes) > 1
    wanted = [(0, 1), (1, 1), (2, 1), (3, 3)] if is_split else [(0, 6)]
    assert [band[:2] for band in bands] == wanted
    for top in range(6):
        for n in range(1, 7 - top):
            assert xip.rows_buf(bands, 4, top, n) == DATA[2 + 4 * top : 2 + 4 * (top + n)]
    with pytest.raises(ValueError):
        xip.rows_buf(bands, 4, 5, 2)
    copied = 4 if is_split else 0 if sizes else 24
    assert xip.rows(path, 4, 6, 2, copied) == bands
    with pytest.raises(MemoryError):
        xip.rows(path, 4, 6, 2, copied - 1)


def test_bitmaps(rig, xip, path):
    scene = rig.start()
    for top, bitmap, buffer in xip.bitmaps(pg, path, 2, 6, list(range(26)), frames=2, offset=2):
        assert len(buffer) == 4 * bitmap.height
        scene.add(pg.Sprite(bitmap, 0, top, frame=1))
    scene.refresh()
    assert rig.pixels(0, 0, 2, 6) == [[4 + 4 * y, 5 + 4 * y] for y in range(6)]
    bands = xip.bitmaps(pg, path, 1, 6, None, stride=2, fmt=pg.RGB565, transparent=7)
    assert b"".join(band[2] for band in bands) == DATA[:24] and bands[0][1].transparent == 7


@pytest.mark.parametrize("max_ram", [None, 0])
def test_sheet(rig, xip, path, max_ram):
    sheet = xip.sheet(pg, path, 2, 2, 6, list(range(26)), offset=2, max_ram=max_ram)
    sprite = rig.start().add(pg.Sprite(sheet.bitmap))
    for i in range(8):
        sprite.bitmap = sheet.use(i)
        sprite.touch()
        rig.stage.refresh()
        assert rig.device.pixel(1, 1) == 5 + 4 * (i % sheet.frames)
    assert sheet.bitmap is sprite.bitmap
    sheet.close()


def test_the_simulator_has_map_file(tmp_path, path):
    (tmp_path / "code.py").write_text(
        "import storage\n"
        "with open('art.bin', 'rb') as file:\n"
        "    first, views, second = file.read(1), storage.map_file(file), file.read(1)\n"
    )
    with Game(tmp_path) as game:
        game.wait(1)
        (view,) = game.globals["views"]
        assert view == DATA and view.readonly and game.globals["second"] == DATA[1:2]
