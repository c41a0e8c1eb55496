"""Songs and sounds that were converted, as one game plays them on either interpreter."""

import runpy
import wave
from types import SimpleNamespace

import numpy as np
import pytest
from click.testing import CliRunner
from picogame.cli import main
from picogame.sim.memory.install import Install

RATE = 44100
SONG = """
lead = sine sustain 100 release 5
bass = triangle sustain 100 release 5

lead: C6 -
loop
lead: A5 - . .
bass: A3 - E4 -
"""


@pytest.fixture(params=["CircuitPython", "MicroPython"])
def rig(boot, request):
    return boot(sound=True, install=Install(request.param == "MicroPython"))


@pytest.fixture(scope="module")
def convert(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sounds")
    (folder / "theme.song").write_text(SONG)
    with wave.open(str(folder / "hit.wav"), "wb") as file:
        file.setparams((1, 2, 44100, 0, "NONE", ""))
        file.writeframes((9000 * np.sin(np.arange(3600) * 0.1)).astype("<i2").tobytes())

    def convert(name, *options):
        output = str(folder / f"{len([*folder.iterdir()])}.py")
        done = CliRunner().invoke(main, ["convert", str(folder / name), "-o", output, *options])
        assert done.exit_code == 0, done.output
        return runpy.run_path(output)

    assets = {"theme": convert("theme.song"), "hit": convert("hit.wav")}
    assets["rough"] = convert("hit.wav", "--rate", "8000", "--bits", "8")
    return lambda name: SimpleNamespace(**assets[name])


def heard(rig, seconds):
    """The frequencies in the middle of that time, to the nearest 20 Hz."""
    start = len(rig.device.samples())
    rig.device.wait(seconds)
    samples = rig.device.samples()[start:]
    middle = samples[len(samples) // 5 : -len(samples) // 5]
    power = abs(np.fft.rfft(middle * np.hanning(len(middle)), RATE))
    peaks = (power[1:-1] > power[:-2]) & (power[1:-1] > power[2:]) & (power[1:-1] > power.max() / 4)
    return [20 * round((hertz + 1) / 20) for hertz in np.flatnonzero(peaks)]


def test_a_song_has_its_voices_and_returns_to_its_loop(rig, convert):
    rig.synth.Synth().music(convert("theme"))
    assert [heard(rig, 0.5) for _ in range(7)] == [[1040], *[[220, 880], [320]] * 3]


def test_effects_play_over_a_song(rig, convert):
    synth = rig.synth.Synth()
    synth.music(convert("theme"))
    synth.sfx(rig.synth.note(74, rig.synth.SINE, sustain=1, amplitude=0.4))
    assert [heard(rig, 0.5) for _ in range(2)] == [[580, 1040], [220, 580, 880]]
    synth.set_levels(music=0)
    assert heard(rig, 0.5) == [580]
    synth.set_levels(music=0.4, sfx=0)
    assert heard(rig, 0.5) == [220, 880]
    synth.music(rig.synth.melody("A4 - - -", 240, rig.synth.SINE))
    assert heard(rig, 1) == [440]
    synth.music(convert("theme"))
    synth.stop_music()
    assert heard(rig, 1) == []


def test_a_song_that_does_not_loop_ends(rig, convert):
    audio = rig.audio.Audio()
    audio.music(convert("theme"), loop=False, volume=0.4)
    assert [heard(rig, 0.5) for _ in range(3)] == [[1040], [220, 880], [320]]
    assert heard(rig, 0.5) == [] and not audio.is_playing
    with pytest.raises(ValueError, match="music"):
        audio.sfx(convert("theme"))


@pytest.mark.parametrize("name", ["hit", "rough"])
def test_a_sample_keeps_its_pitch_and_length(rig, convert, name):
    audio, asset = rig.audio.Audio(), convert(name)
    for _ in range(2):
        audio.sfx(asset)
        assert heard(rig, 0.07) == [700] and audio.is_playing
        rig.device.wait(0.03)
        assert not audio.is_playing


def test_sounds_end_on_time_when_nobody_listens(boot):
    rig = boot(install=Install(True))
    audio = rig.audio.Audio()
    audio.sfx(rig.audio.tone(440, 300))
    rig.device.wait(0.28)
    assert audio.is_playing
    rig.device.wait(0.04)
    assert not audio.is_playing


def test_micropython_is_silent_on_other_chips(boot):
    rig = boot("oled", install=Install(True))
    assert not rig.synth.AVAILABLE and rig.audio.Audio().sfx(rig.audio.tone()) == 1
