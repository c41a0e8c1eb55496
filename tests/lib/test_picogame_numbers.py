"""picogame_rand, picogame_math, picogame_palette and picogame_tiles."""

import math
import random
from array import array

import picogame as pg
import pytest

M1, M2 = 1073741789, 1073741717


def draws(seed):
    seed %= 1 << 30
    x, y = seed % (M1 - 1) + 1, (seed ^ 0x2545F491) % (M2 - 1) + 1
    while True:
        x, y = 32767 * x % M1, 32765 * y % M2
        yield x - y if x - y >= 1 else x - y + M1 - 1


def test_known_sequences(rig):
    rng = rig.rand.Rand(0)
    assert [rng.below(M1), rng.below(M1)] == [896153059, 985465989]
    rng.seed(1234)
    assert [rng.below(100) for _ in range(6)] == [67, 5, 64, 46, 88, 30]
    order = list(range(7))
    rig.rand.Rand(1).shuffle(order)
    assert order == [0, 4, 5, 6, 3, 1, 2]


@pytest.mark.parametrize("seed", [7, -1, M1 - 2, 2**40 + 3])
def test_each_method_takes_one_draw(rig, seed):
    rng, z = rig.rand.Rand(seed), draws(seed)
    for _ in range(300):
        assert rng.below(0) == rng.below(-4) == 0
        assert rng.randint(-2, 5) == -2 + next(z) % 8
        assert rng.random() == (next(z) - 1) / (M1 - 1)
        assert rng.chance(0.3) == ((next(z) - 1) / (M1 - 1) < 0.3)
        assert rng.choice("abc") == "abc"[next(z) % 3]
        assert rng.weighted([0, 2, 0, 3]) == (1 if next(z) % 5 < 2 else 3)


@pytest.mark.parametrize(
    "weights", [[0.5, 0, 0.25, 0.25], [1, 0, 0.5, 0.5], [2**41, 0, 2**40, 2**40]]
)
def test_weights_may_be_fractions_or_huge(rig, weights):
    rng = rig.rand.Rand(1)
    drawn = [rng.weighted(weights) for _ in range(4000)]
    assert [drawn.count(i) for i in range(4)] == pytest.approx([2000, 0, 1000, 1000], rel=0.07)


@pytest.mark.parametrize("n", [2**30, 2**31, 2**32, 10**30])
def test_wide_ranges_are_covered(rig, n):
    rng = rig.rand.Rand(1)
    for draw in (lambda: rng.below(n), lambda: rng.randint(-n, -1) + n):
        assert {draw() * 8 // n for _ in range(200)} == set(range(8))


def test_no_seed_takes_the_clock(rig):
    first = rig.rand.Rand()
    rig.device.wait(0.01)
    assert first.random() != rig.rand.Rand().random()


def test_nothing_to_draw_from(rig):
    rng = rig.rand.Rand(1)
    for call, *args in (
        (rng.randint, 2, 1),
        (rng.choice, []),
        (rng.weighted, [0, 0]),
        (rig.rand.Bag, [], rng),
    ):
        with pytest.raises(ValueError):
            call(*args)


def test_bag(rig):
    items, twin = list(range(7)), rig.rand.Rand(1)
    bag, order = rig.rand.Bag(items, rig.rand.Rand(1)), list(items)
    for _ in range(3):
        twin.shuffle(order)
        assert [bag.next() for _ in range(7)] == order == bag.items
    assert items == list(range(7))


@pytest.mark.parametrize(
    "name, args, result",
    [
        ("clamp", (7, 0, 5), 5),
        ("clamp", (-1, 0, 5), 0),
        ("mid", (9, 1, 4), 4),
        ("mid", (1, 3, 8), 3),
        ("lerp", (2, 4, 1.5), 5.0),
        ("inv_lerp", (2, 4, 3), 0.5),
        ("inv_lerp", (2, 2, 3), 0.0),
        ("remap", (15, 0, 10, 0, 2), 3.0),
        ("remap", (15, 1, 1, 7, 9), 7),
        ("sgn", (-0.1,), -1),
        ("sgn", (0,), 0),
        ("approach", (0, 10, 3), 3),
        ("approach", (0, -2, 3), -2),
        ("wrap", (-1, 2, 5), 2),
        ("wrap", (5, 2, 5), 2),
        ("wrap", (9, 4, 4), 4),
        ("wrap", (-1e-20, 0.0, 1.0), 0.0),
        ("sin_t", (0.25,), 1.0),
        ("cos_t", (0.5,), -1.0),
        ("atan2_t", (-1, 0), 0.75),
        ("length", (3, 4), 5.0),
        ("distance", (1, 1, 4, 5), 5.0),
        ("normalize", (0, -2), (0.0, -1.0)),
        ("normalize", (0, 0), (0.0, 0.0)),
        ("angle_rad", (0, 1), math.pi / 2),
        ("from_angle_rad", (math.pi, 2), (-2.0, 0.0)),
    ],
)
def test_math(rig, name, args, result):
    value = getattr(rig.math, name)(*args)
    assert value == pytest.approx(result) and type(value) is type(result)
    assert math.tau == rig.math.TAU


@pytest.mark.parametrize("step, middle", [(1, [4, 1, 2, 3]), (-1, [2, 3, 4, 1]), (6, [3, 4, 1, 2])])
def test_palette_cycle(rig, step, middle):
    palette = array("H", range(6))
    rig.palette.cycle(palette, 1, 4, step)
    assert list(palette) == [0, *middle, 5]


def test_palette_copies(rig):
    palette = array("H", [1, 2, 3])
    base = rig.palette.snapshot(palette)
    rig.palette.swap(palette, [8, 9])
    assert list(palette) == [8, 9, 3] and base == array("H", [1, 2, 3])
    rig.palette.restore(palette, base)
    assert palette == base


def test_palette_fade(rig):
    base = array("H", [0xFFFF, 0xFFFF, pg.rgb565(0, 0, 80)])
    palette = array("H", [7, 7, 7])
    rig.palette.fade(palette, base, 0.5, pg.rgb565(255, 0, 0), skip=0)
    assert list(palette) == [7, pg.rgb565(255, 31 << 2, 15 << 3), pg.rgb565(15 << 3, 0, 40)]
    rig.palette.fade(palette, base, -1)
    assert palette == base
    rig.palette.fade(palette, base, 2)
    assert list(palette) == [0, 0, 0]


def test_palette_gradient(rig):
    palette = array("H", [7] * 3)
    rig.palette.gradient(palette, 0xFFFF, pg.rgb565(255, 0, 0))
    assert list(palette) == [0xFFFF, pg.rgb565(255, 31 << 2, 15 << 3), pg.rgb565(255, 0, 0)]


def mixed(start, end, part, whole):
    """Each channel `part / whole` of the way, in exact arithmetic."""
    red, green, blue = (a + (b - a) * part // whole for a, b in zip(start, end, strict=True))
    return pg.rgb565(red << 3, green << 2, blue << 3)


def test_fades_and_gradients_are_exact(rig):
    rng = random.Random(1)
    for whole in (1, 3, 10, 100, 119, 239, 1000):
        for _ in range(20):
            start, end = ([rng.randrange(top) for top in (32, 64, 32)] for _ in range(2))
            wanted = [mixed(start, end, part, whole) for part in range(whole + 1)]
            first, last = wanted[0], wanted[-1]
            palette = [0] * len(wanted)
            rig.palette.gradient(palette, first, last)
            assert palette == wanted
            blend = rig.palette.blend
            assert [blend(first, last, part / whole) for part in range(whole + 1)] == wanted


def test_tile_bits(rig):
    names = ("SOLID", "HAZARD", "LADDER", "PLATFORM", "WATER", "COIN", "EXIT", "CUSTOM")
    for bit, name in enumerate(names):
        assert (getattr(rig.tiles, "B_" + name), getattr(rig.tiles, name)) == (bit, 1 << bit)


@pytest.mark.parametrize("given", [{0: 16, 2: 33}, [16, 0, 33], b"\x10\0\x21"])
def test_tile_flags(rig, given):
    flags = rig.tiles.TileFlags(given, 4)
    assert (flags.get(2), flags.get(99), flags.get(-1)) == (33, 0, 0)
    assert flags.get(2, 5) is True and flags.get(2, 1) is False
    flags.set(2, 0, False)
    flags.set(2, 1)
    assert flags.get(2) == 34 and given[2] == 33
    tilemap = pg.Tilemap(rig.shapes.tileset_colors(4, 4, [1, 2]), 2, 1)
    tilemap.fill(2)
    tilemap.move(100, 100)
    assert flags.at(tilemap, 1, 0, 5) is True and flags.at(tilemap, 2, 0, 4)
    assert flags.at_px(tilemap, 7.9, 3, 5) and not flags.at_px(tilemap, -0.5, 3, 5)
