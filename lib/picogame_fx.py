"""Camera, shake, fades and other effects on a whole scene."""

from array import array

import picogame as pg
import picogame_game
import picogame_settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any
else:  # a board finds a global much sooner than a built-in
    int = int
    max = max
    min = min

_INVERT_SETTING = picogame_settings.number("PICOGAME_INVERT")
PANEL_INVERTED = picogame_settings.number("PICOGAME_INVERT", True) != 0

_BAYER = b"\x00\x08\x02\x0a\x0c\x04\x0e\x06\x03\x0b\x01\x09\x0f\x07\x0d\x05"
_PLACES = bytes(sorted(range(16), key=lambda place: _BAYER[place]))  # in the order they fill


class Camera:
    """Follows a point, between its margins, and stays inside the world if its size is given."""

    def __init__(
        self,
        scene: pg.Scene,
        w: int,
        h: int,
        lerp: float = 0.18,
        world_w: int = 0,
        world_h: int = 0,
        top: int = 0,
        bottom: int = 0,
        left: int = 0,
        right: int = 0,
    ) -> None:
        self.scene = scene
        self.w, self.h = w, h
        self.lerp = lerp
        self.world_w, self.world_h = world_w, world_h
        self.top, self.bottom, self.left, self.right = top, bottom, left, right
        self.cx, self.cy = (left + w - right) / 2, (top + h - bottom) / 2
        self.ox = self.oy = 0

    def follow(self, tx: float, ty: float, snap: bool = False) -> "Camera":
        if snap:
            self.cx, self.cy = tx, ty
        else:
            x, y = self.cx, self.cy
            self.cx = x + (tx - x) * self.lerp
            self.cy = y + (ty - y) * self.lerp
        return self

    def offset(self) -> "tuple[int, int]":
        self._aim()
        return self.ox, self.oy

    def apply(self, shake: "Shake | None" = None) -> None:
        """Set the scene's view, or let a Shake do so."""
        self._aim()
        if shake is None:
            self.scene.set_view(self.ox, self.oy)
        else:
            shake.tick(self.ox, self.oy)

    def _aim(self) -> None:
        self.ox = _offset(self.cx, self.left, self.w - self.right, self.world_w)
        self.oy = _offset(self.cy, self.top, self.h - self.bottom, self.world_h)


def _offset(centre: float, low: int, high: int, world: int) -> int:
    """Along one axis, on which the screen's margins are at `low` and `high`."""
    at = int((low + high) / 2 - centre)
    if world:
        if at < high - world:
            at = int(high - world)
        if at > low:
            at = int(low)
    return at


class Shake:
    """Shakes the view by the square of its `trauma`, which wears off. It is off by `ox`, `oy`."""

    def __init__(
        self, scene: "pg.Scene | None", max_offset: int = 6, decay: float = 0.03, seed: int = 0x9E37
    ) -> None:
        self.scene = scene
        self.max = max_offset
        self.decay = decay
        self.trauma = 0.0
        self.ox = self.oy = 0
        self._state = seed & 0xFFFF

    def add(self, amount: float) -> None:
        self.trauma = max(min(self.trauma + amount, 1.0), 0.0)

    def tick(self, cam_x: float = 0, cam_y: float = 0) -> bool:
        """Set the view to the camera's offset plus the shake; returns whether any is left."""
        x = y = 0
        trauma, scene = self.trauma, self.scene
        shakes = trauma > 0
        if shakes:
            reach = self.max * (trauma * trauma)
            x = int(reach * self._noise())
            y = int(reach * self._noise())
            trauma -= self.decay
            shakes = trauma > 0
            self.trauma = trauma if shakes else 0.0
        self.ox, self.oy = x, y
        if scene is not None:
            scene.set_view(int(cam_x) + x, int(cam_y) + y)
        return shakes

    def _noise(self) -> float:
        state = self._state = (self._state * 12345 + 12345) & 0xFFFF
        return (state % 2001 - 1000) / 1000


class Flash:
    """Shows a sprite in one colour for a few frames, and then gives it its own effect back."""

    def __init__(self, sprite: pg.Sprite) -> None:
        import picogame_pool

        self.sprite = sprite
        self.t = 0
        self._effect_of = picogame_pool.effect_of
        self._earlier: "Any" = None

    def hit(self, color: int, frames: int = 2) -> None:
        self._earlier = self._earlier or self._effect_of(self.sprite)
        self.sprite.flash = color
        self.t = max(self.t, frames)

    def tick(self) -> bool:
        """Count down; returns whether the sprite still flashes."""
        if self._earlier:
            self.t = self.t - 1 if self.t > 1 else 0
            if not self.t:
                self.sprite.shadow = True
                setattr(self.sprite, self._earlier[0], self._earlier[1])
                self._earlier = None
        return self.t > 0


def _strip(effect: "Any", scene: pg.Scene, x: int, y: int, w: int) -> pg.StripDraw:
    """Tilemaps draw an effect quicker, so until it is needed this only keeps the place for `sd`."""

    def paint(view: pg.Canvas, vx: int, vy: int, vw: int, vh: int) -> None:
        effect._paint(view, vx, vy, vw, vh)

    return scene.add(pg.StripDraw(paint, x, y, max(w, 0), 0, always_dirty=False), fixed=True)


class Fade:
    """Covers a rectangle with squares of one colour: level 0 is clear and 16 is solid."""

    LEVELS = 16

    def __init__(
        self,
        scene: pg.Scene,
        width: int,
        height: int,
        x: int = 0,
        y: int = 0,
        color: int = 0,
        cell: int = 8,
    ) -> None:
        self.level: float = 0
        self.target: float = 0
        self.speed = 2.0
        self.color = color
        self._pulsing = False
        self._shown = 0
        self._cell = cell
        self._left, self._top, self._width = x, y, width
        self._palette = array("H", (color,))
        self._scene, self._height = scene, height
        self._strip: "Any" = _strip(self, scene, x, y, width)
        self._grid = None
        if x <= 0 and x + width >= picogame_game.size(scene.display)[0]:
            self._grid = self._make_grid()
        if self._grid is None:
            self._use_strip()

    @property
    def sd(self) -> "Any":
        """The fade as a StripDraw."""
        if self._grid:
            import picogame_strips

            picogame_strips.take_over(self._scene, [self._strip, self._grid], 0)
            self._use_strip()
        return self._strip

    @property
    def cell(self) -> int:
        return self._cell

    @cell.setter
    def cell(self, cell: int) -> None:
        if cell != self._cell:
            self._cell = cell
            self.sd.invalidate()
            self._use_strip()

    @property
    def is_done(self) -> bool:
        return self.level == self.target and not self._pulsing

    def to(self, target: float, speed: float = 2.0) -> "Fade":
        self.target = max(min(target, 16), 0)
        self.speed = speed
        self._pulsing = False
        return self

    def out(self, speed: float = 2.0) -> "Fade":
        return self.to(16, speed)

    def into(self, speed: float = 2.0) -> "Fade":
        return self.to(0, speed)

    def set(self, level: float) -> "Fade":
        self.level = self.to(level, self.speed).target
        self._show()
        return self

    def dim(self, level: float = 8) -> "Fade":
        return self.set(level)

    def clear(self) -> "Fade":
        return self.set(0)

    def pulse(self, level: "float | None" = 12, speed: float = 2.0) -> "Fade":
        """Rise to `level`, then return to clear."""
        self.to(16 if level is None else level, speed)._pulsing = True
        return self

    def tick(self) -> bool:
        """Move one step; returns whether the fade has arrived."""
        level, target = self.level, self.target
        if level is target and not (level or self._shown or self._pulsing):
            return True
        if level < target:
            level += self.speed
            level = self.level = level if level < target else target
        elif level > target:
            level -= self.speed
            level = self.level = level if level > target else target
        if self._pulsing and level == target:
            self._pulsing = False
            target = self.target = 0
        if level or self._shown:
            self._show()
        return level == target

    def destroy(self) -> None:
        """Take it out of the scene."""
        self._scene.remove(self._strip)
        if self._grid:
            self._scene.remove(self._grid)

    def _make_grid(self) -> "pg.Tilemap | None":
        """The squares as a Tilemap that repeats sideways: the engine sends only what changes."""
        tile_h = self._cell
        while self._top % tile_h or self._height % tile_h or self._cell % tile_h:
            tile_h -= 1
        self._tile_h = tile_h
        pixels = bytes(self._cell * tile_h)
        square = pg.Bitmap(pixels, self._cell, tile_h, format=pg.PAL8, palette=self._palette)
        try:
            grid = pg.Tilemap(square, 4, self._height // tile_h, repeat_x=True)
        except TypeError:  # firmware with the original engine
            return None
        grid.fill(1)  # past the last frame, so nothing is drawn
        grid.move(0, -self._height)
        return self._scene.add(grid, fixed=True)

    def _use_strip(self) -> None:
        from picogame_squares import Squares

        self._grid = None
        self._squares = Squares(self._left, self._width, self._cell, _BAYER, self._palette)
        self._squares.level = self._shown
        self._paint = self._squares.paint
        self._strip.height = self._height if self._shown else 0

    def _show(self) -> None:
        if self.color != self._palette[0]:
            self._palette[0] = self.color
            if self._shown:
                self._scene.invalidate()
        level, shown = int(self.level), self._shown
        level = 0 if level < 0 else 16 if level > 16 else level
        if level == shown:
            return
        self._shown = level
        if self._grid is None:
            self._squares.level = level
            self._strip.height = self._height if level else 0
            self._strip.invalidate()
            if not level and not hasattr(pg, "draw_text8"):
                self._scene.invalidate()  # the original engine leaves what a layer uncovers
            return
        for rank in range(min(level, shown), max(level, shown)):
            self._set_squares(self._grid, _PLACES[rank], 0 if level > shown else 1)
        self._grid.move(0, self._top if level else -self._height)  # off screen it costs nothing

    def _set_squares(self, grid: pg.Tilemap, place: int, tile: int) -> None:
        """Give a tile to every square at this place in the 4x4 pattern."""
        per_cell = self._cell // self._tile_h
        period, rows = 4 * per_cell, grid.rows
        first = (place >> 2) * per_cell - self._top // self._tile_h
        for part in range(first, first + per_cell):
            row = part % period
            while row < rows:
                grid.set_tile(place & 3, row, tile)
                row += period


class SmoothFade(Fade):
    """A Fade that blends its colour in, over the whole screen unless a size is given."""

    def __init__(
        self,
        scene: pg.Scene,
        width: "int | None" = None,
        height: "int | None" = None,
        x: int = 0,
        y: int = 0,
        color: int = 0,
    ) -> None:
        self._veil = None
        if hasattr(pg, "Veil"):
            self.level = self.target = self._shown = 0
            self.speed = 2.0
            self.color = color
            self._pulsing = False
            self._veil = scene.add(pg.Veil(color, 0, x, y, width, height), fixed=True)
            self._scene, self._strip, self._grid = scene, self._veil, None  # for `sd` and destroy()
        else:  # an engine that cannot blend shows squares
            w, h = picogame_game.size(scene.display)
            width, height = w - x if width is None else width, h - y if height is None else height
            super().__init__(scene, width, height, x, y, color)

    def _show(self) -> None:
        veil = self._veil
        if veil is None:
            super()._show()
        else:
            veil.color = self.color
            veil.alpha = self._shown = int(self.level * 16)


class InvertFlash:
    """Flashes the whole picture negative with one panel command, and sends no pixels."""

    def __init__(self, display: "Any", frames: int = 3, normal: "bool | None" = None) -> None:
        self._target, is_framebuffer = picogame_game.resolve_display(display)
        self.frames = frames
        if normal is None:
            normal = PANEL_INVERTED and not is_framebuffer
            if _INVERT_SETTING is None:  # a pg.Panel knows how it rests
                normal = getattr(self._target, "inverted", normal)
        self.normal = bool(normal)
        self.t = 0

    def pulse(self, frames: "int | None" = None) -> None:
        frames = self.frames if frames is None else frames
        if frames > self.t and (self.t or self._invert(not self.normal)):
            self.t = frames

    def tick(self) -> bool:
        """Count down; returns whether the picture is still negative."""
        if self.t > 0:
            self.t -= 1
            if not self.t:
                self._invert(self.normal)
        return self.t > 0

    def _invert(self, on: bool) -> bool:
        try:
            pg.invert(self._target, on)
        except (AttributeError, NotImplementedError, TypeError):
            return False
        return True


class Sky:
    """A fixed vertical gradient. Assigning `top` or `bottom` repaints it."""

    def __init__(
        self, scene: pg.Scene, x: int, y: int, w: int, h: int, top: int, bottom: int
    ) -> None:
        self._scene = scene
        self._layers: "list[Any]" = [_strip(self, scene, x, y, w)]
        self._top, self._bottom = top, bottom
        self._colors = array("H", range(max(h, 0)))
        self._blend()
        if w <= 0:
            return
        # A narrow column with one palette entry a row, tiled across. A palette ends at 256.
        tile_w = min(w, 8)
        pixels = b"".join(bytes((row,)) * tile_w for row in range(min(h, 256)))
        for row in range(0, h, 256):
            palette = memoryview(self._colors)[row : row + 256]
            column = pg.Bitmap(pixels, tile_w, len(palette), format=pg.PAL8, palette=palette)
            self._layers.append(scene.add(pg.Tilemap(column, w // tile_w, 1), fixed=True))
            self._layers[-1].move(x, y + row)
            if w % tile_w:
                rest = pg.Sprite(column, x + w - tile_w, y + row)
                self._layers.append(scene.add(rest, fixed=True))

    @property
    def sd(self) -> "Any":
        """The sky as one StripDraw."""
        import picogame_strips

        self._paint = picogame_strips.sky(self._layers[0], self._colors)
        return picogame_strips.take_over(self._scene, self._layers, len(self._colors))

    @property
    def top(self) -> int:
        return self._top

    @top.setter
    def top(self, color: int) -> None:
        if color != self._top:
            self._top = color
            self._blend()

    @property
    def bottom(self) -> int:
        return self._bottom

    @bottom.setter
    def bottom(self, color: int) -> None:
        if color != self._bottom:
            self._bottom = color
            self._blend()

    def _blend(self) -> None:
        import picogame_palette

        picogame_palette.gradient(self._colors, self._top, self._bottom)
        self._scene.invalidate()


class Scanlines:
    """Darkens the odd pixels of every `step`-th screen row."""

    def __init__(
        self, scene: pg.Scene, x: int, y: int, w: int, h: int, step: int = 2, dark: int = 0
    ) -> None:
        pixels = bytes(column & 1 for column in range(x, x + w))
        palette = array("H", (0, dark))
        line = pg.Bitmap(pixels, w, 1, format=pg.PAL8, palette=palette, transparent=0)
        strip = _strip(self, scene, x, y, w)
        lines = scene.add(pg.Tilemap(line, 1, h), fixed=True)
        lines.move(x, y)
        self._kept = scene, [strip, lines], line, step, h
        for row in range(h):
            if (y + row) % step:
                lines.set_tile(0, row, 1)  # past the last frame, so nothing is drawn

    @property
    def sd(self) -> "Any":
        """The lines as a StripDraw."""
        import picogame_strips

        scene, layers, line, step, h = self._kept
        self._paint = picogame_strips.scanlines(layers[0], line, step)
        return picogame_strips.take_over(scene, layers, h)


class Tween:
    """A number that eases toward its target."""

    def __init__(self, value: float = 0.0, speed: float = 0.2) -> None:
        self.value = self.target = value
        self.speed = speed

    @property
    def is_done(self) -> bool:
        return self.value == self.target

    def to(self, target: float, speed: "float | None" = None) -> "Tween":
        self.target = target
        if speed is not None:
            self.speed = speed
        return self

    def set(self, value: float) -> "Tween":
        self.value = self.target = value
        return self

    def tick(self) -> float:
        """Close `speed` of the gap; returns the new value."""
        value, target = self.value, self.target
        if value is not target:
            value += (target - value) * self.speed
            value = self.value = target if -0.01 < target - value < 0.01 else value
        return value
