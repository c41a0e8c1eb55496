import gc
from dataclasses import replace

import picogame as pg
import pytest
from picogame.sim import BOARDS, CIRCUITPYTHON

RED, BLUE, WHITE = pg.rgb565(255, 0, 0), pg.rgb565(0, 0, 255), 0xFFFF
BAYER = ((0, 8, 2, 10), (12, 4, 14, 6), (3, 11, 1, 9), (15, 7, 13, 5))


@pytest.fixture
def scene(rig):
    return rig.start(background=BLUE)


def test_shake(rig, scene):
    shake = rig.fx.Shake(scene, 20, 0.4)
    assert shake.tick(3, 4) is False and scene.view == (3, 4)
    shake.add(0.7)
    shake.add(0.7)
    state = 0x9E37
    for trauma in (1, 0.6, 0.2):
        assert shake.trauma == pytest.approx(trauma)
        expected = []
        for camera in (10, -10):
            state = (12345 * state + 12345) % 65536
            expected.append(camera + int(20 * trauma**2 * (state % 2001 - 1000) / 1000))
        assert shake.tick(10, -10) == (trauma > 0.4) and scene.view == tuple(expected)
    assert (shake.trauma, shake.max, shake.decay) == (0, 20, 0.4)


def test_a_smooth_fade_darkens_every_pixel_alike(rig, scene):
    fade = rig.fx.SmoothFade(scene).out(speed=0.5)
    for left in range(31, -1, -1):
        assert fade.tick() == (left == 0)
        scene.refresh()
        blue = pg.rgb565(0, 0, 8 * ((31 * left + 16) // 32))
        assert rig.filled(0, 0, 9, 9, blue) and rig.filled(311, 231, 9, 9, blue)
    fade.color = RED
    fade.tick()
    scene.refresh()
    assert rig.filled(0, 0, 9, 9, RED)
    fade.clear()
    scene.refresh()
    assert rig.filled(0, 0, 9, 9, BLUE) and fade.tick() and scene.refresh() is None


def test_a_smooth_fade_shows_squares_without_veils(rig, scene, monkeypatch):
    monkeypatch.delattr(pg, "Veil")
    rig.fx.SmoothFade(scene, y=32, color=RED).set(1)
    scene.refresh()
    assert rig.filled(288, 224, 8, 8, RED) and rig.filled(296, 224, 8, 8, BLUE)
    assert rig.filled(0, 0, 32, 32, BLUE)


def check_fade(rig, scene, x, y, w, h, cell):
    fade = rig.fx.Fade(scene, w, h, x, y, RED, cell)
    scene.set_view(5, 7)
    for level in (0, 1, 6.9, 16, 11, 0):
        fade.set(level)
        scene.refresh()
        for py in range(240):
            for px in range(py % 13, 320, 13):
                inside = x <= px < x + w and y <= py < y + h
                covered = inside and BAYER[py // cell % 4][px // cell % 4] < int(level)
                assert rig.device.pixel(px, py) == (RED if covered else BLUE), (level, px, py)
        fade.tick()
        assert scene.refresh() is None


@pytest.mark.parametrize(
    "area", [(0, 0, 320, 240, 8), (0, 20, 320, 206, 8), (0, 45, 320, 99, 3), (13, 9, 100, 70, 8)]
)
def test_fade_pattern(rig, scene, area):
    check_fade(rig, scene, *area)


def test_fade_on_the_original_engine(rig, scene, original_engine):
    rig.fx.pg = original_engine
    check_fade(rig, scene, 0, 0, 320, 240, 8)


def test_fade_moves(rig, scene):
    fade = rig.fx.Fade(scene, 320, 240)

    def run(count):
        return [(fade.tick(), fade.level) for _ in range(count)]

    assert rig.fx.Fade.LEVELS == 16 and fade.is_done and fade.tick()
    assert fade.out(7) is fade and not fade.is_done
    assert run(3) == [(False, 7), (False, 14), (True, 16)]
    assert fade.into().target == 0 and run(1) == [(False, 14)]
    assert (fade.to(99, 1).target, fade.speed, fade.set(-3).level) == (16, 1, 0)
    assert fade.dim().level == 8 and fade.clear().level == 0
    assert fade.pulse(4) is fade
    assert run(4) == [(False, 2), (False, 4), (False, 2), (True, 0)]
    assert fade.pulse(None).target == 16 and fade.pulse().target == 12
    fade.to(2)
    assert run(2) == [(True, 2)] * 2


def test_fade_color_can_change(rig, scene):
    fade = rig.fx.Fade(scene, 320, 240).set(16)
    scene.refresh()
    fade.color = WHITE
    fade.tick()
    scene.refresh()
    assert rig.device.pixel(100, 100) == WHITE


def test_invert_flash(rig, scene):
    scene.refresh()
    flash = rig.fx.InvertFlash(scene.display, 2)
    assert rig.fx.PANEL_INVERTED is True and flash.tick() is False
    flash.pulse()
    assert rig.device.pixel(0, 0) == BLUE ^ 0xFFFF and flash.tick()
    flash.pulse(3)
    assert [flash.tick() for _ in range(3)] == [True, True, False]
    assert rig.device.pixel(0, 0) == BLUE


def test_the_resting_inversion_is_the_boards(boot):
    board = BOARDS["picopad"]
    assert boot(replace(board, facts={**board.facts, "INVERT": 0})).fx.PANEL_INVERTED is False


def test_invert_flash_elsewhere(boot, monkeypatch):
    assert boot(settings={"PICOGAME_INVERT": 0}).fx.PANEL_INVERTED is False
    rig = boot()
    assert rig.fx.InvertFlash(pg.Framebuffer(bytearray(2), 1, 1)).normal is False
    monkeypatch.delattr(pg, "invert")
    flash = rig.fx.InvertFlash(rig.game.display())
    flash.pulse()
    assert flash.tick() is False


@pytest.mark.parametrize("settings", [{}, {"PICOGAME_INVERT": "0"}])
@pytest.mark.parametrize("inverted", [None, True])
def test_invert_flash_leaves_a_panel_as_it_rests(boot, inverted, settings):
    rig = boot(replace(BOARDS["oled"], settings=settings), without=CIRCUITPYTHON)
    panel = pg.Panel("ssd1306", rig.module("machine").I2C(0), inverted=inverted)
    rig.start(display=panel).refresh()
    resting = rig.device.pixel(0, 0)
    flash = rig.fx.InvertFlash(panel, 1)
    flash.pulse()
    assert rig.device.pixel(0, 0) == resting ^ 0xFFFF
    assert not flash.tick() and rig.device.pixel(0, 0) == resting


def test_camera(rig, scene):
    camera = rig.fx.Camera(scene, 320, 240, 0.5, 1000, 100)
    assert (camera.cx, camera.cy, camera.offset()) == (160, 120, (0, 0))
    assert camera.follow(261, 500).offset() == (-50, 0) and scene.view == (0, 0)
    camera.follow(5000, 0, snap=True).apply()
    assert scene.view == (camera.ox, camera.oy) == (-680, 0)
    assert rig.fx.Camera(scene, 320, 240).follow(0, 300, True).offset() == (160, -180)
    rig.fx.Camera(scene, 320, 240, world_w=640.0, world_h=480.5).follow(900, 900, True).apply()
    assert scene.view == (-320, -240)


def test_sky(rig, scene):
    sky = rig.fx.Sky(scene, 3, -100, 21, 301, RED, WHITE)
    scene.set_view(9, 9)
    scene.refresh()
    for y in (0, 155, 156, 200):
        green, blue = 63 * (y + 100) // 300, 31 * (y + 100) // 300
        color = pg.rgb565(255, green << 2, blue << 3)
        assert rig.pixels(2, y, 23, 1) == [[BLUE] + [color] * 21 + [BLUE]]
    assert rig.device.pixel(3, 201) == BLUE and scene.refresh() is None
    sky.bottom = RED
    assert (sky.top, sky.bottom) == (RED, RED)
    del sky
    gc.collect()
    scene.refresh()
    assert rig.filled(3, 0, 21, 201, RED)


def test_scanlines(rig, scene):
    rig.fx.Scanlines(scene, 1, 1, 4, 6, 3, RED)
    scene.set_view(1, 1)
    scene.refresh()
    plain, striped = [BLUE] * 6, [BLUE, RED, BLUE, RED, BLUE, BLUE]
    assert rig.pixels(0, 0, 6, 10) == [striped if y in (3, 6) else plain for y in range(10)]


def test_tween(rig):
    tween = rig.fx.Tween()
    assert tween.is_done and tween.to(10, 0.5) is tween and not tween.is_done
    assert [tween.tick() for _ in range(2)] == [5, 7.5]
    assert [tween.tick() for _ in range(8)][-1] == 10 and tween.is_done
    assert tween.set(3) is tween and tween.tick() == 3


def test_a_shake_tells_its_offset_and_needs_no_scene(rig, scene):
    shake, alone = rig.fx.Shake(scene, 20, 1), rig.fx.Shake(None, 20, 1)
    for each in shake, alone:
        each.add(1)
        each.tick(100, 50)
    assert (alone.ox, alone.oy) == (shake.ox, shake.oy) != (0, 0)
    assert scene.view == (100 + shake.ox, 50 + shake.oy)
    shake.tick(100, 50)
    assert (shake.ox, shake.oy) == (0, 0)


def test_a_camera_keeps_within_its_margins(rig, scene):
    camera = rig.fx.Camera(scene, 320, 240, 0.5, 1000, 500, top=20, bottom=4, left=10, right=50)
    assert camera.offset() == (0, 0)
    assert camera.follow(500, 250, True).offset() == (140 - 500, 128 - 250)
    assert camera.follow(0, 0, True).offset() == (10, 20)
    assert camera.follow(1000, 500, True).offset() == (270 - 1000, 236 - 500)


def test_a_camera_hands_its_offset_to_a_shake(rig, scene):
    shake = rig.fx.Shake(scene, 20)
    shake.add(1)
    rig.fx.Camera(scene, 320, 240).follow(200, 100, True).apply(shake)
    assert scene.view == (shake.ox - 40, shake.oy + 20) and shake.ox and shake.trauma < 1


@pytest.mark.parametrize("name", ["flash", "tint", "dither", "add", "shadow", "alpha"])
def test_a_flash_gives_back_the_earlier_effect(rig, name):
    sprite = pg.Sprite(rig.shapes.rect(1, 1, RED))
    setattr(sprite, name, 1)
    flash = rig.fx.Flash(sprite)
    assert flash.tick() is False
    flash.hit(WHITE, 3)
    flash.hit(BLUE)
    assert flash.t == 3
    steps = [(flash.tick(), sprite.flash) for _ in range(3)]
    assert steps == [(True, BLUE), (True, BLUE), (False, name == "flash")]
    assert getattr(sprite, name) == 1


def test_invert_flash_counts_in_t(rig, scene):
    flash = rig.fx.InvertFlash(rig.display)
    flash.pulse()
    assert (flash.t, flash.tick(), flash.t) == (3, True, 2)


@pytest.mark.parametrize(
    "make",
    [
        lambda fx, scene: fx.Fade(scene, 320, 240, color=RED).set(5),
        lambda fx, scene: fx.Fade(scene, 30, 20, 3, 5, RED).set(5),
        lambda fx, scene: fx.SmoothFade(scene, color=RED).set(5),
        lambda fx, scene: fx.Sky(scene, 3, 5, 30, 20, RED, WHITE),
        lambda fx, scene: fx.Scanlines(scene, 3, 5, 30, 20, 3, RED),
    ],
)
def test_sd_is_the_whole_effect_in_its_place(rig, scene, make):
    effect = make(rig.fx, scene)
    cover = scene.add(pg.Sprite(rig.shapes.rect(9, 9, 7), 8, 8))
    scene.refresh()
    before, layer = rig.pixels(0, 0, 40, 30), effect.sd
    scene.refresh()
    assert effect.sd is layer and rig.pixels(0, 0, 40, 30) == before
    scene.remove(cover)
    scene.remove(layer)
    scene.refresh()
    assert rig.filled(0, 0, 40, 30, BLUE)


@pytest.mark.parametrize(("kind", "width"), [("Fade", 320), ("Fade", 30), ("SmoothFade", 30)])
def test_a_fade_can_be_destroyed(rig, scene, kind, width):
    fade = getattr(rig.fx, kind)(scene, width, 40).set(16)
    scene.refresh()
    fade.destroy()
    scene.refresh()
    assert rig.filled(0, 0, 40, 40, BLUE)


def test_a_fades_cell_may_change(rig, scene):
    fade = rig.fx.Fade(scene, 320, 240, color=RED).set(1)
    assert fade.cell == 8
    fade.cell = 2
    scene.refresh()
    assert rig.pixels(0, 0, 10, 1) == [[RED] * 2 + [BLUE] * 6 + [RED] * 2]
