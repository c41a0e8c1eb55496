"""picogame_anim, picogame_stream and picogame_cutscene."""

from array import array
from types import SimpleNamespace

import picogame as pg
import pytest

RED, GREEN, BLUE = pg.rgb565(255, 0, 0), pg.rgb565(0, 255, 0), pg.rgb565(0, 0, 255)
PALETTE = array("H", [RED, GREEN, BLUE])


@pytest.fixture
def sprite(rig):
    return pg.Sprite(rig.shapes.color_frames(1, 1, range(9)))


@pytest.fixture
def picture(rig, tmp_path):
    """160x120, whose row y has index y mod 3."""
    rig.start()
    path = tmp_path / "picture.bin"
    path.write_bytes(b"".join(bytes([y % 3]) * 160 for y in range(120)))
    return str(path)


def test_frame_anim(rig, sprite):
    anim = rig.anim.FrameAnim(sprite, [4, 5, 6])
    assert sprite.frame == 4
    sprite.frame = 0
    anim.tick(0.0625)
    assert sprite.frame == 0
    anim.tick(0.25)
    assert (sprite.frame, anim.i, anim.t) == (6, 2, 0.0625)
    anim.tick(0.0625)
    assert (sprite.frame, anim.done) == (4, False)


def test_frame_anim_of_bitmaps_ends(rig, sprite):
    first, last = rig.shapes.rect(1, 1, RED), rig.shapes.rect(2, 2, RED)
    anim = rig.anim.FrameAnim(sprite, [0], fps=1, loop=True)
    assert anim.configure([first, last], 2, False) is anim and sprite.bitmap is first
    anim.tick(0.5)
    assert sprite.bitmap is last and not anim.done
    anim.tick(0.5)
    assert sprite.bitmap is last and anim.done and anim.i == 1
    anim.reset()
    assert sprite.bitmap is first and (anim.i, anim.t, anim.done) == (0, 0, False)


def test_animated_sprite(rig, sprite):
    hero = rig.anim.AnimatedSprite(sprite, {"walk": ((1, 2), 4, True), "jump": ((7,), 1, False)})
    hero.tick(1)
    assert hero.current is None
    for _ in range(2):
        hero.play("walk")
        hero.tick(0.125)
    assert sprite.frame == 2
    hero.play("jump")
    hero.tick(1)
    with pytest.raises(KeyError):
        hero.play("swim")
    assert (sprite.frame, hero.current, hero.anim.done) == (7, "jump", True)


def test_stream_sheet(rig, picture):
    sheet = rig.stream.StreamSheet(pg, picture, 16, 10, 121, PALETTE)
    sprite = rig.stage.add(pg.Sprite(sheet.bitmap))
    rig.stage.refresh()
    assert rig.filled(0, 0, 16, 10, RED) and (sheet.frames, sheet.bitmap.frames) == (121, 1)
    assert sheet.use(123) is sprite.bitmap
    sprite.touch()
    rig.stage.refresh()
    assert rig.filled(0, 0, 16, 10, BLUE)
    with pytest.raises(OSError, match="frame 120"):
        sheet.use(-1)
    sheet.close()
    with pytest.raises(ValueError):
        rig.stream.StreamSheet(pg, picture, 16, 10, 0, PALETTE)


def test_cutscene_palette(rig):
    triples = ((255, 0, 0), (0, 255, 0), (0, 0, 255))
    for given in (triples, SimpleNamespace(RGB=triples), list(PALETTE)):
        assert rig.cutscene.palette(pg, given) == PALETTE
    assert rig.cutscene.palette(pg, PALETTE) is PALETTE


def test_show_fills_the_screen(rig, picture):
    assert rig.cutscene.show(pg, rig.stage.display, rig.buffer, picture, PALETTE, 160, 120) == 2
    assert rig.pixels(319, 0, 1, 240) == [[PALETTE[y // 2 % 3]] for y in range(240)]


def test_show_rgb565_with_a_short_last_band(rig, picture):
    assert rig.cutscene.show(pg, rig.display, rig.buffer, picture, None, 80, 11, 1, 7) == 1
    assert rig.pixels(79, 9, 2, 3) == [[0, 0], [0x0101, 0], [0, 0]]


def test_show_refuses(rig, picture):
    with pytest.raises(ValueError, match="100x100"):
        rig.cutscene.show(pg, rig.display, rig.buffer, picture, PALETTE, 100, 100)
    with pytest.raises(OSError, match="too short"):
        rig.cutscene.show(pg, rig.display, rig.buffer, picture, PALETTE)


def play(rig, picture, buttons, **options):
    return rig.cutscene.play(
        pg, rig.display, rig.buffer, buttons, picture, PALETTE, 160, 120, **options
    )


def test_play_waits_for_a_fresh_press(rig, picture):
    buttons, cutscene = rig.input.Buttons(), rig.cutscene
    rig.device.script("0-5:A,1:B")
    assert play(rig, picture, buttons, caption_lines=["one", "two"]) == buttons.B
    assert rig.device.now == pytest.approx(1, abs=0.04)
    assert (pg.rgb565(6, 6, 10), pg.rgb565(235, 238, 248)) == (cutscene.CAP_BG, cutscene.CAP_FG)
    assert rig.shows("two", 8, 225, cutscene.CAP_FG, cutscene.CAP_BG)
    assert rig.pixels(319, 207, 1, 2) == [[GREEN], [cutscene.CAP_BG]]


def test_play_can_end_by_itself(rig, picture):
    ticks = []
    clock = SimpleNamespace(tick=lambda: ticks.append(1))
    assert play(rig, picture, None, caption="Hi", auto_hold=4, clock=clock) is None
    assert len(ticks) == 4 and rig.shows("Hi", 8, 225, rig.cutscene.CAP_FG, rig.cutscene.CAP_BG)
    with pytest.raises(ValueError, match="auto_hold"):
        play(rig, picture, None)
