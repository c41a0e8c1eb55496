import json
import shutil

import pytest
from numpy.testing import assert_array_equal
from PIL import Image, ImageOps


@pytest.fixture
def document(samples, tmp_path):
    shutil.copy(samples / "hero_sheet.png", tmp_path)
    return json.loads((samples / "hero_sheet.json").read_text())


@pytest.fixture
def write(tmp_path):
    def run(document, encoding="utf-8", newline="\n"):
        path = tmp_path / "můj hrdina.json"
        path.write_text(
            json.dumps(document, indent=1, ensure_ascii=False), encoding, newline=newline
        )
        return path

    return run


@pytest.fixture
def expected(samples, colors):
    return colors(samples / "expected/hero_sheet_json.png")


def test_tags_are_ready_for_picogame_anim(document, write, convert):
    module = convert(write(document)).module
    assert module.TAGS == {"idle": (0,), "walk": (1, 2, 3, 2)}
    assert module.ANIMS == {"idle": ((0,), 10, True), "walk": ((1, 2, 2, 3, 2, 2), 10, True)}


@pytest.mark.parametrize(
    ("tag", "frames", "loop"),
    [
        ({"direction": "reverse"}, (3, 2, 1), True),
        ({"direction": "pingpong_reverse"}, (3, 2, 1, 2), True),
        ({"direction": "forward", "repeat": "2"}, (1, 2, 3, 1, 2, 3), False),
        ({"direction": "pingpong", "repeat": "2"}, (1, 2, 3, 2, 1), False),
    ],
)
def test_directions_and_repeats(tag, frames, loop, document, write, convert):
    document["meta"]["frameTags"][1] |= tag
    module = convert(write(document)).module
    assert (module.TAGS["walk"], module.ANIMS["walk"][2]) == (frames, loop)


@pytest.mark.parametrize(
    ("outer", "inner", "frames"),
    [
        ({}, {"repeat": "2"}, (0, 1, 2, 1, 2, 3)),
        ({}, {"direction": "reverse"}, (0, 2, 1, 3)),
        ({"direction": "reverse"}, {"direction": "pingpong"}, (3, 2, 1, 2, 0)),
        ({"direction": "pingpong"}, {"repeat": "2"}, (0, 1, 2, 1, 2, 3, 2, 1, 2, 1)),
        ({}, {"from": 0, "to": 3, "direction": "reverse"}, (0, 1, 2, 3)),
        ({}, {"repeat": "65535"}, (0, 1, 2, 3)),
    ],
)
@pytest.mark.parametrize("options", [(), ("--tag", "outer")])
def test_a_tag_inside_another(outer, inner, frames, options, document, write, convert):
    document["meta"]["frameTags"] = [
        {"name": "outer", "from": 0, "to": 3} | outer,
        {"name": "inner", "from": 1, "to": 2} | inner,
    ]
    done = convert(write(document), *options)
    assert done.module.TAGS["outer"] == frames
    assert bool(done.warnings) == (inner.get("repeat") == "65535")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
@pytest.mark.parametrize(
    "image", ["žlutý list.png", "C:\\Art\\žlutý list.png", "/art/žlutý list.png"]
)
def test_sheet_as_people_save_it(
    encoding, newline, image, document, write, convert, expected, tmp_path
):
    (tmp_path / "hero_sheet.png").rename(tmp_path / "žlutý list.png")
    document["meta"]["image"] = image
    document["meta"]["frameTags"][1]["name"] = "chůze vpřed"
    document["frames"] = {f"hero {9 + i}": frame for i, frame in enumerate(document["frames"])}
    result = convert(write(document, encoding, newline))
    assert_array_equal(result.picture(), expected)
    assert result.module.TAGS["chůze vpřed"] == (1, 2, 3, 2)


def test_inner_padding_is_taken_off(document, write, convert, expected, tmp_path):
    ImageOps.expand(Image.open(tmp_path / "hero_sheet.png"), 1).save(tmp_path / "hero_sheet.png")
    for frame in document["frames"]:
        frame["frame"] |= {"w": 6, "h": 5}
    assert_array_equal(convert(write(document)).picture(), expected)


@pytest.mark.parametrize("name", ["'}; raise SystemExit #", 'x"\n"""\\', "b'" * 80])
def test_tag_name_stays_text(name, document, write, convert):
    document["meta"]["frameTags"][0]["name"] = name
    assert convert(write(document)).module.TAGS[name] == (0,)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda d: d["meta"].pop("image"), "můj hrdina.png"),
        (lambda d: d["meta"].update(image="gone.png"), "gone.png"),
        (lambda d: d["frames"][3]["frame"].update(x=18), "frame 3 lies outside"),
        (lambda d: d["frames"][0]["sourceSize"].update(w=10**9), "too large"),
        (lambda d: d["frames"][0].update(duration="long"), "not a valid"),
        (lambda d: d["meta"]["frameTags"][1].update(to=10**9), "too long"),
        (lambda d: d["frames"].clear(), "no pixels"),
    ],
)
def test_damaged_sheet_is_refused(damage, cause, document, write, refused):
    damage(document)
    assert cause in refused(write(document))


R, G, B, W, CLEAR = 0xF800, 0x07E0, 0x001F, 0xFFFF, -1
COLUMNS = "rgbw."
TAGS = [("idle", 0, 1), ("jump", 2, 4)]


@pytest.fixture
def export(save, tmp_path):
    """A sheet of one-pixel frames, from lines such as "hero 0.aseprite=r" and (name, from, to)."""
    colors = [(255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (255,) * 4, (0,) * 4]
    save([colors], "hero.png")

    def run(frames, tags=TAGS, more=(), **meta):
        nodes = []
        for name, _, letter in (frame.rpartition("=") for frame in frames):
            box = {"x": COLUMNS.index(letter), "y": 0, "w": 1, "h": 1}
            node = {"frame": box, "sourceSize": {"w": 1, "h": 1}, "duration": 100}
            nodes.append(f"{json.dumps(name)}: {json.dumps(node | dict(more))}")
        meta["frameTags"] = [dict(zip(("name", "from", "to"), tag, strict=True)) for tag in tags]
        path = tmp_path / "hero.json"
        path.write_text(f'{{"frames": {{{", ".join(nodes)}}}, "meta": {json.dumps(meta)}}}')
        return path

    return run


def named(form, letters, first=0):
    return [f"{form.format(n)}={c}" for n, c in enumerate(letters, first) if c != " "]


def played(result):
    pixels = result.picture()[0].tolist()
    letters = [COLUMNS[[R, G, B, W, CLEAR].index(pixel)] for pixel in pixels]
    return {name: "".join(letters[n] for n in run) for name, run in result.module.TAGS.items()}


BOTH = {"idle": "rr", "jump": "gbw"}
# fmt: off
EXPORTS = {
    "merged duplicates": (named("hero {}.aseprite", "rrgbw"), BOTH),
    "counted from one": (named("hero {}.aseprite", "rrgbw", 1), BOTH),
    "one name for all": (named("hero", "rrgbw"), BOTH),
    "own format": (named("idle_{}", "rr") + named("jump_{}", "gbw"), BOTH),
    "tags in the title": (named("hero idle {}.ase", "rr") + named("hero jump {}.ase", "gbw"), BOTH),
    "ignore empty": (named("hero {}.aseprite", " rg w"), {"idle": ".r", "jump": "g.w"}),
    "ignore empty, own format": (named("{:03}.png", "r gbw"), {"idle": "r.", "jump": "gbw"}),
    "split tags": (named("hero #idle {}.ase", "rr") + named("hero #jump {}.ase", "gbw"), BOTH),
    "one tag": (named("hero #jump {}.aseprite", "gbw"), {"jump": "gbw"}),
    "one tag, ignore empty": (named("hero #jump {}.aseprite", " b "), {"jump": ".b."}),
    "one tag, unnamed": (named("hero {}.aseprite", "gbw"), {"jump": "gbw"}),
    "one tag, old numbers": (named("hero {}.aseprite", "gbw", 2), {"jump": "gbw"}),
    "split layers": (
        named("hero (a) {}.aseprite", "rrrrr") + named("hero (b) {}.aseprite", " .gbw"), BOTH
    ),
    "split both": (
        named("hero (a) #idle {}.ase", "rr") + named("hero (a) #jump {}.ase", "gb ")
        + named("hero (b) #jump {}.ase", "  w"), BOTH
    ),
}
# fmt: on


@pytest.mark.parametrize("kind", EXPORTS)
def test_every_export_plays_alike(kind, export, convert):
    frames, expected = EXPORTS[kind]
    result = convert(export(frames))
    assert played(result) == expected and not result.warnings


def test_what_an_export_cannot_tell_is_said(export, convert):
    result = convert(export(named("hero {}.aseprite", "rrgb")))
    assert played(result)["jump"] == "gb." and "empty" in result.warnings[0]
    path = export(named("hero {}.aseprite", "gb"), [("idle", 0, 1), ("jump", 2, 3)])
    assert "--tag" in convert(path).warnings[0]
    assert played(convert(path, "--tag", "jump")) == {"jump": "gb"}


def test_split_layers_keep_their_groups_modes_and_depths(export, convert):
    frames = named("hero (a) {}.aseprite", "ww") + named("hero (b) {}.aseprite", "rr")
    over = {"name": "b", "group": "g", "blendMode": "darken"}
    layers = [{"name": "a", "cels": [{"frame": 1, "zIndex": 5}]}, {"name": "g"}, over]
    path = export(frames, [], layers=layers)
    assert played(convert(path)) == {"all": "rw"}
    assert played(convert(path, "--layer", "g")) == {"all": "rr"}


def test_one_sprite_of_several(export, convert, refused):
    frames = named("hero {}.aseprite", "rg") + named("bat {}.aseprite", "bw")
    path = export(frames, [("idle", 0, 0), ("walk", 1, 1), ("walk", 0, 1)])
    both = {"hero": "rg", "hero/idle": "r", "hero/walk": "g", "bat": "bw", "bat/walk": "bw"}
    assert played(convert(path)) == both
    assert played(convert(path, "--sprite", "bat")) == {"walk": "bw"}
    assert "'hero', 'bat'" in refused(path, "--sprite", "cat")


def test_one_character_of_an_atlas(export, convert):
    frames = named("bat_fly_{}.png", "rg") + named("bath_{}.png", "w") + named("bat_die_{}", "b")
    result = convert(export(frames, []), "--sprite", "bat")
    assert played(result) == {"all": "rgb", "bat_fly": "rg", "bat_die": "b"}


def test_slices_follow_the_frames_of_one_tag(export, convert):
    keys = [{"frame": n, "bounds": {"x": n, "y": 0, "w": 1, "h": 1}} for n in (0, 3)]
    keys[1]["pivot"] = {"x": 5, "y": 6}
    path = export(named("hero #jump {}.aseprite", "gbw"), slices=[{"name": "hit", "keys": keys}])
    module = convert(path).module
    assert module.SLICES == {"hit": ((0, 0, 1, 1), (3, 0, 1, 1), (3, 0, 1, 1))}
    assert module.PIVOTS == {"hit": (None, (5, 6), (5, 6))}


def test_split_grid_gives_a_frame_for_each_cell(export, convert):
    place = {"spriteSourceSize": {"x": 1, "y": 0, "w": 1, "h": 1}}
    assert played(convert(export(named("hero.aseprite", "rgb"), [], place))) == {"all": "rgb"}


@pytest.mark.parametrize("image", ["art/hero.png", "..\\old\\hero.png", None])
def test_sheet_is_found_beside_the_json(image, export, convert):
    assert played(convert(export(["a=g"], [], image=image))) == {"all": "g"}


def test_region_of_a_plain_picture(export, convert, refused, tmp_path):
    assert convert(tmp_path / "hero.png", "--region", "1,0,2,1").picture().tolist() == [[G, B]]
    assert "5x1" in refused(tmp_path / "hero.png", "--region", "4,0,2,1")
