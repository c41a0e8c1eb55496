"""Will it fit, and how fast will it be?"""

import gc
import json

import picogame as pg
import pytest
from picogame.sim import Device, Game

FULL_FRAME_MS = 21.5  # on the PicoPad's wire alone


def test_one_buffer_may_not_pass_the_largest_block():
    with Device(), pytest.raises(MemoryError, match="Canvas 320x256 .* largest free block"):
        pg.Canvas(320, 256)
    with Device("desktop"):
        assert pg.Canvas(1024, 1024).width == 1024


def test_a_full_heap_names_the_largest_buffers_and_their_lines(program):
    body = "sky = pg.Canvas(320, 150)\nsea = pg.Canvas(320, 149)"
    with Game(program(body)) as game, pytest.raises(MemoryError) as caught:
        game.step()
    first, largest, *_ = str(caught.value).splitlines()
    assert first.startswith("Canvas 320x149 (code.py:8) needs 95,360 bytes")
    assert largest.endswith("Canvas 320x150 (code.py:7)")


def test_mem_free_follows_what_is_alive(program):
    body = """
        import gc
        before = canvas = taken = leaked = 0
        before = gc.mem_free()
        canvas = pg.Canvas(100, 100)
        taken = before - gc.mem_free()
        canvas = None
        leaked = before - gc.mem_free()
    """
    with Game(program(body)) as game:
        game.step()
    assert game.globals["before"] < 176_500 - 2 * 5120
    assert 20_000 < game.globals["taken"] < 20_400
    assert game.globals["leaked"] == 0


@pytest.mark.parametrize(
    ("source", "on_the_board"),  # from gc.mem_alloc() on the emulated PicoPad
    [
        ("pg.Sprite(dot)", 48),
        ("pg.Bitmap(bytearray(512), 4, 4)", 576),
        ("pg.Tilemap(dot, 1, 1)", 784),
        ("pg.Tilemap(dot, 32, 32)", 1792),
        ("pg.Canvas(16, 16)", 656),
        ("pg.Canvas(16, 16, buffer=bytearray(512))", 672),
        ("pg.Particles(116)", 2992),
        ("pg.StripDraw(print)", 240),
        ("pg.Framebuffer(bytearray(512), 16, 16)", 848),
    ],
)
def test_objects_count_as_on_the_board(source, on_the_board):
    with Device() as device:
        names = {"pg": pg, "dot": pg.Bitmap(bytes(2), 1, 1)}
        before = device.heap.used
        names["kept"] = eval(source, names)
        assert device.heap.used - before == on_the_board


def test_a_shared_buffer_counts_once_and_in_full():
    with Device() as device:
        before = device.heap.used
        arena = memoryview(bytearray(100_000))
        canvases = [pg.Canvas(10, 10, buffer=arena[at : at + 200]) for at in (0, 200, 400)]
        assert 100_000 < device.heap.used - before < 101_000
        canvases.clear()
        assert device.heap.used - before == 100_016
        del arena
        assert device.heap.used == before


def test_garbage_is_collected_before_the_heap_is_called_full():
    with Device() as device:
        gc.disable()
        try:
            for _ in range(5):
                sprite = pg.Sprite(pg.Bitmap(bytearray(100_000), 1, 1))
                sprite.data = sprite
                del sprite
        finally:
            gc.enable()
        assert device.heap.peak < 110_000


def test_layers_that_come_and_go_leave_nothing_behind():
    with Device() as device:
        scene = pg.Scene(device.display, bytearray(640))
        dot = pg.Bitmap(bytes(2), 1, 1)
        used = set()
        for _ in range(50):
            scene.remove(scene.add(pg.Sprite(dot)))
            used.add(device.heap.used)
        assert len(used) == 1


def test_turning_a_tile_doubles_the_map():
    with Device() as device:
        tiles = pg.Tilemap(pg.Bitmap(bytes(2), 1, 1), 100, 100)
        before = device.heap.used
        tiles.set_tile(0, 0, 0, flip_x=True)
        assert device.heap.used - before == pytest.approx(10_000, abs=32)


def refresh_ms(make_display):
    with Device() as device:
        strips = bytearray(5120), bytearray(5120)
        scene = pg.Scene(make_display(device.display), *strips)
        scene.add(pg.Tilemap(pg.Bitmap(bytes(range(256)) * 2, 16, 16), 20, 15))
        start = device.now
        scene.refresh()
        return 1000 * (device.now - start)


def test_a_refresh_takes_its_predicted_time():
    fast = refresh_ms(pg.Display)
    assert FULL_FRAME_MS < fast < FULL_FRAME_MS + 1
    assert refresh_ms(lambda display: pg.Display(display, rgb444=True)) < fast - 1
    assert refresh_ms(lambda display: display) > fast + 2


SPINNER = """
    ship = scene.add(pg.Sprite(pg.Bitmap(bytes(range(128)) * 64, 64, 64), 160, 120))
    print("chatter")
    for frame in range(1, 31):
        ship.angle += 5
        hero.x += 1
        if frame == 20:
            scene.invalidate()
        scene.refresh()
        time.sleep(0.02)
"""


def test_profile_finds_the_worst_frame_and_the_costly_layer(program, picogame):
    report = json.loads(picogame("profile", program(SPINNER), "--json").stdout)
    assert (report["frames"], report["worst_frame"], len(report["timeline"])) == (30, 20, 30)
    assert report["mean_ms"] < FULL_FRAME_MS / 4 < FULL_FRAME_MS < report["worst_ms"]
    assert [layer["name"] for layer in report["layers"]] == [
        "Sprite (code.py:8)",
        "Sprite (code.py:6)",
    ]
    assert report["ram_largest"]["Bitmap 64x64 (code.py:8)"] >= 8192


@pytest.mark.parametrize(("body", "said"), [("1 / 0", "ZeroDivisionError"), ("", "never called")])
def test_profile_fails_without_a_run_to_report_on(program, picogame, body, said):
    result = picogame("profile", program(body))
    assert (result.returncode, result.stdout) == (1, "")
    assert said in result.stderr


def test_a_game_can_fall_back_after_a_memory_error(program):
    body = """
        def load(height):
            return pg.Canvas(320, height), pg.Canvas(320, height)
        try:
            layers = load(200)
        except MemoryError:
            layers = None
        layers = layers or load(100)
    """
    with Game(program(body)) as game:
        game.step()
    assert game.globals["layers"][1].height == 100
