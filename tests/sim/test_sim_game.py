import os
import sys
import time

import picogame as pg
import pytest
from picogame.sim import BOARDS, CIRCUITPYTHON, Device, Game, Stuck

WHITE = pg.rgb565(255, 255, 255)
WALKER = """
    import keypad
    keys = keypad.Keys([board.SW_RIGHT], value_when_pressed=False)
    held = False
    while True:
        while event := keys.events.get():
            held = event.pressed
        hero.x += held
        scene.refresh()
        time.sleep(0.1)
"""


def test_step_runs_exactly_that_many_refreshes(program):
    with Game(program("while True:\n hero.x += 1\n scene.refresh()")) as game:
        game.step(5)
        assert (game.frames, game.globals["hero"].x) == (5, 5)
        assert (game.pixel(4, 0), game.pixel(5, 0)) == (0, WHITE)
        assert game.picture().getpixel((5, 0)) == (255, 255, 255)


def test_render_is_not_a_frame(program):
    body = """
        turns = 0
        while True:
            turns += 1
            pg.render(board.DISPLAY, [], strips[0], 0, 0, 8, 8)
            scene.refresh()
    """
    with Game(program(body)) as game:
        game.step(4)
        assert game.globals["turns"] == 4


def test_held_buttons_reach_the_program(program):
    with Game(program(WALKER)) as game:
        game.step(2)
        game.hold("right")
        game.step(3)
        game.release("RIGHT")
        game.step(3)
        assert game.globals["hero"].x == 3


def test_a_script_follows_game_time(program):
    with Game(program(WALKER), press="1-2:RIGHT") as game:
        game.wait(1)
        assert game.globals["hero"].x == 0
        game.wait(2)
        assert game.globals["hero"].x == 10
        assert game.now == 3


@pytest.mark.parametrize(
    ("script", "complaint"),
    [
        ("1:JUMP", "no button 'JUMP'"),
        ("1:START", "this board has UP"),
        ("A", "neither"),
        ("-1:A", "neither"),
        ("nan:A", "neither"),
        ("3-1:A", "must end after"),
    ],
)
def test_a_bad_script_is_refused(script, complaint):
    with Device() as device, pytest.raises(ValueError, match=complaint):
        device.script(script)


def test_overlapping_presses_hold_the_button_throughout():
    with Device() as device:
        device.script("1-3:A, 2-4:a+B")
        device.wait(3.5)
        assert device.buttons.is_down("A")
        assert device.buttons.is_down("B")
        device.wait(1)
        assert not device.buttons.is_down("A")


@pytest.mark.parametrize(
    "poll", ["time.monotonic()", "time.sleep(0)", "pin.value", "supervisor.ticks_ms()"]
)
def test_time_passes_in_a_loop_that_only_polls(program, poll):
    body = f"""
        import digitalio, supervisor
        pin = digitalio.DigitalInOut(board.SW_A)
        while True:
            {poll}
    """
    with Game(program(body)) as game:
        game.wait(0.5)
        assert (game.now, game.running) == (0.5, True)


@pytest.mark.parametrize("nap", [0.03, 10, 1000])
def test_step_gives_up_on_a_title_screen_but_not_on_a_long_sleep(program, nap):
    body = f"time.sleep(3600)\nscene.refresh()\nwhile True: time.sleep({nap})"
    with Game(program(body)) as game:
        game.step()
        with pytest.raises(Stuck, match="waiting for a button"):
            game.step()


def test_an_endless_computation_is_reported_with_its_line(program):
    with Game(program("while True: pass")) as game:
        game.patience = 0.1
        with pytest.raises(Stuck) as caught:
            game.step()
        assert "code.py" in game.describe(caught.value)


@pytest.mark.parametrize("handler", ["except Exception", "except"])
def test_a_program_cannot_catch_its_way_out_of_being_stopped(program, handler):
    body = f"turns = 0\nwhile True:\n try: scene.refresh(); turns += 1\n {handler}: pass"
    with Game(program(body)) as game:
        game.step(3)
    assert game.globals["turns"] == 2


def test_an_error_comes_out_of_step(program):
    with Game(program("scene.refresh()\n1 / 0")) as game:
        game.step()
        with pytest.raises(ZeroDivisionError):
            game.step()
        assert not game.running


@pytest.mark.parametrize(
    ("fault", "kind"),
    [
        ("picogame_rand.Bag([], None)", ValueError),
        ("picogame_clock.Clock(speed=1)", TypeError),
        ("picogame_clock.Clock().tock()", AttributeError),
        ("picogame_clock.Watch", AttributeError),
        ("import picogame_missing", ModuleNotFoundError),
        ("audiocore.RawSample([1])", TypeError),
        ("pg.Canvas(320, 240)", MemoryError),
        ("import smoke", None),
        ("pg.xip_map", None),
        ("open('/rom/level.bin')", None),
        ("1 / 0", None),
    ],
)
def test_only_swallowed_errors_of_our_own_are_reported(program, fault, kind):
    body = f"""
        import audiocore, picogame_clock, picogame_rand
        for _ in range(3):
            try:
                {fault}
            except Exception:
                pass
    """
    with Game(program(body)) as game:
        game.step()
        assert [f"\n{kind.__name__}: " in text for text in game.swallowed] == [True] * bool(kind)


def test_a_file_written_to_the_root_goes_to_the_games_folder(program):
    path = program("""
        import os
        os.mkdir("/scores")
        with open("/scores/draft", "w") as file:
            file.write("12")
        os.rename("/scores/draft", "/best.txt")
        os.rmdir("/scores")
        found = sorted(os.listdir("/"))
    """)
    with Game(path) as game:
        game.step()
    assert game.globals["found"] == ["best.txt", "code.py"]
    assert path.with_name("best.txt").read_text() == "12"


def test_the_program_is_main_in_its_own_folder(program):
    program("VALUE = 1", "platform.py", "")  # the name of a module that the host has loaded
    program("VALUE = 2", "lib/helper.py", "")
    program("three", "data.txt", "")
    path = program("""
        import __main__, helper, os, platform
        with open("data.txt") as near, open("/data.txt") as rooted:
            seen = platform.VALUE, helper.VALUE, near.read(), rooted.read(), __main__.hero is hero
    """)
    before = os.getcwd(), list(sys.path), sys.modules["platform"], sys.modules["__main__"]
    with Game(path.parent) as game:
        game.step()
    assert game.globals["seen"] == (1, 2, "three", "three", True)
    assert (game.globals["__name__"], game.globals["__file__"]) == ("__main__", str(path))
    assert before == (os.getcwd(), sys.path, sys.modules["platform"], sys.modules["__main__"])
    assert not {"board", "helper"} & set(sys.modules)
    assert not list(path.parent.rglob("__pycache__"))


def test_only_board_code_gets_the_virtual_clock(program):
    with Game(program("time.sleep(5)\nthen = time.monotonic()")) as game:
        game.wait(6)
        assert __import__("time") is time
    assert game.globals["then"] == pytest.approx(5, abs=0.001)


def test_the_date_is_in_whole_seconds(played):
    seen = played("import time\ntime.sleep(2.7)\nt = time.time(), time.mktime(time.localtime())")
    assert repr(seen["t"]) == "(1577836802, 1577836802)"


def test_a_file_with_a_byte_order_mark_and_crlf_runs(tmp_path):
    (tmp_path / "main.py").write_bytes(
        "\ufeffname = 'Žofie'\r\nimport os\r\nx = os.getenv('X')".encode()
    )
    (tmp_path / "settings.toml").write_bytes("\ufeffX = 0x60\r\n".encode())
    with Game(tmp_path) as game:
        game.step()
    assert (game.globals["name"], game.globals["x"]) == ("Žofie", "96")


def test_the_seed_decides_all_chance(program):
    path = program("import os, random\nrolls = random.random(), os.urandom(4), time.monotonic()")

    def rolls(seed):
        with Game(path, seed=seed) as game:
            game.step()
        return game.globals["rolls"]

    assert rolls(1) == rolls(1)
    assert all(one != other for one, other in zip(rolls(1), rolls(2), strict=True))


def test_asyncio_waits_in_game_time(program):
    body = """
        import asyncio
        async def blink():
            while True:
                await asyncio.sleep(100)
                scene.refresh()
        async def main():
            await asyncio.gather(asyncio.create_task(blink()))
        asyncio.run(main())
    """
    with Game(program(body)) as game:
        game.step(2)
        assert game.now == pytest.approx(200, abs=0.1)


@pytest.mark.parametrize("board", [name for name in BOARDS if BOARDS[name].controller != "dvi"])
def test_every_board_shows_a_game_and_reads_its_buttons(program, board):
    body = """
        import picogame_game, picogame_input
        scene = picogame_game.setup()[0]
        scene.add(hero)
        buttons = picogame_input.Buttons()
        while True:
            hero.x = 8 if buttons.poll() == buttons.B else 0
            scene.refresh()
    """
    with Game(program(body), board) as game:
        game.hold("B")
        game.step(2)
        assert game.picture().size == BOARDS[board].size
        assert (game.pixel(0, 0), game.pixel(8, 0)) == (0, WHITE)
        assert not game.swallowed


def test_modules_can_be_left_out():
    with Device(), pytest.raises(ImportError):
        import machine
    with Device("oled", without=CIRCUITPYTHON):
        import machine

        assert machine.I2C(0).scan() == [0x3C]
        with pytest.raises(ImportError):
            __import__("board")
