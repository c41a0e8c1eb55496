import picogame as pg
import pytest

RED, GREEN, BLUE = pg.rgb565(255, 0, 0), pg.rgb565(0, 255, 0), pg.rgb565(0, 0, 255)
BANK = {
    "assets": {
        "tiles": ("pal8", "000001010102" + "000001010101", 2, 2, 3, 0, (0, RED, GREEN)),
        "dot": ("pal8", "0001", 1, 1, 2, None, (RED, GREEN)),
    },
    "tileprops": {"tiles": {"solid": b"\0\1"}, "dot": {"deadly": b"\1"}},
    "anims": {"dot": {"blink": ((1, 0), 10, True)}},
}
GROUND = ("tilemap", "tiles", 3, 1, 10, 20, b"\1\2\2", b"\0\0\1")
LEVEL = {
    "bg": BLUE,
    "layers": [
        GROUND,
        ("tilemap", "dot", 1, 1, 13, 21, b"\0"),
        ("sprite", "dot", "hero", 50, 60, 0.5, 1, 1, {"hp": 3}),
        ("sprite", "dot", None, 70, 60, 0, 0, 0, None, "blink", 90),
        ("group", "dot", "coins", 0, 0, ((1, 2), (3, 4)), "blink"),
        ("group", "dot", "coins", 0, 0, ((5, 6),)),
        ("particles", "sparks", 8, 2, 0.1, True),
        ("hudlabel", "score", 100, 0, RED, None),
    ],
    "camera": ("follow", "hero", "x", 0, 0, 640, 240),
    "zones": [("door", 0, 0, 10, 10), ("pit", 5, 5, 10, 10, {"depth": 2})],
    "points": {"start": (4, 5)},
    "pdata": {"start": {"facing": "left"}},
}


@pytest.fixture
def view(rig):
    return rig.scene.load(pg, {**BANK, **LEVEL}, None, 4)


def test_the_picture(rig, view):
    view.named["score"].set("12")
    view.scene.refresh()
    assert len(view.bufA) == len(view.bufB) == 320 * 4 * 2
    assert rig.pixels(9, 20, 8, 1) == [[BLUE, RED, RED, RED, GREEN, GREEN, RED, BLUE]]
    assert rig.device.pixel(50, 59) == GREEN and rig.shows("12", 100, 0, RED, BLUE)


def test_names_groups_and_data(view):
    assert set(view.named) == {"hero", "sparks", "score"}
    assert view.named["hero"].data == {"hp": 3} and isinstance(view.named["sparks"], pg.Particles)
    assert [coin.x for coin in view.group("coins")] == [1, 3, 5] and view.group("none") == []
    assert view.camera == LEVEL["camera"] and view.pdata == LEVEL["pdata"]
    assert view.point("start") == (4, 5) and view.point("end") is None
    assert view.audio is None and view.play("none") is None


def test_animations(view):
    coin = view.groups["coins"][0]
    assert len(view.anims) == 3 and coin.frame == 1 and view.anims[0].sprite.angle == 90
    view.tick(0.11)
    assert coin.frame == 0


def test_zones(view):
    door, pit = LEVEL["zones"]
    assert [view.in_zone(x, 9) for x in (0, 9, 10, 15)] == [door, door, pit, None]
    assert view.in_zone(9, 9, "pit") == pit


def test_tile_properties_come_from_every_tilemap(view):
    assert view.tile_size == (2, 2) and view.tilemap.cols == 3
    assert view.tile_xy(13.5, 19) == (1, -1)
    assert [view.is_solid(x, 0) for x in range(-1, 3)] == [False, True, False, False]
    assert [view.tile_has(x, 0, "deadly") for x in range(3)] == [False, True, False]
    assert view.tile_has(0, 0, "unknown") is False


def test_a_backdrop_repeats_and_lags(rig):
    options = {"parallax": (0.5, 0), "repeat_x": True, "name": "hills"}
    hills = ("tilemap", "dot", 2, 1, 0, 0, b"\0\1", None, options)
    view = rig.scene.load(pg, {**BANK, "bg": BLUE, "layers": [hills, GROUND]})
    view.scene.set_view(-2, -5)
    view.scene.refresh()
    assert rig.pixels(300, 0, 2, 2) == [[GREEN, RED], [BLUE, BLUE]]
    assert view.named["hills"].cols == 2 and view.tilemap.cols == 3


def test_levels_share_a_bank_and_start_afresh(rig):
    bank = rig.scene.load_bank(pg, BANK)
    first = rig.scene.load(pg, LEVEL, bank=bank).named["hero"]
    first.data["hp"] = 0
    second = rig.scene.load(pg, LEVEL, bank=bank).named["hero"]
    assert second.bitmap is first.bitmap and second.data == {"hp": 3}


@pytest.mark.parametrize(
    "change, cause",
    [
        ({"layers": [("mesh",)]}, "mesh"),
        ({"assets": {"a": ("rgb565", "0000", 1, 1, 1, None, ())}}, "rgb565"),
        ({"version": 3}, "newer"),
    ],
)
def test_what_cannot_be_loaded(rig, change, cause):
    with pytest.raises(ValueError, match=cause):
        rig.scene.load(pg, {**BANK, **LEVEL, **change})
