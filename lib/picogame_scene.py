"""Builds a scene from a baked SCENE dict, such as a map of Tiled or LDtk becomes."""

import picogame_game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def load_bank(pg: "Any", bank: "dict[str, Any]") -> "Any":
    """Build a BANK's art and sounds once, to pass to load() with each LEVEL."""
    from picogame_baked import Bank

    return Bank(pg, bank)


def load(
    pg: "Any",
    scene: "dict[str, Any]",
    display: "Any" = None,
    strip_h: "int | None" = None,
    font: "Any" = None,
    bank: "Any" = None,
    *,
    reserve: bool = False,
) -> "Any":
    """Take over the display, as picogame_game.setup() does, and build the scene on it."""
    version = scene.get("version", 1)
    if version > 2:
        raise ValueError("this scene needs a newer picogame_scene")
    if version == 2:
        from picogame_level import Level

        stage = picogame_game.setup(display, strip_h, scene["bg"])
        if reserve:
            picogame_game.keep_heap_tidy()
        return Level(pg, scene, stage, reserve)
    from picogame_baked import Baked

    bank = bank or load_bank(pg, scene)
    return Baked(pg, scene, bank, picogame_game.setup(display, strip_h, scene["bg"]), font)
