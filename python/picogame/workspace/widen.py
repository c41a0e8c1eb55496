"""Turns an asset module of 4 or 1 bits a pixel into PAL8, with the same pixels and palette."""

import ast
from dataclasses import replace

import picogame as pg
from picogame.files import Content, read
from picogame.workspace.errors import ProjectError
from picogame.workspace.module import Module

_BITS = {pg.PAL4: 4, pg.MONO: 1}


def is_packed(module: Module) -> bool:
    constants = _constants(module)
    is_art = {"FORMAT", "STRIDE"} <= set(constants) and (
        "\nDATA = " in module.source or "BIN" in constants
    )
    return is_art and constants["FORMAT"].value in _BITS


def to_pal8(module: Module, data: dict[str, Content]) -> Module:
    """If the pixels are in a file of their own, that is replaced in `data`."""
    constants = _constants(module)
    values = {name: ast.literal_eval(node) for name, node in constants.items()}
    bits, stride = _BITS[values["FORMAT"]], values["STRIDE"]
    edits: dict[ast.expr | ast.stmt, str] = {constants["FORMAT"]: str(pg.PAL8)}
    if "DATA" in values:
        edits[constants["DATA"]] = f"({_unpacked(values['DATA'], stride, bits)!r})"
    elif "BIN" not in values:
        raise ProjectError(f"{module.name} was made for another engine: deploy from its picture")
    else:
        places = [place for place in data if place.rpartition("/")[2] == values["BIN"]]
        beside = module.name[: module.name.rfind("/") + 1] + values["BIN"]
        if beside not in places and len(places) != 1:
            raise ProjectError(f"put {values['BIN']} beside {module.name}, whose pixels it holds")
        place = beside if beside in places else places[0]
        data[place] = _unpacked(read(data[place]), stride, bits)
    source = module.edited(edits).source
    return replace(module, source=source.replace(f"* WIDTH * {bits} ", "* WIDTH * 8 "))  # its pages


def _constants(module: Module) -> dict[str, ast.Constant]:
    return {
        ast.unparse(node.targets[0]): node.value
        for node in module.tree.body
        if isinstance(node, ast.Assign) and isinstance(node.value, ast.Constant)
    }


def _unpacked(packed: bytes, stride: int, bits: int) -> bytes:
    """Each packed row starts on a whole byte, with its leftmost pixel in the highest bits."""
    shifts = range(8 - bits, -1, -bits)
    pixels = [bytes(byte >> shift & (1 << bits) - 1 for shift in shifts) for byte in range(256)]
    step = -(-stride * bits // 8)
    rows = (packed[start : start + step] for start in range(0, len(packed), step))
    return b"".join(b"".join(map(pixels.__getitem__, row))[:stride] for row in rows)
