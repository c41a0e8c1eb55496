"""Veils, blended sprites and animated tiles, in the form of scenes.py, for run_scenes.py."""

import picogame as pg
from scenes import Rng, disc, ground, movers, tileset


def fade(scene):
    """A veil over a map and 24 sprites changes in every frame."""
    rng = Rng(1)
    scene.add(ground(rng, 20, 15))
    move = movers(scene, rng, disc(16, 4), 24)[1]
    veil = scene.add(pg.Veil(pg.rgb565(40, 0, 80)))

    def step(frame):
        move(frame)
        veil.alpha = 8 * frame

    return step


def unveiled(scene):
    """The same without the veil, but repainted whole: the wire's speed."""
    rng = Rng(1)
    scene.add(ground(rng, 20, 15))
    move = movers(scene, rng, disc(16, 4), 24)[1]

    def step(frame):
        move(frame)
        scene.invalidate()

    return step


def _blended(scene, alpha, add):
    rng = Rng(1)
    scene.add(ground(rng, 20, 15))
    sprites, step = movers(scene, rng, disc(32), 12)
    for sprite in sprites:
        sprite.alpha, sprite.add = alpha, add
    return step


def solids(scene):
    return _blended(scene, 255, 0)


def ghosts(scene):
    return _blended(scene, 128, 0)


def glows(scene):
    return _blended(scene, 255, 0xFFFF)


def _water(scene, side):
    """One cell in eight changes its frame."""
    rng = Rng(1)
    tiles = scene.add(pg.Tilemap(tileset(16, False), side, side))
    for cell in range(20 * 15):
        tiles.set_tile(cell % 20, cell // 20, rng.below(8))
    return lambda frame: tiles.set_frame(3, frame % 8)


def pond(scene):
    return _water(scene, 20)


def ocean(scene):
    return _water(scene, 200)


def rain(scene):
    scene.add(ground(Rng(1), 20, 15))
    drops = scene.add(pg.Particles(100, gravity=0.3, stretch=4, fade_to=pg.rgb565(0, 0, 255)))

    def step(frame):
        for drop in range(3):
            drops.emit((frame * 3 + drop) * 37 % 320, 0, 1, 1, 32)
        drops.tick()

    return step


SCENES = (fade, unveiled, solids, ghosts, glows, pond, ocean, rain)
