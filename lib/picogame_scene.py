"""Builds scenes: from a baked dict, such as a map of Tiled or LDtk becomes, or a game.json."""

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
    bufs: "Any" = None,
    *,
    reserve: bool = False,
) -> "Any":
    """Take over the display, as picogame_game.setup() does, and build the scene on it."""
    version = scene.get("version", 1)
    if version > 2:
        raise ValueError("this scene needs a newer picogame_scene")
    stage = picogame_game.setup(display, 1 if bufs else strip_h, scene["bg"])
    if bufs and stage[1]:  # a framebuffer has no strips
        stage = pg.Scene(stage[0].display, *bufs, background=scene["bg"]), bufs[0], bufs[1]
    if version == 2:
        from picogame_level import Level

        if reserve:
            picogame_game.keep_heap_tidy()
        return Level(pg, scene, stage, reserve)
    from picogame_baked import Baked

    return Baked(pg, scene, bank or load_bank(pg, scene), stage, font)


def load_json(
    pg: "Any",
    path: str,
    display: "Any" = None,
    strip_h: "int | None" = None,
    font: "Any" = None,
    bank: "Any" = None,
    release: bool = True,
) -> "Any":
    """The View of a scene's file, or of the level that a game.json starts with."""
    from picogame_stages import Game

    return Game(pg, path, display, strip_h, font, True, bank=bank, release=release).load()


def read_pal8(path: str) -> "tuple[Any, ...]":
    """(palette, data, w, h, frames, 0 or None) of a .pal8 file."""
    from picogame_pal8 import read

    return read(path)


# So that `import *` gets what is loaded late too.
__all__ = "Game", "View", "load", "load_bank", "load_json", "read_pal8"  # noqa: F822


def __getattr__(name: str) -> "Any":
    """These load only for a program that asks for them."""
    if name == "View":
        from picogame_view import View

        return View
    if name != "Game":
        raise AttributeError(name)
    from picogame_stages import Game

    return Game
