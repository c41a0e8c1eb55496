"""Time and heap that each per-frame library call takes. Run it on a CircuitPython PicoPad.

Prints CSV: the call, microseconds, and bytes allocated.
"""

import gc
import time
from array import array

import picogame as pg
import picogame_anim
import picogame_clock
import picogame_floor
import picogame_font
import picogame_fx
import picogame_game
import picogame_input
import picogame_palette
import picogame_pool
import picogame_rand
import picogame_sfx
import picogame_shapes
import picogame_synth
import picogame_tiles
import picogame_ui
import picogame_walls

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

TURNS = 32
heap_used: "Callable[[], int]" = gc.mem_alloc  # type: ignore[attr-defined]


def repeat(call: "Callable[[int], object]") -> None:
    for turn in range(TURNS):
        call(turn & 1)


def cost(call: "Callable[[int], object]") -> "tuple[int, int]":
    call(1)
    gc.collect()
    before = heap_used()
    repeat(call)
    allocated = heap_used() - before
    start = time.monotonic_ns()
    repeat(call)
    return (time.monotonic_ns() - start) // TURNS // 1000, allocated // TURNS


def report(name: str, call: "Callable[[int], object]") -> None:
    microseconds, allocated = cost(call)
    print("%s,%d,%d" % (name, microseconds - empty, allocated))


empty = cost(lambda _: None)[0]
scene, buffer, _ = picogame_game.setup(top=16)
display, font = picogame_game.display(), picogame_font.default_font()
dot = picogame_shapes.circle(8, 0xFFFF)
texts = "SCORE 00120", "SCORE 00130"

clock, steps = picogame_clock.Clock(10000), picogame_clock.FixedStep()
report("Clock.tick", lambda _: clock.tick())
report("FixedStep.step_count", lambda _: steps.step_count())
buttons = picogame_input.Buttons()
report("Buttons.poll", lambda _: buttons.poll())
report("Buttons.just_pressed", lambda _: buttons.just_pressed(16))
report("Buttons.repeat", lambda _: buttons.repeat(16))
rng = picogame_rand.Rand(1)
report("Rand.below", lambda _: rng.below(100))
report("Rand.chance", lambda _: rng.chance(0.5))
pool = picogame_pool.Pool(scene, dot, 16)
report("Pool.count of 16", lambda _: pool.count())
anim = picogame_anim.AnimatedSprite(pool.items[0], {"walk": ((0, 1), 8, True)})
anim.play("walk")
report("AnimatedSprite.tick", lambda _: anim.tick(0.033))
tilemap, flags = pg.Tilemap(dot, 4, 4), picogame_tiles.TileFlags({1: 1})
report("TileFlags.at_px", lambda _: flags.at_px(tilemap, 9, 9, 0))
colors = array("H", range(16))
report("palette.cycle of 16", lambda _: picogame_palette.cycle(colors, 0, 15))
report("palette.fade of 16", lambda _: picogame_palette.fade(colors, colors, 0.3))

label = picogame_ui.SceneLabel(scene, pg, font, 0, 20, 0xFFFF)
report("SceneLabel.set unchanged", lambda _: label.set(texts[0]))
report("SceneLabel.set changed", lambda odd: label.set(texts[odd]))
report("SceneLabel.set same number", lambda _: label.set(120))
label.reserve(16)
report("SceneLabel.set reserved", lambda odd: label.set(texts[odd]))
bar = picogame_ui.HudBar(pg, scene.display, buffer, 0, 0, 320, 16, 0)
bar.label(font, 2, 2, 0xFFFF, texts[0])
bar.label(font, 200, 2, 0xFFFF, "LIVES 3")
report("HudBar.draw", lambda _: bar.draw())
plain = picogame_font.Label(pg, font, 0, 0, 0xFFFF, 0)
plain.set(texts[0])
report("Label.draw", lambda _: plain.draw(display, buffer))
box = picogame_ui.SceneBox(scene, pg, font, 10, 180, 300, 50, 0xFFFF, 0)
report("SceneBox.show unchanged", lambda _: box.show(texts))
menu = picogame_ui.SceneMenu(scene, pg, font, 0, 40, texts, 0xFFFF, 0)
menu.show()
report("SceneMenu.tick", lambda _: menu.tick(buttons))

camera, shake = picogame_fx.Camera(scene, 320, 240, 0.2, 640, 480), picogame_fx.Shake(scene, 6, 0)
report("Camera.follow and apply", lambda _: camera.follow(300, 200).apply())
shake.add(1)
report("Shake.tick", lambda _: shake.tick())
fade = picogame_fx.Fade(scene, 320, 240)
report("Fade.tick idle", lambda _: fade.tick())
report("Fade.tick moving", lambda odd: fade.to(2 * odd).tick())
sky = picogame_fx.Sky(scene, 0, 0, 320, 120, 0, 0xFFFF)
report("Sky.top of 120 rows", lambda odd: setattr(sky, "top", odd))

floor = picogame_floor.Floor(scene, dot)
report("Floor.update", lambda _: floor.update())
eye = picogame_walls.Walls(scene, ("#######", "#.....#", "#..#..#", "#######"), (0xFFFF,))


def turn_eye(odd: int) -> None:
    eye.angle = 20 * odd
    eye.move(0)
    eye.update()


report("Walls.move and update", turn_eye)

kit = picogame_sfx.Kit(picogame_synth.Synth())
report("Kit.tick", lambda _: kit.tick())
report("Kit.coin", lambda _: kit.coin())
