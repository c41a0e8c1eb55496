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


def test_no_frames_call_nothing(rig):
    seen = []
    running = rig.seq.Seq(gen=rig.seq.over(0, seen.append))
    assert running.gen and running.tick() and running.gen is None and not seen


def test_move_over_keeps_to_whole_pixels_and_glide_does_not(rig):
    sprite = pg.Sprite(rig.shapes.rect(1, 1, 1), 0.5, 0)
    steps = [(sprite.fx, sprite.fy) for _ in rig.seq.move_over(sprite, 3, -3, 2)]
    assert steps == [(1, -1), (3, -3)]
    assert [sprite.fx for _ in rig.seq.glide(sprite, 4, 0, 2)] == [3.5, 4]
    assert [*rig.seq.glide(sprite, 9, 0, 0)] == [] and sprite.x == 9


@pytest.mark.parametrize("loop", [False, True])
def test_a_script_presses_buttons(rig, loop):
    def play(script):
        yield from script.tap(16, base=8)
        yield from script.rest(1)
        yield from script.hold(1, 2)

    script = rig.seq.Script(play, loop)
    buttons = rig.input.Buttons(sources=[script])
    steps = [(script.tick(), buttons.poll()) for _ in range(10)]
    assert steps[:8] == [(True, mask) for mask in (24, 24, 8, 8, 8, 0, 1, 1)]
    assert steps[8:] == [(loop, 0), (loop, 24 * loop)] and script.done is not loop
    script.stop()
    assert (script.tick(), script.mask, script.done) == (False, 0, True) and buttons.has(16)


def test_arena(rig):
    arena = rig.arena.Arena(pixels=21)
    assert len(arena.buf) == len(arena.mv) == arena.free() == 42
    odd = arena.alloc(3)
    mark = arena.mark()
    arena.canvas(w=4, h=4).clear(0x0707)
    assert bytes(odd) == bytes(3) and (mark, arena.used, arena.free()) == (3, 36, 6)
    with pytest.raises(MemoryError, match="2 bytes"):
        arena.alloc(3, align=8)
    arena.release(m=mark)
    assert bytes(arena.alloc(nbytes=2)) == b"\0\7"
    arena.reset()
    with pytest.raises(ValueError):
        arena.release(mark)
    assert len(arena.alloc(42)) == 42 and arena.free() == 0


def test_notes_need_the_setting(boot, capsys):
    class Broken:
        def __str__(self):
            raise MemoryError

    debug = boot().debug
    debug.note("hidden")
    debug.ram("hidden")
    debug.enabled = True
    debug.note("shown")
    assert capsys.readouterr().out == "[picogame] shown\n"
    rig = boot(settings={"PICOGAME_DEBUG": 1})
    rig.debug.ram("level")
    heap = rig.device.heap
    assert capsys.readouterr().out == f"[RAM] level: free {heap.free} alloc {heap.used}\n"
    assert rig.debug.free_ram() == heap.free
    rig.debug.note("seen", 1)
    rig.debug.note(Broken())
    assert capsys.readouterr().out.startswith("[picogame] seen 1\n")


def test_watch(rig):
    scene, clock = rig.start(), rig.clock.Clock(25)
    watch = rig.debug.Watch(scene, clock, 5)

    def shows(frames, text):
        for _ in range(frames):
            clock.tick()
            watch.step()
        scene.refresh()
        return rig.shows(text, 2, 2, pg.rgb565(255, 255, 128), pg.rgb565(24, 24, 32))

    assert shows(4, " " * 18) and watch.sprite.bitmap.width == 108
    watch.hide()
    assert not shows(9, " ") and watch.fps == 0
    watch.show()
    assert shows(5, "FPS 25 FREE ") and shows(0, f"FPS 25 FREE {rig.device.heap.free >> 10}k ")
    watch.remove()
    assert not shows(5, "F")
