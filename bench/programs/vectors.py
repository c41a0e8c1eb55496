"""Drawing calls: a turning wire cube and a dial, redrawn on a canvas in every frame."""

from math import cos, sin

import picogame as pg
import picogame_clock
import picogame_font
import picogame_game

GREEN, GREY = pg.rgb565(64, 255, 96), pg.rgb565(48, 48, 48)
CORNERS = [(x, y, z) for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)]
EDGES = [(a, a | bit) for a in range(8) for bit in (1, 2, 4) if not a & bit]
FONT = picogame_font.default_font()

scene, _, _ = picogame_game.setup()
canvas = scene.add(pg.Canvas(144, 120))
canvas.move(88, 60)


def project(corner: "tuple[int, int, int]", angle: float) -> "tuple[int, int]":
    x, y, z = corner
    across, deep = x * cos(angle) - z * sin(angle), x * sin(angle) + z * cos(angle)
    return round(72 + 110 * across / (deep + 4)), round(60 + 110 * y / (deep + 4))


def main() -> None:
    clock = picogame_clock.Clock(40)
    angle = 0.0
    while True:
        angle += 0.05
        canvas.clear(0)
        canvas.fill_circle(72, 60, 50, GREY)
        canvas.fill_triangle(72, 60, 72 + int(48 * cos(angle)), 12, 100, 100, 0x1F00)
        points = [project(corner, angle) for corner in CORNERS]
        for a, b in EDGES:
            canvas.line(points[a][0], points[a][1], points[b][0], points[b][1], GREEN)
        for x, y in points:
            canvas.circle(x, y, 3, GREEN)
        canvas.text(2, 2, "%.1f rad" % angle, GREEN, FONT)
        scene.refresh()
        clock.tick()


main()
