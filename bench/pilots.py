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
