"""An ant colony in the style of a first course: many small instances, and a loop in main()."""

import math

import picogame as pg
import picogame_clock
import picogame_game
import picogame_shapes


class Vector:
    def __init__(self, x, y):
        self.x = x
        self.y = y

    def __add__(self, other):
        return Vector(self.x + other.x, self.y + other.y)

    @property
    def length(self):
        return math.sqrt(self.x * self.x + self.y * self.y)


class Thing:
    def __init__(self, scene, picture, x, y):
        self.position = Vector(x, y)
        self.sprite = scene.add(pg.Sprite(picture, int(x), int(y)))
        self.sprite.data = self


class Crumb(Thing):
    def __init__(self, scene, picture, number):
        super().__init__(scene, picture, number * 53 % 310, number * 31 % 230)
        self.weight = 1.0 + number % 5 / 2


class Ant(Thing):
    def __init__(self, scene, picture, number):
        super().__init__(scene, picture, 160.0, 120.0)
        self.name = "ant number %d" % number
        self.velocity = Vector(2 * math.cos(number), 2 * math.sin(number))
        self.energy = 100.0 - number / 3
        self.load = None
        self.trail = []
        self.state = self.roam
        self.moods = self.daydream(number)

    def daydream(self, number):
        while True:
            number += 1
            yield number % 3

    def roam(self):
        self.position = self.position + self.velocity
        self.energy -= 0.1 * next(self.moods)
        self.trail = self.trail[-2:] + [(int(self.position.x), int(self.position.y))]
        if (self.position + Vector(-160, -120)).length > 110:
            self.velocity = Vector(-self.velocity.x, -self.velocity.y)
        self.sprite.move(*self.trail[-1])


def main():
    scene, _, _ = picogame_game.setup(background=pg.rgb565(70, 50, 30))
    black = picogame_shapes.circle(4, pg.rgb565(10, 10, 10))
    white = picogame_shapes.rect(3, 3, pg.rgb565(250, 240, 210))
    crumbs = [Crumb(scene, white, number) for number in range(60)]
    ants = [Ant(scene, black, number) for number in range(80)]
    for ant, crumb in zip(ants, crumbs):
        ant.load = crumb
    clock = picogame_clock.Clock(30)
    frame = 0
    while True:
        frame += 1
        for ant in ants[frame % 8 :: 8]:
            ant.state()
        scene.refresh()
        clock.tick()


main()
