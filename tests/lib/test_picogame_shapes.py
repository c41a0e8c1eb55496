import math

import picogame as pg
import pytest

RED, GREEN, BLUE = pg.rgb565(255, 0, 0), pg.rgb565(0, 255, 0), pg.rgb565(0, 0, 255)


def art(bitmap, frame=0):
    """A frame as strings of r, g and b, with dots where it is clear."""
    w, h = bitmap.width, bitmap.height
    memory = bytearray(w * h * 2)
    pg.Canvas(w, h, transparent=1, buffer=memory).blit(bitmap, 0, 0, frame)
    letters = {1: ".", RED: "r", GREEN: "g", BLUE: "b"}
    text = "".join(letters[color] for color in memoryview(memory).cast("H"))
    return [text[y * w : y * w + w] for y in range(h)]


def test_rect_has_a_live_palette(rig):
    bitmap = rig.shapes.rect(3, 2, RED)
    assert (bitmap.format, bitmap.transparent, list(bitmap.palette)) == (pg.PAL8, 0, [0, RED])
    bitmap.palette[1] = BLUE
    assert art(bitmap) == ["bbb", "bbb"]


def test_circle(rig):
    assert [row.count("r") for row in art(rig.shapes.circle(8, RED))] == [4, 6, 8, 8, 8, 8, 6, 4]


@pytest.mark.parametrize("d, thickness", [(1, 2), (8, 2), (13, 1), (16, 3), (6, 4)])
def test_ring(rig, d, thickness):
    r = (d - 1) / 2
    inner = abs(r - thickness + 0.4)
    assert art(rig.shapes.ring(d, RED, thickness)) == [
        "".join(".r"[inner <= math.hypot(x - r, y - r) <= r + 0.4] for x in range(d))
        for y in range(d)
    ]


def test_from_mask(rig):
    assert art(rig.shapes.from_mask(["#", " X.1", "x0"], RED)) == ["r...", ".r.r", "...."]


def test_atlas(rig):
    bitmap = rig.shapes.atlas([[1, 0, 0, 7], b"\0\1\0\0"], 2, 2, RED)
    assert (art(bitmap, 0), art(bitmap, 1)) == (["r.", ".r"], [".r", ".."])


def test_solid_frames(rig):
    frames = rig.shapes.color_frames(2, 3, (RED, GREEN))
    tiles = rig.shapes.tileset_colors(2, 3, [RED, GREEN])
    assert [art(frames, i) for i in range(frames.frames)] == [["rr"] * 3, ["gg"] * 3]
    assert [art(tiles, i)[2] for i in range(tiles.frames)] == ["..", "rr", "gg"]
    assert list(frames.palette) == list(tiles.palette) == [0, RED, GREEN]


def test_poly_frames_turn_clockwise_and_are_clipped(rig):
    bitmap = rig.shapes.poly_frames(6, [(-0.5, -9), (0.5, -9), (0.5, -0.5), (-0.5, -0.5)], 4, RED)
    assert art(bitmap, 0) == ["..rr.."] * 3 + ["......"] * 3
    assert art(bitmap, 1) == ["......"] * 3 + ["...rrr"] + ["......"] * 2


def test_poly_edges(rig):
    square = [(-2, -2), (1, -2), (1, 1), (-2, 1)]
    assert art(rig.shapes.poly_frames(4, square, 1, RED)) == ["rrrr"] * 3 + ["...."]
    assert art(rig.shapes.poly_frames(4, square, 1, RED, False)) == ["rrrr", "r..r", "r..r", "rrrr"]


def test_bm_wraps_a_buffer(rig):
    assert art(rig.shapes._bm(b"\1\0\1\0\1\1", 1, 2, RED, 2, 3), 1) == [".", "r"]


def test_a_pool_gives_its_first_free_sprite_and_keeps_count(rig):
    pool = rig.pool.Pool(rig.start(), rig.shapes.rect(4, 4, RED), 6)
    rng = rig.rand.Rand(1)
    for turn in range(300):
        if turn % 100 == 99:
            pool.free_all()
        elif rng.chance(0.5):
            pool.free(rng.choice(pool.items))
        else:
            first = next((s for s in pool.items if not s.visible), None)
            assert pool.spawn() is first
        assert pool.count() == sum(s.visible for s in pool.items)
    assert pool.count() == sum(pool.alive)


def test_a_pool_follows_what_a_game_writes_in_alive(rig):
    pool = rig.pool.Pool(rig.start(), rig.shapes.rect(4, 4, RED), 4)
    pool.spawn(), pool.spawn()
    pool.alive[0] = 0
    assert pool.count() == 1 and pool.spawn() is pool.items[0]
    pool.alive[1:3] = b"\0\1"
    assert [pool.spawn() for _ in range(3)] == [pool.items[1], pool.items[3], None]
    assert pool.count() == 4 and not hasattr(pool, "typo")


def test_pool(rig):
    scene = rig.start()
    pool = rig.pool.Pool(scene, rig.shapes.rect(4, 4, RED), 3, (0.5, 0.5), True)
    first, second, third = pool.items
    assert type(pool.items) is list and pool.count() == 0
    assert (first.x, first.y, first.data, first.anchor) == (0, 0, None, (0.5, 0.5))
    assert [pool.spawn() for _ in range(4)] == [first, second, third, None]
    second.data, second.x = "kept", 50
    pool.free(second)
    pool.free(second)
    third.visible = False
    assert pool.alive == bytearray((1, 0, 1)) and pool.count() == 2 and not second.visible
    assert pool.spawn() is second and second.data == "kept" and pool.spawn() is None
    with pytest.raises(ValueError, match="this pool"):
        pool.free(pg.Sprite(first.bitmap))
    scene.set_view(100, 100)
    scene.refresh()
    assert rig.device.pixel(50, 0) == RED
    pool.free_all()
    assert pool.count() == 0 and not first.visible


@pytest.mark.parametrize(
    "name", ["flash", "tint", "dither", "add", "shadow", "alpha", "scale", "angle", "frame"]
)
def test_a_spawn_looks_as_at_the_baseline(rig, name):
    pool = rig.pool.Pool(rig.start(), rig.shapes.color_frames(4, 4, [RED] * 9), 2)
    first, second = pool.items
    second.tint, second.flip_x = GREEN, True
    plain = getattr(pool.spawn(), name)

    def respawned():
        pool.free(first)
        return getattr(pool.spawn(), name)

    setattr(first, name, 2)
    changed = getattr(first, name)
    first.flip_y, second.flip_x, second.dither = True, False, 3
    assert respawned() == plain != changed and not first.flip_y
    assert pool.spawn() is second and (second.tint, second.flip_x) == (GREEN, True)
    setattr(first, name, 2)
    assert pool.baseline() is pool
    setattr(first, name, plain)
    assert respawned() == changed


def test_tiles_with_a_gap(rig):
    tiles = rig.shapes.tileset_colors(3, 3, [RED, BLUE], gap=1)
    assert [art(tiles, 0), art(tiles, 2)] == [["..."] * 3, ["bb.", "bb.", "..."]]
    assert art(rig.shapes.tileset_colors(3, 2, [RED], 9), 1) == ["..."] * 2


def test_masks(rig):
    frames = rig.shapes.masks([["#"], ["X.1", ".#"]], RED)
    assert [art(frames, 0), art(frames, 1)] == [["r..", "..."], ["r.r", ".r."]]
    assert art(rig.shapes.from_mask(["a#b"], {"b": BLUE, "a": GREEN})) == ["g.b"]
    with pytest.raises(ValueError, match="at least one"):
        rig.shapes.masks([], RED)
    with pytest.raises(TypeError, match="list of masks"):
        rig.shapes.masks(["##", "#."], RED)
