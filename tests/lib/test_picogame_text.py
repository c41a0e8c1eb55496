"""picogame_font, and the labels and boxes of picogame_ui."""

import picogame as pg
import pytest

FG, BG, EDGE, SCREEN = 0xFFFF, pg.rgb565(0, 0, 128), pg.rgb565(255, 0, 0), pg.rgb565(0, 90, 0)
BDF = """STARTFONT 2.1
FONTBOUNDINGBOX 6 12 0 -2
STARTCHAR snowman
ENCODING 9731
BBX 3 2 1 0
BITMAP
A0
E0
ENDCHAR
ENDFONT
"""


class AsciiFont:
    """Like terminalio.FONT on a board."""

    get_bounding_box = staticmethod(pg.FONT.get_bounding_box)

    def get_glyph(self, code):
        return pg.FONT.get_glyph(code) if 32 <= code < 127 else None


@pytest.fixture(params=[True, False], ids=["whole", "lean"])
def native(request, rig, monkeypatch):
    if not request.param:
        monkeypatch.delattr(rig.module("picogame"), "Text")
    return request.param


@pytest.fixture
def scene(rig, native):
    rig.start(background=SCREEN).refresh()
    return rig.stage


def test_render_text(rig, scene):
    bitmap, w, h = rig.font.render_text(pg, pg.FONT, "Hi!", FG, BG)
    clear, _, _, palette = rig.font.render_text_pal(pg, pg.FONT, 42, FG)
    assert (w, h, bitmap.format) == (18, 12, pg.PAL8)
    assert rig.font.render_text(pg, pg.FONT, "", FG)[1:] == (6, 12)
    palette[1] = EDGE
    scene.add_all([pg.Sprite(bitmap), pg.Sprite(clear, 0, 20)])
    scene.refresh()
    assert rig.shows("Hi!", 0, 0, FG, BG) and rig.shows("42", 0, 20, EDGE, SCREEN)


@pytest.mark.parametrize("widget", ["SceneLabel", "Label", "HudBar", "SceneBox"])
def test_accents_are_drawn_and_missing_glyphs_substituted(rig, scene, widget):
    text, font = "Příliš é\u4e16x", AsciiFont()
    if widget == "SceneLabel":
        rig.ui.SceneLabel(scene, pg, font, 8, 7, FG, BG).set(text)
    elif widget == "SceneBox":
        rig.ui.SceneBox(scene, pg, font, 0, 0, 100, 30, FG, BG).show([text])
    elif widget == "Label":
        label = rig.ui.Label(pg, font, 8, 7, FG, BG)
        label.set(text)
        label.draw(rig.display, rig.buffer)
    else:
        bar = rig.ui.HudBar(pg, rig.display, rig.buffer, 0, 0, 320, 20, BG)
        bar.label(font, 8, 7, FG, text)
        bar.draw()
    scene.refresh()
    assert rig.shows("Příliš é", 8, 7, FG, BG) and rig.shows("\ufffdx", 56, 7, FG, BG)


def test_extra_font(rig, scene, tmp_path):
    path = tmp_path / "extra.bdf"
    path.write_text(BDF, newline="\r\n")
    font = rig.font.ExtraFont(str(path))
    assert font.get_glyph(0x4E16) is None
    label = rig.font.Label(pg, font, 0, 0, FG, BG)
    label.set("\u2603a")
    label.draw(rig.display, rig.buffer)
    assert rig.pixels(0, 7, 5, 4) == [
        [BG] * 5,
        [BG, FG, BG, FG, BG],
        [BG, FG, FG, FG, BG],
        [BG] * 5,
    ]
    assert rig.shows("a", 6, 0, FG, BG)
    with pytest.raises(ValueError, match="not a BDF"):
        font.load(__file__)


def test_extra_font_draws_its_own_accented_letters(rig, tmp_path):
    path = tmp_path / "extra.bdf"
    path.write_text(BDF.replace("9731", str(ord("\u010d"))))
    font = rig.font.ExtraFont(str(path))
    pixels = bytearray(6 * 12)
    rig.font.compose_into(font, "\u010d", pixels, 6, 1)
    assert pixels == bytes(48) + b"\0\1\0\1\0\0" + b"\0\1\1\1\0\0" + bytes(12)


def test_label_leaves_nothing_behind(rig, scene):
    label = rig.font.Label(pg, pg.FONT, 10, 10, FG, BG)

    def draw():
        label.draw(scene.display, rig.buffer)

    assert label.set("long text") and not label.set("long text")
    assert (label.text, label.x, label.y, label.w, label.h) == ("long text", 10, 10, 54, 12)
    assert rig.sent_by(draw) == rig.sent_by(draw) > 0
    label.set(0)
    draw()
    assert rig.shows("0        ", 10, 10, FG, BG)
    label.move(100, 50)
    draw()
    assert rig.filled(10, 10, 6, 12, BG) and rig.shows("0", 100, 50, FG, BG)
    assert rig.device.pixel(70, 30) == SCREEN
    assert label.set(None)
    draw()
    assert rig.filled(100, 50, 6, 12, BG)


def test_scene_label(rig, scene):
    label = rig.ui.SceneLabel(scene, pg, pg.FONT, 10, 10, FG, BG)
    sprite = label.sprite
    assert sprite.visible and sprite.bitmap.width == 6
    scene.set_view(-50, -50)
    for text in ("score 100", "score 200", "won"):
        label.set(text)
        scene.refresh()
        assert rig.shows(text, 10, 10, FG, BG)
    assert rig.filled(28, 10, 40, 12, SCREEN)
    label.set("won")
    assert scene.refresh() is None
    label.color(EDGE)
    scene.refresh()
    assert rig.shows("won", 10, 10, EDGE, BG)
    sprite.x, sprite.scale = 70, 2
    label.set(1234)
    assert label.sprite is sprite and (sprite.x, sprite.scale, sprite.bitmap.width) == (70, 2, 24)
    label.show(False)
    assert not sprite.visible
    label.set(None)
    label.show(True)
    assert not sprite.visible
    label.destroy()
    with pytest.raises(ValueError):
        label.destroy()


def test_scene_label_reserve(rig, scene):
    label = rig.ui.SceneLabel(scene, pg, pg.FONT, 0, 0, FG, BG)
    label.set("abcd")
    label.reserve(5)
    bitmap = label.sprite.bitmap
    assert not label.sprite.visible
    for text in ("abcd", "z"):
        label.set(text)
        scene.refresh()
        assert rig.shows(text.ljust(5), 0, 0, FG, BG) and label.sprite.bitmap is bitmap
    label.set("1234567")
    scene.refresh()
    assert rig.shows("1234567", 0, 0, FG, BG)
    label.set("z")
    scene.refresh()
    assert rig.shows("z".ljust(7), 0, 0, FG, BG)


def test_hud_bar(rig, scene):
    bar = rig.ui.HudBar(pg, rig.display, rig.buffer, 0, 220, 320, 20, BG)
    text = bar.label(pg.FONT, 4, 224, FG, "lives 3")
    icon = pg.Sprite(rig.shapes.color_frames(4, 4, [FG, EDGE]), 200, 226, frame=3)
    icon.anchor, icon.scale = (1, 1), 2
    assert bar.add(icon) is icon and rig.filled(0, 220, 320, 20, SCREEN)
    bar.draw()
    assert rig.shows("lives 3", 4, 224, FG, BG) and rig.filled(200, 226, 4, 4, EDGE)
    assert rig.filled(204, 220, 116, 20, BG) and rig.device.pixel(0, 219) == SCREEN
    text.set(None)
    text.x, text.y, text.fg, text.text = 100, 222, EDGE, 7
    icon.visible = False
    bar.draw()
    assert rig.shows("7", 100, 222, EDGE, BG)
    assert rig.filled(0, 220, 100, 20, BG) and rig.filled(200, 226, 4, 4, BG)


def test_scene_box(rig, scene, native):
    box = rig.ui.SceneBox(scene, pg, pg.FONT, 10, 20, 60, 50, FG, BG, 2, border=EDGE)
    scene.set_view(30, 30)
    scene.refresh()
    assert rig.filled(10, 20, 60, 50, SCREEN)
    box.show(["one", "much too long for it", "three"])
    scene.refresh()
    assert rig.shows("one", 18, 27, FG, BG) and rig.shows("much too", 18, 39, FG, BG)
    assert rig.filled(11, 51, 59, 19, BG) and rig.filled(70, 20, 60, 50, SCREEN)
    assert rig.filled(10, 20, 59, 1, EDGE) and scene.refresh() is None
    box.set_line(2, "ignored")
    box.set_line(-1, "ignored")
    box.set_line(0, "1")
    assert scene.refresh() == [18 if native else 10, 27, 36 if native else 70, 39]
    assert rig.shows("1  ", 18, 27, FG, BG)
    box.show([None])
    scene.refresh()
    assert rig.filled(11, 21, 59, 49, BG)
    box.hide()
    scene.refresh()
    assert rig.filled(10, 20, 60, 50, SCREEN)
    box.show(["back"])
    box.destroy()
    scene.refresh()
    assert rig.filled(10, 20, 60, 50, SCREEN)


@pytest.mark.parametrize("border, shade", [(EDGE, BG), ((EDGE, EDGE), EDGE), ([EDGE, 0], 0)])
@pytest.mark.parametrize("widget", ["SceneBox", "TextBox", "SceneMenu", "OptionsMenu"])
def test_a_border_has_two_sides_or_four(rig, scene, widget, border, shade):
    place = pg, pg.FONT, 10, 20
    if widget == "TextBox":
        rig.ui.TextBox(*place, 60, 22, FG, BG, border=border).draw(rig.display, rig.buffer, [])
    elif widget == "SceneBox":
        rig.ui.SceneBox(scene, *place, 60, 22, FG, BG, border=border).show([])
    elif widget == "SceneMenu":
        rig.ui.SceneMenu(scene, *place, ["a"], FG, BG, border=border).show()
    else:
        rig.options.OptionsMenu(scene, *place, 60, [{"label": "a"}], FG, BG, border=border).show()
    scene.refresh()
    assert rig.filled(10, 20, 59, 1, EDGE) and rig.filled(10, 20, 1, 21, EDGE)
    assert rig.filled(10, 41, 60, 1, shade) and rig.filled(69, 20, 1, 22, shade)


def test_text_box(rig, scene):
    box = rig.ui.TextBox(pg, pg.FONT, 10, 20, 42, 40, FG, BG, 2)
    lines = ["one", "clipped here", "cut"]

    def draw(force=False):
        return rig.sent_by(lambda: box.draw(rig.display, rig.buffer, lines, force))

    assert draw() and not draw() and draw(force=True)
    assert rig.shows("one", 16, 26, FG, BG) and rig.shows("clippe", 16, 38, FG, BG)
    assert rig.filled(10, 50, 42, 10, BG) and rig.filled(52, 20, 40, 40, SCREEN)
    lines[0] = "two"
    assert draw() and rig.shows("two", 16, 26, FG, BG)
    for _ in range(2):
        assert rig.sent_by(lambda: box.draw_line(rig.display, rig.buffer, 1, "x"))
    assert rig.shows("x     ", 16, 38, FG, BG) and draw()


@pytest.mark.parametrize(
    "text, maxlines, lines",
    [
        ("aa bb cc d", None, ["aa bb", "cc d"]),
        ("a enormous b", None, ["a", "enorm", "ous b"]),
        ("abcdefghij k", None, ["abcde", "fghij", "k"]),
        ("a\n\nb c", None, ["a", "", "b c"]),
        ("aaaa bbbb cccc", 2, ["aaaa", "bbbb"]),
        ("", None, []),
        (None, None, []),
    ],
)
def test_wrap(rig, text, maxlines, lines):
    assert rig.ui.wrap(text, 5, maxlines) == lines


def test_constants(rig):
    assert (rig.ui.LINE_H, rig.ui.CANCEL, rig.options.CANCEL) == (12, -2, -2)
    assert rig.ui.Label is rig.font.Label and not hasattr(rig.ui, "Nothing")


def test_a_line_break_starts_a_line(rig, scene):
    label, scaled = (rig.ui.SceneLabel(scene, pg, pg.FONT, x, 0, FG, BG) for x in (0, 50))
    assert scaled.sprite.bitmap.width == 6
    plain = rig.ui.Label(pg, pg.FONT, 100, 0, FG, BG)
    for each in (label, scaled, plain):
        each.set("ab\ncde")
    scene.refresh()
    plain.draw(rig.display, rig.buffer)
    for x in (0, 50, 100):
        assert rig.shows("ab ", x, 0, FG, BG) and rig.shows("cde", x, 12, FG, BG)
        assert rig.filled(x, 24, 20, 2, SCREEN)
    box = rig.ui.SceneBox(scene, pg, pg.FONT, 0, 50, 60, 50, FG, BG)
    box.show(["a\nb", "c"])
    scene.refresh()
    assert rig.shows("a b", 8, 57, FG, BG) and rig.shows("c  ", 8, 69, FG, BG)


def test_a_label_becomes_a_sprite_without_a_change_to_the_picture(rig, scene):
    label = rig.ui.SceneLabel(scene, pg, pg.FONT, 0, 0, FG, BG)
    scene.add(pg.Sprite(rig.shapes.rect(4, 4, EDGE), 22, 32))
    label.reserve(5)
    label.set("abc")
    label.x, label.y = 20, 30.5
    scene.refresh()
    before = rig.pixels(0, 0, 60, 50)
    assert rig.filled(22, 32, 4, 4, EDGE) and rig.shows("bc  ", 26, 30, FG, BG)
    assert (label.sprite.x, label.sprite.y, label.x, label.y) == (20, 30, 20, 30)
    scene.refresh()
    assert rig.pixels(0, 0, 60, 50) == before


def test_a_hud_bar_flips_icons_and_keeps_to_whole_cells(rig, scene):
    bar = rig.ui.HudBar(pg, rig.display, rig.buffer, 0, 0, 40, 14, BG)
    bar.label(pg.FONT, 12, 0, EDGE, "MMMMMM").color(FG)
    assert isinstance(bar.label(pg.FONT, 37, 0, FG, "M"), rig.ui.HudLabel)
    bar.add(pg.Sprite(rig.shapes.from_mask(["#."], EDGE), flip_x=True))
    bar.draw()
    assert rig.shows("MMMM", 12, 0, FG, BG) and rig.filled(36, 0, 4, 14, BG)
    assert rig.pixels(0, 0, 2, 1) == [[BG, EDGE]]


def test_a_box_is_shown_by_its_attribute_and_lifted(rig, scene):
    box = rig.ui.SceneBox(scene, pg, pg.FONT, 0, 0, 30, 30, FG, BG)
    scene.add(pg.Sprite(rig.shapes.rect(4, 4, EDGE)))
    assert not box.visible
    box.visible = True
    scene.refresh()
    assert box.visible and rig.filled(0, 0, 4, 4, EDGE) and box.lift() is box
    scene.refresh()
    assert rig.filled(0, 0, 30, 30, BG)


def test_a_menu_takes_other_items(rig, scene):
    menu = rig.ui.SceneMenu(scene, pg, pg.FONT, 0, 0, ["a"], FG, BG)
    menu.set_items(["one", "two", "the third"], 1)
    scene.refresh()
    assert rig.filled(0, 0, 120, 50, SCREEN) and menu.sel == 1
    menu.show(2)
    scene.refresh()
    assert rig.shows("> the third", 8, 31, FG, BG) and (menu.panel.w, menu.panel.h) == (115, 46)
    menu.set_items(["b"])
    scene.refresh()
    assert rig.shows("> b", 8, 7, FG, BG) and rig.filled(60, 0, 60, 50, SCREEN)


def test_a_dialogue_types_its_pages(rig, scene):
    buttons = rig.input.Buttons()
    dialog = rig.ui.Dialog(scene, pg.FONT, x=0, y=0, w=76, lines=2, bg=BG)
    assert not dialog.tick(buttons)

    def press():
        is_open = rig.tap(buttons, "A", dialog.tick)
        scene.refresh()
        return is_open

    def shows(first, second):
        return rig.shows(first.ljust(10), 8, 5, FG, BG) and rig.shows(
            second.ljust(10), 8, 17, FG, BG
        )

    dialog.say("Hello there, far traveller!", 42)
    assert press() and shows("H", "")  # this press may be the one that opened it
    for _ in range(7):
        dialog.tick(buttons)
    scene.refresh()
    assert shows("Hello", "th")
    assert press() and shows("Hello", "there, far")
    for page in ("traveller!", "42"):
        assert press() and shows("", "")
        for _ in range(20):
            dialog.tick(buttons)
        scene.refresh()
        assert shows(page, "") and rig.filled(69, 27, 4, 4, FG)
    assert press() and not dialog.active and not press() and rig.filled(0, 0, 80, 40, SCREEN)


@pytest.mark.parametrize(
    "widget", ["SceneLabel", "sprite", "render_text", "Label", "HudBar", "SceneBox", "SceneMenu"]
)
def test_a_proportional_font(rig, widget):
    scene, font, text = rig.start(background=BG), rig.sans.FONT, "> Willow kůň"
    scene.refresh()
    if widget in ("SceneLabel", "sprite"):
        label = rig.ui.SceneLabel(scene, pg, font, 8, 7, FG)
        assert widget != "sprite" or label.sprite
        label.set("i" * len(text))
        label.set(text)
    elif widget == "render_text":
        scene.add(pg.Sprite(rig.font.render_text(pg, font, text, FG)[0], 8, 7))
    elif widget == "SceneBox":
        rig.ui.SceneBox(scene, pg, font, 0, 0, 100, 30, FG, BG).show([text])
    elif widget == "SceneMenu":
        rig.ui.SceneMenu(scene, pg, font, 0, 0, [text[2:]], FG, BG).show()
    elif widget == "Label":
        label = rig.ui.Label(pg, font, 8, 7, FG, BG)
        label.set(text)
        label.draw(rig.display, rig.buffer)
    else:
        bar = rig.ui.HudBar(pg, rig.display, rig.buffer, 0, 0, 320, 20, BG)
        bar.label(font, 8, 7, FG, text)
        bar.draw()
    scene.refresh()
    w, memory = rig.ui.text_width(font, text), bytearray(2 * 60 * 12)
    canvas = pg.Canvas(60, 12, buffer=memory)
    canvas.clear(BG)
    canvas.text(0, 0, text, FG, font)
    assert w == 56 and sum(rig.pixels(8, 7, 60, 12), []) == memoryview(memory).cast("H").tolist()


def test_small_helpers(rig):
    assert [rig.ui.centred(*pair) for pair in (("ab", 5), ("abcd", 2), (None, 1))] == [
        " ab  ",
        "ab",
        " ",
    ]
    assert rig.ui.text_width(pg.FONT, "kůň\nab") == 18
    rows, wanted = bytearray(b"\7" * 20 * 12), bytearray(12 * 12)
    rig.font.compose_into(pg.FONT, "a", rows, 20, 2)
    pg.draw_text8(wanted, 12, "a", pg.FONT)
    assert rows == b"".join(wanted[at : at + 12] + b"\7" * 8 for at in range(0, 144, 12))


def test_a_labels_sprite_follows_it(rig):
    scene = rig.start()
    label = rig.font.Label(pg, pg.FONT, 0, 0, FG, BG)
    sprite = scene.add(label.sprite)
    assert not sprite.visible
    for text in "one", "two", "three":
        label.set(text)
        label.move(len(text), 20)
        scene.refresh()
        assert label.sprite is sprite and rig.shows(text, len(text), 20, FG, BG)


def test_an_extra_font_takes_a_code_point_by_name(rig):
    font = rig.font.ExtraFont()
    assert font.get_glyph(code_point=65).tile_index == font.base.get_glyph(65).tile_index
