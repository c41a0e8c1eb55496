"""Times a dialogue box of three lines that types a letter in each frame. Run it on a board.

Prints the mean microseconds that Dialog.tick() and refresh() take together.
"""

import gc
import time

import picogame_font
import picogame_game
import picogame_input
import picogame_sans
import picogame_ui

SPEECH = (
    "The keeper lifts his lantern and looks you up and down. Beyond this gate, little traveller, "
    "the marsh will swallow anyone who strays from the path, so mind where you put your feet."
)


def measure(name: str, font: object, letters: int) -> None:
    dialog = picogame_ui.Dialog(scene, font)
    dialog.say(SPEECH)
    scene.refresh()
    gc.collect()
    start = time.monotonic_ns()
    for _ in range(letters):
        dialog.tick(buttons)
        scene.refresh()
    print("%s,%d" % (name, (time.monotonic_ns() - start) // letters // 1000))
    dialog.destroy()


scene, _, _ = picogame_game.setup()
buttons = picogame_input.Buttons()
measure("fixed cells", picogame_font.default_font(), 135)
measure("proportional", picogame_sans.FONT, len(SPEECH))
