"""Float physics in classes: moons that pull on each other round a sun."""

import math

import picogame as pg
import picogame_clock
import picogame_game
import picogame_input
import picogame_shapes

scene, _, _ = picogame_game.setup(background=pg.rgb565(8, 8, 32))
MOON = picogame_shapes.circle(10, pg.rgb565(200, 200, 255))
scene.add(pg.Sprite(picogame_shapes.circle(24, pg.rgb565(255, 200, 0)), 148, 108))


class Vector:
    def __init__(self, x: float, y: float) -> None:
        self.x = x
        self.y = y

    def __sub__(self, other: "Vector") -> "Vector":
        return Vector(self.x - other.x, self.y - other.y)

    @property
    def length(self) -> float:
        return math.sqrt(self.x**2 + self.y**2)


class Moon:
    def __init__(self, angle: float, radius: float) -> None:
        self.place = Vector(160 + radius * math.cos(angle), 120 + radius * math.sin(angle))
        self.vx = -math.sin(angle) * 60
        self.vy = math.cos(angle) * 60
        self.sprite = scene.add(pg.Sprite(MOON))

    def pull(self, towards: Vector, strength: float) -> None:
        gap = towards - self.place
        distance = max(gap.length, 12.0)
        self.vx += strength * gap.x / (distance * distance)
        self.vy += strength * gap.y / (distance * distance)

    def update(self, dt: float) -> None:
        self.pull(SUN, 3600 * dt)
        for other in moons:
            if other is not self and abs(other.place.x - self.place.x) < 40:
                self.pull(other.place, 20 * dt)
        self.place.x += self.vx * dt
        self.place.y += self.vy * dt
        self.sprite.move(int(self.place.x) - 5, int(self.place.y) - 5)


SUN = Vector(160.0, 120.0)
moons = [Moon(i * 2.4, 40 + 7 * i) for i in range(9)]
buttons = picogame_input.Buttons()
clock = picogame_clock.Clock(30)
while True:
    buttons.poll()
    for moon in moons:
        moon.update(1 / 30)
    scene.refresh()
    clock.tick()
