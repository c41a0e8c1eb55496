"""Players for the example games, for the benchmark, the tests and the pictures in the docs.

Each takes the game's variables and the frame's number, and returns the mask of buttons to hold.
They run on the board too.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from picogame.sim import Game

    Variables = dict[str, Any]

BUTTONS = "UP", "DOWN", "LEFT", "RIGHT", "A"
UP, DOWN, LEFT, RIGHT, A = 1, 2, 4, 8, 16


def _towards(distance: int, less: int, more: int, slack: int) -> int:
    return less if distance < -slack else more if distance > slack else 0


def submarine(game: "Variables", frame: int) -> int:
    """Fights what comes near, fetches divers, and surfaces with three or when short of air."""
    dive = game["dive"]
    sub = dive.sub
    if not dive.lives:
        return A * (frame >> 2 & 1)
    for foe in dive.foes.active:
        across, down = foe.x - sub.x, foe.y - sub.y
        if abs(down) < 24 and abs(across) < 120:
            if abs(across) < 45 and abs(down) > 10:
                return A | (UP if down > 0 else DOWN)
            turn = 0 if sub.flip_x == (across < 0) else RIGHT if sub.flip_x else LEFT
            return A | turn | _towards(down, UP, DOWN, 3)
    if dive.aboard > 2 or dive.oxygen < 300 or (sub.y < 55 and (dive.aboard or dive.oxygen < 850)):
        return UP
    if not dive.divers.active:
        return A
    diver = dive.divers.active[0]
    return A | _towards(diver.x - sub.x, LEFT, RIGHT, 8) | _towards(diver.y - sub.y, UP, DOWN, 3)


def breakout(game: "Variables", frame: int) -> int:
    """Keeps under the lowest ball, a little to one side, and fetches gifts while there is time."""
    court = game["court"]
    if court.serving or not court.lives:
        return A * (frame >> 2 & 1)
    lowest = court.balls.items[0]
    for ball in court.balls.items:
        if ball.visible and (ball.y > lowest.y or not lowest.visible):
            lowest = ball
    if court.gift.visible and court.gift.y > lowest.y + 60:
        return _towards(court.gift.x - court.paddle.x, LEFT, RIGHT, 4)
    return _towards(lowest.x + (8 if frame & 128 else -8) - court.paddle.x, LEFT, RIGHT, 4)


def parallax(game: "Variables", frame: int) -> int:
    """Runs to the right in long jumps."""
    return RIGHT | (A if game["fall_speed"] < 0 or frame % 2 else 0)


# For each step of the quest: its room, where to stand, and which way to face there.
_ERRANDS = (
    ("sword", "village", 120, 104, UP),
    ("potion", "wood", 88, 200, RIGHT),
    ("key", "wood", 280, 184, RIGHT),
    ("gate", "wood", 248, 72, UP),
    ("truth", "cave", 168, 72, UP),
    ("victory", "cave", 168, 104, 0),
    ("lantern", "cave", 168, 72, UP),
    ("dawn", "village", 168, 104, UP),
)
_WAYS = UP, RIGHT, DOWN, LEFT  # by a walker's `facing`


def quest(game: "Variables", frame: int) -> int:
    """Runs the story's errands in turn, and faces and strikes the foes that come near."""
    tap = A * (frame & 1)
    errands = [errand for errand in _ERRANDS if errand[0] not in game["story"].done]
    if "field" not in game or not game["hero"].health or not errands:
        return tap
    hero, view = game["hero"], game["view"]
    for foe in game["foes"]:
        across, down = foe.sprite.x - hero.sprite.x, foe.sprite.y - hero.sprite.y
        if foe.sprite.visible and abs(across) + abs(down) < 16 + foe.sprite.bitmap.width:
            sideways = abs(across) > abs(down)
            way = _towards(across, LEFT, RIGHT, 0) if sideways else _towards(down, UP, DOWN, 0)
            return tap if _WAYS[hero.facing] == way else way
    _, room, x, y, way = errands[0]
    if room != view.name:
        for door in view.find_all("door"):
            if door.data["to"] in (room, "wood"):
                x, y = door.x + door.w // 2, door.y + door.h - 2
    elif abs(x - hero.sprite.x) < 6 and abs(y + 3 - hero.sprite.y) < 6:
        return way if _WAYS[hero.facing] != way else tap
    scout = game["pg"].Sprite(hero.sprite.bitmap, hero.sprite.x, hero.sprite.y)
    scout.anchor = hero.sprite.anchor
    game["field"].aim((x, y))
    game["field"].chase(scout, 4)
    across, down = scout.x - hero.sprite.x, scout.y - hero.sprite.y
    return _towards(across, LEFT, RIGHT, 1) | _towards(down, UP, DOWN, 1)


def raycaster(game: "Variables", frame: int) -> int:
    """Looks around, and then walks."""
    return RIGHT if frame % 40 < 30 else UP


def terrain(game: "Variables", frame: int) -> int:
    """Takes a step now and then."""
    return 0 if frame % 10 else RIGHT


def play(game: "Game", pilot: "Callable[[Variables, int], int]", frames: int) -> None:
    """Let a pilot play in the simulator for some frames."""
    for _ in range(frames):
        mask = pilot(game.globals, game.frames)
        for bit, name in enumerate(BUTTONS):
            (game.hold if mask >> bit & 1 else game.release)(name)
        game.step()
