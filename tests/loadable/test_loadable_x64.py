"""The loadable shim inside a real MicroPython, and its arithmetic beside the desktop's own."""

import ctypes
import os
import random
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from picogame.workspace.parts import SIGNS

ROOT = Path(__file__).parents[2]
LOADABLE = ROOT / "bindings/micropython/loadable"


@pytest.fixture
def micropython(images, tmp_path):
    def run(program, size="whole"):
        shutil.copy(images / f"x64-{size}/module.mpy", tmp_path / "picogame.mpy")
        path = f"{tmp_path}:{ROOT / 'tests/portable'}"
        command = ["micropython", "-c", program]
        environment = {**os.environ, "MICROPYPATH": path}
        done = subprocess.run(command, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout.strip()

    return run


@pytest.mark.parametrize("threshold", [-1, 600])
def test_the_portable_tests_pass(micropython, threshold):
    assert micropython(f"import gc; gc.threshold({threshold}); import run_all") == "0 failed"


def test_deploy_knows_each_name_that_the_lean_image_lacks(micropython):
    program = """
import picogame as pg
print(*dir(pg))
for kind in pg.Canvas, pg.Particles, pg.Scene, pg.Sprite, pg.Tilemap:
    print(*dir(kind))
"""
    whole, lean = (set(micropython(program, size).split()) for size in ("whole", "lean"))
    whole -= {"LEFT", "RIGHT"}  # they serve only a Text, and buttons have their names too
    assert whole > lean and whole - lean <= set(" ".join(SIGNS.values()).split())


def test_a_refresh_without_room_on_the_stack_is_refused(micropython):
    program = """
from kit import Screen
screen = Screen()
def dive():
    try:
        return dive()
    except RuntimeError:
        pass
    try:
        screen.show()
    except RuntimeError:
        global refused
        refused += 1
        raise
refused = 0
dive()
print(refused > 5, screen.show().count(0))
"""
    assert micropython(program) == "True 3072"


def test_it_outlives_its_module(micropython):
    program = """
import gc, sys, picogame
Sprite, art = picogame.Sprite, picogame.Bitmap(b"ab", 1, 1)
del sys.modules["picogame"], picogame
gc.collect()
litter = [bytearray(b"x" * size) for size in range(1, 900)]
print(Sprite(art, **{"".join("x"): 5}).x, Sprite.__name__)
"""
    assert micropython(program) == "5 Sprite"


@pytest.fixture(scope="module")
def helper(images):
    """Gives one of the arithmetic helpers, built for the desktop."""
    library = images / "x64-whole/arithmetic.so"
    sources = [LOADABLE / "integers.c", LOADABLE / "floats.c", "-xc", "-"]
    command = ["cc", "-shared", "-fPIC", f"-I{ROOT / 'include'}", "-o", library, *sources]
    subprocess.run(command, input=b"int host_this_chip;", check=True)

    def find(name, result, *parameters):
        return ctypes.CFUNCTYPE(result, *parameters)((name, ctypes.CDLL(str(library))))

    return find


def numbers(bits, signed, count=5000):
    """Pairs of every size, and none is zero."""
    dice = random.Random(bits)

    def one():
        size = dice.getrandbits(dice.randint(1, bits - signed)) or 1
        return -size if signed and dice.random() < 0.5 else size

    return [(one(), one()) for _ in range(count)]


def truncated(a, b):
    quotient = abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)
    return quotient, a - quotient * b


@pytest.mark.parametrize(
    ("name", "kind"), [("uidivmod", ctypes.c_uint32), ("idiv", ctypes.c_int32)]
)
def test_division(helper, name, kind):
    divide = helper("__aeabi_" + name, ctypes.c_uint64, kind, kind)
    for a, b in numbers(32, kind is ctypes.c_int32):
        assert (kind(divide(a, b)).value, kind(divide(a, b) >> 32).value) == truncated(a, b)


@pytest.mark.parametrize(
    ("name", "kind"), [("long", ctypes.c_uint64), ("signed_long", ctypes.c_int64)]
)
def test_long_division(helper, name, kind):
    divide = helper(f"host_{name}_divide", kind, kind, kind, ctypes.POINTER(kind))
    rest = kind()
    for a, b in numbers(64, kind is ctypes.c_int64):
        assert (divide(a, b, rest), rest.value) == truncated(a, b)


def test_long_multiplication(helper):
    multiply = helper("__aeabi_lmul", *[ctypes.c_uint64] * 3)
    for a, b in numbers(64, False):
        assert multiply(a, b) == a * b % 2**64


def test_floats_are_rounded_as_ieee_754_has_it(helper):
    convert = helper("__aeabi_l2f", ctypes.c_uint32, ctypes.c_int64)
    multiply, divide = (
        helper(f"__aeabi_f{name}", *[ctypes.c_uint32] * 3) for name in ("mul", "div")
    )

    def bits(real):
        return int(real.view(np.uint32))

    for a, b in [(0, 3), (0, 256), (-5, -256), (2**24 + 1, 1), (2**25 - 1, 7), *numbers(56, True)]:
        x, y = np.int64(a).astype(np.float32), np.int64(b).astype(np.float32)
        assert convert(a) == bits(x)
        assert multiply(bits(x), bits(y)) == bits(x * y)
        assert divide(bits(x), bits(y)) == bits(x / y)
