"""Objects keep alive what they borrow, and frames allocate nothing."""

import gc
from array import array

import picogame as pg
from kit import BLUE, GREEN, RED, WHITE, Screen, same, square


def churn():
    """Frees what nobody holds, and fills the gaps with rubbish."""
    gc.collect()
    return [bytearray(b"\x55" * size) for size in range(8, 300, 4)]


def allocated():
    if hasattr(gc, "mem_alloc"):
        return gc.mem_alloc()
    return __import__("sys").getallocatedblocks()


def test_a_scene_alone_keeps_everything_alive():
    def paint(view, *box):
        churn()
        view.clear(WHITE)

    screen = Screen()
    add = screen.scene.add
    palette = array("H", [0, RED])
    add(pg.Sprite(pg.Bitmap(bytearray(b"\1" * 16), 4, 4, format=pg.PAL8, palette=palette)))
    del palette
    add(pg.Tilemap(square(GREEN, 2), 3, 3)).move(10, 0)
    add(pg.Tilemap(square(GREEN, 2), 1, 1), parallax=0.5).set_tile(0, 0, 9, flip_x=True)
    add(pg.Particles(3)).emit(20, 0, 1, 0, color=BLUE)
    add(pg.StripDraw(lambda *piece: paint(*piece), 30, 0, 2, 2))
    add(pg.Triangles(array("h", [40, 0, 42, 0, 40, 0]), array("H", [BLUE]))).count = 1
    for y, buffer in ((10, None), (20, bytearray(18))):
        add(pg.Canvas(3, 3, buffer=buffer, transparent=1)).move(0, y)
    del buffer
    for _ in range(3):
        churn()
        screen.scene.invalidate()
        screen.show()
        same([screen.count(color) for color in (RED, GREEN, BLUE, WHITE)], [16, 36, 4, 4])


def test_a_sprite_keeps_its_data_and_bitmap():
    sprite = pg.Sprite(square())
    sprite.data = {"lives": [3]}
    sprite.bitmap = square(BLUE, 5)
    churn()
    same((sprite.data, Screen(sprite).show().count(BLUE)), ({"lives": [3]}, 25))


def test_layers_come_and_go_between_collections():
    screen, sprites = Screen(), []
    for i in range(64):
        sprites.append(screen.scene.add(pg.Sprite(square(RED, 1), i, 0)))
        if i % 3 == 2:
            screen.scene.remove(sprites.pop(i % len(sprites)))
        if i % 8 == 0:
            churn()
        screen.show()
    count = len(sprites)
    del sprites
    churn()
    screen.check_fresh()
    same(screen.count(RED), count)


def test_frames_allocate_nothing():
    sprite, tiles, canvas = pg.Sprite(square()), pg.Tilemap(square(), 4, 4), pg.Canvas(20, 20)
    particles = pg.Particles(8)
    strip = pg.StripDraw(lambda view, x, y, w, h: view.clear(BLUE), 0, 40, 64, 8)
    screen = Screen(tiles, canvas, particles, strip, sprite)
    layers, box = [sprite, canvas], [0, 0, 4, 4]

    def play(frames):
        for i in range(frames):
            sprite.x, sprite.flash = i & 31, i & 1
            sprite.overlaps(box, inset=1)
            tiles.tile(1, 1, i & 1)
            tiles.move_box(box, 0, 0)
            canvas.text(0, 0, "score", i & 1, pg.FONT)
            particles.emit(9, 9, 1)
            particles.tick()
            screen.scene.set_view(i & 3, 0)
            screen.scene.refresh()
            pg.render(screen.target, layers, None, 0, 0, 9, 9, background=RED)

    play(2)
    gc.collect()
    before = allocated()
    play(200)
    # CPython frees what it allocates at once, so there this only shows that nothing leaks.
    assert allocated() - before < 100, allocated() - before
