"""List comprehensions and built-ins: birds as dicts, which steer by their neighbours."""

import random

import picogame as pg
import picogame_clock
import picogame_game
import picogame_shapes

scene, _, _ = picogame_game.setup(background=pg.rgb565(120, 180, 240))
BIRD = picogame_shapes.rect(6, 4, pg.rgb565(24, 24, 24))
birds = [
    {"x": i * 53 % 320, "y": i * 37 % 240, "dx": 1 + i % 3, "sprite": scene.add(pg.Sprite(BIRD))}
    for i in range(14)
]
trail = []


def steer(bird: dict) -> None:
    near = [other for other in birds if abs(other["x"] - bird["x"]) < 50]
    middle = sum(other["y"] for other in near) // len(near)
    if any(other["y"] == bird["y"] and other is not bird for other in near):
        bird["y"] += random.choice((-9, 9))
    bird["y"] = min(230, max(0, bird["y"] + (middle > bird["y"]) - (middle < bird["y"])))
    bird["x"] = (bird["x"] + bird["dx"]) % 320


clock = picogame_clock.Clock(30)
while True:
    for bird in birds:
        steer(bird)
        bird["sprite"].move(bird["x"], bird["y"])
    leader = max(birds, key=lambda bird: bird["x"])
    trail.append((leader["x"], leader["y"], 12))
    trail = [(x, y, age - 1) for x, y, age in trail if age]
    scene.refresh()
    clock.tick()
