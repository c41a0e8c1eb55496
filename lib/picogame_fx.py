"""Camera, shake, fades and other effects on a whole scene."""

from array import array

import picogame as pg
import picogame_game
import picogame_settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_INVERT_SETTING = picogame_settings.number("PICOGAME_INVERT")
PANEL_INVERTED = picogame_settings.number("PICOGAME_INVERT", True) != 0

_BAYER = b"\x00\x08\x02\x0a\x0c\x04\x0e\x06\x03\x0b\x01\x09\x0f\x07\x0d\x05"
_PLACES = bytes(sorted(range(16), key=lambda place: _BAYER[place]))  # in the order they fill


class Camera:
    """Follows a point of the world, and stays inside the world if its size is given."""

    def __init__(
        self,
        scene: pg.Scene,
        w: int,
        h: int,
        lerp: float = 0.18,
        world_w: int = 0,
        world_h: int = 0,
    ) -> None:
        self.scene = scene
        self.w, self.h = w, h
        self.lerp = lerp
        self.world_w, self.world_h = world_w, world_h
        self.cx, self.cy = w / 2, h / 2
        self.ox = self.oy = 0

    def follow(self, tx: float, ty: float, snap: bool = False) -> "Camera":
        if snap:
            self.cx, self.cy = tx, ty
        else:
            self.cx += (tx - self.cx) * self.lerp
            self.cy += (ty - self.cy) * self.lerp
        return self

    def offset(self) -> "tuple[int, int]":
        self._aim()
        return self.ox, self.oy

    def apply(self) -> None:
        """Set the scene's view."""
        self._aim()
        self.scene.set_view(self.ox, self.oy)

    def _aim(self) -> None:
        ox, oy = self.w / 2 - self.cx, self.h / 2 - self.cy
        self.ox = int(min(max(ox, self.w - self.world_w), 0) if self.world_w else ox)
        self.oy = int(min(max(oy, self.h - self.world_h), 0) if self.world_h else oy)


class Shake:
    """Shakes the view by the square of its `trauma`, which wears off."""

    def __init__(
        self, scene: pg.Scene, max_offset: int = 6, decay: float = 0.03, seed: int = 0x9E37
    ) -> None:
        self.scene = scene
        self.max = max_offset
        self.decay = decay
        self.trauma = 0.0
        self._state = seed & 0xFFFF

    def add(self, amount: float) -> None:
        self.trauma = max(min(self.trauma + amount, 1.0), 0.0)

    def tick(self, cam_x: float = 0, cam_y: float = 0) -> bool:
        """Set the view to the camera's offset plus the shake; returns whether any is left."""
        x, y = int(cam_x), int(cam_y)
        trauma = self.trauma
        if trauma > 0:
            reach = self.max * (trauma * trauma)
            x += int(reach * self._noise())
            y += int(reach * self._noise())
            trauma = self.trauma = max(trauma - self.decay, 0.0)
        self.scene.set_view(x, y)
        return trauma > 0

    def _noise(self) -> float:
        state = self._state = (self._state * 12345 + 12345) & 0xFFFF
        return (state % 2001 - 1000) / 1000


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
        self._scene = scene
        self._pulsing = False
        self._shown = 0
        self._cell = cell
        self._top, self._height = y, height
        self._palette = array("H", (color,))
        self._grid = None
        if x <= 0 and x + width >= picogame_game.size(scene.display)[0]:
            self._grid = self._make_grid()
        self._layer: "Any" = self._grid
        if self._grid is None:
            from picogame_squares import Squares

            self._squares = Squares(x, width, cell, _BAYER, self._palette)
            self._layer = pg.StripDraw(self._squares.paint, x, y, width, 0, always_dirty=False)
        scene.add(self._layer, fixed=True)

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
        if level < target:
            level = self.level = min(level + self.speed, target)
        elif level > target:
            level = self.level = max(level - self.speed, target)
        if self._pulsing and level == target:
            self._pulsing = False
            target = self.target = 0
        if level or self._shown:
            self._show()
        return level == target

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
        return grid

    def _show(self) -> None:
        if self.color != self._palette[0]:
            self._palette[0] = self.color
            if self._shown:
                self._scene.invalidate()
        level, shown = max(min(int(self.level), 16), 0), self._shown
        if level == shown:
            return
        self._shown = level
        if self._grid is None:
            self._squares.level = level
            self._layer.height = self._height if level else 0
            self._layer.invalidate()
            if not level and not hasattr(pg, "draw_text8"):
                self._scene.invalidate()  # the original engine leaves what a layer uncovers
            return
        for rank in range(min(level, shown), max(level, shown)):
            self._set_squares(_PLACES[rank], 0 if level > shown else 1)
        self._grid.move(0, self._top if level else -self._height)  # off screen it costs nothing

    def _set_squares(self, place: int, tile: int) -> None:
        """Give a tile to every square at this place in the 4x4 pattern."""
        grid, per_cell = self._layer, self._cell // self._tile_h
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
        self._left = 0

    def pulse(self, frames: "int | None" = None) -> None:
        frames = self.frames if frames is None else frames
        if frames > self._left and (self._left or self._invert(not self.normal)):
            self._left = frames

    def tick(self) -> bool:
        """Count down; returns whether the picture is still negative."""
        if self._left > 0:
            self._left -= 1
            if not self._left:
                self._invert(self.normal)
        return self._left > 0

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
            scene.add(pg.Tilemap(column, w // tile_w, 1), fixed=True).move(x, y + row)
            if w % tile_w:
                scene.add(pg.Sprite(column, x + w - tile_w, y + row), fixed=True)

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
        lines = scene.add(pg.Tilemap(line, 1, h), fixed=True)
        lines.move(x, y)
        for row in range(h):
            if (y + row) % step:
                lines.set_tile(0, row, 1)  # past the last frame, so nothing is drawn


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
        value = self.value + (self.target - self.value) * self.speed
        self.value = self.target if abs(self.target - value) < 0.01 else value
        return self.value
