import pytest
from picogame.sim.synthesis import parse_midi


@pytest.mark.parametrize("ticks_a_second, sample_rate", [(30, 22050), (240, 44100), (99999, 8000)])
def test_no_step_outgrows_synthios_counters(rig, ticks_a_second, sample_rate):
    events = rig.midi.from_text("A4" + " -" * 20000 + " ." * 30 + " C5 . . . . . . . . . . . . .")
    steps, error = parse_midi(bytes(rig.midi.in_short_steps(events, ticks_a_second, sample_rate)))
    assert error is None
    now, times = 0, []
    for delay, kind, _ in steps:
        assert delay * sample_rate < min(2**32, 2**16 * ticks_a_second)
        now += delay
        times += [now // 60] * (kind in (8, 9, 15))
    assert times == [0, 20001, 20031, 20032, 20045]
