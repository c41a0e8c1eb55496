"""What the heap's count takes in, where it fails a game, and what it says."""

import dataclasses
import gc
import json
import textwrap
from contextlib import nullcontext

import pytest
from picogame import boards, loadable
from picogame.sim import BOARDS, Game
from picogame.sim.memory import Install
from picogame.sim.memory.code import measure
from picogame.sim.memory.estimate import estimate
from picogame.sim.memory.report import findings, memory_report, summary
from PIL import Image

MICROPYTHON = Install(micropython=True)
RULE = "def rule_{0}(a, b):\n    a.x, b.x = a.x + {0} * b.speed, max(b.x - a.speed, 0)\n"
RULES = "".join(map(RULE.format, range(500)))
PLAY = "for _ in range(30):\n    scene.refresh()\n"


def cost(played, expression, setup="", **options):
    body = f"import gc\n{setup}\nkept = taken = 0\ntaken = gc.mem_free()\nkept = {expression}\n"
    return played(body + "taken -= gc.mem_free()", **options)["taken"]


def death(path, **options):
    """The message, and the last line of the game in its traceback."""
    with Game(path, **options) as game, pytest.raises(MemoryError) as caught:
        game.wait(600)
    lines = [each for each in caught.traceback if each.path == path]
    return str(caught.value), lines[-1].lineno + 1 if lines else None


@pytest.mark.parametrize(
    ("expression", "on_the_board"),  # from gc.mem_alloc() in CircuitPython on the emulated PicoPad
    [
        ("list(range(1100))", 8208),
        ("[i for i in range(1100)]", 8208),
        ("([0] * 1100)[:]", 4416),
        ("tuple(i for i in range(1100))", 4416),
        ("array.array('H', (i for i in range(1100)))", 2224),
        ("synthio.Note(100)", 128),
        ("synthio.LFO()", 64),
        ("synthio.Synthesizer(sample_rate=22050)", 1664),
        ("audiomixer.Mixer(2, 2048, 1)", 2224),
    ],
)
def test_objects_count_as_on_the_board(played, expression, on_the_board):
    taken = cost(played, expression, "import array, audiomixer, synthio")
    assert taken == pytest.approx(on_the_board, rel=0.03)


def test_only_micropython_boxes_floats(played):
    floats = "[i / 3 for i in range(1024)]"
    assert cost(played, floats, install=MICROPYTHON) - cost(played, floats) == 1024 * 16


@pytest.mark.parametrize(
    "holder",
    [
        "{'key': [BIG]}",
        "Thing(BIG)",
        "Slotted(BIG)",
        "Thing(BIG).method",
        "closure(BIG)",
        "generator(BIG)",
        "memoryview(BIG)[:1]",
        "collections.deque([BIG], 4)",
        "collections.namedtuple('Pair', 'a b')(BIG, 0)",
        "{Thing(BIG)}",
        "with_data(BIG)",
        "Row([BIG])",
    ],
)
def test_what_any_holder_keeps_is_counted_once(played, holder):
    setup = """
        import collections, picogame as pg
        dot = pg.Bitmap(bytes(2), 1, 1)
        class Thing:
            def __init__(self, part): self.part = self.again = part
            def method(self): pass
        class Slotted:
            __slots__ = ("part",)
            def __init__(self, part): self.part = part
        class Row(list): pass
        def closure(part): return lambda: part
        def generator(part): yield part
        def with_data(part):
            sprite = pg.Sprite(dot)
            sprite.data = {"part": part}
            return sprite
    """
    expression = holder.replace("BIG", "bytearray(10_000)")
    assert 10_000 < cost(played, expression, textwrap.dedent(setup)) < 10_800


def test_what_a_waiting_task_keeps_is_counted(played):
    body = """
        import asyncio, gc
        async def hoard():
            pile = bytearray(1000), {number: 0 for number in range(1000)}
            await asyncio.sleep(1)
        async def main():
            before = gc.mem_free()
            asyncio.create_task(hoard())
            await asyncio.sleep(0.1)
            return before - gc.mem_free()
        taken = asyncio.run(main())
    """
    assert 10_000 < played(body)["taken"] < 12_000


def test_a_constant_counts_once_even_as_a_bitmap(played, program):
    program(f"DATA = {bytes(range(250)) * 40!r}", "art.py", prelude="")
    taken = cost(played, "pg.Bitmap(__import__('art').DATA, 50, 100)", "import picogame as pg")
    assert 10_000 < taken < 10_500


def test_a_dropped_module_gives_back_all_but_its_names(played, program):
    program(RULES[: RULES.index("def rule_100(")], "rules.py", prelude="")
    kept = cost(played, "__import__('rules')")
    dropped = cost(played, "__import__('rules') and sys.modules.pop('rules') and 0", "import sys")
    assert 1000 < dropped < 2000 < 6000 < kept


def test_libraries_count_as_deploy_trims_them(played):
    def free(*names):
        uses = "".join(f"picogame_shapes.{name}\n" for name in names)
        return played(f"import gc, picogame_shapes\n{uses}free = gc.mem_free()")["free"]

    assert free("rect") > free("rect", "ring", "from_mask", "poly_frames") + 1000


def test_sound_is_silent_on_simulated_micropython(played):
    source = "import picogame_audio as a\nvoice = a.Audio().sfx(a.tone())"
    assert played(source, install=MICROPYTHON)["voice"] == 1


def test_the_route_decides_the_heap_and_the_engines_share(played):
    def free(**choices):
        return played("import gc\nfree = gc.mem_free()", install=Install(**choices))["free"]

    assert free(engine="built-in") - free() == loadable.HEAP_FROM_FLASH
    built_in = free(micropython=True, engine="built-in")
    assert built_in - free(micropython=True) == loadable.Image("MicroPython", "lean").heap_from_ram
    assert 168_000 < free(engine="built-in") < 176_500 < built_in


def test_source_that_the_board_cannot_compile_fits_as_bytecode(program):
    program(RULES, "rules.py", prelude="")
    path = program("import rules")
    message, line = death(path)
    assert message.startswith("compiling (rules.py) needs") and line == 7
    with Game(path, install=Install(compiled=True)) as game:
        game.step()
    assert game.heap.peak < 100_000


@pytest.mark.parametrize(
    "request_",
    [
        "bytearray(170_000)",
        "bytes(170_000)",
        "[0] * 43_000",
        "b'ab' * 85_000",
        "__import__('array').array('H', range(60_000)) * 2",
        "[[0] * 100 for _ in range(500)]",
        "open('big.bin', 'rb').read()",
    ],
)
def test_a_request_fails_on_its_line_even_if_it_is_not_kept(program, request_):
    path = program(f"len({request_})")
    path.with_name("big.bin").write_bytes(bytes(170_000))
    assert death(path)[1] == 7


def test_a_game_can_fill_the_heap_and_recover(played):
    body = """
        import gc
        before, ballast = gc.mem_free(), []
        try:
            while True:
                ballast.append(bytearray(500))
        except MemoryError:
            count = len(ballast)
        ballast = None
        lost = before - gc.mem_free()
    """
    found = played(body)
    assert found["count"] * 528 == pytest.approx(found["before"], rel=0.03)
    assert found["lost"] < 100


def test_garbage_and_shared_results_never_fill_the_heap(program):
    body = """
        class Level:
            cells = bytearray(60_000)
            def read(self): return self.cells
        for _ in range(300):
            Level().read()
            row = [[0] * 200 for _ in range(10)]
            scene.refresh()
    """
    with Game(program(body)) as game:
        game.wait(60)
    assert (game.frames, findings(game)) == (300, [])


def test_a_slow_leak_ends_the_game_about_when_the_heap_is_full(program):
    body = """
        log = {}
        while True:
            log[len(log) // 50, len(log) % 50] = "%200d" % len(log)
            scene.refresh()
    """
    with Game(program(body)) as game, pytest.raises(MemoryError, match=r"log \(code.py:8\)"):
        game.step(5000)
    assert 176_500 < game.heap.used < 176_500 + 4000


def test_a_big_buffer_fits_at_the_start_but_not_in_play(program):
    rows, buffer = "rows = [[0] * 100 for _ in range(150)]\n", "world = bytearray(58_000)\n"
    with Game(program(buffer + rows + PLAY)) as game:
        game.wait(60)
    assert findings(game) == []
    message, line = death(program(rows + PLAY + buffer))
    assert "largest free block" in message and line == 10


def test_a_buffer_can_take_the_place_of_one_that_was_dropped(program):
    body = "for _ in range(3):\n    level = None\n    level = pg.Canvas(320, 150)\n"
    with Game(program(body + textwrap.indent(PLAY, "    "))) as game:
        game.wait(60)
    assert (game.frames, findings(game)) == (90, [])


def test_a_quiet_title_leaves_a_larger_piece_than_play_does(program):
    install = Install(micropython=True, engine="built-in")
    canvas = "pg.Canvas(320, 240)"
    with Game(program(PLAY + canvas), install=install) as game:
        game.wait(60)
    assert [each.is_error for each in findings(game)] == [False]
    busy = PLAY + "    trail = [0] * 20\n"
    assert "largest free block" in death(program(busy + canvas), install=install)[0]


def test_a_doubtful_late_buffer_is_a_warning_with_its_line(program):
    with Game(program(PLAY + "world = bytearray(60_000)"), install=MICROPYTHON) as game:
        game.wait(60)
    ((text, file, line, is_error),) = findings(game)
    assert "60,000 bytes in one piece" in text and (file, line, is_error) == ("code.py", 9, False)


def test_findings_tell_of_little_room_and_of_death(program):
    path = program("rows = [[0] * 100 for _ in range(100)]")
    with Game(path) as game:
        game.step()
    assert findings(game) == [] and summary(game).endswith(" of 176,500 bytes at most")
    for spare, is_error in (3000, False), (-6000, True):
        board = dataclasses.replace(BOARDS["picopad"], heap=game.heap.peak + spare - 4959)
        with Game(path, board) as tight, pytest.raises(MemoryError) if is_error else nullcontext():
            tight.step()
        assert [each.is_error for each in findings(tight)] == [is_error]
    assert (findings(tight)[0].file, findings(tight)[0].line) == ("code.py", 7)


def test_the_report_names_files_lines_and_savings(program):
    program("TABLE = [(i, i) for i in range(1000)]", "data.py", prelude="")
    body = """
        import data, picogame_clock
        sky = pg.Canvas(200, 100)
        def main():
            cache = bytearray(9000)
            while True:
                scene.refresh()
        main()
    """
    with Game(program(body)) as game:
        game.step(3)
    report = memory_report(game)
    assert [*report.places][:2] == ["Canvas 200x100 (code.py:9)", "TABLE (data.py:1)"]
    assert report.places["variables of main() (code.py:10)"] == 9024
    assert sum(report.files.values()) == report.used
    assert report.files["the engine"] == loadable.HEAP_FROM_FLASH
    assert report.advice[0].startswith("About 40 KB: Canvas 200x100")
    assert next(report.lines()).startswith(f"RAM: {report.used:,} of 176,500 bytes")
    assert json.dumps(dataclasses.asdict(report))


def test_counting_runs_none_of_the_games_code(played):
    body = """
        import gc
        calls = []
        class Nosy:
            def __getattribute__(self, name): calls.append(name)
            def __eq__(self, other): calls.append("eq")
            def __len__(self): calls.append("len")
        class Table(dict):
            def keys(self): calls.append("keys")
            def __iter__(self): calls.append("iter")
        class Row(list):
            def __iter__(self): calls.append("iter")
            def __getattr__(self, name): calls.append(name)
        class Bag(set):
            def __len__(self): calls.append("len")
        things = [Nosy(), (Nosy(),), Table(a=1), Row([1]), Bag([1])]
        gc.mem_free()
    """
    assert played(body)["calls"] == []


def test_a_games_gc_disable_leaves_this_computers_collector_on(played):
    assert played("import gc\ngc.disable()\nis_on = gc.isenabled()")["is_on"] is False
    assert gc.isenabled()


def test_an_estimate_refuses_only_what_cannot_fit():
    picopad = boards.find("picopad")
    assert estimate({"rules.py": RULES}, picopad, Install(compiled=True)) == []
    assert [each.file for each in estimate({"rules.py": RULES}, picopad, Install())] == ["rules.py"]
    art = {f"art{i}.py": f"DATA = {bytes(30_000 + i)!r}" for i in range(6)}
    assert [each.file for each in estimate(art, picopad, Install())] != []
    assert estimate(art, boards.find("pico2"), Install()) == []


def test_convert_warns_of_art_that_the_board_cannot_hold(picogame, tmp_path):
    for name, size in ("small", (64, 64)), ("large", (400, 300)):
        Image.new("RGB", size, "red").save(tmp_path / f"{name}.png")
    assert "Warning" not in picogame("convert", tmp_path / "small.png").stderr
    assert "bytes of memory" in picogame("convert", tmp_path / "large.png").stderr
    assert "Warning" not in picogame("convert", tmp_path / "large.png", "--board", "pico2").stderr


def test_micropythons_drive_tells_upper_case_from_lower(played, program):
    program("", "level.txt", prelude="")
    assert played("text = open('Level.TXT').read()")["text"] == ""
    with pytest.raises(OSError, match="Level.TXT"):
        played("open('Level.TXT')", install=MICROPYTHON)


@pytest.mark.parametrize(
    "level",
    [
        "[Part(level) for _ in range(8)]",
        "tuple(Part(level) for _ in range(8))",
        "[Part(level), bytearray(1500)] * 4",
        "Part(level)",
    ],
)
def test_dropped_levels_that_refer_to_themselves_leave_no_trace(program, level):
    body = f"""
        class Part:
            def __init__(self, level):
                self.level, self.sprite = level, pg.Sprite(hero.bitmap)
                self.sprite.data = self
        class Level: pass
        for _ in range(60):
            level = Level()
            level.map, level.parts = pg.Canvas(80, 60), {level}
            for _ in range(5):
                scene.refresh()
    """
    with Game(program(body)) as game:
        game.wait(60)
    assert (game.frames, findings(game)) == (300, [])
    assert game.heap.peak < game.heap.count() + 40_000


def test_small_garbage_makes_no_peak(program):
    body = "for _ in range(200):\n    row = [0] * 400\n    pg.Sprite(hero.bitmap)"
    with Game(program(body)) as game:
        game.step()
    assert game.heap.peak < game.heap.count() + 8000


def test_a_recording_of_version_1_replays_a_game_that_does_not_fit(program, headless, tmp_path):
    body = "world = bytearray(200_000)\nrows = [str(n) * 20 for n in range(3000)]\n"
    game = program(body + PLAY + "print(len(world), len(rows))")

    def replay(version):
        start = {"picogame_recording": version, "board": "picopad", "seed": 1, "nvm": ""}
        (tmp_path / "run.json").write_text(json.dumps(start | {"end_ns": None, "buttons": []}))
        return headless(game, "--replay", "run.json")

    old, new = replay(1), replay(2)
    assert (old.returncode, old.stdout) == (0, "200000 3000\n")
    assert old.stderr == "picogame: this game would run out of memory on the board\n"
    assert new.returncode == 1 and "MemoryError" in new.stderr


def test_a_kept_buffer_serves_one_canvas_after_another(program):
    body = """
        arena = bytearray(320 * 150 * 2)
        for level in range(8):
            rows = canvas = None
            rows = [[0] * 100 for _ in range(70)]
            canvas = pg.Canvas(320, 150, buffer=arena)
    """
    with Game(program(textwrap.dedent(body) + textwrap.indent(PLAY, "    "))) as game:
        game.wait(60)
    assert (game.frames, findings(game)) == (240, [])


@pytest.mark.parametrize("start", ["", "import gc\ngc.mem_free()\n", PLAY])
def test_a_module_counts_once_while_it_is_compiled(program, start):
    program("".join(map(RULE.format, range(100))), "rules.py", prelude="")
    peaks = []
    for is_watched in False, True:
        with Game(program(start * is_watched + "import rules")) as game:
            game.wait(60)
        peaks.append(game.heap.peak)
    assert peaks[1] == pytest.approx(peaks[0], abs=500)


def test_check_counts_the_same_peak_as_run(program, picogame):
    path = program("".join(map(RULE.format, range(100))))
    with Game(path) as game:
        game.step()
    assert summary(game) in picogame("check", path).stdout


def test_compiling_takes_no_more_for_longer_operands():
    def tree(name):
        lines = "".join(f"    a.{name(n)} = a.{name(n)} + {n * 999}\n" for n in range(600))
        return measure(f"def play(a):\n{lines}".encode()).tree

    assert tree(lambda n: "x") == tree("x{}".format) > 600 * 60
