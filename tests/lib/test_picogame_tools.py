"""picogame_seq, picogame_arena and picogame_debug."""

import picogame as pg
import pytest


def test_a_script_takes_one_step_a_tick(rig):
    seq, sprite, seen = rig.seq, pg.Sprite(rig.shapes.rect(1, 1, 1), 10, 0), []

    def script():
        yield from seq.wait(1)
        yield from seq.move_over(sprite, 20, -4, 2)
        yield from seq.over(2, seen.append)

    running = seq.Seq(script())
    steps = [(running.tick(), sprite.x) for _ in range(7)]
    assert steps == [(False, 10), (False, 15)] + [(False, 20)] * 3 + [(True, 20)] * 2
    assert seen == [0.5, 1.0] and sprite.y == -4 and running.done and seq.Seq().done


def test_a_script_may_start_the_next(rig):
    def first():
        yield
        running.start(rig.seq.wait(1))

    running = rig.seq.Seq(first())
    assert [running.tick() for _ in range(4)] == [False, False, False, True]


def test_arena(rig):
    arena = rig.arena.Arena(41)
    odd = arena.alloc(3)
    mark = arena.mark()
    arena.canvas(4, 4).clear(0x0707)
    assert bytes(odd) == bytes(3) and arena.free() == 5
    with pytest.raises(MemoryError, match="5 bytes"):
        arena.alloc(6)
    arena.release(mark)
    assert bytes(arena.alloc(2)) == b"\7\7"
    arena.reset()
    with pytest.raises(ValueError):
        arena.release(mark)
    assert len(arena.alloc(41)) == 41 and arena.free() == 0


def test_notes_need_the_setting(boot, capsys):
    boot().debug.note("hidden")
    rig = boot(settings={"PICOGAME_DEBUG": 1})
    assert rig.debug.ram("level") == rig.device.heap.free
    assert capsys.readouterr().out == f"[picogame] free RAM: {rig.device.heap.free} level\n"


def test_watch(rig):
    watch, clock = rig.debug.Watch(rig.start()), rig.clock.Clock(25)
    for _ in range(26):
        clock.tick()
        watch.tick()
    rig.stage.refresh()
    assert watch.fps == 25 and rig.shows("25 fps", 2, 2, 0xFFFF, 0)
