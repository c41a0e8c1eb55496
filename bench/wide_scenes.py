"""More workloads in the form of scenes.py, each on a path that the twelve there never take."""

import array

import picogame as pg
from scenes import H, Rng, W, disc, ground, movers, palette, platforms

WHITE = pg.rgb565(255, 255, 255)
NAVY = pg.rgb565(0, 0, 80)
PIXELS_A_BYTE = {pg.PAL8: 1, pg.PAL4: 2, pg.MONO: 8}


def art(format, width, height, frames, oval):
    """Textured frames in any format. An oval has clear corners."""
    colors = palette()
    stride = width * frames
    if format == pg.RGB565:
        data = array.array("H", bytes(2 * stride * height))
    else:
        packed = PIXELS_A_BYTE[format]
        pitch = (stride + packed - 1) // packed
        data = bytearray(pitch * height)
    for y in range(height):
        for u in range(stride):
            dx, dy = (2 * (u % width) + 1 - width) * height, (2 * y + 1 - height) * width
            if oval and dx * dx + dy * dy > (width * height) ** 2:
                continue
            index = 1 + (u + 3 * y + (u ^ y)) % 15
            if format == pg.RGB565:
                data[y * stride + u] = colors[index]
            else:
                bits = 8 // packed
                value = index & (1 << bits) - 1
                data[y * pitch + u // packed] |= value << 8 - bits - u % packed * bits
    key = 0 if oval else None
    return pg.Bitmap(
        data, width, height, format=format, palette=colors, frames=frames, transparent=key
    )


def scattered(rng, tileset, cols, rows):
    tiles = pg.Tilemap(tileset, cols, rows)
    for y in range(rows):
        for x in range(cols):
            tiles.tile(x, y, rng.below(tileset.frames))
    return tiles


def panning(scene, move, dx, dy):
    def step(frame):
        move(frame)
        scene.set_view(-dx * frame, -dy * frame)

    return step


def truecolor(scene):
    """RGB565 art: twenty 23x17 sprites over a still map of 20 px tiles."""
    rng = Rng(21)
    scene.add(scattered(rng, art(pg.RGB565, 20, 20, 6, False), 16, 12))
    return movers(scene, rng, art(pg.RGB565, 23, 17, 3, True), 20)[1]


def mirrors(scene):
    """Thirty-two 15x21 sprites in all eight orientations, over a still map."""
    rng = Rng(22)
    scene.add(ground(rng, 20, 15))
    sprites, step = movers(scene, rng, art(pg.PAL8, 15, 21, 2, True), 32)
    for i, sprite in enumerate(sprites):
        sprite.flip_x, sprite.flip_y, sprite.transpose = i & 1, i & 2, i & 4
    return step


def giants(scene):
    """Twelve sprites at 0.75 to 3 times their size, half of them flipped, over a still map."""
    rng = Rng(23)
    scene.add(ground(rng, 20, 15))
    sprites, step = movers(scene, rng, disc(16, 4), 12)
    for i, sprite in enumerate(sprites):
        sprite.scale = (0.75, 1.5, 2, 3)[i % 4]
        sprite.flip_x = i >= 6
    return step


def cobbles(scene):
    """The camera pans diagonally over 13x11 tiles, one in four of them flipped."""
    rng = Rng(24)
    tiles = scene.add(scattered(rng, art(pg.PAL8, 13, 11, 8, False), 28, 25))
    for i in range(0, 28 * 25, 4):
        tiles.tile(i % 28, i // 28, i % 7, flip_x=i & 4, flip_y=not i & 4)
    return panning(scene, movers(scene, rng, disc(11, 2), 6)[1], 1, 1)


def shaft(scene):
    """The camera falls down a shaft: keyed walls and a few ledges over the plain background."""
    rng = Rng(25)
    tiles = scene.add(pg.Tilemap(art(pg.PAL8, 16, 16, 4, True), 20, 24))
    for y in range(24):
        for x in range(20):
            wall = x < 2 or x >= 18 or rng.below(16) == 0
            tiles.tile(x, y, rng.below(4) if wall else 255)
    return panning(scene, movers(scene, rng, disc(16, 4), 10, height=360)[1], 0, 4)


def populated(scene, count, pan):
    rng = Rng(26)
    bitmap = disc(16, 4)
    move = movers(scene, rng, bitmap, 12)[1]
    for i in range(count - 12):
        scene.add(pg.Sprite(bitmap, 2 * W + i % 50 * 40, i // 50 * 40 - H))
    return panning(scene, move, pan, 0)


def town(scene):
    """200 sprites, all but twelve of them still and off screen."""
    return populated(scene, 200, 0)


def city(scene):
    """The same with 2000."""
    return populated(scene, 2000, 0)


def town_pan(scene):
    """The town under a moving camera."""
    return populated(scene, 200, 1)


def city_pan(scene):
    """The city under a moving camera."""
    return populated(scene, 2000, 1)


def sunset(scene):
    """A full-screen strip callback paints drifting bands under twelve sprites."""
    colors = palette()
    drift = 0

    def paint(view, vx, vy, vw, vh):
        first = (vy + drift) // 12
        for band in range(first, (vy + vh - 1 + drift) // 12 + 1):
            view.fill_rect(0, band * 12 - drift - vy, vw, 12, colors[band % 16])

    scene.add(pg.StripDraw(paint, 0, 0, W, H))
    move = movers(scene, Rng(27), disc(16, 4), 12)[1]

    def step(frame):
        nonlocal drift
        drift = frame
        move(frame)

    return step


def scores(scene):
    """Six lines of text that change in every frame, on a panel over a still map."""
    scene.add(ground(Rng(28), 20, 15))
    board = scene.add(pg.Canvas(120, 84), fixed=True)
    board.move(100, 70)
    board.clear(NAVY)

    def step(frame):
        for line in range(6):
            text = "Player %d  %06d" % (line + 1, frame * (line + 1) * 37)
            board.text(9, 3 + 13 * line, text, WHITE, pg.FONT, NAVY)

    return step


def plotter(scene):
    """A line and two shapes a frame on a large canvas."""
    rng = Rng(29)
    colors = palette()
    sheet = scene.add(pg.Canvas(240, 180))
    sheet.move(40, 30)

    def step(frame):
        x, y, color = rng.below(240), rng.below(180), colors[1 + frame % 15]
        sheet.line(x, y, x + 30, y - 20, color)
        sheet.fill_circle(239 - x, y, 9, color)
        sheet.rect(x, 179 - y, 25, 15, color)

    return step


def packed(scene):
    """The camera pans right over 4-bit tiles, under 4-bit and 1-bit sprites."""
    rng = Rng(30)
    scene.add(scattered(rng, art(pg.PAL4, 16, 16, 8, False), 24, 15))
    move_pal4 = movers(scene, rng, art(pg.PAL4, 15, 16, 4, True), 10)[1]
    move_mono = movers(scene, rng, art(pg.MONO, 21, 20, 2, True), 10)[1]

    def move(frame):
        move_pal4(frame)
        move_mono(frame)

    return panning(scene, move, 1, 0)


def clouds(scene):
    """A keyed 72x40 picture repeats along the sky at a third of the camera's speed."""
    rng = Rng(31)
    sky = pg.Tilemap(art(pg.PAL8, 72, 40, 1, True), 1, 1, repeat_x=True)
    sky.move(0, 16)
    scene.add(sky, parallax=1 / 3)
    scene.add(platforms(rng, 40))
    return panning(scene, movers(scene, rng, disc(16, 4), 4, width=480)[1], 4, 0)


# Without the two cities, which do not fit in a board's Python heap.
SCENES = (
    truecolor,
    mirrors,
    giants,
    cobbles,
    shaft,
    town,
    town_pan,
    sunset,
    scores,
    plotter,
    packed,
    clouds,
)
