"""Fifty walking sprites in the form of scenes.py, to compare with and without y_sort."""

import picogame as pg
from scenes import H, Rng, W, disc, ground


def crowd(scene, y_sort):
    rng = Rng(11)
    scene.add(ground(rng, W // 16, H // 16))
    art = disc(16, 4)
    walkers = []
    for _ in range(50):
        sprite = scene.add(pg.Sprite(art, rng.below(W - 16), rng.below(H - 16)), y_sort=y_sort)
        walkers.append((sprite, rng.below(3) - 1, rng.below(2) * 2 - 1))

    def step(frame):
        for sprite, dx, dy in walkers:
            sprite.move(sprite.x + dx, sprite.y + dy)
            sprite.frame = frame // 4 % 4

    return step


def walkers(scene):
    return crowd(scene, False)


def walkers_sorted(scene):
    return crowd(scene, True)


SCENES = (walkers, walkers_sorted)
