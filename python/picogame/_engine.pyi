"""The engine. `picogame` re-exports all of it but the simulator's names at the end."""

from collections.abc import Callable, Iterable, Sequence
from typing import (
    Any,
    Final,
    Literal,
    Protocol,
    TypeAlias,
    TypeVar,
    final,
    overload,
    type_check_only,
)

from _typeshed import ReadableBuffer, WriteableBuffer
from typing_extensions import disjoint_base

__all__ = [
    "API_LEVEL",
    "BOUNCE",
    "Bitmap",
    "CENTER",
    "Canvas",
    "Crowd",
    "DIE",
    "LEFT",
    "RIGHT",
    "Text",
    "Display",
    "FAST_DISPLAY_SUPPORTED",
    "FONT",
    "FPU",
    "FRAMEBUFFER_SUPPORTED",
    "Field",
    "Framebuffer",
    "Group",
    "HIT_BOTTOM",
    "HIT_LEFT",
    "HIT_RIGHT",
    "HIT_TOP",
    "MONO",
    "Mixer",
    "PAL4",
    "PAL8",
    "Panel",
    "Particles",
    "RGB444_SUPPORTED",
    "RGB565",
    "STOP",
    "STRIP_H",
    "Scene",
    "Sprite",
    "StripDraw",
    "Tilemap",
    "Triangles",
    "Veil",
    "WRAP",
    "collide",
    "collide_pixels",
    "draw_text8",
    "fbm1d",
    "fbm2d",
    "invert",
    "project",
    "project_mesh",
    "raycast",
    "render",
    "rgb565",
    "road_edges",
    "tcolumns",
    "value1d",
    "value2d",
]

RGB565: Final[int]
"""Bitmap format: a colour a pixel."""
PAL8: Final[int]
"""Bitmap format: a palette index a byte."""
PAL4: Final[int]
"""Bitmap format: two indices a byte, the left one in the high half."""
MONO: Final[int]
"""Bitmap format: eight pixels a byte, as `framebuf.MONO_HLSB`."""
HIT_TOP: Final[int]
HIT_BOTTOM: Final[int]
HIT_LEFT: Final[int]
HIT_RIGHT: Final[int]
BOUNCE: Final[int]
STOP: Final[int]
DIE: Final[int]
WRAP: Final[int]
API_LEVEL: Final[int]
STRIP_H: Final[int]
"""Advised rows for a strip buffer, which takes `width * STRIP_H * 2` bytes."""
FPU: Final[int]
"""1 if `project` takes float32 arrays, 0 if it takes Q16 ints."""
RGB444_SUPPORTED: Final[bool]
FAST_DISPLAY_SUPPORTED: Final[bool]
FRAMEBUFFER_SUPPORTED: Final[bool]

@type_check_only
class CellFont(Protocol):
    """A fixed-cell font: `FONT`, `terminalio.FONT`, or an object like them."""

    def get_bounding_box(self) -> tuple[int, ...]:
        """Starts with the width and height of a cell."""
    def get_glyph(self, codepoint: int, /) -> Any:
        """None, or an object with a `bitmap` and the glyph's `tile_index` in it."""

FONT: Final[CellFont]
"""The built-in 6x12 font: ASCII and accented Latin letters."""

# The second is a proportional font, such as picogame_sans.FONT.
_Font: TypeAlias = CellFont | ReadableBuffer

LEFT: Final[int]
CENTER: Final[int]
RIGHT: Final[int]

@type_check_only
class _Sized(Protocol):
    @property
    def width(self) -> int: ...
    @property
    def height(self) -> int: ...

# A Framebuffer, Display or Panel, or the board's busdisplay.BusDisplay.
_Target: TypeAlias = _Sized
_Layer: TypeAlias = Sprite | Tilemap | Canvas | Particles | StripDraw | Text | Triangles | Veil
_LayerT = TypeVar("_LayerT", bound=_Layer)

def rgb565(r: int, g: int, b: int) -> int:
    """The colour of three 8-bit channels, in the byte order that every call takes."""

def collide_pixels(a: Sprite, b: Sprite) -> bool:
    """Whether both would paint the same pixel, were they without effects."""

def collide(
    x1: int,
    y1: int,
    x2: int,
    y2: int,
    a1: int,
    b1: int,
    a2: int | None = None,
    b2: int | None = None,
) -> bool:
    """Whether a box touches a second box, or the point (a1, b1). Edges count."""

def render(
    display: _Target,
    layers: Sequence[_Layer],
    buffer: WriteableBuffer | None,
    x0: int,
    y0: int,
    x1: int,
    y1: int,
    *,
    background: int = 0,
) -> None:
    """Paint an area once, without a scene: the background, then a list or tuple of layers."""

def invert(display: _Target, on: object) -> None:
    """Switch a panel's inversion now, or complement what a Framebuffer gets from now on."""

def draw_text8(buffer: WriteableBuffer, stride: int, text: str, font: _Font) -> None:
    """Clear PAL8 pixels to 0 and write a line in index 1. A missing glyph shows a substitute."""

def value1d(x: float, *, seed: int = 0) -> float:
    """Smooth noise from 0 to 1 along a line."""

def value2d(x: float, y: float, *, seed: int = 0) -> float:
    """Smooth noise from 0 to 1 over a plane."""

def fbm1d(
    x: float, *, octaves: int = 4, seed: int = 0, lacunarity: float = 2.0, gain: float = 0.5
) -> float:
    """`fbm2d` at y = 0."""

def fbm2d(
    x: float,
    y: float,
    *,
    octaves: int = 4,
    seed: int = 0,
    lacunarity: float = 2.0,
    gain: float = 0.5,
) -> float:
    """Octaves of noise, each `lacunarity` times as fine and `gain` times as strong as the last."""

def raycast(
    map: ReadableBuffer,
    mw: int,
    mh: int,
    posx: int,
    posy: int,
    lrx: int,
    lry: int,
    srx: int,
    sry: int,
    sh: int,
    stride: int,
    ncols: int,
    wcolors: ReadableBuffer,
    top: WriteableBuffer,
    bot: WriteableBuffer,
    col: WriteableBuffer,
    dist: WriteableBuffer,
    runs: WriteableBuffer | None = None,
    wallx: WriteableBuffer | None = None,
) -> int | None:
    """Find the wall that each column sees. With `runs`, returns how many spans it wrote there."""

def project(
    cam: ReadableBuffer,
    pts: ReadableBuffer,
    n: int,
    out_sx: WriteableBuffer,
    out_sy: WriteableBuffer,
) -> None:
    """Project `n` points onto the screen. One behind the camera gives -32768."""

def project_mesh(
    cam: ReadableBuffer,
    pts: ReadableBuffer,
    n: int,
    colors: ReadableBuffer,
    out_verts: WriteableBuffer,
    out_colors: WriteableBuffer,
    scratch: WriteableBuffer,
    indices: ReadableBuffer,
) -> int:
    """Write those of `n` triangles that face the camera, the farthest first. Returns how many."""

def tcolumns(
    canvas: Canvas,
    dists: ReadableBuffer,
    wallx: ReadableBuffer,
    kinds: ReadableBuffer,
    n: int,
    texture: Bitmap,
    colormap: ReadableBuffer,
    sh: int,
    stride: int = 1,
    tex_cols: int = 64,
    nlights: int = 32,
    light_shift: int = 15,
    x_off: int = 0,
    y_off: int = 0,
    unknown1: object = None,
    unknown2: object = None,
) -> None:
    """Draw the textured walls that `raycast` found."""

def road_edges(
    rl: WriteableBuffer,
    rr: WriteableBuffer,
    hw: ReadableBuffer,
    n: int,
    cx0: int,
    dist: int,
    cfg: ReadableBuffer,
) -> None:
    """Work out the left and right edges of a winding road, for `Canvas.road`."""

@final
class Bitmap:
    """A picture, or equal frames side by side. It borrows `data` and `palette`."""

    def __init__(
        self,
        data: ReadableBuffer,
        width: int,
        height: int,
        *,
        format: int = 0,
        palette: ReadableBuffer | None = None,
        frames: int = 1,
        stride: int = 0,
        transparent: int | None = None,
    ) -> None: ...
    @property
    def width(self) -> int:
        """Of one frame."""
    @property
    def height(self) -> int: ...
    @property
    def frames(self) -> int: ...
    @property
    def format(self) -> int:
        """RGB565, PAL8, PAL4 or MONO."""
    @property
    def stride(self) -> int:
        """Pixels in a row of `data`."""
    @property
    def palette(self) -> Any:
        """The buffer that was given, or None."""
    @property
    def transparent(self) -> int | None:
        """The stored value that is clear: an index, or a colour for RGB565."""

@final
class Sprite:
    """A frame of a bitmap, placed in a scene."""

    fx: float
    """`x` with its fraction, in steps of 1/256."""
    fy: float
    """`y` with its fraction."""
    scale: float
    """From 1/256 to just under 256."""
    angle: float
    """Whole degrees clockwise, about the anchor."""
    frame: int
    """Any int; it is drawn modulo the bitmap's frames."""
    visible: bool
    flip_x: bool
    flip_y: bool
    transpose: bool
    """Exchanges the axes. It counts only at scale 1 and angle 0."""
    bitmap: Bitmap
    data: Any
    """For the game's own use."""
    shadow: bool
    """Darkens what is underneath. Each effect turns the others off."""
    dither: int
    """How many pixels in 16 are left out."""
    alpha: int
    """From 0, unseen, to 255, opaque. It goes with any effect."""
    palette: ReadableBuffer | None
    """Colours in place of its bitmap's own."""

    def __init__(
        self,
        bitmap: Bitmap,
        x: float = 0,
        y: float = 0,
        *,
        frame: int = 0,
        visible: object = True,
        flip_x: object = False,
        flip_y: object = False,
    ) -> None: ...
    @property
    def x(self) -> int:
        """Where the anchor is, rounded down. It may be set to a float."""
    @x.setter
    def x(self, value: float) -> None: ...
    @property
    def y(self) -> int:
        """Where the anchor is, rounded down. It may be set to a float."""
    @y.setter
    def y(self, value: float) -> None: ...
    @property
    def anchor(self) -> tuple[float, float]:
        """The point that `x` and `y` place, as fractions of the width and height."""
    @anchor.setter
    def anchor(self, value: Sequence[float]) -> None: ...
    @property
    def flash(self) -> int:
        """A colour for every pixel; 0 is off."""
    @flash.setter
    def flash(self, value: int | None) -> None: ...
    @property
    def tint(self) -> int:
        """A colour that multiplies every pixel; 0 is off."""
    @tint.setter
    def tint(self, value: int | None) -> None: ...
    @property
    def add(self) -> int:
        """A tint, after which every pixel is added to what is underneath; 0 is off."""
    @add.setter
    def add(self, value: int | None) -> None: ...
    def move(self, x: float, y: float) -> None:
        """Set both coordinates."""
    def touch(self) -> None:
        """Have it repainted, after its pixels or palette were edited in place."""
    def overlaps(self, other: Sprite | Sequence[int], inset: int = 0) -> bool:
        """Whether its box, shrunk by `inset`, touches a sprite, (x, y) or (x1, y1, x2, y2)."""
    def near(self, other: Sprite | Sequence[int], r: int) -> bool:
        """Whether its centre is less than `r` from a sprite's centre, or from (x, y)."""

@final
class Tilemap:
    """A grid of frames from one bitmap. A value past the last frame draws nothing."""

    def __init__(
        self,
        tileset: Bitmap,
        cols: int,
        rows: int,
        *,
        repeat_x: object = False,
        repeat_y: object = False,
        cells: bytes | None = None,
    ) -> None:
        """`cells` are used as they are, row by row, and copied only by the first edit."""
    @property
    def x(self) -> int: ...
    @property
    def y(self) -> int: ...
    @property
    def cols(self) -> int: ...
    @property
    def rows(self) -> int: ...
    def get_tile(self, tx: int, ty: int) -> int:
        """The value of a cell; 0 outside the map."""
    def set_tile(
        self,
        tx: int,
        ty: int,
        value: int,
        *,
        flip_x: object = False,
        flip_y: object = False,
        transpose: object = False,
    ) -> None:
        """Set a cell and how it is turned. A cell outside the map is ignored."""
    @overload
    def tile(self, tx: int, ty: int, value: None = None) -> int:
        """`get_tile`."""
    @overload
    def tile(
        self,
        tx: int,
        ty: int,
        value: int,
        *,
        flip_x: object = False,
        flip_y: object = False,
        transpose: object = False,
    ) -> None:
        """`set_tile`."""
    def fill(self, value: int) -> None:
        """Set every cell, unturned."""
    def load(self, data: ReadableBuffer) -> None:
        """Copy every cell from bytes, row by row, unturned."""
    def move(self, x: int, y: int) -> None:
        """Place cell (0, 0)."""
    def set_frame(self, tile: int, frame: int) -> None:
        """Have every cell that holds `tile` show `frame`. The cells keep their value."""
    def move_box(
        self,
        box: list[int] | Sprite,
        dx: int,
        dy: int,
        solid: ReadableBuffer | None = None,
        platforms: ReadableBuffer | None = None,
    ) -> int:
        """Move `[x, y, w, h]` or a sprite until a solid tile stops it. Returns HIT_ bits.

        `solid` has a byte for each tile; without it, every tile but 0 is solid. `platforms` is
        another such table, of the tiles that stop only what comes down on them.
        """

@final
class Canvas:
    """Pixels to draw on, as a layer. Only what was drawn is sent again."""

    def __init__(
        self,
        width: int,
        height: int,
        *,
        transparent: int | None = None,
        buffer: WriteableBuffer | None = None,
    ) -> None: ...
    @property
    def x(self) -> int: ...
    @property
    def y(self) -> int: ...
    @property
    def width(self) -> int: ...
    @property
    def height(self) -> int: ...
    def move(self, x: int, y: int) -> None:
        """Place its top left corner."""
    def clear(self, color: int) -> None:
        """Set every pixel."""
    def pixel(self, x: int, y: int, color: int) -> None:
        """Set one pixel."""
    def line(self, x0: int, y0: int, x1: int, y1: int, color: int) -> None:
        """Draw a line, with both ends."""
    def rect(self, x: int, y: int, w: int, h: int, color: int) -> None:
        """Outline a rectangle."""
    def fill_rect(self, x: int, y: int, w: int, h: int, color: int) -> None:
        """Fill a rectangle."""
    def fill_round_rect(self, x: int, y: int, w: int, h: int, r: int, color: int) -> None:
        """Fill a rectangle whose corners have the radius `r`."""
    def frame3d(self, x: int, y: int, w: int, h: int, light: int, dark: int) -> None:
        """Outline a rectangle: top and left in `light`, bottom and right in `dark`."""
    def triangle(self, x0: int, y0: int, x1: int, y1: int, x2: int, y2: int, color: int) -> None:
        """Outline a triangle."""
    def fill_triangle(
        self, x0: int, y0: int, x1: int, y1: int, x2: int, y2: int, color: int
    ) -> None:
        """Fill a triangle."""
    def circle(self, cx: int, cy: int, r: int, color: int) -> None:
        """Outline a circle."""
    def fill_circle(self, cx: int, cy: int, r: int, color: int) -> None:
        """Fill a circle."""
    def ring(self, cx: int, cy: int, r: int, thickness: int, color: int) -> None:
        """Fill the outer `thickness` pixels of a circle."""
    def ellipse(self, cx: int, cy: int, rx: int, ry: int, color: int) -> None:
        """Outline an ellipse."""
    def fill_ellipse(self, cx: int, cy: int, rx: int, ry: int, color: int) -> None:
        """Fill an ellipse."""
    def blit(
        self,
        bitmap: Bitmap,
        x: int,
        y: int,
        frame: int = 0,
        flip_x: object = False,
        flip_y: object = False,
    ) -> None:
        """Draw a frame of a bitmap."""
    def text(self, x: int, y: int, s: str, fg: int, font: _Font, bg: int | None = None) -> None:
        """Write one line, a cell for each character. Without `bg`, only the ink is drawn."""
    def fill_triangles(
        self, verts: ReadableBuffer, colors: ReadableBuffer, n: int, x_off: int = 0, y_off: int = 0
    ) -> None:
        """Fill `n` triangles, each six int16 of `verts` and one colour."""
    def vspans(
        self,
        x0s: ReadableBuffer,
        x1s: ReadableBuffer,
        tops: ReadableBuffer,
        bots: ReadableBuffer,
        colors: ReadableBuffer,
        n: int,
        x_off: int = 0,
        y_off: int = 0,
    ) -> None:
        """Fill `n` upright rectangles from five uint16 arrays, as `raycast` finds them."""
    def mode7(
        self,
        texture: Bitmap,
        horizon: int,
        y_off: int,
        z: int,
        rx0: int,
        ry0: int,
        rsx: int,
        rsy: int,
        cam_x: int,
        cam_y: int,
        up: object = False,
    ) -> None:
        """Draw a textured floor below the horizon, or with `up` above. From `z` on, all is Q16."""
    def road(
        self,
        ri0: int,
        tab: ReadableBuffer,
        rl: ReadableBuffer,
        rr: ReadableBuffer,
        d05_q8: int,
        d07_q8: int,
        colors: ReadableBuffer,
    ) -> None:
        """Draw sky, road, kerbs and dashes between the edges that `road_edges` found."""

@final
class Crowd:
    """Sprites that one call moves. A member is alive while it is visible."""

    def __init__(
        self,
        sprites: Iterable[Sprite],
        bounds: Sequence[int] | None = None,
        *,
        edge: int = 0,
        tilemap: Tilemap | None = None,
        solid: ReadableBuffer | None = None,
        platforms: ReadableBuffer | None = None,
        wall: int = 0,
        gravity: float = 0,
        frame_ticks: int = 0,
        frames: int = 0,
    ) -> None:
        """`edge` and `wall` are BOUNCE, STOP or DIE, and `edge` may be WRAP."""
    @property
    def sprites(self) -> tuple[Sprite, ...]: ...
    def spawn(
        self, x: float, y: float, vx: float = 0, vy: float = 0, life: int = 0
    ) -> Sprite | None:
        """Bring a dead member to life, for `life` ticks or for ever. None if all are alive."""
    def tick(self, on_hit: Callable[[Sprite, int], object] | None = None) -> int:
        """Age, animate and move the living, and count them. `on_hit` gets HIT_ bits."""
    def hits(
        self,
        other: Crowd | Sprite | Sequence[int],
        on_hit: Callable[[Sprite, Any], object] | None = None,
        inset: int = 0,
    ) -> int:
        """Call `on_hit(member, thing)` for each overlap, and count them."""
    def steer(self, sprite: Sprite, vx: float, vy: float) -> None:
        """Set a member's velocity, in pixels a tick."""
    def vx(self, sprite: Sprite) -> float: ...
    def vy(self, sprite: Sprite) -> float: ...
    def set_bounds(self, bounds: Sequence[int]) -> None:
        """Move the edges to (x1, y1, x2, y2)."""

@final
class Field:
    """The ways to one target on a tilemap, for chasers with a body of `width` by `height`."""

    def __init__(
        self, tilemap: Tilemap, width: int, height: int, solid: ReadableBuffer | None = None
    ) -> None: ...
    def aim(self, target: Sprite | Sequence[int]) -> None:
        """Find the ways to a sprite or a point, through the map as it is now."""
    def chase(self, sprite: Sprite, speed: float) -> int | None:
        """Walk on. Returns the HIT_ bits of its heading, 0 at the target, or None for no way."""
    def distance(self, sprite: Sprite | Sequence[int]) -> int | None:
        """Steps from cell to cell, or None for no way."""
    def sees(self, sprite: Sprite | Sequence[int], target: Sprite | Sequence[int]) -> bool:
        """Whether no solid cell is between them."""

@final
class Text:
    """A layer that keeps a string and no pixels. Its box fits the text, unless given a size."""

    def __init__(
        self,
        font: _Font,
        text: str,
        x: int = 0,
        y: int = 0,
        fg: int = -1,
        bg: int | None = None,
        *,
        width: int = 0,
        height: int = 0,
        align: int = 0,
        outline: int | None = None,
        shadow: int | None = None,
        border: int | tuple[int, int] | None = None,
        padding: int | tuple[int, int] | None = None,
        spacing: int = 0,
        wrap: bool = True,
    ) -> None: ...
    text: str
    """Setting it shows all that fits."""
    shown: int
    """How many characters show, up to `length`."""
    x: int
    y: int
    width: int
    """Of the box. Setting 0 fits it to the text, as for `height`."""
    height: int
    fg: int
    visible: bool
    @property
    def length(self) -> int:
        """How many characters fit in the box. A next page starts after those."""

@final
class Particles:
    """Many small moving squares, as one layer."""

    def __init__(
        self,
        capacity: int,
        *,
        size: int = 1,
        gravity: float = 0.0,
        fade: object = False,
        fade_to: int = 0,
        stretch: int = 0,
    ) -> None:
        """They fade to black, or to `fade_to`. `stretch` is up to 8 copies behind each."""
    def emit(
        self, x: int, y: int, count: int, speed: int = 1, life: int = 30, color: int = 0xFFFF
    ) -> None:
        """Start `count` at a point, at up to `speed` pixels a tick, for `life` ticks."""
    def tick(self) -> None:
        """Move and age them all. Call it once a frame."""
    def clear(self) -> None:
        """Remove them all."""

@final
class Veil:
    """One translucent colour over the screen, or a rectangle of it. The view does not move it."""

    color: int
    alpha: int
    """From 0, which costs nothing, to 255, which hides what is below."""

    def __init__(
        self,
        color: int = 0,
        alpha: int = 0,
        x: int = 0,
        y: int = 0,
        width: int | None = None,
        height: int | None = None,
    ) -> None: ...

@final
class Mixer:
    """What the sound libraries play on, under MicroPython. CircuitPython lacks it.

    Voices 0 to 7 are for effects, and 8 is the song. Pitches, tones and songs are as in sound.h.
    """

    def __init__(self) -> None: ...
    @property
    def playing(self) -> int:
        """Bit n is set while voice n sounds."""
    def play(
        self,
        voice: int,
        sound: ReadableBuffer,
        pitch: int,
        volume: int,
        loop: object,
        samples: ReadableBuffer | None = None,
        rate: int = 0,
        bits: int = 16,
    ) -> None:
        """Start a tone, or on voice 8 a song. `samples` take the place of its wave."""
    def steer(self, voice: int, pitch: int, volume: int) -> None:
        """Change a sound as it plays. A volume is 0 to 256; a song has no other control."""
    def release(self, voice: int) -> None: ...
    def fill(self, buffer: WriteableBuffer) -> None:
        """Mix 16-bit samples, a multiple of 64 of them. An RP2 has an output in its place."""

@final
class StripDraw:
    """A layer without pixels, in screen coordinates, which a function paints piece by piece.

    `callback(view, vx, vy, vw, vh)` draws screen point (sx, sy) at (sx - vx, sy - vy) of `view`.
    """

    x: int
    y: int
    width: int
    height: int
    always_dirty: bool
    """Whether every refresh repaints it. Otherwise it waits for `invalidate`."""

    def __init__(
        self,
        callback: Callable[[Canvas, int, int, int, int], object],
        x: int = 0,
        y: int = 0,
        width: int = 0,
        height: int = 0,
        *,
        always_dirty: object = True,
    ) -> None: ...
    def invalidate(
        self, x: int | None = None, y: int | None = None, w: int | None = None, h: int | None = None
    ) -> None:
        """Have all of it repainted, or an area relative to its corner."""

@final
class Triangles:
    """A layer of flat triangles in screen coordinates, from arrays as for `fill_triangles`."""

    count: int
    """How many are shown. Set it after every edit of the arrays."""

    def __init__(self, verts: ReadableBuffer, colors: ReadableBuffer) -> None: ...

@final
class Group:
    """Layers that move and hide as one. They join it in `Scene.add`."""

    x: int
    y: int
    visible: bool
    def __init__(self) -> None: ...
    def move(self, x: int, y: int) -> None:
        """Have each of its layers drawn this far from its own position."""

@final
class Scene:
    """Layers over a background. `refresh` sends what changed, through two strip buffers."""

    def __init__(
        self,
        display: _Target,
        buffer_a: WriteableBuffer | None = None,
        buffer_b: WriteableBuffer | None = None,
        *,
        background: int = 0,
        top: int = 0,
        bottom: int = 0,
        left: int = 0,
        right: int = 0,
    ) -> None: ...
    @property
    def display(self) -> Any:
        """What it draws on."""
    @property
    def view(self) -> tuple[int, int]:
        """Where scene point (0, 0) is on the screen."""
    def add(
        self,
        item: _LayerT,
        *,
        z: int = 0,
        y_sort: object = False,
        group: Group | None = None,
        fixed: object = False,
        parallax: float | Sequence[float] | None = None,
    ) -> _LayerT:
        """Put a layer on top at `z`, and return it. It follows `parallax` of the view."""
    def add_all(self, items: Iterable[_Layer]) -> None:
        """`add` each."""
    def remove(self, item: _Layer | Group) -> None:
        """Take out the first entry of a layer, or all layers of a group."""
    def clear(self) -> None:
        """Take out all layers."""
    def set_z(self, item: _Layer, z: int) -> None:
        """Put a layer in front of those with a lower `z`."""
    def set_view(self, ox: int, oy: int) -> None:
        """Show scene point (x, y) at (x + ox, y + oy)."""
    def invalidate(self) -> None:
        """Have the next refresh repaint everything."""
    def refresh(self) -> list[int] | None:
        """Bring the display up to date. Returns [x1, y1, x2, y2] around what it wrote, or None."""

@disjoint_base
class Framebuffer:
    """A display in memory. It borrows `buffer`, and writes only finished pixels to it."""

    def __init__(
        self,
        buffer: WriteableBuffer,
        width: int,
        height: int,
        *,
        native_rgb565: object = False,
        rgb332: object = False,
    ) -> None: ...
    @property
    def width(self) -> int: ...
    @property
    def height(self) -> int: ...

@disjoint_base
class Display:
    """A BusDisplay, driven by DMA where the chip allows."""

    def __init__(
        self,
        display: _Target,
        *,
        rgb444: object = False,
        scroll: object = False,
        madctl: int | None = None,
        spi_mode: Literal[0, 3] = 0,
    ) -> None: ...
    @property
    def width(self) -> int: ...
    @property
    def height(self) -> int: ...
    def render(
        self,
        layers: Sequence[_Layer],
        buffer_a: WriteableBuffer,
        buffer_b: WriteableBuffer | None,
        x0: int,
        y0: int,
        x1: int,
        y1: int,
        *,
        background: int = 0,
    ) -> None:
        """`picogame.render` on this display, with two strips."""

@disjoint_base
class Panel:
    """Starts and drives a named controller: over SPI if `dc` is given, else over I2C."""

    def __init__(
        self,
        controller: str,
        bus: object,
        *,
        width: int = 0,
        height: int = 0,
        dc: object = None,
        cs: object = None,
        reset: object = None,
        rotation: int = 0,
        x_offset: int | None = None,
        y_offset: int | None = None,
        address: int = 0x3C,
        inverted: bool | None = None,
        bgr: bool | None = None,
        rgb444: object = False,
        scroll: object = False,
    ) -> None: ...
    @property
    def width(self) -> int: ...
    @property
    def height(self) -> int: ...
    @property
    def inverted(self) -> bool:
        """The state of `invert` in which this glass shows true colours."""
    def set_modes(self, *, rgb444: object = False, scroll: object = False) -> None:
        """Replace both modes, without a restart. An OLED ignores it."""

@disjoint_base
class VirtualDisplay:
    """The desktop's BusDisplay: a panel in software, which decodes the bytes that it is sent."""

    def __init__(self, controller: str = "st7789", width: int = 320, height: int = 240) -> None: ...
    @property
    def width(self) -> int: ...
    @property
    def height(self) -> int: ...
    @property
    def bytes_sent(self) -> int: ...
    @property
    def windows(self) -> int: ...
    @property
    def fault(self) -> str | None:
        """The first misuse of its bus."""
    def picture(self) -> bytes:
        """What the glass shows, as RGB565 in the machine's byte order."""
    def send(self, command: int, data: ReadableBuffer = b"") -> None:
        """Take a command and its arguments."""
    def feed(self, is_data: object, data: ReadableBuffer, /) -> None:
        """Take bytes as they are on the wire."""
    def frame_done(self, refreshed: bool, /) -> None:
        """For subclasses: called after `refresh` (True), and after `render` or `invert`."""

WORK_KINDS: Final[str]

def start_meter(
    display: VirtualDisplay,
    prices: tuple[float, ...],
    has_dma: bool,
    on_growth: Callable[[object, int, bool, bool], object],
    /,
) -> None: ...
def read_meter() -> tuple[bytes, bytes, bool]: ...
def stop_meter() -> None: ...
