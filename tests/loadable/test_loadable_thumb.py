"""The Thumb images on the emulator, under a stand-in for the interpreter.

A program is a list of calls. The stand-in makes them on the image, and this file on the desktop's
module, whose results and picture it must equal.
"""

import json
import random
import subprocess
from pathlib import Path
from zlib import crc32

import numpy as np
import picogame as pg
import pytest
from picogame._engine import VirtualDisplay

HERE = Path(__file__).parent
FLASH, DMA_BLOCK = 0x10184200, 0x50000
EACH_IMAGE = pytest.mark.parametrize("image", ["micropython", "circuitpython"])


def call(variable, owner, name, *positional, **named):
    return [variable, "call", owner, name, positional, named]


def data(content):
    return {"hex": bytes(content).hex()}


OPENING = {
    "micropython": call("screen", None, "Panel", "st7789", "spi", dc="dc", cs="cs", rotation=90),
    "circuitpython": call("screen", None, "Display", "display"),
}
REFRESH = call("_", "scene", "refresh")
SCENE = [
    call("scene", None, "Scene", "screen", data(5120), data(5120), background=0x1234),
    call("art", None, "Bitmap", data(random.Random(1).randbytes(2048)), 32, 32),
    call("land", None, "Tilemap", "art", 14, 8),
    call("_", "scene", "add", "land"),
    REFRESH,
]
PROGRAM = [
    *SCENE,
    call("hero", None, "Sprite", "art", 100, y=-3.25),
    ["_", "set", "hero", "angle", 33],
    ["_", "set", "hero", "scale", 2.5],
    ["_", "get", "hero", "fy"],
    call("_", "scene", "add", "hero"),
    call("paper", None, "Canvas", 90, 60),
    call("_", "paper", "fill_triangle", -900000, 3, 80, 9, 40, 55, 0x1F00),
    call("_", "paper", "text", 2, 20, "Ahoj", 0xFFFF, "FONT"),
    call("_", "scene", "add", "paper"),
    REFRESH,
    call("_", "hero", "move", 200, 150),
    REFRESH,
    call("_", None, "fbm2d", 3.25, -7.5, octaves=3),
    call("glyph", "FONT", "get_glyph", ord("T")),
    *(["_", "item", "glyph", (2, y)] for y in range(4)),
    call("_", None, "Canvas", 0, 5),
    call("_", "hero", "move", 1, 2, speed=3),
    call("fault", None, "StripDraw", {"raises": "KeyboardInterrupt"}, 0, 100, 9, 1),
    call("_", "scene", "add", "fault"),
    call("_", "scene", "invalidate"),
    REFRESH,
    call("_", "scene", "remove", "fault"),
    REFRESH,
]


def on_desktop(program):
    glass = VirtualDisplay()
    variables = {**vars(pg), "screen": pg.Display(glass)}

    def interrupt(*piece):
        raise KeyboardInterrupt

    def value(given):
        if isinstance(given, dict):
            return interrupt if "raises" in given else bytearray.fromhex(given["hex"])
        return variables.get(given, given)

    def make_call(owner, name, positional, named):
        callee = getattr(value(owner), name) if owner else value(name)
        return callee(*map(value, positional), **{key: value(named[key]) for key in named})

    actions = {
        "call": make_call,
        "get": lambda owner, name: getattr(value(owner), name),
        "set": lambda owner, name, given: setattr(value(owner), name, given),
        "item": lambda owner, index: value(owner)[index],
    }
    results = []
    for variable, action, *operands in program:
        try:
            result = variables[variable] = actions[action](*operands)
        except BaseException as error:
            result = f"{type(error).__name__}: {error}"
        if isinstance(result, float):
            result = pytest.approx(result, rel=1e-6)
        elif not isinstance(result, int | str):
            result = list(result) if isinstance(result, list) else None
        results.append(result)
    return results, crc32(np.frombuffer(glass.picture(), np.uint16).byteswap())


def emulate(images, image, program, *quirks, chip="rp2040", address=FLASH, code=None, size="whole"):
    job = {
        "module": str(images / f"{image}-{size}" / "module.mpy"),
        "code": str(images / f"{code or image}-{size}" / "code.bin"),
        "circuitpython": image == "circuitpython",
        "chip": chip,
        "address": address,
        "quirks": quirks,
        "program": program,
    }
    done = subprocess.run(
        ["node", HERE / "run.mjs"], input=json.dumps(job), capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    seen = json.loads(done.stdout)
    assert not seen["errors"] and not seen["locked"]
    seen["dma"] = any(at >> 12 == DMA_BLOCK and at % 0x40 == 0x1C for at in seen["registers"])
    return seen


def play(images, image, *quirks, **machine):
    seen = emulate(images, image, [OPENING[image], *PROGRAM], *quirks, **machine)
    results, picture = on_desktop(PROGRAM)
    assert seen["results"] == [None, *results]
    assert seen["picture"] == picture
    return seen


@EACH_IMAGE
@pytest.mark.parametrize(
    ("chip", "address"), [("rp2040", FLASH), ("rp2040", None), ("rp2350", FLASH + 0x4E00)]
)
def test_it_draws_by_dma_from_flash_and_from_ram(images, image, chip, address):
    seen = play(images, image, chip=chip, address=address)
    assert seen["dma"]
    assert (seen["background_turns"] > 20) == (image == "circuitpython")


@EACH_IMAGE
def test_on_another_chip_it_touches_no_register(images, image):
    assert play(images, image, chip="other")["registers"] == []


@pytest.mark.parametrize(
    ("image", "quirk"),
    [
        ("micropython", "spi"),
        ("micropython", "dma"),
        ("circuitpython", "spi"),
        ("circuitpython", "pins"),
        ("circuitpython", "dma"),
    ],
)
def test_a_bus_that_it_does_not_know_gets_public_calls(images, image, quirk):
    assert not play(images, image, quirk)["dma"]


@EACH_IMAGE
def test_strips_outside_sram_go_without_dma(images, image):
    strip = {**data(5120), "at": 0x101E0000}  # the emulator's flash is writable, as PSRAM is
    program = [call("scene", None, "Scene", "screen", strip), *SCENE[1:]]
    seen = emulate(images, image, [OPENING[image], *program])
    assert seen["picture"] == on_desktop(program)[1] and not seen["dma"]


@pytest.mark.parametrize(
    ("image", "callback"), [("micropython", "stop_spi"), ("circuitpython", "release")]
)
def test_a_strip_callback_may_take_the_bus_away(images, image, callback):
    layer = call("layer", None, "StripDraw", callback, 0, 100, 320, 80)
    program = [OPENING[image], *SCENE[:-1], layer, call("_", "scene", "add", "layer"), REFRESH]
    assert emulate(images, image, program)["results"][-1] == "RuntimeError: the bus failed"


def after_two_refreshes(images, *steps, quirks=()):
    """What is seen when a scene in full swing is repainted after these steps."""
    program = [
        OPENING["circuitpython"],
        call("strip", None, "keep", data(5120)),
        call("scene", None, "Scene", "screen", "strip", data(5120), background=0x1234),
        *SCENE[1:],
        REFRESH,
        *steps,
        call("_", "scene", "invalidate"),
        REFRESH,
    ]
    return emulate(images, "circuitpython", program, *quirks)


@pytest.mark.parametrize("quirks", [(), ("lock",)])
def test_a_frame_like_the_last_asks_the_firmware_nothing(images, quirks):
    few, many = (after_two_refreshes(images, *[REFRESH] * n, quirks=quirks) for n in (0, 5))
    assert many["picture"] == on_desktop(SCENE)[1]
    assert many["lock_calls"] - few["lock_calls"] == (5 if quirks else 0)


@pytest.mark.parametrize(
    ("steps", "error"),
    [
        ([call("_", None, "release")], "RuntimeError: not a display, or a released one"),
        ([call("_", None, "rotate")], "ValueError: display must be unrotated"),
        ([call("_", None, "move", "strip", 100)], "ValueError: a buffer is missing or too short"),
    ],
)
def test_a_frame_is_not_repeated_once_it_cannot_be(images, steps, error):
    assert after_two_refreshes(images, *steps)["results"][-1].startswith(error)


@pytest.mark.parametrize(
    "steps",
    [
        [call("_", None, "move", "strip", 700)],
        [call("_", None, "change_mode")],
        [call("_", None, "take_channel")],
        [call("_", None, "invert", "screen", True)],
        [call("other", None, "Scene", "screen", data(640)), call("_", "other", "refresh")],
    ],
)
def test_a_frame_follows_what_others_did_since_the_last(images, steps):
    seen = after_two_refreshes(images, *steps)
    assert (seen["results"][-1], seen["picture"]) == ([0, 0, 320, 240], on_desktop(SCENE)[1])


def test_a_bus_that_the_program_holds_stops_one_frame(images):
    seen = after_two_refreshes(
        images, call("_", None, "try_lock"), REFRESH, call("_", None, "unlock")
    )
    assert seen["results"][-4] == "RuntimeError: the bus failed"
    assert seen["results"][-1] == [0, 0, 320, 240]


def test_a_full_size_display_needs_no_known_layout(images):
    assert play(images, "circuitpython", "display")["dma"]


def test_a_display_of_another_depth_is_refused(images):
    seen = emulate(images, "circuitpython", [OPENING["circuitpython"]], "depth")
    assert seen["results"][0].startswith("ValueError: display must be unrotated")


def test_scrolling_is_undone_when_the_program_ends(images):
    scrolling = [*SCENE, call("_", "scene", "set_view", -7, 0), REFRESH]
    opening = call("screen", None, "Display", "display", scroll=True, madctl=0x60)
    seen = emulate(images, "circuitpython", [opening, *scrolling])
    assert seen["picture"] == on_desktop(scrolling)[1]
    assert (seen["scrolled_in_play"], seen["scrolled"]) == (7, 0)


@EACH_IMAGE
@pytest.mark.parametrize("quirk", ["boxing", "types", "arrays", "floats"])
def test_firmware_with_other_objects_is_refused(images, image, quirk):
    refusal = emulate(images, image, [], quirk)["refusal"]
    assert refusal.startswith("ImportError: picogame does not know this firmware")


@pytest.mark.parametrize("wrong", [{"code": "circuitpython"}, {"address": FLASH + 2}])
def test_code_of_another_build_or_at_an_odd_place_is_refused(images, wrong):
    refusal = emulate(images, "micropython", [], **wrong)["refusal"]
    assert refusal == "ImportError: picogame's files do not match: deploy again"


@EACH_IMAGE
@pytest.mark.parametrize("size", ["lean", "medium"])
def test_a_smaller_image_draws_the_same(images, image, size):
    program = [step for step in PROGRAM if "FONT" not in str(step) and "glyph" not in str(step)]
    seen = emulate(images, image, [OPENING[image], *program], size=size)
    assert (seen["results"][1:], seen["picture"]) == on_desktop(program)
