"""picogame_synth, picogame_sfx, picogame_audio, picogame_audioout and picogame_beep."""

import sys
import wave
from types import SimpleNamespace

import numpy as np
import pytest
from picogame.sim import CIRCUITPYTHON
from picogame.sim.memory.install import Install

RATE = 44100
EFFECTS = {  # priority and window
    "blip": (10, 0),
    "zap": (20, 0),
    "pew": (20, 0),
    "jump": (20, 0),
    "hit": (20, 0),
    "hurt": (25, 4),
    "coin": (30, 0),
    "boom": (30, 3),
    "powerup": (40, 5),
    "explosion": (40, 18),
}


@pytest.fixture(params=["CircuitPython", "MicroPython"])
def rig(boot, request):
    return boot(sound=True, install=Install(request.param == "MicroPython"))


only_circuitpython = pytest.mark.parametrize("rig", ["CircuitPython"], indirect=True)


def listen(rig, seconds):
    start = len(rig.device.samples())
    rig.device.wait(seconds)
    return rig.device.samples()[start:].astype(float)


def pitch(samples):
    return np.argmax(np.abs(np.fft.rfft(samples - samples.mean(), RATE)))


def test_tables(rig):
    synth = rig.synth
    for name in ("square", "triangle", "sine", "saw", "noise"):
        table = getattr(synth, name.upper())
        assert table == getattr(synth, name)()
        assert (table.typecode, len(table), max(table), min(table)) == ("h", 256, 28000, -28000)
    assert synth.square(0.25).count(28000) == 64 and list(synth.RAMP) == [32767, -32768]


def test_note_and_bend(rig):
    bend = rig.synth.pitch_bend(6, 250)
    assert (bend.rate, bend.scale, bend.once) == (4, 0.5, True)
    note = rig.synth.note(69, None, 0.1, 0.2, 0.3, 0.4, 0.5, bend, 900)
    shape = note.envelope
    assert (shape.attack_time, shape.decay_time, shape.sustain_level) == (0.1, 0.2, 0.3)
    assert (shape.release_time, note.amplitude, note.filter.frequency) == (0.4, 0.5, 900)
    assert note.frequency == pytest.approx(440) and note.waveform is None and note.bend is bend


def test_sfx_replaces_the_last_effect_only(rig):
    synth = rig.synth.Synth()
    held, first, second, third = (rig.synth.note(60 + i, sustain=1) for i in range(4))
    synth.press(held)
    assert synth.available and synth.sfx(first) is True and synth.sfx((second, third))
    assert set(synth.synth.pressed) == {held, second, third}
    synth.release(held)
    assert held not in synth.synth.pressed


@only_circuitpython
def test_sfx_restarts_lfos(rig):
    synth = rig.synth.Synth()
    lfos = [rig.module("synthio").LFO(rate=2, offset=offset, once=True) for offset in (0, 0, 900)]
    note = rig.synth.note(60, sustain=1, bend=lfos[0], amplitude=lfos[1], cutoff=lfos[2])
    synth.sfx(note)
    rig.device.wait(0.2)
    assert all(lfo.phase > 0 for lfo in lfos)
    synth.sfx(note)
    assert all(lfo.phase == 0 for lfo in lfos)


def ticks(rig, synth, seconds):
    for _ in range(round(30 * seconds)):
        rig.device.wait(1 / 30)
        synth.tick()
    return synth.mixer.voice[1].playing


@only_circuitpython
def test_the_effects_voice_rests_while_it_is_silent(rig):
    synth = rig.synth.Synth()
    assert not ticks(rig, synth, 0.1)
    for _ in range(2):
        synth.sfx(rig.synth.note(60, decay=0.6))
        assert ticks(rig, synth, 0.5) and not ticks(rig, synth, 0.5)
    synth.sfx_seq([(0, None), (30, rig.synth.note(60, sustain=1))])
    assert not ticks(rig, synth, 0.9) and ticks(rig, synth, 2)


@only_circuitpython
def test_a_long_release_outlasts_many_later_effects(rig):
    synth = rig.synth.Synth()
    synth.sfx(rig.synth.note(60, sustain=1, release=3))
    for midi in range(40, 60):
        ticks(rig, synth, 0.04)
        synth.sfx((rig.synth.note(midi, decay=0.01, release=0.01),))
    assert ticks(rig, synth, 1.5) and not ticks(rig, synth, 2)


@only_circuitpython
def test_the_voice_stays_on_for_whoever_has_the_synthesizer(rig):
    synth = rig.synth.Synth()
    synthesizer = synth.synth
    synth.sfx(rig.synth.note(60))
    assert ticks(rig, synth, 1) and synth.synth is synthesizer and not hasattr(synth, "typo")


@only_circuitpython
def test_taking_the_synthesizer_does_not_restart_a_sounding_voice(rig, monkeypatch):
    synth = rig.synth.Synth()
    synth.sfx(rig.synth.note(60, sustain=1))
    monkeypatch.setattr(type(synth.mixer.voice[1]), "play", lambda *_: pytest.fail("restarted"))
    synth.press(rig.synth.note(64))
    assert ticks(rig, synth, 0.5)


def test_priority_window(rig):
    synth, note = rig.synth.Synth(), rig.synth.note(60)
    synth.sfx(note, 5, 2)
    assert [synth.sfx(note, 4) or bool(synth.tick()) for _ in range(3)] == [False, False, True]
    synth.sfx(note, 5, 9)
    assert synth.sfx_seq([(0, note)], 4) is False and synth.sfx(note, 5) and synth.sfx(note, 0)


def test_sequence(rig):
    synth = rig.synth.Synth()
    a, b, c = (rig.synth.note(midi, sustain=1) for midi in (60, 64, 67))
    events = [(0, a), (2, b), (3, c)]
    assert synth.sfx_seq([]) is False and synth.sfx_seq(events, 9, 9) is True
    assert [synth.tick() or synth.synth.pressed for _ in range(4)] == [(a,), (b,), (c,), (c,)]
    synth.sfx_seq(events, 9)
    synth.sfx(c)
    assert [synth.tick() or synth.synth.pressed for _ in range(3)] == [(c,)] * 3


def test_levels_are_remembered_while_muted(rig):
    synth = rig.synth.Synth()
    assert [voice.level for voice in synth.mixer.voice] == [0.4, 0.7, 0.4, 0.4, 0.4]
    synth.mute(True)
    synth.set_levels(music=2)
    assert [voice.level for voice in synth.mixer.voice] == [0] * 5
    synth.mute(False)
    assert [voice.level for voice in synth.mixer.voice] == [1, 0.7, 1, 1, 1]
    assert (synth.music_level, synth.sfx_level) == (1, 0.7)


def test_drone(rig):
    drone = rig.synth.Drone(rig.synth.Synth())
    drone.start()
    drone.start()
    assert drone.playing and pitch(listen(rig, 0.5)) == pytest.approx(110, abs=2)
    drone.set(330, 0.2)
    assert drone.note.amplitude == 0.2 and pitch(listen(rig, 0.5)) == pytest.approx(330, abs=3)
    drone.stop()
    drone.stop()
    assert not drone.playing and not listen(rig, 0.5)[-1000:].any()


def test_midi_as_editors_save_it_loops(rig, tmp_path):
    # A tempo, a program change, then A4 for 120 ticks and A5 for 120, in running status.
    track = bytes.fromhex("00ff510307a120 00c005 00904540 784500 005140 785100 00ff2f00")
    header = bytes.fromhex("4d546864 00000006 0000 0001 00f0 4d54726b")
    path = tmp_path / "tune.mid"
    path.write_bytes(header + len(track).to_bytes(4, "big") + track)
    synth = rig.synth.Synth()
    synth.music(rig.synth.load_midi(str(path)))
    assert [pitch(listen(rig, 0.25)) for _ in range(3)] == pytest.approx([440, 880, 440], abs=6)
    synth.stop_music()
    assert not listen(rig, 0.2)[-1000:].any()
    for broken in (b"RIFF", path.read_bytes()[:-6]):
        path.write_bytes(broken)
        with pytest.raises(ValueError, match="tune.mid"):
            rig.synth.load_midi(str(path))


def test_a_long_note_is_not_cut_short(rig):
    rig.synth.Synth().music(rig.synth.melody("A4" + " -" * 19 + " A5 - - -", 240))
    assert [pitch(listen(rig, 1)) for _ in range(6)] == pytest.approx([440] * 5 + [880], abs=6)


def test_melody(rig):
    rig.synth.Synth().music(rig.synth.melody("A4 - C#5 Eb5 .", 240))
    steps = [listen(rig, 0.25)[-5000:] for _ in range(6)]
    assert not steps.pop(4)[:3000].any()
    assert list(map(pitch, steps)) == pytest.approx([440, 440, 554, 622, 440], abs=8)
    for text in ("A4 H4", "C", ". -"):
        with pytest.raises(ValueError, match="note"):
            rig.synth.melody(text)


@pytest.mark.parametrize("missing", ["synthio", "audiomixer", "audiopwmio"])
def test_silent_without_sound(boot, missing):
    rig = boot(without=(missing,))
    module, synth = rig.synth, rig.synth.Synth()
    assert module.AVAILABLE == rig.sfx.AVAILABLE == (missing == "audiopwmio")
    assert module.AVAILABLE or module.SQUARE is module.NOISE is module.load_midi("none") is None
    note = module.note(60, module.SAW, bend=module.pitch_bend(2, 50, module.RAMP))
    assert not (synth.available or synth.sfx(note) or synth.sfx_seq([(0, note)]))
    drone, kit = module.Drone(synth), rig.sfx.Kit(synth)
    for call in (synth.press, synth.release, synth.music):
        call(note)
    drone.set(220, 0.1)
    synth.mute(True)
    for call in (synth.tick, synth.stop_music, synth.deinit, drone.start, drone.stop, kit.tick):
        call()
    assert not kit.available and [getattr(kit, name)() for name in EFFECTS] == [None] * 10


@pytest.mark.parametrize("name", EFFECTS)
def test_each_effect_is_heard_ends_and_keeps_its_rank(rig, name):
    synth = rig.synth.Synth()
    kit, (priority, window) = rig.sfx.Kit(synth), EFFECTS[name]
    assert getattr(kit, name)() is None
    assert (synth._priority, synth._window) == (priority, window)
    sound = np.concatenate([kit.tick() or listen(rig, 1 / 30) for _ in range(30)])
    assert np.abs(sound).max() > 2000 and not sound[-2000:].any()
    power = np.abs(np.fft.rfft(sound, RATE)) ** 2
    assert power[200:5000].sum() > power.sum() / 2


@pytest.mark.parametrize("name, sign", [("jump", 1), ("coin", 1), ("powerup", 1), ("zap", -1)])
def test_effects_rise_and_fall(rig, name, sign):
    kit = rig.sfx.Kit(rig.synth.Synth())
    getattr(kit, name)()
    pitches = [pitch(kit.tick() or listen(rig, 1 / 30)) for _ in range(4)]
    assert sign * (pitches[3] - pitches[0]) > 100


def test_hits_take_turns(rig):
    synth = rig.synth.Synth()
    kit = rig.sfx.Kit(synth)
    hits = [kit.hit() or synth.synth.pressed for _ in range(4)]
    assert len(set(hits)) == 3 and hits[0] == hits[3]
    assert len({kit.hit(rotate=False) or synth.synth.pressed for _ in range(3)}) == 1


@only_circuitpython
def test_tone(rig, monkeypatch):
    monkeypatch.setattr(rig.module("audiocore"), "RawSample", lambda *a, **k: (*a, k))
    samples, options = rig.audio.tone(2400, 1, 10000, 0.5)
    assert (samples.typecode, options) == ("h", {"sample_rate": 10000})
    assert list(samples) == ([16383] * 2 + [-16383] * 2) * 2 + [16383] * 2
    assert list(rig.audio.tone(9000, 0.4, 10000, 1)[0]) == [32767, -32767] * 2


def test_audio_voices(rig):
    audio, beep = rig.audio.Audio(), rig.audio.tone(441, 500)
    assert not audio.is_playing
    assert [audio.sfx(beep, 0.2) for _ in range(4)] == [1, 2, 3, 1]
    assert audio.play(beep, voice=3, volume=0.1) == 3 and audio.mixer.voice[3].level == 0.1
    assert audio.is_playing and pitch(listen(rig, 0.3)) == pytest.approx(441, abs=4)
    audio.music(beep)
    rig.device.wait(1)
    assert [voice.playing for voice in audio.mixer.voice] == [True] + [False] * 6
    audio.stop_music()
    assert not audio.is_playing
    audio.sfx(beep)
    audio.stop()
    assert not audio.is_playing
    audio.deinit()
    rig.audio.Audio()
    assert not rig.device.notes
    with pytest.raises(ValueError, match="voices"):
        rig.audio.Audio(voices=1)


def test_wav_files_and_scene_sounds(rig, tmp_path):
    path = str(tmp_path / "beep.wav")
    with wave.open(path, "wb") as file:
        file.setparams((1, 2, 22050, 0, "NONE", ""))
        file.writeframes(np.repeat([9000, -9000] * 100, 21).astype("<i2").tobytes())
    baked = {"bg": 0, "assets": {}, "layers": [], "sounds": {"beep": path, "lost": "no.wav"}}
    view = rig.scene.load(rig.module("picogame"), baked)
    view.play("lost")
    assert list(view.sounds) == ["beep"] and not view.audio.is_playing
    view.play("beep")
    assert pitch(listen(rig, 0.15)) == pytest.approx(525, abs=8)
    again = rig.scene.load(rig.module("picogame"), {**baked, "music": "beep"})
    rig.device.wait(1)
    assert again.audio is view.audio and view.audio.mixer.voice[0].playing


def test_output_precedence(boot, monkeypatch):
    rig = boot(settings={"PICOGAME_AUDIO": "GP1"})
    board, make = rig.module("board"), rig.audioout.make_output
    monkeypatch.setattr(rig.module("audiopwmio"), "PWMAudioOut", lambda pin: pin)
    assert make() == board.GP1
    del rig.device.settings["PICOGAME_AUDIO"]
    assert make() == board.AUDIO
    del board.AUDIO
    with pytest.raises(RuntimeError, match="PICOGAME_AUDIO"):
        rig.audio.Audio()
    board.I2S_BCLK, board.I2S_WS, board.I2S_DIN = pins = board.GP10, board.GP11, board.GP12
    monkeypatch.setitem(sys.modules, "audiobusio", SimpleNamespace(I2SOut=lambda *pins: pins))
    assert make() == pins and make(22050, board.GP0) == board.GP0


@pytest.mark.parametrize("dac", [False, True])
@pytest.mark.parametrize("pin, without", [(25, CIRCUITPYTHON), ("AUDIO", ("machine",))])
def test_beep(boot, dac, pin, without):
    rig = boot("oled", without=without, sound=True)
    rig.beep.Beeper(pin, dac).beep(500, 200)
    assert rig.device.now == pytest.approx(0.2, abs=0.005)
    assert pitch(rig.device.samples().astype(float)) == pytest.approx(500, abs=6)
    assert np.abs(listen(rig, 0.3)[-1000:]).max() < 50
