"""What goes to a board, and what it costs there."""

import os
import shutil
import subprocess
import wave
from pathlib import Path

import picogame as pg
import pytest
import soundfile
from click.testing import CliRunner
from picogame.art.board_module import BoardModule
from picogame.art.model import File, Later
from picogame.assets import Target
from picogame.cli import main
from picogame.sim import Game, bundled
from picogame.sim.memory import Install
from picogame.workspace.compiler import own_compiler
from picogame.workspace.module import Module

BOOT = "Adafruit CircuitPython {} on 2027-01-04; PicoPad with rp2040\nBoard ID:pajenicko_picopad\n"
COST = """
import gc, picogame as pg, picogame_assets
def used():
    gc.collect()
    return gc.mem_alloc()
before = used()
from art import sky
sprite = pg.Sprite(sky.bitmap(pg))
cost = used() - before
del sprite
picogame_assets.free(sky)
left = used() - before
from art import sky
print(cost, left, sky.WIDTH)
"""


@pytest.fixture
def deploy(game, tmp_path):
    def run(code, *options, version=None):
        game.write("main.py", code)
        drive = tmp_path / "drive"
        drive.mkdir(exist_ok=True)
        if version:
            (drive / "boot_out.txt").write_text(BOOT.format(version))
        result = CliRunner().invoke(main, ["deploy", str(game.root), str(drive), *options])
        run.said = result.output
        return {path.relative_to(drive).as_posix(): path for path in drive.rglob("*.*")}

    return run


def micropython(folder, *arguments):
    settings = {**os.environ, "MICROPYPATH": f".:lib:{bundled('lib')}"}
    return subprocess.check_output(["micropython", *arguments], cwd=folder, env=settings, text=True)


def test_only_what_the_game_uses_goes(game, deploy):
    for name in "hero", "art/level1", "art/level2", "unused":
        game.picture(f"{name}.png")
    title = game.picture("title.bmp")
    files = deploy("import hero\nfor n in 1, 2: __import__('level%d' % n)\nopen('title.bmp')")
    assert set(files) - {".picogame-deploy.json"} == {
        *("code.py", "hero.py", "level1.py", "level2.py", "title.bmp")
    }
    assert files["title.bmp"].read_bytes() == title.read_bytes()
    assert "Warning" not in deploy.said and "Left out" not in deploy.said


def test_a_broken_source_stops_deploying(game, deploy):
    game.write("hero.png", "no picture")
    assert deploy("import hero") == {}
    assert deploy.said.count("\n") == 1 and "hero.png" in deploy.said


@pytest.mark.parametrize(
    ("install", "least", "most"),
    [
        (Install(), 40_000, 41_500),
        (Install(engine="built-in"), 40_000, 41_000),
        (Install(micropython=True), 40_000, 41_000),
        (Install(micropython=True, compiled=False), 40_000, 41_000),
    ],
    ids=str,
)
def test_the_simulator_counts_pixels_once_and_frees_them(game, install, least, most):
    game.picture("art/sky.png", 200, 200)
    found = game.run(COST, install=install)
    assert least <= found["cost"] <= most and found["left"] < 600
    with Game(game.write("main.py", "import sky"), install=install) as playing:
        playing.wait(1)
        assert playing.heap.peak - install.on(playing.board).engine_bytes < most + 12_000


PLACED = """
import gc, picogame as pg, sky, room, picogame_scene
ballast = [bytearray(1000) for _ in range({})]
gc.collect()
before = gc.mem_free()
bitmaps = sky.bitmap(pg), sky.bitmap(pg)
cost = before - gc.mem_free()
level = room.SCENE["assets"][0][1]()
"""


@pytest.mark.parametrize(
    ("ballast", "option", "is_copied"),
    [(0, "", True), (90, "", False), (0, "in_ram = false", False)],
)
def test_pixels_leave_the_flash_while_there_is_plenty_of_ram(game, ballast, option, is_copied):
    game.picture("sky.png", 160, 100)
    layer = '<imagelayer><image source="sky.png"/></imagelayer>'
    game.write("room.tmx", f'<map width="1" height="1" tilewidth="8" tileheight="8">{layer}</map>')
    game.write("assets.toml", f"[sky]\n{option}\n[room]\n{option}")
    found = game.run(PLACED.format(ballast))
    assert found["cost"] // 1000 == 16 * is_copied
    assert isinstance(found["level"], bytes) == is_copied


def test_a_game_that_runs_out_later_is_told_how_to_keep_its_art_in_flash(game):
    game.picture("sky.png", 200, 200)
    code = "import picogame as pg, sky\nsky.bitmap(pg)\nmore = [bytes(999) for _ in range(130)]"
    assert game.error(code).endswith("in_ram = false in assets.toml keeps art in flash: try sky")
    game.write("assets.toml", "[sky]\nin_ram = false")
    game.run(code)


def test_micropython_loads_source_in_little_more_than_its_pixels(game, deploy):
    game.picture("art/sky.png", 400, 250)
    code = COST.replace("pg.Sprite(sky.bitmap(pg))", "sky.DATA").replace("picogame as pg, ", "")
    drive = deploy(code)["code.py"].parent
    cost, left, width = map(int, micropython(drive, "-X", "heapsize=130k", "code.py").split())
    assert 100_000 < cost < 103_000 and width == 400


def test_garbage_is_collected_before_a_block_is_read(game, deploy):
    game.picture("sky.png", 100, 100)
    code = "import gc\nfor _ in range(500): bytes(100)\nimport sky\nprint(gc.mem_alloc())"
    assert int(micropython(deploy(code)["code.py"].parent, "code.py")) < 30_000


def test_a_compiled_module_can_be_freed_while_a_variable_has_it(game, deploy):
    game.picture("sky.png", 200, 200)
    code = "import gc, picogame_assets, sky\npicogame_assets.free(sky)\ngc.collect()"
    module = deploy(f"{code}\nprint(gc.mem_alloc())")["sky.py"]
    module.with_suffix(".mpy").write_bytes(own_compiler().compile(Module.read(module, "sky.py")))
    module.unlink()
    assert int(micropython(module.parent, "code.py")) < 20_000


def test_blocks_and_files(tmp_path):
    module = BoardModule(tmp_path / "map", "cave", Target("micropython"))
    module.constants(TILES=bytes(range(256)) * 9, CELLS=Later(b"cave"), TUNE=File(".wav", b"tune"))
    for place, data in module.finished().items():
        (tmp_path / place).write_bytes(data)
    code = "import cave; print(cave.TILES[-1], cave.CELLS(), open(cave.TUNE).read())"
    assert micropython(tmp_path, "-c", code) == "255 b'cave' tune\n"


@pytest.mark.parametrize(
    ("side", "colors", "code", "options", "install", "format"),
    [
        (64, 16, "", "", Install(micropython=True), pg.PAL4),
        (64, 2, "", "", Install(micropython=True), pg.MONO),
        (64, 17, "", "", Install(micropython=True), pg.PAL8),
        (32, 16, "", "", Install(micropython=True), pg.PAL8),  # it would save too little
        (64, 16, "sky.DATA[5]", "", Install(micropython=True), pg.PAL8),
        (64, 16, "", "format = 'pal8'", Install(micropython=True), pg.PAL8),
        (64, 16, "", "", Install(), pg.PAL8),  # it stays in flash
        (64, 16, "", "in_ram = true", Install(), pg.PAL4),
        (128, 16, "", "", Install(), pg.PAL4),
        (128, 16, "", "", Install(engine="original"), pg.PAL8),
        (128, 16, "", "format = 'pal4'", Install(engine="original"), pg.PAL8),
    ],
)
def test_small_formats(game, side, colors, code, options, install, format):
    game.picture("sky.png", side, side, colors)
    pictures = []
    for text in f"[sky]\n{options}", "[sky]\nformat = 'rgb565'":
        game.write("assets.toml", text)
        sky = game.run(f"import sky\n{code}", install=install)["sky"]
        pictures.append((bytearray(2 * side * side), sky.FORMAT))
        screen = pg.Framebuffer(pictures[-1][0], side, side)
        pg.render(screen, [pg.Sprite(sky.bitmap(pg))], None, 0, 0, side, side)
    assert pictures[0] == (pictures[1][0], format)


def test_circuitpython_11_maps_a_file_whatever_the_engine(game, deploy):
    game.picture("sky.png", 200, 200)
    files = deploy("import sky", "--engine", "built-in", "--no-compile", version="11.0.0")
    game.write("../drive/storage.py", "def map_file(file): return (memoryview(file.read()),)")
    code = "import sky; print(type(sky.DATA).__name__, len(sky.DATA))"
    assert micropython(files["sky.py"].parent, "-c", code) == "memoryview 40000\n"
    game.write("../drive/storage.py", "def map_file(file): return file.read(512), file.read()")
    assert micropython(files["sky.py"].parent, "-c", code).endswith("takes RAM\nbytes 40000\n")


def test_a_sound_that_the_program_opens_goes_as_it_is(game, deploy):
    with wave.open(str(path := game.write("hit.wav", b"")), "wb") as file:
        file.setparams((2, 1, 8000, 0, "NONE", ""))
        file.writeframes(bytes(800))
    code = "import audiocore, picogame_audio\ndata = open('hit.wav', 'rb').read()"
    assert deploy(code)["hit.wav"].read_bytes() == game.run(code)["data"] == path.read_bytes()


@pytest.mark.parametrize(
    ("name", "expected"), [("town", {"town.py", "cave.py"}), ("rooms", {"rooms.py"})]
)
def test_maps_go_as_the_game_and_their_doors_name_them(game, deploy, name, expected):
    shutil.copytree(Path(__file__).parents[2] / "docs/maps", game.root / "maps")
    files = deploy(f"""
import picogame as pg, picogame_scene, {name}
view = picogame_scene.load(pg, {name}.SCENE)
view.go(view.find("door").data["to"])
""")
    assert files.keys() & {"town.py", "cave.py", "Cave.py", "rooms.py"} == expected
    assert not any(name.startswith("maps/") for name in files)
    with Game(files["code.py"]) as playing:
        playing.wait(1)


def test_a_sound_is_converted_for_the_library(game, deploy):
    soundfile.write(game.write("sounds/hit.flac", b""), [0.5] * 4410, 44100)
    code = """
import picogame_audio, os
picogame_audio.Audio().load("sounds/hit.wav")
size = os.stat("sounds/hit.wav")[6]
"""
    files = deploy(code)
    with wave.open(str(files["sounds/hit.wav"])) as file:
        assert file.getparams()[:4] == (1, 2, 22050, 2205)
    assert game.run(code)["size"] == files["sounds/hit.wav"].stat().st_size
    assert "sounds/hit.flac" not in files


@pytest.mark.parametrize("rate", [22050, 44100])
def test_a_wav_that_is_converted_under_its_own_name_is_named(game, deploy, rate):
    soundfile.write(game.write("hit.wav", b""), [0.5] * 4410, rate)
    code = "import picogame_audio\npicogame_audio.Audio().load('hit.wav')"
    deploy(code)
    game.run(code)
    for said in deploy.said, "".join(game.notes):
        assert ("hit.wav is converted for the board" in said) == (rate != 22050)


def test_a_deployed_module_of_version_1_still_loads(game):
    """Its file holds blocks one after another, each padded past the next multiple of four."""
    game.write("picogame-sky.dat", b"abc\0defg\0\0\0\0")
    module = """import picogame_assets
_FILE = __file__[:__file__.rfind('sky', 0, -3)] + 'picogame-sky.dat', 12, 0
VERSION = 1
DATA = picogame_assets.mapped(_FILE, 0, 3)
CELLS = (lambda: picogame_assets.read(_FILE, 4, 4))
"""
    game.write("sky.py", module)
    sky = game.run("import sky\nread = bytes(sky.DATA), sky.CELLS()")
    assert sky["read"] == (b"abc", b"defg")
