import sys
from importlib.metadata import version
from types import SimpleNamespace

import picogame as pg
import pytest
from picogame.sim import BOARDS, CIRCUITPYTHON, Device

RED, BLUE, WHITE = pg.rgb565(255, 0, 0), pg.rgb565(0, 0, 255), 0xFFFF


class Memory(bytearray):
    """Like picodvi.Framebuffer."""

    def __init__(self, width, height, color_depth, **pins):
        super().__init__(width * height * color_depth // 8)
        self.width, self.height, self.color_depth = width, height, color_depth


def framebuffer_display(memory, auto_refresh=True):
    size = {"width": memory.width, "height": memory.height}
    return SimpleNamespace(framebuffer=memory, auto_refresh=auto_refresh, root_group=1, **size)


def test_setup_takes_over_the_display(rig):
    assert rig.game.screen() == (320, 240)
    display = rig.game.display()
    assert display is rig.module("supervisor").runtime.display
    display.root_group = object()
    scene, a, b = rig.game.setup(background=RED)
    assert (display.auto_refresh, display.root_group) == (False, None)
    assert a is not b and type(a) is bytearray and len(a) == len(b) == 640 * pg.STRIP_H
    assert isinstance(scene.display, pg.Display)
    scene.refresh()
    assert rig.device.pixel(319, 239) == RED


def test_setup_arguments_in_order(rig):
    scene, buffer, _ = rig.game.setup(None, 3, RED, False, 1, 2, 3, 4)
    assert len(buffer) == 320 * 3 * 2
    assert scene.display is rig.game.display()
    assert scene.refresh() == [3, 1, 316, 238]


def test_rgb444_auto_follows_the_module(rig):
    wide = rig.sent_by(rig.start().refresh)
    narrow = rig.sent_by(rig.start(rgb444="auto").refresh)
    assert (narrow < 0.8 * wide) == pg.RGB444_SUPPORTED


@pytest.mark.parametrize("rgb444", ["auto", True])
def test_a_panel_without_twelve_bits_stays_at_sixteen(boot, rgb444):
    rig = boot("ugame22")
    assert rig.sent_by(rig.start(rgb444=rgb444, background=RED).refresh) > 320 * 240 * 2
    assert rig.filled(0, 0, 8, 2, RED)


@pytest.mark.parametrize(
    "driver, rgb444, expected",
    [("ST7735R", "auto", True), ("ILI9341", True, False), ("My", "auto", False), ("My", 1, True)],
)
def test_twelve_bits_on_a_display_of_the_programs(rig, driver, rgb444, expected):
    assert rig.takeover.twelve_bits(type(driver, (), {})(), rgb444) is expected


def test_the_bare_display_draws_in_the_scenes_twelve_bits(rig):
    scene = rig.start(rgb444=True)
    assert rig.game.target(rig.display) is scene.display
    rig.start()
    assert rig.game.target(rig.display) is rig.display


@pytest.mark.parametrize("board", BOARDS)
def test_scrolling_shows_the_same_picture_on_every_board(boot, board):
    pictures = []
    for scroll in (False, True):
        rig = boot(board)
        scene = rig.start(scroll=scroll)
        tiles = scene.add(pg.Tilemap(rig.shapes.color_frames(8, 8, [WHITE, RED, BLUE]), 50, 50))
        for at in range(2500):
            tiles.set_tile(at % 50, at // 50, at * at // 7 % 3)
        for view in ((0, 0), (-3, 0), (-9, 0), (-9, -5), (-9, -12)):
            scene.set_view(*view)
            scene.refresh()
        pictures.append(rig.device.display.picture())
    assert pictures[0] == pictures[1]


@pytest.mark.parametrize("settings, madctl", [({}, 0x60), ({"PICOGAME_MADCTL": "0xA0"}, 0xA0)])
def test_scroll_tells_the_display_its_orientation(boot, monkeypatch, settings, madctl):
    given = {}

    class Recorder(pg.Display):
        def __new__(cls, display, **options):
            given.update(options)
            return display

    monkeypatch.setattr(pg, "Display", Recorder)
    boot(settings=settings).start(scroll=True)
    assert given == {"rgb444": False, "scroll": True, "madctl": madctl}


def test_a_scenes_display_serves_as_a_display(rig):
    scene, _, _ = rig.game.setup(rig.start().display, background=BLUE)
    scene.refresh()
    assert rig.device.pixel(5, 5) == BLUE


def test_no_display_is_a_runtime_error(rig):
    rig.module("supervisor").runtime.display = None
    for call in (rig.game.display, rig.game.screen, rig.game.setup):
        with pytest.raises(RuntimeError, match="no display"):
            call()
    rig.game.setup(rig.device.display)
    assert rig.game.display() is rig.device.display


def test_overlay_paints_now_and_the_scene_repairs_it(rig):
    scene = rig.start(background=RED)
    scene.refresh()
    dot = pg.Sprite(rig.shapes.rect(2, 2, WHITE), 10, 10)
    rig.game.overlay(scene, scene.display, [dot], rig.buffer, 8, 8, 16, 16, background=BLUE)
    assert [rig.device.pixel(x, 10) for x in (7, 8, 10)] == [RED, BLUE, WHITE]
    assert scene.refresh() == [0, 0, 320, 240]


def test_settings(boot):
    rig = boot(settings={"PICOGAME_INVERT": 0, "PICOGAME_BRIGHTNESS": 40})
    rig.start(background=RED).refresh()
    assert rig.device.pixel(0, 0) == RED ^ 0xFFFF  # this panel needs inversion on
    assert rig.display.brightness == 0.4


def test_setup_ends_a_flash_that_the_last_program_left(rig):
    pg.invert(rig.device.display, False)
    rig.start(background=RED).refresh()
    assert rig.device.pixel(0, 0) == RED
    pg.invert(rig.device.display, False)
    rig.start(background=RED).refresh()
    assert rig.device.pixel(0, 0) == RED ^ 0xFFFF  # this program meant it


def test_madctl_setting_turns_the_picture(boot):
    rig = boot(settings={"PICOGAME_MADCTL": 0xA0})
    rig.start().add(pg.Sprite(rig.shapes.rect(1, 1, RED)))
    rig.stage.refresh()
    assert rig.device.pixel(319, 239) == RED


def test_a_bad_setting_is_named(boot):
    with pytest.raises(ValueError, match="PICOGAME_BRIGHTNESS"):
        boot(settings={"PICOGAME_BRIGHTNESS": "dim"}).start()


@pytest.mark.parametrize("depth, red", [(16, b"\x00\xf8"), (8, b"\xe0")])
def test_framebuffer_display(rig, depth, red):
    display = framebuffer_display(Memory(8, 4, depth))
    scene, a, b = rig.game.setup(display, background=RED)
    scene.refresh()
    assert a is None and b is None and display.framebuffer == red * 32
    assert rig.game.target(display) is scene.display
    assert rig.game.resolve_display(display) == (scene.display, True)
    assert rig.game.resolve_display() == (rig.game.display(), False)


@pytest.fixture
def dvi(boot, monkeypatch):
    """Gives the board DVI. As in the firmware, every framebuffer is the same object."""
    rig, memory = boot("desktop"), Memory(0, 0, 8)

    def framebuffer(width, height, color_depth, **pins):
        if width * height * color_depth > 640 * 480 * 8:
            raise MemoryError
        memory.__init__(width, height, color_depth)
        return memory

    for pin in ("CKP", "CKN", "D0P", "D0N", "D1P", "D1N", "D2P", "D2N"):
        setattr(rig.module("board"), pin, object())
    runtime = rig.module("supervisor").runtime
    rig.module("displayio").release_displays = lambda: setattr(runtime, "display", None)
    monkeypatch.setitem(sys.modules, "picodvi", SimpleNamespace(Framebuffer=framebuffer))
    displays = SimpleNamespace(FramebufferDisplay=framebuffer_display)
    monkeypatch.setitem(sys.modules, "framebufferio", displays)
    return rig


def test_open_framebuffer_leaves_a_panel_alone(rig):
    assert rig.game.open_framebuffer(640, 480) is rig.device.display


def test_open_framebuffer(dvi):
    rig = dvi
    for width, height, depth in ((320, 240, 16), (640, 480, 8)):
        display = rig.game.open_framebuffer(width, height)
        assert (rig.game.screen(), display.framebuffer.color_depth) == ((width, height), depth)
        assert rig.start().refresh() == [0, 0, width, height]
        assert rig.game.open_framebuffer(width, height) is display


@pytest.mark.parametrize("depth, error", [(16, MemoryError), (4, ValueError)])
def test_a_mode_that_fails_leaves_the_old_one(dvi, depth, error):
    rig = dvi
    rig.game.open_framebuffer(320, 240)
    with pytest.raises(error):
        rig.game.open_framebuffer(640, 480, depth)
    assert rig.start().refresh() == [0, 0, 320, 240]


def test_micropython_with_a_panel(boot):
    rig = boot("oled", without=CIRCUITPYTHON)
    panel = pg.Panel("ssd1306", rig.module("machine").I2C(0))
    scene = rig.start(display=panel)
    assert rig.game.display() is panel and rig.game.screen() == (128, 64)
    rig.ui.SceneLabel(scene, pg, rig.font.default_font(), 4, 4, WHITE).set("Žluť")
    scene.refresh()
    assert rig.shows("Žluť", 4, 4, WHITE, 0)
    assert rig.clock.Clock(50).tick() == pytest.approx(0.02, abs=0.0011)


@pytest.mark.parametrize(("chosen", "importing"), [(-1, 12_000), (500, 500)])
def test_micropython_collects_often_only_until_setup(chosen, importing, monkeypatch):
    amounts = [chosen]
    with Device():
        import gc

        def threshold(*amount):
            return amounts.extend(amount) if amount else amounts[-1]

        monkeypatch.setattr(gc, "threshold", threshold, raising=False)
        import picogame_game

        assert amounts[-1] == importing
        picogame_game.setup()
        assert amounts[-1] == chosen


@pytest.mark.parametrize(
    "setting, rgb444, twelve_bits",
    [(on, None, True) for on in (1, "true", "auto")]
    + [(off, None, False) for off in ("", 0, "False", "no")]
    + [(1, False, False), (0, "auto", True)],
)
def test_the_rgb444_setting_is_the_default(boot, setting, rgb444, twelve_bits):
    rig = boot(settings={"PICOGAME_RGB444": setting})
    assert (rig.sent_by(rig.start(rgb444=rgb444).refresh) < 320 * 240 * 2) == twelve_bits


def test_the_version_is_the_packages(rig):
    assert version("picogame") == rig.game.VERSION
