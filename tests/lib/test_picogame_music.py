"""PICO-8 songs, from the cartridge to the speaker, on either interpreter."""

import runpy
from types import SimpleNamespace

import numpy as np
import pytest
from click.testing import CliRunner
from picogame.cli import main
from picogame.sim import Game
from picogame.sim.memory.install import Install

RATE = 44100
SINE, OFF = 7, 255
A3, A4, E5, A5 = 21, 33, 40, 45


def line(speed, *notes):
    """Of __sfx__. A note is its pitch, wave, volume and effect."""
    return f"00{speed:02x}0000" + "".join("{:02x}{:x}{:x}{:x}".format(*note) for note in notes)


CART = f"""pico-8 cartridge // http://www.pico-8.com
version 42
__lua__
music(0)
__sfx__
{line(2, *[(A4, SINE, 7, 0)] * 16, *[(E5, SINE, 7, 0)] * 16)}
{line(9, (1, 9, 5, 6))}
{line(16, (A3, SINE, 7, 0), (A3, SINE, 7, 0), (0, 0, 0, 0), (A5, SINE, 7, 0))}
__music__
01 00024344
02 02414344
00 41424344
04 41004301

"""


@pytest.fixture(params=["CircuitPython", "MicroPython"])
def install(request):
    return Install(request.param == "MicroPython")


@pytest.fixture
def rig(boot, install):
    return boot(sound=True, install=install)


@pytest.fixture
def convert(tmp_path):
    def convert(*options, text=CART, encoding="utf-8"):
        (tmp_path / "tune.p8").write_bytes(text.encode(encoding))
        done = CliRunner().invoke(main, ["convert", str(tmp_path / "tune.p8"), "--force", *options])
        made = {} if done.exit_code else runpy.run_path(str(tmp_path / "tune.py"))
        return SimpleNamespace(output=done.output, **made)

    return convert


def sfx(speed, *notes):
    rows = b"".join(bytes((p, 16 * wave + volume, effect)) for p, wave, volume, effect in notes)
    return speed, 0, 0, rows.ljust(96, b"\0")


def alone(*arguments):
    return SimpleNamespace(SFX={0: sfx(*arguments)}, PATTERNS=((0, OFF, OFF, OFF, 4),))


def record(rig, player, seconds, step=0.004):
    start = len(rig.device.samples())
    while len(rig.device.samples()) < start + seconds * RATE:
        rig.device.wait(step)
        player.tick()
    return rig.device.samples()[start:].astype(float)


def played(rig, bank, seconds, **options):
    player = rig.music.Player(rig.synth.Synth(), bank, **options)
    player.play()
    return record(rig, player, seconds)


def part(samples, start, end):
    return samples[int(start * RATE) : int(end * RATE)]


def pitches(samples, start, end):
    """Those that sound in that time, as PICO-8 numbers them."""
    cut = part(samples, start, end)
    power = abs(np.fft.rfft(cut * np.hanning(len(cut)), RATE))
    peaks = (power[1:-1] > power[:-2]) & (power[1:-1] > power[2:]) & (power[1:-1] > power.max() / 2)
    return [round(12 * np.log2((hertz + 1) / 65.406)) for hertz in np.flatnonzero(peaks)]


def pitch_at(samples, seconds, span=0.012):
    """The strongest, with its fraction."""
    cut = part(samples, seconds - span / 2, seconds + span / 2)
    return 12 * np.log2(abs(np.fft.rfft(cut * np.hanning(len(cut)), RATE)).argmax() / 65.406)


def loudness(samples, seconds):
    return part(samples, seconds - 0.02, seconds + 0.02).std()


def test_a_cartridge_becomes_a_bank(convert):
    tune = convert()
    assert tune.PATTERNS == ((0, 2, OFF, OFF, 1), (2, OFF, OFF, OFF, 2))
    assert tune.SFX[2] == sfx(16, *[(A3, SINE, 7, 0)] * 2, (0, 0, 0, 0), (A5, SINE, 7, 0))
    assert tune.SFX.keys() == {0, 2} and "left out: patterns 3-3" in tune.output


def test_patterns_and_channels_are_chosen(convert):
    tune = convert("--patterns", "2-3")
    assert tune.PATTERNS == ((OFF,) * 4 + (0,), (OFF, 0, OFF, 1, 4))
    assert tune.SFX[1] == sfx(9, (1, 3, 5, 6)) and "custom instruments" in tune.output
    tune = convert("--patterns", "3", "--channels", "2")
    assert tune.PATTERNS == ((OFF, 0, OFF, OFF, 4),) and tune.SFX.keys() == {0}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_cartridge_as_notepad_saves_it(convert, encoding):
    assert convert(text=CART.replace("\n", " \r\n"), encoding=encoding).SFX == convert().SFX


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("print(1)", (), "has no music"),
        (CART, ("--patterns", "9-12"), "--patterns 0-3"),
        (CART, ("--patterns", "3-1"), "such as 0-7"),
        (CART, ("--patterns", "3", "--channels", "1"), "no notes"),
        (CART.replace("02 0241", "02 02"), (), "__music__ has '02 024344'"),
        (CART.replace("00020000", "0002000x"), (), "sfx 0 is not all hex"),
    ],
)
def test_what_cannot_be_converted_is_named(convert, text, options, message):
    tune = convert(*options, text=text)
    assert message in tune.output and not hasattr(tune, "SFX")


def test_a_game_imports_a_cartridge_and_plays_it_in_time(tmp_path, install):
    (tmp_path / "tune.p8").write_text(CART)
    (tmp_path / "main.py").write_text(
        "import picogame_clock, picogame_music, picogame_synth, tune\n"
        "player = picogame_music.Player(picogame_synth.Synth(), tune)\n"
        "clock = picogame_clock.Clock(60)\n"
        "player.play()\n"
        "while True:\n"
        "    player.tick()\n"
        "    clock.tick()\n"
    )
    with Game(tmp_path / "main.py", install=install, sound=True) as game:
        game.wait(10)
        samples = game.samples().astype(float)
    samples = samples[np.flatnonzero(samples > 1000)[0] :]
    for start in 0, 4.5, 9:  # a pattern of half a second, and one of four
        heard = [
            pitches(samples, start + row / 8 + 0.05, start + row / 8 + 0.12) for row in range(8)
        ]
        assert [{*each} & {A3, A5} for each in heard] == [{A3}, {A3}, set(), {A5}] * 2
        assert pitch_at(samples, start + 0.35, 0.03) == pytest.approx(E5, abs=1.5)
    assert loudness(samples, 4.45) == 0


@pytest.mark.parametrize(
    ("flags", "first", "order"),
    [
        ((0, 0, 0), 0, [0, 1, 2, 0, 1]),
        ((0, 0, 0), 1, [1, 2, 1, 2, 1]),
        ((0, 1, 0), 0, [0, 1, 2, 1, 2]),
        ((0, 2, 0), 0, [0, 1, 0, 1, 0]),
        ((1, 6, 0), 0, [0, 1, None, None, None]),
    ],
)
def test_the_order_of_patterns(boot, flags, first, order):
    rig = boot()
    patterns = [(OFF, 9, 0, 1, each) for each in flags]
    bank = SimpleNamespace(SFX={0: sfx(0), 1: sfx(50)}, PATTERNS=patterns)
    player = rig.music.Player(rig.synth.Synth(), bank)
    player.play(first)
    seen = []
    for wait in 0.24, 0.02, 0.25, 0.25, 0.25:  # each lasts as its first known sfx does
        rig.device.wait(wait)
        player.tick()
        seen.append(player.pattern if player.playing else None)
    assert seen == order
    with pytest.raises(ValueError, match="0 to 2"):
        player.play(3)


def test_the_last_row_is_whole_and_then_fades(rig):
    samples = played(rig, alone(8, *[(0, 0, 0, 0)] * 31, (A5, SINE, 7, 0)), 2.2)
    assert not part(samples, 0, 1.92).any() and not part(samples, 2.08, 2.2).any()
    assert pitch_at(samples, 1.99) == pytest.approx(A5, abs=0.1)


def test_volume_and_level(rig):
    samples = played(rig, alone(32, (A4, SINE, 7, 0), (A4, SINE, 2, 0)), 0.5)
    assert loudness(samples, 0.4) / loudness(samples, 0.15) == pytest.approx(2 / 7, abs=0.02)


@pytest.mark.parametrize(
    ("wave", "second", "third"),
    [(0, 0, 1 / 9), (1, 1 / 2, 1 / 3), (2, 1 / 2, 1 / 3), (3, 0, 1 / 3), (4, 0.71, 1 / 3),
     (5, 0, 1 / 9), (7, 0, 0)],
)  # fmt: skip
def test_waves_by_their_harmonics(rig, wave, second, third):
    cut = part(played(rig, alone(64, (A3, wave, 7, 0)), 0.4), 0.1, 0.3)
    power = abs(np.fft.rfft(cut * np.hanning(len(cut))))
    assert [power[88], power[132]] / power[44] == pytest.approx([second, third], abs=0.05)


def test_noise_is_wide(rig):
    power = abs(np.fft.rfft(part(played(rig, alone(64, (A3, 6, 7, 0)), 0.4), 0.1, 0.3))) ** 2
    assert power[400:].sum() > power.sum() / 4


@pytest.mark.parametrize(("effect", "way"), [(1, [A4 + 3, A4 + 9, A5]), (3, [A5 - 6, A5 - 18, A3])])
def test_slide_and_drop(rig, effect, way):
    samples = played(rig, alone(128, (A4, SINE, 7, 0), (A5, SINE, 7, effect)), 2.1)
    assert [pitch_at(samples, at) for at in (1.26, 1.76, 2)] == pytest.approx(way, abs=0.7)


def test_vibrato(rig):
    samples = played(rig, alone(255, (A5, SINE, 7, 2)), 1.3)
    way = np.array([pitch_at(samples, 0.1 + at / 120) for at in range(128)]) - A5
    assert [way.min(), way.max()] == pytest.approx([-0.25, 0.25], abs=0.05)
    assert abs(np.fft.rfft(way)).argmax() * 120 / 128 == 7.5


def test_fades(rig):
    notes = [(A4, SINE, 7, effect) for effect in (0, 4, 5)]
    samples = played(rig, alone(128, *notes), 3)
    way = [loudness(samples, at) / loudness(samples, 0.5) for at in (1.25, 1.75, 2.25, 2.75)]
    assert way == pytest.approx([0.25, 0.75, 0.75, 0.25], abs=0.04)


@pytest.mark.parametrize(("effect", "step"), [(6, 2 / 128), (7, 4 / 128)])
def test_arpeggios_go_round_their_four_rows(rig, effect, step):
    chord = [A5, A5 + 4, A5 + 7, A5 + 12]
    notes = [(pitch, SINE, 7 * (pitch == A5 + 4), effect) for pitch in chord]
    samples = played(rig, alone(128, *notes), 2.3)
    way = [round(pitch_at(samples, 1.1 + at / 500, 0.006)) for at in range(400)]
    steady = [a for a, b in zip(way, way[1:], strict=False) if a == b and a in chord]
    changes = [(a, b) for a, b in zip(steady, steady[1:], strict=False) if a != b]
    assert {*changes} == {*zip(chord, chord[1:] + chord[:1], strict=True)}
    assert len(changes) == pytest.approx(0.8 / step, abs=1.5) and loudness(samples, 2.2) == 0


@pytest.mark.parametrize("effect", [0, 7])
def test_it_is_the_synths_music(rig, effect):
    synth = rig.synth.Synth()
    player = rig.music.Player(synth, alone(16, *[(A4, SINE, 7, effect)] * 32))
    player.play()
    full = record(rig, player, 0.3)
    player.play(level=0.5)
    assert record(rig, player, 0.3)[9000:].max() / full[9000:].max() == pytest.approx(0.5, abs=0.15)
    synth.sfx(rig.synth.note(36 + E5, rig.synth.SINE, sustain=1, amplitude=0.3))
    synth.set_levels(music=0)
    assert pitches(record(rig, player, 0.3), 0.1, 0.3) == [E5]
    synth.set_levels(music=0.4, sfx=0)
    assert {*pitches(record(rig, player, 0.3), 0.15, 0.2)} <= {A4 - 1, A4, A4 + 1}
    for end in player.stop, synth.stop_music:
        player.play()
        assert loudness(record(rig, player, 0.2), 0.1)
        end()
        assert not loudness(record(rig, player, 0.4), 0.3) and not player.playing
        assert not synth.mixer.voice[0].playing


def test_a_silent_synth_makes_a_silent_player(boot):
    rig = boot()
    synth = rig.synth.Synth(sample_rate=11025)
    synth.deinit()
    player = rig.music.Player(synth, alone(1))
    player.play()
    player.tick()
    player.stop()
    assert not player.available and not player.playing and synth.sample_rate == 11025
    with pytest.raises(TypeError, match="Player"):
        synth.music(midi_track=alone(1))
