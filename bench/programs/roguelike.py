"""A dungeon kept in dicts and sets with (x, y) keys, and monsters that are dicts."""

import picogame as pg
import picogame_clock
import picogame_game
import picogame_shapes

COLS, ROWS = 26, 20
STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1))
KINDS = {
    "rat": {"health": 3, "bite": 1, "speed": 1.5},
    "bat": {"health": 2, "bite": 1, "speed": 2.0},
    "orc": {"health": 9, "bite": 3, "speed": 0.75},
}

scene, _, _ = picogame_game.setup()
shades = [pg.rgb565(90, 80, 70), pg.rgb565(40, 40, 50), pg.rgb565(220, 60, 60)]
tiles = scene.add(pg.Tilemap(picogame_shapes.tileset_colors(12, 12, shades), COLS, ROWS))
hero = scene.add(pg.Sprite(picogame_shapes.circle(12, pg.rgb565(250, 230, 90))))

floor = {}
for y in range(1, ROWS - 1):
    for x in range(1, COLS - 1):
        if x % 5 and y % 4 or (x + y) % 3 == 0:
            floor[x, y] = "moss" if x * y % 7 == 0 else "stone"
places = sorted(floor)
monsters = []
for i in range(30):
    kind = sorted(KINDS)[i % 3]
    monster = {"name": "%s %d" % (kind, i), "at": places[i * 11], "loot": ["coin"] * (i % 4)}
    monster.update(KINDS[kind])
    monsters.append(monster)
seen = set()


def look(x, y):
    for dy in range(-2, 3):
        for dx in range(-2, 3):
            spot = x + dx, y + dy
            if spot not in seen and 0 <= spot[0] < COLS and 0 <= spot[1] < ROWS:
                seen.add(spot)
                tiles.set_tile(spot[0], spot[1], 2 if spot in floor else 1)


def step(at, heading):
    dx, dy = STEPS[heading % 4]
    ahead = at[0] + dx, at[1] + dy
    return ahead if ahead in floor else at


at = places[0]
clock = picogame_clock.Clock(30)
frame = 0
while True:
    frame += 1
    at = step(at, frame // 7 % 2 + frame // 60 * 2)
    look(*at)
    hero.move(12 * at[0], 12 * at[1])
    for monster in monsters[frame % 5 :: 5]:
        if monster["at"] in seen:
            tiles.set_tile(monster["at"][0], monster["at"][1], 2)
        monster["at"] = step(monster["at"], frame // 5 + monster["health"])
        if monster["at"] in seen:
            tiles.set_tile(monster["at"][0], monster["at"][1], 3)
    scene.refresh()
    clock.tick()
