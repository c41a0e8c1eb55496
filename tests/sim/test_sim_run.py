import json
import os
import subprocess
import wave
from importlib import resources
from pathlib import Path

import pytest
from PIL import Image, ImageSequence

DICE = """
    import random, audiopwmio, synthio
    synth = synthio.Synthesizer()
    audiopwmio.PWMAudioOut(board.AUDIO).play(synth)
    while True:
        for name in {"ant", "bee", "cow", "dog", "eel", "fox"}:
            hero.move(random.randrange(200) + ord(name[0]), int(time.monotonic() * 100))
            synth.release_all_then_press(ord(name[0]) - random.randrange(30))
            scene.refresh()
            time.sleep(0.03)
"""
COUNTER = """
    from microcontroller import nvm
    nvm[0] = (nvm[0] + 1) % 256
    print(nvm[0])
"""


def hero_at(path):
    return Image.open(path).getbbox()[:2]


def test_frames_stop_the_game_and_the_screenshot_is_that_frame(program, headless):
    body = """
        try:
            while True:
                hero.x += 1
                scene.refresh()
                time.sleep(1000)
        finally:
            hero.x = 200
            scene.refresh()
    """
    result = headless(program(body).parent, "--frames", 7, "--screenshot", "shot.png")
    assert (result.returncode, result.stderr, hero_at("shot.png")) == (0, "", (7, 0))


def test_presses_and_seconds_work_on_a_title_that_only_polls(program, headless):
    body = """
        import picogame_input
        buttons = picogame_input.Buttons()
        while True:
            buttons.poll()
            if buttons.just_pressed(buttons.A):
                print(round(time.monotonic(), 2))
    """
    result = headless(program(body), "--seconds", 2, "--press", "0.5:A,1-1.5:A,2.5:A")
    assert (result.returncode, result.stdout.split()) == (0, ["0.5", "1.0"])


def test_frames_that_never_come_end_the_run_with_a_hint(program, headless):
    result = headless(program("while True: time.sleep(0.03)"), "--frames", 5)
    assert result.returncode == 0
    assert "--press" in result.stderr


def test_an_error_shows_the_games_own_lines(program, headless):
    program("def fail():\n    raise KeyError('door')\nfail()", "rooms.py", "")
    result = headless(program("scene.refresh()\nimport rooms"), "--screenshot", "shot.png")
    files = [
        Path(line.split('"')[1]).name for line in result.stderr.splitlines() if "File " in line
    ]
    assert (result.returncode, files) == (1, ["code.py", "rooms.py", "rooms.py"])
    assert result.stderr.endswith("KeyError: 'door'\n")
    assert hero_at("shot.png") == (0, 0)


@pytest.mark.parametrize(
    ("body", "status", "said"),
    [("raise SystemExit(3)", 3, ""), ("raise SystemExit", 0, ""), ("if", 1, "SyntaxError")],
)
def test_the_exit_status_is_the_games(program, headless, body, status, said):
    result = headless(program(body))
    assert result.returncode == status
    assert said in result.stderr


def test_a_swallowed_error_is_reported_and_the_game_goes_on(program, headless):
    body = "import picogame_rand\ntry: picogame_rand.Bag([], None)\nexcept Exception: print('on')"
    result = headless(program(body))
    assert (result.returncode, result.stdout) == (0, "on\n")
    assert "picogame_rand.py" in result.stderr
    assert "ValueError" in result.stderr


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        (["--press", "1:JUMP"], "JUMP"),
        (["--board", "toaster"], "picopad"),
        (["--seconds", "nan"], "a number"),
        (["--screenshot", "shot.txt"], ".txt"),
        (["--replay", "game/code.py"], "not a recording"),
        (["--save", "game/code.py"], "not a save file"),
    ],
)
def test_a_mistake_gets_one_line_before_the_game_starts(program, headless, options, complaint):
    result = headless(program("print('started')"), *options)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert complaint in result.stderr


def test_two_headless_runs_are_identical(program, headless, tmp_path):
    for run in "ab":
        headless(program(DICE), "--seconds", 1, "--gif", f"{run}.gif", "--wav", f"{run}.wav")
    for kind in ("gif", "wav"):
        assert (tmp_path / f"a.{kind}").read_bytes() == (tmp_path / f"b.{kind}").read_bytes()
    with wave.open("a.wav") as sound:
        assert sound.getnframes() == sound.getframerate()
        assert any(sound.readframes(10_000))


def test_a_gif_has_each_frame_for_its_time(program, headless):
    body = "while True:\n hero.x += 10\n scene.refresh()\n time.sleep(0.5)"
    headless(program(body), "--board", "desktop", "--seconds", 1.4, "--gif", "film.gif")
    with Image.open("film.gif") as film:
        frames = [
            (frame.convert("RGB").getbbox(), frame.info["duration"])
            for frame in ImageSequence.Iterator(film)
        ]
    assert frames[:3] == [((10, 0, 18, 8), 500), ((20, 0, 28, 8), 500), ((30, 0, 38, 8), 400)]


def test_headless_saves_last_only_in_a_named_file(program, headless):
    game = program(COUNTER)
    assert [headless(game, "--save", "slot").stdout for _ in range(2)] == ["0\n", "1\n"]
    result = headless(game)
    assert result.stdout == "0\n"
    assert "--save" in result.stderr


def test_a_recording_of_version_1_replays(program, headless, tmp_path):
    stored = {
        "picogame_recording": 1,
        "board": "gamebuino",
        "seed": 7,
        "nvm": "2a",
        "end_ns": 900_000_000,
        "buttons": [[450_000_000, "START", True], [650_000_000, "START", False]],
    }
    (tmp_path / "run.json").write_text(json.dumps(stored))
    body = """
        import digitalio, microcontroller, random
        start = digitalio.DigitalInOut(board.SW_START)
        print(board.DISPLAY.width, microcontroller.nvm[0], random.randrange(100))
        while True:
            print(int(start.value), end="")
            time.sleep(0.1)
    """
    assert headless(program(body), "--replay", "run.json").stdout == "160 42 41\n111110011"


def test_a_stored_recording_of_a_game_with_sets_replays_and_records_again(headless):
    folder = Path(__file__).with_name("recording_1")
    printed = (folder / "printed.txt").read_text()
    assert headless(folder, "--replay", folder / "run.json", "--record", "copy").stdout == printed
    assert headless(folder, "--replay", "copy").stdout == printed


def test_a_board_may_be_a_file_of_ones_own(program, picogame, headless, tmp_path):
    picopad = resources.files("picogame.boards").joinpath("picopad.toml").read_text()
    (tmp_path / "mine.toml").write_text(picopad.replace("width = 320", "width = 240"))
    game = program("scene.refresh()\nprint(board.DISPLAY.width)")
    assert headless(game, "--board", "mine.toml", "--record", "run.json").stdout == "240\n"
    assert headless(game, "--board", "mine.toml", "--replay", "run.json").stdout == "240\n"
    assert "mine" in picogame("profile", game, "--board", "mine.toml").stdout


def test_a_bare_board_has_the_buttons_that_the_settings_wire(program, headless):
    program('PICOGAME_BUTTONS = "A=GP2 START=GP3"', "settings.toml", "")
    game = program("print('played')", prelude="")
    assert headless(game, "--board", "pico", "--press", "1:START").stdout == "played\n"
    assert "no button 'B'" in headless(game, "--board", "pico", "--press", "1:B").stderr


def test_a_headless_run_loads_no_heavy_library(program, headless):
    body = """
        import sys, picogame_synth
        picogame_synth.Synth().sfx(picogame_synth.note(60))
        scene.refresh()
        print(sorted({"numpy", "pygame", "PIL"} & set(sys.modules)))
    """
    assert headless(program(body)).stdout == "[]\n"


def test_a_pipe_is_written_to_and_not_replaced(program, command, tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    subprocess.run([*command, "run", "--headless", program(""), "--record", pipe], check=True)
    assert b"picogame_recording" in os.read(reader, 4096)
    os.close(reader)


def test_the_game_is_the_current_folder_by_default(program, headless):
    refused = headless()
    assert refused.returncode == 1
    assert "has no code.py or main.py" in refused.stderr
    os.chdir(program("print('played')").parent)
    assert headless().stdout == "played\n"
