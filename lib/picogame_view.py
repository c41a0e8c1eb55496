"""What every scene from picogame_scene.load() has, whatever its format."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from picogame import Sprite
else:  # a board finds a global much sooner than a built-in
    int = int
    len = len


class View:
    """A loaded scene, and its parts by name."""

    camera: "Any" = None
    audio: "Any" = None
    sounds: "dict[str, Any]" = {}  # noqa: RUF012
    if TYPE_CHECKING:
        scene: Any
        zones: list[Any]
        points: dict[str, Any]

    def _clear(self) -> None:
        self.named: "dict[str, Any]" = {}
        self.groups: "dict[str, list[Sprite]]" = {}
        self.anims: "list[Any]" = []
        self.tilemap: "Any" = None  # the first that is no backdrop, else the first
        self.tile_size = 0, 0
        self._maps: "list[Any]" = []  # tilemap, w, h, repeat_x, repeat_y, its tiles' properties
        self._asked: "dict[str, list[Any]]" = {}  # by property: each map that has it, and its table

    def group(self, tag: str) -> "list[Sprite]":
        return self.groups.get(tag) or []

    def point(self, name: str) -> "Any":
        return self.points.get(name)

    def in_zone(self, x: float, y: float, tag: "str | None" = None) -> "Any":
        """The first zone (with this tag, if given) that holds the point, or None."""
        for zone in self.zones:
            if tag is not None and zone[0] != tag:
                continue
            if 0 <= x - zone[1] < zone[3] and 0 <= y - zone[2] < zone[4]:
                return zone
        return None

    def tile_xy(self, px: float, py: float) -> "tuple[int, int]":
        """The cell of `tilemap` that holds a world pixel."""
        if self.tilemap is None:
            raise ValueError("this scene has no tilemap")
        w, h = self.tile_size
        return int((px - self.tilemap.x) // w), int((py - self.tilemap.y) // h)

    def tile_has(self, tx: int, ty: int, prop: str) -> bool:
        """Whether any tilemap has a tile with this property at a cell of `tilemap`."""
        tables = self._asked.get(prop)
        if tables is None:
            tables = self._asked[prop] = self._having(prop)
        for entry, table in tables:
            tile = self.tilemap.get_tile(tx, ty) if entry is None else self._tile(entry, tx, ty)
            if tile < len(table) and table[tile]:
                return True
        return False

    def _having(self, prop: str) -> "list[Any]":
        """None stands for `tilemap`, unless that repeats."""
        found = []
        for entry in self._maps:
            table = entry[5].get(prop)
            if table:
                is_plain = entry[0] is self.tilemap and not (entry[3] or entry[4])
                found.append((None if is_plain else entry, table))
        return found

    def _tile(self, entry: "Any", tx: int, ty: int) -> int:
        """A map may have another grid: ask under the cell's centre. It is 256 outside."""
        tilemap, w, h, repeat_x, repeat_y, _ = entry
        first = self.tilemap
        cell_w, cell_h = self.tile_size
        column = (first.x + tx * cell_w + cell_w // 2 - tilemap.x) // w
        row = (first.y + ty * cell_h + cell_h // 2 - tilemap.y) // h
        if repeat_x:
            column %= tilemap.cols
        if repeat_y:
            row %= tilemap.rows
        inside = tilemap is first or (0 <= column < tilemap.cols and 0 <= row < tilemap.rows)
        tile: int = tilemap.get_tile(column, row) if inside else 256
        return tile

    def is_solid(self, tx: int, ty: int) -> bool:
        return self.tile_has(tx, ty, "solid")

    def tick(self, dt: float) -> None:
        """Advance every animation."""
        for animated in self.anims:
            animated.tick(dt)

    def play(self, sound_id: str) -> None:
        """Play a sound, if it could be loaded."""
        if sound_id in self.sounds:
            self.audio.sfx(self.sounds[sound_id])
