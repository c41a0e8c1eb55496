"""What Pip carries, and the bar that shows it."""

import icons_png
import picogame as pg
import story
from hero import HEARTS, Hero
from picogame_sans import FONT
from stage import GOLD, choose, say, scene, view

HEART, LOST_HEART = 1, 2  # frames of icons.png
ITEMS = (  # the step that gives it, the step that uses it up, its icon and what it is
    ("sword", "", 3, "Gran's old sword. It has cut more cabbages than monsters."),
    ("key", "gate", 4, "A golden key, big enough for a gate."),
    ("potion", "drunk", 5, "It tastes of cherries. You feel as good as new!"),
    ("lantern", "dawn", 6, "The lantern of Willowby. It belongs on its post."),
)

place = scene.add(pg.Text(FONT, "", 0, 2, GOLD, width=320, align=pg.CENTER), fixed=True)
hearts = scene.add(pg.Tilemap(icons_png.bitmap(pg), HEARTS, 1), fixed=True)
icons = scene.add(pg.Tilemap(icons_png.bitmap(pg), len(ITEMS), 1), fixed=True)
hearts.move(6, 2)
icons.move(266, 2)


def has(got: str, used: str) -> bool:
    return got in story.done and used not in story.done


def show(health: int) -> None:
    place.text = view.data["title"]
    hearts.load(bytes([HEART] * health + [LOST_HEART] * (HEARTS - health)))
    icons.load(bytes([icon if has(got, used) else 0 for got, used, icon, _ in ITEMS]))


def look_inside(hero: Hero) -> bool:
    """Let the player pick something. True if the game is to be saved."""
    items = [item for item in ITEMS if has(item[0], item[1])]
    picked = choose([f"The {item[0]}" for item in items] + ["Save the game"])
    if picked is not None and picked < len(items):
        name, used, _, words = items[picked]
        if name == "potion":
            hero.health = HEARTS
            story.reach(used)
        say(words)
    return picked == len(items)
