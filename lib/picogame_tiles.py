"""Eight flags for each tile, such as solid or deadly."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from picogame import Tilemap
else:  # a board finds a global much sooner than a built-in
    int = int

B_SOLID, B_HAZARD, B_LADDER, B_PLATFORM, B_WATER, B_COIN, B_EXIT, B_CUSTOM = range(8)
SOLID, HAZARD, LADDER, PLATFORM, WATER, COIN, EXIT, CUSTOM = 1, 2, 4, 8, 16, 32, 64, 128


class TileFlags:
    """Masks by tile, from a dict or a sequence. Methods take bit numbers: the B_ names."""

    def __init__(
        self, flags: "dict[int, int] | Sequence[int] | None" = None, tile_px: int = 8
    ) -> None:
        self.tile_px = tile_px
        self._masks: "dict[int, int]" = {}
        if isinstance(flags, dict):
            self._masks.update(flags)
        elif flags:
            self._masks.update(pair for pair in enumerate(flags) if pair[1])

    def get(self, tile: int, bit: "int | None" = None) -> int:
        """The tile's mask, or whether it has one bit."""
        mask = self._masks.get(tile, 0)
        return mask if bit is None else mask >> bit & 1 > 0

    def set(self, tile: int, bit: int, value: bool = True) -> None:
        mask = self._masks.get(tile, 0)
        self._masks[tile] = mask | 1 << bit if value else mask & ~(1 << bit)

    def at(self, tilemap: "Tilemap", tx: int, ty: int, bit: int) -> bool:
        """Whether the tile in a cell has the bit. Outside the map it is tile 0."""
        return self._masks.get(tilemap.get_tile(tx, ty), 0) >> bit & 1 > 0

    def at_px(self, tilemap: "Tilemap", px: float, py: float, bit: int) -> bool:
        """at() for a pixel, counted from the map's corner."""
        size = self.tile_px
        tile = tilemap.get_tile(int(px // size), int(py // size))
        return self._masks.get(tile, 0) >> bit & 1 > 0
