"""Finds which of the engine's parts a game can use, so that it gets no larger engine than it needs.

Types are not known, so any `thing.alpha` counts as a sprite's. To count too much only costs heap.
"""

import ast
from collections.abc import Iterator

from picogame import loadable
from picogame.loadable import Image
from picogame.workspace import widen
from picogame.workspace.bundle import Bundle
from picogame.workspace.folder import module_name
from picogame.workspace.references import ANYTHING, imports
from picogame.workspace.remembering import per_node
from picogame.workspace.route import Route
from picogame.workspace.target import ENGINE_MODULES

# What shows each part of include/picogame/config.h: a name, a keyword= or a .property= that is set.
SIGNS = {
    "BLEND": "Veil alpha .alpha= .add= .palette= fade_to= stretch=",
    "CROWDS": "Crowd Field collide_pixels BOUNCE STOP DIE WRAP",
    "FONT": "FONT draw_text8 text()",  # terminalio's too, as ours lends it accents
    "MAPS": "move_box set_frame load cells= HIT_TOP HIT_BOTTOM HIT_LEFT HIT_RIGHT",
    "ORDER": "Group set_z z= y_sort= group=",
    "PANEL": "Panel",
    "PARALLAX": "parallax= repeat_x= repeat_y=",
    "PSEUDO_3D": "Triangles raycast project road_edges fill_triangles vspans mode7 road "
    "project_mesh tcolumns",
    "SCROLL": "scroll=",
    "SMALL_FORMATS": "PAL4 MONO",
    "SOUND": "",  # every image for MicroPython has it, and none for CircuitPython
    "TYPE": "Text CENTER FONT draw_text8 text()",  # any font may be a proportional one
}

# These name Panel and pass on `scroll` for every game.
_OPENING_THE_SCREEN = ("picogame_displayio", "picogame_panel", "picogame_takeover")


def engine_files(bundle: Bundle, route: Route, is_compiled: bool) -> dict[str, bytes]:
    """Code in flash costs no heap, so there the engine is whole."""
    whole, least = Image(route.firmware.interpreter), least_image(bundle, route)
    if whole.interpreter == "CircuitPython":
        return loadable.files(whole, spare=None if least == whole else least)
    return loadable.files(least if is_compiled else whole)  # source may be edited on the board


def least_image(bundle: Bundle, route: Route) -> Image:
    """For a bundle that is linked and trimmed."""
    interpreter, screen = route.firmware.interpreter, route.board and route.board.screen
    if ANYTHING in bundle.references.modules or any(
        place.endswith(".mpy") and module_name(place) not in ENGINE_MODULES for place in bundle.data
    ):
        return Image(interpreter)  # it runs code that cannot be read here
    signs = {form % text for text in bundle.references.texts for form in ("%s", "%s=", ".%s=")}
    for place, module in bundle.modules.items():
        if module_name(place) not in (*ENGINE_MODULES, *_OPENING_THE_SCREEN):
            signs |= {*_signs(module.tree), *["PAL4"] * widen.is_packed(module)}
    if not screen or screen.model.mono:
        signs.add("Panel")
    parts = {part for part, its in SIGNS.items() if signs.intersection(its.split())}
    return loadable.smallest(interpreter, parts)


@per_node
def _signs(tree: ast.AST) -> frozenset[str]:
    return frozenset(_each_sign(tree))


def _each_sign(tree: ast.AST) -> Iterator[str]:
    takes_all = any(found.parts == ["picogame", "*"] for found in imports(tree))
    for node in ast.walk(tree):
        match node:
            case ast.Attribute(ast.Name("self")):
                pass  # no class can inherit from a layer or a scene
            case ast.Attribute(_, name, ast.Store()):
                yield f".{name}="
            case ast.Attribute(_, name) | ast.alias(name):
                yield name
            case ast.Name(name) if takes_all:
                yield name
            case ast.Call(ast.Attribute(_, "text"), [_, _, _, *_] | [ast.Starred(), *_] | []):
                yield "text()"
            case ast.keyword("format", ast.Constant(4 | 5)):
                yield "PAL4"
            case ast.keyword(str(name), value) if ast.unparse(value) != "False":
                yield f"{name}="
