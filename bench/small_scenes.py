"""The smallest frame that moves, as a game meets it: after Python has had the flash cache."""

import math
import random

from scenes import Rng, disc, movers


class Foe:
    def __init__(self, number):
        self.x, self.heading = 40.0 * number, number * 0.7
        self.stats = {"health": 5, "kind": "bat"}

    def think(self, goal):
        self.heading += random.uniform(-0.1, 0.1)
        self.x = min(300, self.x + 1.5 * math.sin(self.heading))
        return abs(goal - int(self.x))


def rules():
    """About a millisecond of what games do. It draws nothing."""
    foe, trail = Foe(1), [(0, 0)]

    def play(frame):
        trail.append((frame, foe.think(frame * 3 % 320)))
        if trail.pop(0)[0] & 8:
            foe.stats["health"] -= 1
        return "SCORE %05d" % (frame * 10)

    return play


def lone(scene):
    """One 16x16 sprite moves over the plain background."""
    move, play = movers(scene, Rng(41), disc(16), 1)[1], rules()

    def step(frame):
        move(frame)
        play(frame)

    return step


SCENES = (lone,)
