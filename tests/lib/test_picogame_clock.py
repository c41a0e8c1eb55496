import pytest


@pytest.mark.parametrize(
    "fps, seconds", [(60, 5), (30, 10), (59.9, 300 / 59.9), (7.5, 40), (0.5, 600)]
)
def test_the_mean_rate_is_exact(rig, fps, seconds):
    clock = rig.clock.Clock(fps, max_dt=9)
    total = sum(clock.tick() for _ in range(300))
    assert total == pytest.approx(seconds, abs=0.003)
    assert rig.device.now == pytest.approx(seconds, abs=0.003)


def test_the_first_tick_waits_a_frame_however_late_it_comes(rig):
    clock = rig.clock.Clock()
    rig.device.wait(2)
    assert clock.tick() == pytest.approx(1 / 30, abs=0.0015)


def test_a_late_frame_is_capped_and_not_made_up_for(rig):
    clock = rig.clock.Clock(50, 0.25)
    clock.tick()
    rig.device.wait(1)
    before = rig.device.now
    assert clock.tick() == clock.max_dt == 0.25
    assert rig.device.now - before < 0.001
    assert clock.tick() == pytest.approx(0.02, abs=0.0011)


@pytest.mark.parametrize("pause", [0.06, 200, 400, 524.288 - 5, 3000])
def test_no_pause_makes_the_next_frame_wait(rig, pause):
    clock = rig.clock.Clock(max_dt=4)
    clock.tick()
    rig.device.wait(pause)
    before = rig.device.now
    assert clock.tick() == pytest.approx(min(pause, 4), abs=0.002)
    assert rig.device.now - before < 0.001


@pytest.mark.parametrize("pause", [524.288, 600, 4 * 86400])
def test_a_long_pause_is_measured(rig, pause):
    clock = rig.clock.Clock(max_dt=float("inf"))
    clock.tick()
    rig.device.wait(pause)
    before = rig.device.now
    assert clock.tick() == pytest.approx(pause, abs=0.002)
    assert rig.device.now - before < 0.001


def test_a_frame_may_last_a_quarter_of_an_hour(rig):
    assert rig.clock.Clock(1 / 900, max_dt=9999).tick() == pytest.approx(900, abs=0.002)


def test_a_wait_that_ends_late_counts_in_its_own_frame(rig):
    clock = rig.clock.Clock(50)
    sleep, clock._sleep = clock._sleep, lambda _: rig.device.wait(0.028)
    assert clock.tick() == pytest.approx(0.028, abs=0.0011)
    clock._sleep = sleep
    assert clock.tick() == pytest.approx(0.012, abs=0.0011)


def test_max_dt_may_change(rig):
    clock = rig.clock.Clock(10)
    clock.tick()
    clock.max_dt = 0.05
    assert clock.tick() == 0.05


@pytest.mark.parametrize("fps", [0, None])
def test_uncapped_until_set_fps(rig, fps):
    clock = rig.clock.Clock(fps)
    assert type(clock.tick()) is float and rig.device.now < 0.001
    clock.set_fps(20)
    assert clock.tick() == pytest.approx(0.05, abs=0.0011)


def test_the_tick_counter_may_wrap(rig):
    rig.device.wait(65)  # the simulated counter wraps at 65.5 s
    clock, fixed = rig.clock.Clock(20), rig.clock.FixedStep(20)
    assert [clock.tick() for _ in range(20)] == pytest.approx([0.05] * 20, abs=0.0011)
    assert fixed.step_count() == 5


def test_tick_async(rig):
    clock = rig.clock.Clock(25)
    # The board's asyncio, which waits in game time, is given to board code only.
    asyncio = eval(compile("__import__('asyncio')", rig.clock.__file__, "eval"), vars(rig.clock))
    assert asyncio.run(clock.tick_async()) == pytest.approx(0.04, abs=0.0021)


def test_fixed_step(rig):
    fixed = rig.clock.FixedStep()
    assert (fixed.dt, fixed.max_steps, fixed.step_count()) == (1 / 60, 5, 0)
    counts = []
    for _ in range(40):
        rig.device.wait(0.025)
        counts.append(fixed.step_count())
    assert sum(counts) == 60 and set(counts) == {1, 2}
    rig.device.wait(3)
    assert list(fixed.steps()) == [1 / 60] * 5
    assert fixed.step_count() == 0
