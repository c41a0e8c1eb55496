"""How far the player has come. The story itself is in the maps, as properties of their objects:

after, until   the object is there only after one step of the story, and until another
says, gives    its words, with a line for each page, and the step to which it leads
"""

from stage import say, sounds, view

STEPS = "sword", "potion", "drunk", "key", "gate", "truth", "victory", "lantern", "dawn"
done: set[str] = set()


def is_on(data: dict[str, str]) -> bool:
    return ("after" not in data or data["after"] in done) and data.get("until") not in done


def arrange_room() -> None:
    for thing in view.find_all("thing"):
        thing.sprite.visible = is_on(thing.data)
        if thing.data.get("until") in done:
            view.remove(thing)  # and so it is no longer in the way


def reach(step: "str | None") -> None:
    if step:
        done.add(step)
        sounds.powerup()


def talk(x: int, y: int) -> bool:
    """Hear whoever or whatever stands at this point. False if nothing there has words."""
    for thing in view.find_all("thing"):
        if thing.holds(x, y) and is_on(thing.data) and "says" in thing.data:
            say(*thing.data["says"].split("\n"))
            reach(thing.data.get("gives"))
            return True
    return False
