import signal
import subprocess
import time
import wave

import pytest
from picogame.sim.recording import Recording
from PIL import Image

ENDLESS = """
    import microcontroller
    microcontroller.nvm[0] = 42
    print("saved", flush=True)
    while True:
        hero.x = (hero.x + 1) % 300
        scene.refresh()
        sum(range(100_000))
"""


@pytest.fixture
def running(program, command):
    files = "--save slot --record run.json --screenshot shot.png --gif film.gif --wav sound.wav"
    line = [*command, "run", "--headless", program(ENDLESS), "--press", "0-99:A", *files.split()]

    def as_in_a_terminal():  # a job in the background inherits these as ignored
        for number in signal.SIGINT, signal.SIGHUP:
            signal.signal(number, signal.SIG_DFL)

    with subprocess.Popen(line, stdout=subprocess.PIPE, preexec_fn=as_in_a_terminal) as process:
        try:
            process.stdout.readline()
            yield process
        finally:
            process.kill()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_ends_the_run_with_all_its_files(running, headless, tmp_path, number):
    running.send_signal(number)
    assert running.wait(60) == 128 + number
    headless("game", "--replay", "run.json", "--screenshot", "again.png")
    assert (tmp_path / "again.png").read_bytes() == (tmp_path / "shot.png").read_bytes()
    with wave.open("sound.wav") as sound, Image.open("film.gif") as film:
        assert sound.getnframes() and film.size == (320, 240)


def test_a_kill_leaves_the_save_and_the_recording_so_far(running, tmp_path):
    while running.poll() is None and not (tmp_path / "run.json").exists():
        time.sleep(0.05)
    running.kill()
    recording = Recording.read(tmp_path / "run.json")
    assert (recording.changes, recording.end > 0) == ([(0, "A", True)], True)
    assert (tmp_path / "slot").read_bytes()[0] == 42
