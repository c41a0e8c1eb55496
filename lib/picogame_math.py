"""Small helpers for game arithmetic. Names ending in _t count angles in turns: 1.0 is a circle."""

import math

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeVar

    Number = TypeVar("Number", int, float)

TAU = 2 * math.pi


def clamp(v: "Number", lo: "Number", hi: "Number") -> "Number":
    return lo if v < lo else hi if v > hi else v


def mid(a: "Number", b: "Number", c: "Number") -> "Number":
    """The median of three."""
    return clamp(c, a, b) if a < b else clamp(c, b, a)


def lerp(a: float, b: float, t: float) -> float:
    return a + (b - a) * t


def inv_lerp(a: float, b: float, v: float) -> float:
    return 0.0 if a == b else (v - a) / (b - a)


def remap(v: float, a: float, b: float, c: float, d: float) -> float:
    """Carry v from the range a..b to c..d, without clamping."""
    return c if a == b else c + (d - c) * (v - a) / (b - a)


def sgn(x: float) -> int:
    return 1 if x > 0 else -1 if x < 0 else 0


def approach(v: "Number", target: "Number", step: "Number") -> "Number":
    """Move v toward target by at most `step`."""
    return clamp(target, v - step, v + step)


def wrap(v: "Number", lo: "Number", hi: "Number") -> "Number":
    """Bring v into lo <= v < hi."""
    if hi <= lo:
        return lo
    v = lo + (v - lo) % (hi - lo)
    return v if v < hi else lo  # a float just below lo rounds up to hi


def sin_t(turns: float) -> float:
    return math.sin(turns * TAU)


def cos_t(turns: float) -> float:
    return math.cos(turns * TAU)


def atan2_t(dy: float, dx: float) -> float:
    return wrap(math.atan2(dy, dx) / TAU, 0.0, 1.0)


def length(dx: float, dy: float) -> float:
    return math.sqrt(dx * dx + dy * dy)


def distance(x1: float, y1: float, x2: float, y2: float) -> float:
    return length(x2 - x1, y2 - y1)


def normalize(dx: float, dy: float) -> "tuple[float, float]":
    size = length(dx, dy)
    return (dx / size, dy / size) if size else (0.0, 0.0)


def angle_rad(dx: float, dy: float) -> float:
    return math.atan2(dy, dx)


def from_angle_rad(a: float, mag: float = 1.0) -> "tuple[float, float]":
    return math.cos(a) * mag, math.sin(a) * mag
