"""What `picogame deploy` puts in the place of calls that the original engine lacks."""

import picogame as pg

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def fill(owner: "Any", data: "Any") -> "Any":
    """owner.load(data), which only now shows whether the owner is a Tilemap."""
    if not isinstance(owner, pg.Tilemap):
        return owner.load(data)
    cols, set_tile = owner.cols, owner.set_tile
    cells = bytes(data)
    for i in range(cols * owner.rows):
        set_tile(i % cols, i // cols, cells[i])
    return None
