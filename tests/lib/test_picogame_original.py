"""The libraries on firmware with the original engine: our module, less what only it has."""

import sys
from types import SimpleNamespace

import picogame as pg
import pytest

FG, BG, SCREEN = 0xFFFF, pg.rgb565(0, 0, 128), pg.rgb565(0, 90, 0)
WHOLE_SCREEN = [0, 0, 320, 240]


class CountingFont:
    """Like terminalio.FONT on a board. It counts the glyphs that are asked of it."""

    asked = 0
    get_bounding_box = staticmethod(pg.FONT.get_bounding_box)

    def get_glyph(self, code):
        self.asked += 1
        return pg.FONT.get_glyph(code) if 32 <= code < 127 else None


def plain_tilemap(tileset, cols, rows):
    return pg.Tilemap(tileset, cols, rows)


def whole_sprite(bitmap, x=0, y=0, **options):
    assert isinstance(x, int) and isinstance(y, int)
    return pg.Sprite(bitmap, x, y, **options)


def wide_strip_draw(callback, x, y, width, height, **options):
    """The original limits only the rows of a callback's view."""
    return pg.StripDraw(callback, 0, y, 320, height, **options)


@pytest.fixture
def engine(rig, monkeypatch):
    rig.start(background=SCREEN).refresh()
    ours = ("FONT", "Panel", "PAL4", "MONO", "draw_text8", "Text")
    engine = SimpleNamespace(**{name: vars(pg)[name] for name in vars(pg) if name not in ours})
    engine.Tilemap, engine.Sprite, engine.StripDraw = plain_tilemap, whole_sprite, wide_strip_draw
    monkeypatch.setitem(sys.modules, "picogame", engine)
    return engine


def test_a_label_shows_what_our_engine_would(rig, engine):
    label = rig.ui.SceneLabel(rig.stage, engine, CountingFont(), 0.5, 0, FG, BG)
    everything = "".join(map(chr, range(32, 127)))
    for text in (everything[:50], everything[50:], "a b", "é"):
        label.set(text)
        rig.stage.refresh()
        assert rig.shows(text.replace("é", "?"), 0, 0, FG, BG)


def test_a_glyph_is_made_once(rig, engine):
    font = CountingFont()
    label = rig.ui.SceneLabel(rig.stage, engine, font, 0, 0, FG)
    label.set("SCORE 0123456789")
    font.asked = 0
    for score in range(1000):
        label.set(f"SCORE {score}")
    assert font.asked == 0


@pytest.mark.parametrize("width, text", [(5, "ab"), (6, "ab" * 200)])
def test_odd_widths_and_very_long_text(rig, engine, width, text):
    sheet = type("Sheet", (), {"width": width, "__getitem__": lambda _, at: at[0] == at[1]})()
    glyph = SimpleNamespace(bitmap=sheet, tile_index=0)
    font = CountingFont()
    font.get_bounding_box, font.get_glyph = lambda: (width, 3), lambda code: glyph
    pixels = bytearray(b"\7" * (width * len(text) * 3))
    rig.glyphs.write(engine, pixels, width * len(text), text, font)
    assert pixels == bytes(x % width == y for y in range(3) for x in range(width * len(text)))


def test_a_box_keeps_its_text_inside_and_leaves_nothing_behind(rig, engine):
    box = rig.ui.SceneBox(rig.stage, engine, pg.FONT, 10, 20, 60, 50, FG, BG)
    box.show(["much too long for it"])
    rig.stage.refresh()
    assert rig.shows("much too", 18, 27, FG, BG) and rig.filled(70, 20, 100, 50, SCREEN)
    box.resize(30, 1)
    box.show(["less"])
    assert rig.stage.refresh() == WHOLE_SCREEN
    box.hide()
    assert rig.stage.refresh() == WHOLE_SCREEN
    box.hide()
    assert rig.stage.refresh() is None


@pytest.mark.parametrize("x, width", [(0, 320), (13, 50), (-5, 40)])
def test_a_fade_keeps_to_its_rectangle_and_leaves_nothing_behind(rig, engine, x, width):
    fade = rig.fx.Fade(rig.stage, width, 36, x, 3, BG)
    ranks = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]
    for level in (1, 9, 16):
        fade.set(level)
        rig.stage.refresh()
        for row in (3, 9, 20, 31, 38):
            covered = [ranks[row // 8 % 4][at // 8 % 4] < level for at in range(320)]
            wanted = [BG if covered[at] and x <= at < x + width else SCREEN for at in range(320)]
            assert rig.pixels(0, row, 320, 1) == [wanted]
    fade.clear()
    assert rig.stage.refresh() == WHOLE_SCREEN


def test_the_raycasters_layer_keeps_its_place(rig, engine):
    walls = rig.walls.Walls(rig.stage, ["." * 9] * 9, [BG])
    walls.x = walls.y = 4.5
    walls.update()
    assert (walls.layer.y, walls.layer.height) == (0, 240)


def test_a_baked_scene(rig, engine):
    baked = {
        "bg": SCREEN,
        "assets": {"a": ("pal8", "0001", 1, 1, 2, None, (BG, FG))},
        "layers": [
            ("tilemap", "a", 3, 1, 0, 0, b"\0\1\1", b"\0\0\1"),
            ("sprite", "a", "dot", 4.25, 0.0, 0, 0, 1, None),
        ],
    }
    rig.scene.load(engine, baked).scene.refresh()
    assert rig.pixels(0, 0, 5, 1) == [[BG, FG, FG, SCREEN, FG]]


def test_a_map_is_filled_without_load(rig, engine):
    tilemap = pg.Tilemap(rig.shapes.rect(1, 1, FG), 2, 2)
    rig.baked._fill(
        SimpleNamespace(cols=2, rows=2, set_tile=tilemap.set_tile), b"\0\1\2\3", None, False
    )
    assert [tilemap.get_tile(i % 2, i // 2) for i in range(4)] == [0, 1, 2, 3]
