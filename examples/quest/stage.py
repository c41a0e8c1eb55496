"""What the whole game shares: the room, the buttons, the sound, and ways to let time pass."""

import picogame as pg
import picogame_clock
import picogame_input
import picogame_scene
import picogame_sfx
import picogame_synth
import picogame_ui
import rooms
from picogame_sans import FONT

INK, WHITE, GOLD = pg.rgb565(16, 16, 40), pg.rgb565(248, 248, 240), pg.rgb565(248, 204, 64)
NIGHT, EDGES = pg.rgb565(16, 16, 72), (GOLD, GOLD)
BAR = 16  # the height of the bar above the room

view = picogame_scene.load(pg, rooms.SCENE, strip_h=6, reserve=True)
scene: pg.Scene = view.scene
scene.set_view(0, BAR)
buttons = picogame_input.Buttons()
clock = picogame_clock.Clock(30)
synth = picogame_synth.Synth(sample_rate=11025, buffer_size=1024, music_level=0.5)
sounds = picogame_sfx.Kit(synth)

night = scene.add(pg.Veil(NIGHT, y=BAR))  # each is drawn over the one before
sparks = scene.add(pg.Particles(32, size=3, gravity=0.08))
dialog = picogame_ui.Dialog(scene, FONT, x=24, fg=WHITE, bg=INK, border=GOLD, speed=1.5)
menu = pg.Text(FONT, "", 90, 146, WHITE, INK, width=140, border=EDGES, padding=8, align=pg.CENTER)
scene.add(menu, fixed=True).visible = False


def next_frame() -> None:
    sparks.tick()
    sounds.tick()
    scene.refresh()
    view.tick(clock.tick())
    buttons.poll()


def fade_to(darkness: int, frames: int = 8) -> None:
    next_frame()
    for left in range(frames, 0, -1):
        night.alpha += (darkness - night.alpha) // left
        scene.refresh()  # and no more, as repainting everything takes most of a frame
        clock.tick()


def say(*pages: str) -> None:
    dialog.say(*pages)
    while dialog.tick(buttons):
        next_frame()


def choose(items: list[str]) -> "int | None":
    """The number of the item that the player picks with A, or None for B."""
    at, menu.visible = 0, True
    while True:
        menu.text = "\n".join(f"» {item} «" if n == at else item for n, item in enumerate(items))
        next_frame()
        while not buttons.just_pressed():
            next_frame()
        sounds.blip()
        if buttons.just_pressed(buttons.A | buttons.B):
            menu.visible = False
            return at if buttons.just_pressed(buttons.A) else None
        step = buttons.just_pressed(buttons.DOWN) - buttons.just_pressed(buttons.UP)
        at = (at + step) % len(items)
