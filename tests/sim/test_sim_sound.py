import math
import wave
from array import array

import numpy as np
import pytest
from picogame.sim import Device

RATE = 44100
SINE = array("h", (round(28000 * math.sin(math.tau * i / 256)) for i in range(256)))


def between(device, start, end):
    return device.samples()[int(start * RATE) : int(end * RATE)].astype(float)


def pitch(samples):
    spectrum = np.abs(np.fft.rfft((samples - samples.mean()) * np.hanning(len(samples)), 4 * RATE))
    return spectrum.argmax() / 4


def peak(samples):
    return np.abs(samples).max()


@pytest.fixture
def device():
    with Device(sound=True) as device:
        yield device


@pytest.fixture
def mixer(device):
    import audiomixer
    import audiopwmio
    import board

    mixer = audiomixer.Mixer(channel_count=1, sample_rate=22050)
    audiopwmio.PWMAudioOut(board.AUDIO).play(mixer)
    return mixer


@pytest.fixture
def synthio(device):
    import synthio

    return synthio


@pytest.fixture
def synth(mixer, synthio):
    synth = synthio.Synthesizer(sample_rate=22050)
    mixer.voice[0].play(synth)
    return synth


@pytest.mark.parametrize("midi", [45, 69, 96])
def test_a_note_has_its_pitch(device, synth, synthio, midi):
    synth.press(synthio.Note(synthio.midi_to_hz(midi), waveform=SINE))
    device.wait(0.5)
    assert pitch(between(device, 0, 0.5)) == pytest.approx(440 * 2 ** ((midi - 69) / 12), abs=0.5)


def test_a_note_follows_its_envelope(device, synth, synthio):
    envelope = synthio.Envelope(
        attack_time=0.4, decay_time=0.2, sustain_level=0.5, release_time=0.4
    )
    note = synthio.Note(1000, waveform=SINE, envelope=envelope)
    synth.press(note)
    device.wait(1)
    synth.release(note)
    device.wait(0.6)
    levels = [peak(between(device, at - 0.01, at)) / 14000 for at in (0.2, 0.4, 0.9, 1.2, 1.5)]
    assert levels == pytest.approx([0.5, 1, 0.5, 0.25, 0], abs=0.05)


def test_an_lfo_bends_a_note_and_can_be_retriggered(device, synth, synthio):
    rise = synthio.LFO(array("h", (0, 32767)), rate=5, once=True)
    synth.press(synthio.Note(400, waveform=SINE, bend=rise))
    device.wait(0.5)
    rise.retrigger()
    rise.rate = 0
    device.wait(0.5)
    assert pitch(between(device, 0.25, 0.5)) == pytest.approx(800, abs=2)
    assert pitch(between(device, 0.55, 1)) == pytest.approx(400, abs=2)


@pytest.mark.parametrize(("frequency", "gain"), [(100, 1), (1000, 0.707), (4000, 0.05)])
def test_a_low_pass_filter_has_its_response(device, synth, synthio, frequency, gain):
    low_pass = synthio.Biquad(synthio.FilterMode.LOW_PASS, 1000)
    synth.press(synthio.Note(frequency, waveform=SINE, filter=low_pass))
    device.wait(0.3)
    assert peak(between(device, 0.1, 0.3)) / 14000 == pytest.approx(gain, abs=0.02)


def test_a_midi_track_plays_in_time_and_loops(device, mixer, synthio):
    track = b"\0\x90\x45\x40" + b"\x81\0\x80\x45\0" + b"\0\x90\x51\x40" + b"\x81\0\x80\x51\0"
    mixer.voice[0].play(synthio.MidiTrack(track, 512, sample_rate=22050), loop=True)
    device.wait(0.75)
    heard = [pitch(between(device, at + 0.02, at + 0.23)) for at in (0, 0.25, 0.5)]
    assert heard == pytest.approx([440, 880, 440], abs=2)


@pytest.mark.parametrize(
    ("delay", "tempo", "samples"),
    [(b"\x02", 1, 44100), (b"\x03", 1, 66150 - 65536), (b"\x8c\x80\x00", 100_000, 402)],
)
def test_a_midi_step_overflows_as_on_the_board(synthio, delay, tempo, samples):
    track = b"\0\x90\x45\x40" + delay + b"\x80\x45\0"
    assert synthio.MidiTrack(track, tempo, sample_rate=22050).length == samples


def test_a_faulty_midi_track_says_where(synthio):
    assert synthio.MidiTrack(b"\0\x90\x45\x40\0\x45\0", 100).error_location == 5


def test_voices_are_added_at_their_levels_until_they_end(device, mixer):
    import audiocore

    mixer.voice[0].play(audiocore.RawSample(array("h", [8000] * 2205), sample_rate=22050))
    mixer.voice[1].play(audiocore.RawSample(array("h", [2000] * 4410), sample_rate=22050))
    mixer.voice[1].level = 0.5
    device.wait(0.3)
    assert [device.samples()[int(at * RATE)] for at in (0.05, 0.15, 0.25)] == [9000, 1000, 0]


def test_the_mixer_refuses_another_format(mixer):
    import audiocore

    with pytest.raises(ValueError, match="sample_rate"):
        mixer.voice[0].play(audiocore.RawSample(array("h", [0]), sample_rate=8000))


def test_a_wave_file_plays_at_its_own_rate(device, tmp_path):
    import audiocore
    import audiopwmio
    import board

    with wave.open(str(tmp_path / "beep.wav"), "wb") as file:
        file.setparams((1, 1, 8000, 0, "NONE", ""))
        file.writeframes((b"\xc0" * 8 + b"\x40" * 8) * 250)
    with open(tmp_path / "beep.wav", "rb") as file:
        audiopwmio.PWMAudioOut(board.AUDIO).play(audiocore.WaveFile(file))
    device.wait(0.5)
    assert (pitch(between(device, 0, 0.5)), peak(between(device, 0, 0.5))) == (500, 16384)


@pytest.mark.parametrize("sound", [False, True])
def test_a_sample_ends_on_time_whether_or_not_anyone_listens(sound):
    with Device(sound=sound) as device:
        import audiocore
        import audiopwmio
        import board

        output = audiopwmio.PWMAudioOut(board.AUDIO)
        output.play(audiocore.RawSample(bytes(800)))
        while output.playing:
            pass
        assert device.now == pytest.approx(0.1, abs=0.001)


def test_pwm_is_heard_on_the_speakers_pin_only(device):
    import board
    import pwmio

    pwmio.PWMOut(board.LED, frequency=300, duty_cycle=32768)
    with pwmio.PWMOut(board.AUDIO, frequency=880, duty_cycle=32768):
        device.wait(0.2)
    device.wait(0.1)
    assert (pitch(between(device, 0, 0.2)), peak(between(device, 0.2, 0.3))) == (880, 0)


def test_a_dac_toggled_by_hand_beeps():
    with Device("oled", sound=True) as device:
        import machine

        dac = machine.DAC(machine.Pin(25))
        for half_period in range(200):
            dac.write(255 * (half_period % 2))
            device.wait(0.001)
        assert pitch(between(device, 0, 0.2)) == 500
