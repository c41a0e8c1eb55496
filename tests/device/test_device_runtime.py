"""What a program may expect around `main`: constructors, the C library, interrupts and sound."""

import csv
import io
import json
import subprocess
import wave
from pathlib import Path

import numpy as np
import picogame as pg
import pytest
from PIL import Image

HERE = Path(__file__).parent
ROOT = HERE.parents[1]


def build(folder, *options):
    subprocess.run(["cmake", HERE / "runtime", "-B", folder, "-G", "Ninja", *options], check=True)
    subprocess.run(["cmake", "--build", folder], check=True)
    return folder


@pytest.fixture(scope="module")
def consoles(images, tmp_path_factory):
    toolchain = ROOT / "cmake/cortex-m0plus.cmake"
    return build(tmp_path_factory.mktemp("consoles"), "--toolchain", toolchain)


@pytest.fixture(scope="module")
def desktop(tmp_path_factory):
    return build(tmp_path_factory.mktemp("desktop"))


def assert_shows_the_line(picture):
    ink = bytearray(128 * 12)
    pg.draw_text8(ink, 128, "sine 0.4794 7", pg.FONT)
    assert picture.crop((0, 0, 128, 12)).convert("L").tobytes() == ink.replace(b"\1", b"\xff")


def test_cpp_runs_on_the_picopad(consoles, tmp_path):
    command = ["node", HERE / "play.mjs", consoles / "runtime_picopad.uf2", tmp_path / "last.png"]
    assert json.loads(subprocess.check_output(command, input="2 -", text=True))["errors"] == []
    assert_shows_the_line(Image.open(tmp_path / "last.png"))


def test_a_converted_map_shows_on_the_picopad_from_cpp(consoles, tmp_path):
    command = ["node", HERE / "play.mjs", consoles / "level.elf", tmp_path / "last.png"]
    assert json.loads(subprocess.check_output(command, input="2 -", text=True))["errors"] == []
    picture = Image.open(tmp_path / "last.png").convert("RGB")
    water, grass = picture.getpixel((20, 28)), picture.getpixel((90, 20))
    assert (np.argmax(water), np.argmax(grass)) == (2, 1)


def test_cpp_links_for_the_meta(consoles):
    symbols = subprocess.check_output(
        ["arm-none-eabi-nm", consoles / "runtime_meta.elf"], text=True
    )
    places = {line.split()[-1]: line.split()[0] for line in symbols.splitlines()}
    assert places["pg_constructors_start"] < places["pg_constructors_end"]
    assert {"snprintf", "sinf"} <= places.keys()


def test_cpp_and_libm_work_on_the_desktop(desktop):
    picture = subprocess.check_output(desktop / "runtime_headless", input=b"2 -")
    assert_shows_the_line(Image.open(io.BytesIO(picture)))
    assert subprocess.run(desktop / "waves_headless").returncode == 0


def test_a_handler_may_divide_and_the_heap_has_an_end(consoles):
    command = ["node", ROOT / "bench/referee/referee.js", consoles / "interrupts_picopad.elf"]
    done = subprocess.run([*command, "--seconds", "1"], capture_output=True, text=True, check=True)
    assert done.stderr == "ok\n"


def test_a_refresh_takes_the_stack_that_the_manual_says(consoles):
    command = ["node", ROOT / "bench/referee/referee.js", consoles / "stack_picopad.elf"]
    done = subprocess.run([*command, "--seconds", "1"], capture_output=True, text=True, check=True)
    sprite, blended, text = map(int, done.stderr.split())
    assert 2048 < blended <= sprite <= 3072
    assert text <= 3200


@pytest.fixture(scope="module")
def notes(consoles):
    """What notes.c does at the speaker's pin, from 0 to 1, and the times of its marked work."""
    command = ["node", ROOT / "bench/referee/referee.js", consoles / "notes.elf", "--each"]
    command += ["--miss", "112", "--seconds", "2", "--sound", consoles / "notes.wav"]
    rows = csv.DictReader(subprocess.check_output(command, text=True).splitlines())
    with wave.open(str(consoles / "notes.wav")) as file:
        levels = np.frombuffer(file.readframes(-1), "<i2") / 32767
        return levels, file.getframerate(), [float(row["mean_ms"]) for row in rows]


def test_a_note_is_one_unbroken_sine_while_the_whole_screen_is_repainted(notes):
    levels, rate, _ = notes
    start = np.flatnonzero(levels)[0]
    note = levels[start + rate // 30 : start + rate * 49 // 100] - 0.5
    turns = np.arange(len(note)) / rate
    pitches = np.arange(430, 450, 0.02)
    waves = np.exp(2j * np.pi * np.outer(pitches, turns))
    strengths = 2 * (waves.conj() @ note) / len(note)
    best = np.argmax(abs(strengths))
    assert pitches[best] == pytest.approx(440, abs=0.25)
    assert abs(strengths[best]) == pytest.approx(0.25, abs=0.01)
    # A gap of a single sample would put all that follows out of step.
    rest = np.convolve(note - (strengths[best] * waves[best]).real, np.ones(4) / 4)
    assert abs(rest).max() < 0.025


def test_the_pin_glides_from_low_and_back(notes):
    levels, rate, _ = notes
    around = levels[np.flatnonzero(levels)[0] - 10 :][: rate * 65 // 100]
    assert abs(np.diff(around)).max() < 0.11  # the sine's own steepest step is 0.07
    assert not around[rate * 56 // 100 :].any()


def test_four_voices_take_at_most_8_percent_of_the_processor(notes):
    silent_ms, sounding_ms = notes[2]
    assert 0.01 < 1 - silent_ms / sounding_ms <= 0.08


def test_the_desktop_plays_the_note_too(tmp_path, desktop):
    raw = tmp_path / "sound.raw"
    subprocess.run(
        desktop / "beep_headless", input=b"20 -", env={"PICOGAME_SOUND": raw}, capture_output=True
    )
    assert np.argmax(abs(np.fft.rfft(np.fromfile(raw, np.int16), 22050))) == 440
