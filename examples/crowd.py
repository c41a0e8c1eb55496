"""Crowds: ghosts find their way to you round the walls. The D-pad walks, and A fires a volley."""

import random

import picogame as pg
import picogame_clock
import picogame_game
import picogame_input
import picogame_shapes as shapes

TILE = 16
MAZE = (
    "####################",
    "#........#.........#",
    "#.###.##.#.####.##.#",
    "#.#................#",
    "#.#.####.###.###.#.#",
    "#...#..........#.#.#",
    "###.#..........#...#",
    "#................###",
    "#.#.#..........#...#",
    "#.#.#..........#.#.#",
    "#.#.###.####.###.#.#",
    "#..................#",
    "#.####.##.#.###.##.#",
    "#.........#........#",
    "####################",
)
LAIRS = (16, 16), (288, 16), (16, 208), (288, 208)
GHOST = (
    "....####....",
    "..########..",
    ".##########.",
    ".##..##..##.",
    "###..##..###",
    "############",
    "############",
    "############",
    "############",
    "############",
    "##.##..##.##",
    "#...#..#...#",
)
WALL, GOLD = pg.rgb565(80, 88, 128), pg.rgb565(248, 204, 64)
CALM, ANGRY = pg.rgb565(104, 204, 224), pg.rgb565(248, 96, 96)

scene, _, _ = picogame_game.setup()
world = scene.add(pg.Tilemap(shapes.tileset_colors(TILE, TILE, [WALL]), len(MAZE[0]), len(MAZE)))
world.load(bytes(cell == "#" for row in MAZE for cell in row))
hero = scene.add(pg.Sprite(shapes.circle(12, pg.rgb565(176, 228, 96)), 154, 114))


def hidden(bitmap: pg.Bitmap, count: int) -> "list[pg.Sprite]":
    return [scene.add(pg.Sprite(bitmap, visible=False)) for _ in range(count)]


ghosts = pg.Crowd(hidden(shapes.from_mask(GHOST, CALM), 24))
shots = pg.Crowd(hidden(shapes.circle(4, GOLD), 48), tilemap=world, wall=pg.BOUNCE)
field = pg.Field(world, 12, 12)


def shot_down(shot: pg.Sprite, ghost: pg.Sprite) -> None:
    shot.visible = ghost.visible = False


def caught(ghost: pg.Sprite, hero: pg.Sprite) -> None:
    if pg.collide_pixels(ghost, hero):  # their boxes touch, but do they?
        ghost.visible = False
        hero.flash = ANGRY


buttons = picogame_input.Buttons()
clock = picogame_clock.Clock(30)
frame = 0
while True:
    buttons.poll()
    dx = buttons.is_pressed(buttons.RIGHT) - buttons.is_pressed(buttons.LEFT)
    dy = buttons.is_pressed(buttons.DOWN) - buttons.is_pressed(buttons.UP)
    world.move_box(hero, 2 * dx, 2 * dy)
    if buttons.just_pressed(buttons.A):
        for _ in range(12):
            shots.spawn(hero.x + 4, hero.y + 4, random.uniform(-4, 4), random.uniform(-4, 4), 60)
    if frame % 10 == 0:
        x, y = random.choice(LAIRS)
        ghosts.spawn(x, y)
        hero.flash = 0
    frame += 1

    field.aim(hero)
    for ghost in ghosts.sprites:
        if ghost.visible:
            sees = field.sees(ghost, hero)
            ghost.flash = ANGRY if sees else 0
            field.chase(ghost, 1.5 if sees else 1)
    shots.tick()
    shots.hits(ghosts, shot_down)
    ghosts.hits(hero, caught)
    scene.refresh()
    clock.tick()
