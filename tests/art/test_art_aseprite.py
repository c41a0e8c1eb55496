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
        (lambda d: d["meta"].pop("image"), "'image' is missing"),
        (lambda d: d["meta"].update(image="gone.png"), "gone.png"),
        (lambda d: d["frames"][3]["frame"].update(x=18), "frame 3 lies outside"),
        (lambda d: d["frames"][0]["sourceSize"].update(w=10**9), "too large"),
        (lambda d: d["frames"][0].update(duration="long"), "not a valid"),
        (lambda d: d["meta"]["frameTags"][1].update(to=4), "'walk' runs past"),
        (lambda d: d["frames"].clear(), "no pixels"),
    ],
)
def test_damaged_sheet_is_refused(damage, cause, document, write, refused):
    damage(document)
    assert cause in refused(write(document))
