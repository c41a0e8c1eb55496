"""A text adventure that plays itself: long strings, a dict of rooms, and a growing journal."""

import picogame as pg
import picogame_clock
import picogame_font
import picogame_game
import picogame_ui

ROOMS = {
    "gate": {
        "text": "A rusty gate leans in a wall of mossy stone. Beyond it a path climbs to the mill.",
        "exits": {"north": "path", "east": "pond"},
        "things": ["lantern", "bent nail"],
    },
    "path": {
        "text": "The path winds between brambles. Something small has been digging here lately.",
        "exits": {"north": "mill", "south": "gate"},
        "things": ["blackberries"],
    },
    "pond": {
        "text": "Green water lies still under the willows, and a heron pretends not to see you.",
        "exits": {"west": "gate", "north": "shed"},
        "things": ["fishing rod", "old boot", "flat stone"],
    },
    "shed": {
        "text": "Tools hang in rows, each inside its own painted outline. One outline is empty.",
        "exits": {"south": "pond", "west": "mill"},
        "things": ["oil can", "coil of rope"],
    },
    "mill": {
        "text": "The great wheel has stopped. Flour lies over everything like a first snowfall.",
        "exits": {"up": "loft", "down": "cellar", "east": "shed", "south": "path"},
        "things": ["empty sack"],
    },
    "loft": {
        "text": "Pigeons burst from the rafters. Through a gap in the roof you can see the sea.",
        "exits": {"down": "mill"},
        "things": ["brass key", "letter"],
    },
    "cellar": {
        "text": "It is cold and very dark, and water drips on something that sounds like tin.",
        "exits": {"up": "mill"},
        "things": ["tin box"],
    },
}
MOODS = "calm uneasy curious hungry hopeful weary bold puzzled".split()  # noqa: SIM905
WEATHER = ("The wind drops.", "A cloud hides the sun.", "It starts to rain.", "A bell rings.")
REMARKS = {
    (mood, room): "You feel %s, as you always do near the %s." % (mood, room)
    for mood in MOODS
    for room in ROOMS
}
PAGES = {name: picogame_ui.wrap(room["text"], 48) for name, room in ROOMS.items()}
INDEX = {}
for name, room in ROOMS.items():
    for word in room["text"].lower().replace(".", "").replace(",", "").split():
        INDEX.setdefault(word, []).append(name)

scene, _, _ = picogame_game.setup(background=pg.rgb565(20, 16, 30))
font = picogame_font.default_font()
ink = pg.rgb565(240, 230, 200)
labels = [picogame_ui.SceneLabel(scene, pg, font, 8, 20 + 16 * i, ink) for i in range(4)]
journal = ["Day %d: nothing but %s thoughts." % (day, MOODS[day % 8]) for day in range(120)]
bag = []
here = "gate"
clock = picogame_clock.Clock(30)
turn = frame = 0
while True:
    if frame % 8 == 0:
        turn += 1
        room = ROOMS[here]
        if room["things"]:
            bag.append(room["things"].pop())
        lines = PAGES[here][:2] + [REMARKS[MOODS[turn % 8], here], WEATHER[turn % 4]]
        for label, line in zip(labels, lines):
            label.set(line)
        journal = journal[1:] + ["Turn %d: at the %s with %s." % (turn, here, ", ".join(bag))]
        ways = sorted(room["exits"])
        here = room["exits"][ways[turn % len(ways)]]
    frame += 1
    scene.refresh()
    clock.tick()
