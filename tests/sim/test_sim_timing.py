import json
import runpy
from pathlib import Path

import pytest
from picogame.sim import Game
from picogame.sim.profiler import Profiler
from picogame.sim.timing import prices
from picogame.sim.timing.frames import frame_rate
from picogame.sim.timing.stopwatch import Stopwatch
from PIL import Image

BENCH = Path(__file__).parents[2] / "bench"
FIT = runpy.run_path(str(BENCH / "timing/fit.py"))
RECORDED = FIT["games"].recorded()
CLOCKED = """
import picogame_clock
clock = picogame_clock.Clock(30)
def think(turns):
    total = 0.5
    for i in range(turns):
        total += i * 0.25
while True:
    hero.x += 1
    think({turns})
    scene.refresh()
    clock.tick()
"""


@pytest.fixture
def profiled(program):
    def profile(body, frames=12, board="picopad", **options):
        with Game(program(body), board) as game:
            profiler = Profiler(game, **options)
            game.step(frames)
        return profiler

    return profile


@pytest.fixture
def counted(program):
    """The work of a frame that has these lines, less that of one without them."""

    def work_of(setup, lines):
        with Game(program(f"{setup}\nscene.refresh()\n{lines}\nscene.refresh()")) as game:
            laps = []
            Stopwatch(game, takes_time=True).listeners.append(laps.append)
            game.step(2)
        return laps[-1].bill.python

    def count(lines, setup=""):
        work, empty = work_of(setup, lines), work_of(setup, "")
        return {kind: amount - empty.get(kind, 0) for kind, amount in work.items()}

    return count


def test_every_game_is_recorded_and_six_are_held_out():
    assert list(RECORDED) == list(FIT["games"].GAMES)
    assert len(RECORDED.keys() - FIT["FITTED"]) >= 6


@pytest.mark.parametrize("name", RECORDED)
def test_the_prediction_is_near_the_emulated_firmware(name):
    laps = FIT["play"](name, int(RECORDED[name]["frames"]))
    predicted = sum(lap.frame.ms for lap in laps) / len(laps)
    assert predicted == pytest.approx(float(RECORDED[name]["mean_ms"]), rel=0.25, abs=0.5)


@pytest.mark.parametrize(
    ("lines", "kind", "amount"),
    [
        ("a * 2", "int *", 1),
        ("f * 2", "float *", 1),
        ("a * 1103515245", "long int", 1),
        ("for i in range(50):\n    a + i", "int +", 50),
        ("for i in range(50): a + i", "int +", 50),
        ("i = 0\nwhile i < 9:\n    i += 1", "int <", 10),
        ("b = (a +\n     a +\n     a)", "int +", 2),
        ("b = a + 1; b = a + 2", "int +", 2),
        ("[k * f for k in many]", "float *", 40),
        ("[k * f for k in many if k < 10]", "float *", 10),
        ("[k * f for k in range(4800)]", "float *", 4800),
        ("any(k > 2 for k in many)", "int <", 4),
        ("a < 0 and f * f", "float *", 0),
        ("if a > 0: f * f", "float *", 1),
        ("half(); half() * 2", "call", 2),
        ("half()\nhalf() * 2", "float *", 1),
        ("sorted(many, key=lambda k: -k)", "sign", 40),
        ("sum(many)", "summed item", 40),
        ("(9, 9) in grid", "compared key", 1 + 25 - 9),
        ("9 in many", "searched item", 10),
        ("f'{a} {f:.1f}'", "formatted float", 1),
        ("canvas.fill_rect(-5, 0, 15, 99, 0)", "filled pixel", 10 * 20),
        ("canvas.fill_rect(*(0, 0, 3, 4), 0)", "filled pixel", 12),
    ],
)
def test_work_is_counted_alike_on_every_python(counted, lines, kind, amount):
    setup = "a, f, many, canvas = 7, 0.5, list(range(40)), pg.Canvas(30, 20)\n"
    setup += "grid = {(x, y) for x in range(5) for y in range(5)}\n"
    assert counted(lines, setup + "def half(): return 0.5").get(kind, 0) == amount


def test_counting_runs_none_of_the_games_code(program):
    body = """
        calls = []
        class Noisy:
            def note(self, *more):
                calls.append(1)
                return 1
            __eq__ = __lt__ = __add__ = __getitem__ = __len__ = __hash__ = __contains__ = note
            __bool__ = __neg__ = __int__ = note
            size = property(note)
            def __iter__(self):
                yield self.note()
        one, feed, pile = Noisy(), iter(range(9)), [1, 2, 3]
        for turn in range(3):
            one == 2, one + 1, one[0], len(one), 3 in one, one in [4], one.size, -one
            {one: 1}.get(one), int(one), [k for k in one], (one,) == (1,), pile.pop(), next(feed)
            time.monotonic()
            scene.refresh()
    """
    results = []
    for counting in False, True:
        with Game(program(body)) as game:
            if counting:
                Stopwatch(game, takes_time=False)
            game.step(4)
            results.append((len(game.globals["calls"]), next(game.globals["feed"]), game.now))
    assert results[0] == results[1]


def test_a_plain_run_traces_no_lines(program):
    with Game(program("import sys\ntraced = sys._getframe().f_trace_lines")) as game:
        game.step()
    assert game.globals["traced"] is False


def test_a_light_game_keeps_its_rate_and_has_no_findings(profiled):
    profiler = profiled(CLOCKED.format(turns=10))
    assert profiler.summary() == "30 of 30 frames a second, no late frames"
    assert profiler.findings() == []


@pytest.mark.parametrize("replaying", [False, True])
def test_a_heavy_game_is_slow_and_its_line_is_named(profiled, replaying):
    profiler = profiled(CLOCKED.format(turns=6000), frames=5, replaying=replaying)
    report, (finding,) = profiler.report(), profiler.findings()
    assert frame_rate(report.timeline[2:]) == pytest.approx(1000 / report.mean_ms, rel=0.02)
    assert report.fps < 20
    assert report.late_frames == 4
    assert (report.lines[0].line, report.lines[0].text) == (13, "total += i * 0.25")
    assert (finding.file, finding.line, finding.is_error) == ("code.py", 13, True)
    assert (report.seconds < 0.2) == replaying


def test_missing_sixty_frames_a_second_is_reported_but_is_no_finding(profiled):
    profiler = profiled(CLOCKED.replace("30", "60").format(turns=2400))
    assert profiler.report().late_frames == 11
    assert profiler.findings() == []


def test_a_slower_chip_takes_longer(profiled):
    body = CLOCKED.format(turns=200)
    times = [
        profiled(body, 4, board).report().mean_python_ms
        for board in ("pico2", "picopad", "gamebuino")
    ]
    assert times == sorted(times)


@pytest.mark.parametrize("replaying", [False, True])
def test_a_fixed_sleep_comes_on_top_of_the_work(profiled, replaying):
    body = "while True:\n    sum(range(5000))\n    scene.refresh()\n    time.sleep(0.02)"
    report = profiled(body, replaying=replaying).report()
    assert report.mean_ms > 5
    assert report.fps == pytest.approx(1000 / (20 + report.mean_ms), rel=0.02)


def test_spinning_on_the_time_is_waiting(profiled):
    body = """
        due = time.monotonic()
        while True:
            if time.monotonic() >= due:
                due += 0.04
                hero.x += 1
                scene.refresh()
    """
    report = profiled(body, frames=26).report()
    assert report.mean_ms < 2
    assert frame_rate(report.timeline[2:]) == pytest.approx(25, abs=0.5)


def test_a_game_that_only_renders_has_frames(program):
    body = """
        while True:
            pg.render(board.DISPLAY, [hero], strips[0], 0, 0, 8, 8)
            time.sleep(0.05)
    """
    with Game(program(body)) as game:
        profiler = Profiler(game)
        game.wait(1)
    assert profiler.report().fps == pytest.approx(20, abs=0.5)


def test_the_wire_hides_a_quick_callback_but_not_a_slow_one(profiled):
    body = """
        scene.add(pg.StripDraw(lambda *area: sum(range({turns})), 0, 0, 320, 240))
        while True:
            scene.invalidate()  # or there would be nothing to send
            scene.refresh()
    """
    quick, slow = (profiled(body.format(turns=turns), 3).report() for turns in (10, 1000))
    assert quick.mean_callback_ms < 0.5 < 20 < slow.mean_callback_ms
    assert slow.mean_python_ms < 1


def test_garbage_brings_collections(profiled):
    body = "while True:\n    junk = bytearray({size})\n    scene.refresh()"
    little, much = (profiled(body.format(size=size), 30).report() for size in (10, 10_000))
    assert little.mean_collection_ms == 0
    assert much.worst_cause == "a garbage collection"


def test_each_note_takes_time_until_it_ends(profiled):
    body = """
        import audiopwmio, synthio
        synth = synthio.Synthesizer(sample_rate=22050)
        audiopwmio.PWMAudioOut(board.AUDIO).play(synth)
        for frame in range(12):
            if frame == 3:
                synth.press(range(60, 68))
            if frame == 6:
                synth.release_all()
            scene.invalidate()
            scene.refresh()
    """
    sound = [frame.sound_ms for frame in profiled(body).report().timeline]
    assert sound[4] > sound[2] + 1
    assert sound[11] == pytest.approx(sound[2], abs=0.1)


def test_the_overlay_can_start_and_stop_in_mid_game(program, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    import pygame
    from picogame.sim.overlay import Overlay

    pygame.font.init()
    path = program(CLOCKED.format(turns=6000))
    with Game(path) as game:
        game.step(9)
        plain = game.now
    with Game(path) as game:
        game.step(3)
        overlay = Overlay(game)
        game.step(3)
        caption = overlay.caption()
        overlay.close()
        game.step(3)
        assert game.now == plain
    assert 5 < int(caption.split()[1]) < 20
    assert "frames a second" in caption


def test_the_report_has_the_rate_the_lines_and_a_plot(program, picogame):
    path = program(CLOCKED.format(turns=100))
    text = picogame("profile", path, "--frames", 20, "--plot", "plot.png").stdout
    for words in "30 of 30 frames a second", "code.py:13", "Advice", "RAM: ":
        assert words in text
    assert len(Image.open("plot.png").getcolors(1 << 16)) > 3
    report = json.loads(picogame("profile", path, "--frames", 20, "--json").stdout)
    parts = "python", "callback", "refresh", "render", "collection", "sound"
    assert sum(report[f"mean_{part}_ms"] for part in parts) == pytest.approx(report["mean_ms"])


def test_a_recording_of_version_1_is_profiled_as_it_was_played(program, picogame, headless):
    path = program(CLOCKED.format(turns=3000) + "    print(time.monotonic())")
    replay = "--replay", Path(__file__).with_name("recording_1") / "run.json", "--frames", 6
    played, result = headless(path, *replay).stdout, picogame("profile", path, *replay)
    assert len(played.split()) == 5
    assert played in result.stderr
    assert "frames a second" in result.stdout


def test_every_price_belongs_to_a_measured_statement():
    measured = runpy.run_path(str(BENCH / "timing/operations.py"))
    tables = "ONE_AT_A_TIME", "BY_THE_NUMBER", "COLLECTIONS", "SOUNDS"
    assert prices.measured().cycles.keys() <= {kind for name in tables for kind in measured[name]}
